"""`voxelcut info`: the build, the GPUs, and what a scan holds."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from vtkmodules.vtkCommonCore import vtkVersion
from vtkmodules.vtkCommonDataModel import vtkDataObject
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

from voxelcut import vtkVoxelCutRuntime as Runtime
from voxelcut._pipeline import update
from voxelcut._scan import ScanSource, arrays_of, counted_from_zero, open_reader

_SAMPLES_AT_ONCE = 1 << 26


def print_system(as_json: bool) -> None:
    toolkit, driver = Runtime.GetCUDAToolkitVersion(), Runtime.GetCUDADriverVersion()
    gpus = [Runtime.GetDeviceDescription(i) for i in range(Runtime.GetNumberOfDevices())]
    if as_json:
        facts = {
            "version": Runtime.GetVersion(),
            "vtk": vtkVersion.GetVTKVersion(),
            "cuda_toolkit": toolkit or None,
            "cuda_driver": driver or None,
            "gpus": gpus,
            "problem": Runtime.GetCUDAProblem() or None,
        }
        print(json.dumps(facts, indent=2))
        return
    cuda = f"with CUDA {toolkit}" if toolkit else "without CUDA"
    print(f"VoxelCut {Runtime.GetVersion()}, built {cuda}, on VTK {vtkVersion.GetVTKVersion()}")
    if driver:
        print(f"Driver: serves CUDA {driver}")
    for number, gpu in enumerate(gpus):
        print(f"GPU {number}: {gpu}")
    if Runtime.GetCUDAProblem():
        print(f"No GPU, so filters run on the CPU. {Runtime.GetCUDAProblem()}")


def _numbers(values: tuple[float, ...]) -> str:
    return " ".join(f"{value:.10g}" for value in values)


def _parts(reader: Any, extent: tuple[int, ...], slices: int) -> Iterator[Any]:
    for first in range(extent[4], extent[5] + 1, slices):
        part = (*extent[:4], first, min(first + slices - 1, extent[5]))
        update(reader, partial(reader.UpdateExtent, part))
        yield reader.GetOutput()


def _describe(source: ScanSource) -> dict[str, Any]:
    reader = open_reader(source)
    extent = reader.GetOutputInformation(0).Get(Pipeline.WHOLE_EXTENT())
    size = [extent[i + 1] - extent[i] + 1 for i in (0, 2, 4)]
    slices = size[2] if source.is_vti else 1 + _SAMPLES_AT_ONCE // (size[0] * size[1])
    ranges: dict[tuple[str, str, str], list[list[tuple[float, float]]]] = {}
    origin = None
    for image in _parts(reader, extent, slices):
        origin = origin or counted_from_zero(image).GetOrigin()
        for association, array in arrays_of(image):
            place = "points" if association == vtkDataObject.POINT else "cells"
            found = [array.GetRange(i) for i in range(array.GetNumberOfComponents())]
            key = (array.GetName(), place, array.GetDataTypeAsString())
            ranges.setdefault(key, []).append(found)
    arrays = [
        {
            "name": name,
            "on": place,
            "type": kind,
            "ranges": [*map(_joined, zip(*parts, strict=True))],
        }
        for (name, place, kind), parts in ranges.items()
    ]
    image = reader.GetOutput()
    return {
        "size": size,
        "spacing": image.GetSpacing(),
        "origin": origin,
        "direction": image.GetDirectionMatrix().GetData(),
        "time_steps": reader.GetNumberOfTimeSteps(),
        "arrays": arrays,
    }


def _joined(ranges: tuple[tuple[float, float], ...]) -> tuple[float, float]:
    return min(low for low, _ in ranges), max(high for _, high in ranges)


def print_scan(source: ScanSource, as_json: bool) -> None:
    scan = _describe(source)
    if as_json:
        # JSON has no infinity, so it becomes null.
        print(json.dumps(json.loads(json.dumps(scan), parse_constant=lambda _: None), indent=2))
        return
    print(f"Size: {' x '.join(map(str, scan['size']))}")
    for name in ("spacing", "origin", "direction"):
        print(f"{name.title()}: {_numbers(scan[name])}")
    if scan["time_steps"] > 1:
        print(f"Time steps: {scan['time_steps']}; the ranges are of {source.time or 0}")
    for array in scan["arrays"]:
        spans = ", ".join(f"{low:.10g} to {high:.10g}" for low, high in array["ranges"])
        print(f'Array "{array["name"]}" on {array["on"]}: {array["type"]}, {spans}')
