"""`voxelcut info`: the build, the GPUs, and what a scan holds."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from vtkmodules.vtkCommonCore import vtkVersion
from vtkmodules.vtkCommonDataModel import vtkDataObject
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

from voxelcut import vtkVoxelCutRuntime as Runtime
from voxelcut._pipeline import update
from voxelcut._scan import ScanSource, arrays_of, open_reader

_SAMPLES_AT_ONCE = 1 << 26


def print_system() -> None:
    toolkit = Runtime.GetCUDAToolkitVersion()
    cuda = f"with CUDA {toolkit}" if toolkit else "without CUDA"
    print(f"VoxelCut {Runtime.GetVersion()}, built {cuda}, on VTK {vtkVersion.GetVTKVersion()}")
    if Runtime.GetCUDADriverVersion():
        print(f"Driver: serves CUDA {Runtime.GetCUDADriverVersion()}")
    for device in range(Runtime.GetNumberOfDevices()):
        print(f"GPU {device}: {Runtime.GetDeviceDescription(device)}")
    if Runtime.GetCUDAProblem():
        print(f"No GPU, so filters run on the CPU. {Runtime.GetCUDAProblem()}")


def _numbers(values: tuple[float, ...]) -> str:
    return " ".join(f"{value:.10g}" for value in values)


def _parts(reader: Any, extent: tuple[int, ...], slices: int) -> Iterator[Any]:
    for first in range(extent[4], extent[5] + 1, slices):
        part = (*extent[:4], first, min(first + slices - 1, extent[5]))
        update(reader, partial(reader.UpdateExtent, part))
        yield reader.GetOutput()


def print_scan(source: ScanSource) -> None:
    reader = open_reader(source)
    layout = reader.GetOutputInformation(0)
    extent = layout.Get(Pipeline.WHOLE_EXTENT())
    size = [extent[i + 1] - extent[i] + 1 for i in (0, 2, 4)]
    slices = size[2] if source.is_vti else 1 + _SAMPLES_AT_ONCE // (size[0] * size[1])
    ranges: dict[str, list[list[tuple[float, float]]]] = {}
    for image in _parts(reader, extent, slices):
        for association, array in arrays_of(image):
            place = "points" if association == vtkDataObject.POINT else "cells"
            title = f'Array "{array.GetName()}" on {place}: {array.GetDataTypeAsString()}'
            found = [array.GetRange(i) for i in range(array.GetNumberOfComponents())]
            ranges.setdefault(title, []).append(found)
    image = reader.GetOutput()
    print(f"Size: {' x '.join(map(str, size))}")
    print(f"Spacing: {_numbers(image.GetSpacing())}")
    print(f"Origin: {_numbers(image.GetOrigin())}")
    print(f"Direction: {_numbers(image.GetDirectionMatrix().GetData())}")
    if reader.GetNumberOfTimeSteps() > 1:
        print(f"Time steps: {reader.GetNumberOfTimeSteps()}; the ranges are of {source.time or 0}")
    for title, parts in ranges.items():
        spans = (
            f"{min(low for low, _ in each):.10g} to {max(high for _, high in each):.10g}"
            for each in zip(*parts, strict=True)
        )
        print(f"{title}, {', '.join(spans)}")
