"""Fast, exact isosurfaces and segmentations of CT and MRI volumes, as VTK classes."""

# The wrapped classes look up their base classes when they are imported.
import vtkmodules.vtkCommonExecutionModel  # noqa: F401

from voxelcut.vtkVoxelCutFilters import (
    vtkConcretePhantom,
    vtkGPUGrabCut,
    vtkGPUMarchingCubes,
    vtkGPUMedian,
    vtkScanMesher,
    vtkScanReader,
    vtkScanWriter,
    vtkSurfaceWriter,
    vtkVoxelCutRuntime,
)

__all__ = [
    "vtkConcretePhantom",
    "vtkGPUGrabCut",
    "vtkGPUMarchingCubes",
    "vtkGPUMedian",
    "vtkScanMesher",
    "vtkScanReader",
    "vtkScanWriter",
    "vtkSurfaceWriter",
    "vtkVoxelCutRuntime",
]
__version__: str = vtkVoxelCutRuntime.GetVersion()
