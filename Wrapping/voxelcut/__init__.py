"""Fast, exact isosurfaces and segmentations of CT and MRI volumes.

`isosurface`, `grabcut` and `median` work on arrays. A build against ParaView or VTK also has the
filters as VTK classes, such as `vtkGPUMarchingCubes`.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from voxelcut._arrays import Surface as Surface
    from voxelcut._arrays import grabcut as grabcut
    from voxelcut._arrays import isosurface as isosurface
    from voxelcut._arrays import median as median

_ON_ARRAYS = ("Surface", "grabcut", "isosurface", "median")
_CLASSES = (
    "vtkBytesWriter",
    "vtkConcretePhantom",
    "vtkGPUGrabCut",
    "vtkGPUMarchingCubes",
    "vtkGPUMedian",
    "vtkGreyLevels",
    "vtkMaskSlice",
    "vtkScanMesher",
    "vtkScanReader",
    "vtkScanWriter",
    "vtkSurfaceWriter",
    "vtkVoxelCutRuntime",
)
_has_arrays = find_spec("voxelcut._kernels") is not None
_has_classes = find_spec("voxelcut.vtkVoxelCutFilters") is not None

__all__ = [*(_ON_ARRAYS if _has_arrays else ()), *(_CLASSES if _has_classes else ())]
__version__: str

if _has_classes:
    # At once, so that ParaView's filters come to Python as these classes. They look up their base
    # classes when they are imported.
    import_module("vtkmodules.vtkCommonExecutionModel")
    _filters = import_module("voxelcut.vtkVoxelCutFilters")
    globals().update({name: getattr(_filters, name) for name in _CLASSES})
    __version__ = _filters.vtkVoxelCutRuntime.GetVersion()
else:
    __version__ = import_module("voxelcut._kernels").version


def __getattr__(name: str) -> Any:
    """The functions on arrays come at their first use, so that the classes need no NumPy."""
    if name in _ON_ARRAYS and _has_arrays:
        return getattr(import_module("voxelcut._arrays"), name)
    if name in _ON_ARRAYS:
        raise ImportError(f"This build has no {name}. Build with VOXELCUT_NUMPY=ON, or use pip.")
    if name in _CLASSES:
        raise ImportError(
            f"This build has no VTK classes. For {name}, build against ParaView or VTK."
        )
    raise AttributeError(f"module 'voxelcut' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
