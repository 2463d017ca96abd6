"""Between VTK's data and the kernels' arrays, without a copy."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import create_vtk_array, get_vtk_array_type, vtk_to_numpy
from vtkmodules.vtkCommonCore import (
    vtkInformationVector,
    vtkPoints,
    vtkStringArray,
    vtkTypeInt64Array,
)
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkDataObject

from voxelcut._images import Grid, Samples, adopted, on_cells_of
from voxelcut._vti import FLAGS

LIST_ENTRY = "Entry "
"""With its number, the name of a component that is no part of a colour."""


def samples_of(image: Any, array: Any, on_cells: bool) -> Samples:
    points = tuple(image.GetDimensions())
    shape = [max(count - on_cells, 1) for count in points[::-1]]
    if array.GetNumberOfTuples() != np.prod(shape):
        raise ValueError(f'The array "{array.GetName()}" does not fit the image. Check its source.')
    values = vtk_to_numpy(array)
    direction = tuple(image.GetDirectionMatrix().GetData())
    grid = Grid(image.GetOrigin(), image.GetSpacing(), direction, image.GetExtent()[::2])
    point_flags, cell_flags = (
        _flags(image, place) for place in (vtkDataObject.POINT, vtkDataObject.CELL)
    )
    return Samples(
        array.GetName(),
        values.reshape(*shape, *values.shape[1:]),
        on_cells_of(grid, points) if on_cells else grid,
        on_cells,
        points,
        (point_flags, cell_flags),
    )


def _flags(image: Any, place: int) -> NDArray[np.uint8] | None:
    flags = image.GetAttributes(place).GetArray(FLAGS)
    fits = flags is not None and flags.GetNumberOfValues() == image.GetNumberOfElements(place)
    return np.asarray(vtk_to_numpy(flags), np.uint8) if fits else None


def _remember(array: Any, ranges: Sequence[Sequence[float]]) -> None:
    """Fills VTK's own cache, which it empties when the array is modified."""
    *components, squared_length = ranges
    keys = (
        (array.PER_COMPONENT(), array.L2_NORM_RANGE(), slice(2)),
        (array.PER_FINITE_COMPONENT(), array.L2_NORM_FINITE_RANGE(), slice(2, 4)),
    )
    for of_components, of_length, ends in keys:
        if any(row[ends][0] > row[ends][1] for row in components):
            continue
        rows = vtkInformationVector()
        rows.SetNumberOfInformationObjects(len(components))
        for number, row in enumerate(components):
            rows.GetInformationObject(number).Set(array.COMPONENT_RANGE(), row[ends], 2)
        array.GetInformation().Set(of_components, rows)
        if len(components) > 1 and squared_length[ends][0] <= squared_length[ends][1]:
            array.GetInformation().Set(of_length, np.sqrt(squared_length[ends]).tolist(), 2)


def vtk_array(name: str, rows: NDArray[Any], ranges: Any = None, array: Any = None) -> Any:
    """`rows` has a column for each component."""
    array = create_vtk_array(get_vtk_array_type(rows.dtype)) if array is None else array
    array.SetName(name)
    array.SetNumberOfComponents(rows.shape[1])
    if rows.size:
        array.owner = np.ascontiguousarray(rows)  # VTK keeps this for as long as the array lives.
        array.SetVoidArray(array.owner.ravel(), rows.size, 1)
    if ranges:
        _remember(array, ranges)
    return array


def volume_array(name: str, values: NDArray[Any], ranges: Any = None) -> Any:
    return vtk_array(name, values.reshape(-1, int(np.prod(values.shape[3:]))), ranges)


def add_fields(data: Any, columns: Mapping[str, NDArray[Any]]) -> None:
    for name, rows in columns.items():
        if rows.dtype == object:
            array = vtkStringArray()
            array.SetName(name)
            for text in rows.flat:
                array.InsertNextValue(text)
        else:
            array = vtk_array(name, rows)
        data.GetFieldData().AddArray(array)


def label_names(image: Any, array_name: str) -> list[tuple[int, int, str, list[int] | None]]:
    """The layer, the value, the name and the colour of each label that the field data lists."""
    fields = image.GetFieldData()
    if (described := fields.GetAbstractArray("LabelArray")) and described.GetValue(0) != array_name:
        return []
    count = values.GetNumberOfValues() if (values := fields.GetArray("LabelValues")) else 0

    def cell(column: str, row: int, width: int = 1) -> list[Any]:
        array = fields.GetAbstractArray(f"Label{column}")
        fits = array and array.GetNumberOfValues() == count * width
        return [array.GetValue(row * width + i) for i in range(width if fits else 0)]

    return [
        (
            int(sum(cell("Layers", row))),
            int(values.GetValue(row)),
            "".join(map(str, cell("Names", row))),
            cell("Colors", row, 3) or None,
        )
        for row in range(count)
    ]


def set_mesh(surface: Any, mesh: Mapping[str, tuple[Any, Any]], scalars_name: str = "") -> None:
    def array(key: str, name: str | None = None) -> Any:
        return vtk_array(name or key, adopted(mesh[key][0]), mesh[key][1])

    def ids(key: str) -> Any:
        return vtk_array(key, adopted(mesh[key][0]).reshape(-1, 1), array=vtkTypeInt64Array())

    points, triangles = vtkPoints(), vtkCellArray()
    points.SetData(array("Points"))
    if points.GetNumberOfPoints():
        triangles.SetData(ids("Offsets"), ids("Triangles"))
    surface.SetPoints(points)
    surface.SetPolys(triangles)
    on_points = surface.GetPointData()
    for key, attach in (
        ("Normals", on_points.SetNormals),
        ("Gradients", on_points.SetVectors),
        ("RadiiRatio", surface.GetCellData().AddArray),
        ("BoundaryLabels", surface.GetCellData().AddArray),
        ("Colors", surface.GetCellData().SetScalars),
    ):
        if key in mesh:
            attach(array(key))
    if "Scalars" in mesh:
        is_taken = on_points.HasArray(scalars_name)
        on_points.SetScalars(array("Scalars", "Isovalue" if is_taken else scalars_name))
