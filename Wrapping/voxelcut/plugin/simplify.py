"""GPU Simplify. Under MPI, the first rank asks for the whole surface and does the work."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkDataObject
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

from voxelcut import _kernels
from voxelcut._images import adopted
from voxelcut._outputs import fields_of
from voxelcut._vti import FLAGS
from voxelcut.plugin.algorithm import Algorithm
from voxelcut.plugin.conversion import add_fields, set_mesh, vtk_array
from voxelcut.plugin.filters import is_first_rank
from voxelcut.plugin.proxies import proxy

_MADE_ANEW = ("Normals", "RadiiRatio", "BoundaryLabels", FLAGS)


def _rows(array: Any) -> NDArray[Any]:
    return np.ascontiguousarray(vtk_to_numpy(array)).reshape(-1, array.GetNumberOfComponents())


def _mesh_of(surface: Any) -> dict[str, NDArray[Any]]:
    if not surface.IsA("vtkPolyData"):
        raise ValueError("The input has several blocks. That needs the compiled plugin.")
    triangles, count = surface.GetPolys(), surface.GetNumberOfCells()
    if not count:
        return {"Points": np.empty((0, 3), np.float32)}
    if triangles.GetNumberOfCells() != count or triangles.IsHomogeneous() != 3:
        raise ValueError("The surface has other cells than triangles. Apply Triangulate first.")
    points = _rows(surface.GetPoints().GetData())
    mesh = {
        "Points": points if points.dtype.kind == "f" else points.astype(float),
        "Triangles": _rows(triangles.GetConnectivityArray()).reshape(-1, 3),
    }
    sides = surface.GetCellData().GetArray("BoundaryLabels")
    fits = sides and (sides.GetNumberOfTuples(), sides.GetNumberOfComponents()) == (count, 2)
    return mesh | ({"BoundaryLabels": _rows(sides)} if fits else {})


def _to_carry(surface: Any) -> list[tuple[int, int]]:
    """The place and the number of each array of numbers that follows the simplified mesh."""
    return [
        (place, number)
        for place in (vtkDataObject.POINT, vtkDataObject.CELL)
        if (arrays := surface.GetAttributes(place))
        for number in range(arrays.GetNumberOfArrays())
        if (array := arrays.GetArray(number))
        and array is not arrays.GetNormals()
        and array is not arrays.GetGlobalIds()
        and array.GetName() not in _MADE_ANEW
        and array.GetNumberOfTuples() >= surface.GetNumberOfElements(place)
    ]


@proxy()
class GPUSimplify(Algorithm):
    def __init__(self) -> None:
        super().__init__(1, ["vtkPolyData"])

    def FillInputPortInformation(self, _port: int, info: Any) -> int:
        for kind in "vtkPolyData", "vtkCompositeDataSet":
            info.Append(self.INPUT_REQUIRED_DATA_TYPE(), kind)
        return 1

    def RequestUpdateExtent(self, _request: Any, inputs: Any, _outputs: Any) -> int:
        info = inputs[0].GetInformationObject(0)
        info.Set(Pipeline.UPDATE_PIECE_NUMBER(), 0)
        info.Set(Pipeline.UPDATE_NUMBER_OF_PIECES(), 1)
        info.Set(Pipeline.UPDATE_NUMBER_OF_GHOST_LEVELS(), 0)
        return 1

    def RequestData(self, request: Any, inputs: Any, outputs: Any) -> int:
        output = vtkDataObject.GetData(outputs)
        output.Initialize()
        if not is_first_rank(request, outputs):
            return 1
        return self.guarded(lambda: self.run(vtkDataObject.GetData(inputs[0]), output))

    def run(self, surface: Any, output: Any) -> None:
        mesh, carried, job = _mesh_of(surface), _to_carry(surface), self.job()
        fields = surface.GetFieldData()
        with_ratios = job["ComputeReport"] or surface.GetCellData().HasArray("RadiiRatio")
        had_report = any(map(fields.HasArray, ("WorstRadiiRatio", "LabelTriangles")))
        job["ComputeReport"] = bool(with_ratios or had_report)
        result = _kernels.simplify(mesh, bool(carried), job)
        self.account(result)
        if not with_ratios:
            result["mesh"].pop("RadiiRatio", None)
        set_mesh(output, result["mesh"])
        origins = result["origins"]
        for place, number in carried:
            given, made = surface.GetAttributes(place), output.GetAttributes(place)
            rows = _rows(given.GetArray(number))
            if place == vtkDataObject.POINT:
                rows = adopted(origins.at_points(rows))
            else:
                rows = rows[adopted(origins.triangles())]
            added = made.AddArray(vtk_array(given.GetArrayName(number), rows))
            if (role := given.IsArrayAnAttribute(number)) >= 0:
                made.SetActiveAttribute(added, role)
        output.GetFieldData().PassData(fields)
        report = fields_of(result["report"])
        # The porosity and the cavities that the input has are the scan's, and stay.
        kept = ("Cavity",) if fields.HasArray("ClosedPorosity") else ()
        add_fields(
            output, {name: rows for name, rows in report.items() if not name.startswith(kept)}
        )
        self.figures["TriangleCount"] = output.GetNumberOfCells()
        self.figures["Distance"] = report["Distance"].item()
