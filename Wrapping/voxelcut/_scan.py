"""Opens a scan, and picks the samples to work on."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import VTK_BIT, vtkUnsignedCharArray
from vtkmodules.vtkCommonDataModel import vtkDataObject, vtkImageData

from voxelcut import vtkScanReader
from voxelcut._pipeline import CommandError, update


@dataclass(frozen=True)
class Scan:
    """An image whose only array is its active scalars, and one component of that array."""

    image: vtkImageData
    component: int = 0

    def samples(self) -> NDArray[Any]:
        """The chosen component, without a copy."""
        array = self.image.GetPointData().GetScalars() or self.image.GetCellData().GetScalars()
        values: NDArray[Any] = vtk_to_numpy(array)
        return values.reshape(len(values), -1)[:, self.component]


def read_image(path: Path) -> vtkImageData:
    reader = vtkScanReader()
    reader.SetFileName(os.fsencode(path))
    return update(reader)


def arrays_of(image: vtkImageData) -> list[tuple[int, Any]]:
    """Each numeric array, after its association."""
    found = []
    for association in (vtkDataObject.POINT, vtkDataObject.CELL):
        data = image.GetAttributes(association)
        arrays = (data.GetArray(i) for i in range(data.GetNumberOfArrays()))
        found += [(association, array) for array in arrays if array is not None]
    return found


def _choose_array(image: vtkImageData, path: Path, name: str | None) -> tuple[int, Any]:
    arrays = arrays_of(image)
    if not arrays:
        raise CommandError(f'"{path}" has no point or cell array. Save it with its samples.')
    if name is None and len(arrays) == 1:
        return arrays[0]
    for association, array in arrays:
        is_active = array is image.GetAttributes(association).GetScalars()
        if array.GetName() == name if name is not None else is_active:
            return association, array
    names = ", ".join(f'"{array.GetName()}"' for _, array in arrays)
    lack = "no active scalars" if name is None else f'no array "{name}"'
    raise CommandError(f'"{path}" has {lack}. Choose one of {names} with --array.')


def read_scan(
    path: Path, array_name: str | None, component: int | None, colour: bool = False
) -> Scan:
    """With `colour`, an array of 3 or 4 components needs no choice of one."""
    whole = read_image(path)
    association, array = _choose_array(whole, path, array_name)
    count = array.GetNumberOfComponents()
    needs_choice = count > 1 and not (colour and count in (3, 4))
    if needs_choice if component is None else not 0 <= component < count:
        raise CommandError(
            f'The array "{array.GetName()}" has {count} component{"s" if count > 1 else ""}. '
            f"Choose one from 0 to {count - 1} with --component."
        )
    if array.GetDataType() == VTK_BIT:
        bits, array = array, vtkUnsignedCharArray()
        array.DeepCopy(bits)
    image = vtkImageData()
    image.CopyStructure(whole)
    image.GetAttributes(association).SetScalars(array)
    return Scan(image, component or 0)
