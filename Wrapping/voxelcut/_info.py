"""`voxelcut info`: the build, the GPUs, and what a scan holds."""

from pathlib import Path

from vtkmodules.vtkCommonCore import vtkVersion
from vtkmodules.vtkCommonDataModel import vtkDataObject

from voxelcut import vtkVoxelCutRuntime as Runtime
from voxelcut._scan import arrays_of, read_image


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


def print_scan(path: Path) -> None:
    image = read_image(path)
    print(f"Size: {' x '.join(map(str, image.GetDimensions()))}")
    print(f"Spacing: {_numbers(image.GetSpacing())}")
    print(f"Origin: {_numbers(image.GetOrigin())}")
    print(f"Direction: {_numbers(image.GetDirectionMatrix().GetData())}")
    for association, array in arrays_of(image):
        place = "points" if association == vtkDataObject.POINT else "cells"
        ranges = (array.GetRange(i) for i in range(array.GetNumberOfComponents()))
        print(
            f'Array "{array.GetName()}" on {place}: {array.GetDataTypeAsString()}, '
            + ", ".join(f"{low:.10g} to {high:.10g}" for low, high in ranges)
        )
