"""Opens a scan, and picks the samples to work on."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vtkmodules.util.numpy_support import get_vtk_array_type
from vtkmodules.vtkCommonDataModel import vtkDataObject, vtkDataSetAttributes, vtkImageData

from voxelcut import vtkScanReader
from voxelcut._pipeline import CommandError, update

_PLACES = (vtkDataObject.POINT, vtkDataObject.CELL)
_BLANKING = vtkDataSetAttributes.GhostArrayName()
RAW_TYPES = (
    *(f"{sign}int{bits}" for bits in (8, 16, 32, 64) for sign in ("u", "")),
    *("float32", "float64"),
)


@dataclass(frozen=True)
class RawFormat:
    size: Sequence[int]
    type_name: str
    big_endian: bool
    header_bytes: int


@dataclass(frozen=True)
class ScanSource:
    """A scan, and what the user said about reading it."""

    path: Path
    spacing: Sequence[float] = (0, 0, 0)
    raw: RawFormat | None = None
    time: int | None = None
    array: str | None = None
    component: int | None = None
    threads: int = 0

    @property
    def is_vti(self) -> bool:
        return self.path.suffix.lower() == ".vti" and self.raw is None


@dataclass(frozen=True)
class Scan:
    """An image with only its active scalars and its blanking, and one component of that array."""

    image: vtkImageData
    component: int = 0


@dataclass(frozen=True)
class StreamedScan:
    """A reader that has read only headers so far, and one component of its array."""

    reader: Any
    component: int


def open_reader(source: ScanSource) -> Any:
    """Read the headers."""
    reader = vtkScanReader()
    reader.SetFileName(os.fsencode(source.path))
    reader.SetSpacing(source.spacing)
    reader.SetTimeStep(source.time or 0)
    reader.SetNumberOfThreads(source.threads)
    if source.raw:
        reader.SetRawDimensions(source.raw.size)
        reader.SetRawScalarType(get_vtk_array_type(source.raw.type_name))
        reader.SetRawBigEndian(source.raw.big_endian)
        reader.SetRawHeaderSize(source.raw.header_bytes)
    update(reader, reader.UpdateInformation)
    return reader


def _check_choice(chosen: int | None, count: int, subject: str, noun: str, flag: str) -> None:
    if count > 1 if chosen is None else not 0 <= chosen < count:
        raise CommandError(
            f"{subject} has {count} {noun}{'s' if count > 1 else ''}. "
            f"Choose one from 0 to {count - 1} with {flag}."
        )


def _check_time(source: ScanSource, reader: Any) -> None:
    count = reader.GetNumberOfTimeSteps()
    _check_choice(source.time, count, f'"{source.path}"', "time step", "--time")


def arrays_of(image: vtkImageData) -> list[tuple[int, Any]]:
    """Each numeric array, after its association."""
    found = []
    for association in _PLACES:
        data = image.GetAttributes(association)
        arrays = (data.GetArray(i) for i in range(data.GetNumberOfArrays()))
        found += [(association, array) for array in arrays if array is not None]
    return found


def _choose_array(image: vtkImageData, path: Path, name: str | None) -> tuple[int, Any]:
    arrays = [found for found in arrays_of(image) if found[1].GetName() != _BLANKING]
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


def read_scan(source: ScanSource, reader: Any, colour: bool = False) -> Scan:
    """With `colour`, an array of 3 or 4 components needs no choice of one."""
    _check_time(source, reader)
    update(reader)
    association, array = _choose_array(reader.GetOutput(), source.path, source.array)
    count = array.GetNumberOfComponents()
    if not (colour and count in (3, 4) and source.component is None):
        subject = f'The array "{array.GetName()}"'
        _check_choice(source.component, count, subject, "component", "--component")
    image = vtkImageData()
    image.CopyStructure(reader.GetOutput())
    image.GetAttributes(association).SetScalars(array)
    for place in _PLACES:
        if (flags := reader.GetOutput().GetAttributes(place).GetArray(_BLANKING)) is not None:
            image.GetAttributes(place).AddArray(flags)
    return Scan(image, source.component or 0)


def counted_from_zero(image: vtkImageData) -> vtkImageData:
    """The same voxels in the same place. In a .vti file, their indices may start anywhere."""
    first, origin = image.GetExtent()[::2], [0.0] * 3
    image.TransformIndexToPhysicalPoint(first, origin)
    moved = vtkImageData()
    moved.ShallowCopy(image)
    moved.SetDimensions(image.GetDimensions())
    moved.SetOrigin(origin)
    return moved


def check_not_input(output: Path, reader: Any) -> None:
    """Under any name: it may be a link, or a header's data file, or one of the slices."""
    if reader.UsesFile(os.fsencode(output)):
        raise CommandError(f'"{output}" is the scan itself. Give the result another name.')


def stream_scan(source: ScanSource, reader: Any) -> Scan | StreamedScan:
    """Leave the samples on disk where the format allows it."""
    if source.is_vti or source.array not in (None, "ImageScalars"):
        return read_scan(source, reader)
    _check_time(source, reader)
    count = vtkImageData.GetNumberOfScalarComponents(reader.GetOutputInformation(0))
    _check_choice(source.component, count, f'"{source.path}"', "component", "--component")
    return StreamedScan(reader, source.component or 0)
