"""Fast, exact isosurfaces and segmentations of CT and MRI volumes.

`read` and `write` handle files. `isosurface`, `label_surfaces`, `grabcut`, `median`, `measure`,
`thickness` and `distances` work on volumes, and `simplify` and `report` on meshes. `Contourer` and
`Segmenter` keep a volume between calls. A build against ParaView or VTK also has the filters as VTK
classes, such as `vtkGPUMedian`.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from voxelcut._kernels import empty_pools as empty_pools
from voxelcut._kernels import version

if TYPE_CHECKING:
    from voxelcut._arrays import Contourer as Contourer
    from voxelcut._arrays import Segmenter as Segmenter
    from voxelcut._arrays import Surface as Surface
    from voxelcut._arrays import grabcut as grabcut
    from voxelcut._arrays import isosurface as isosurface
    from voxelcut._arrays import median as median
    from voxelcut._files import Scan as Scan
    from voxelcut._files import read as read
    from voxelcut._files import write as write
    from voxelcut._labels import label_surfaces as label_surfaces
    from voxelcut._measures import distances as distances
    from voxelcut._measures import measure as measure
    from voxelcut._measures import thickness as thickness
    from voxelcut._meshes import report as report
    from voxelcut._meshes import simplify as simplify

__version__ = version

_CLASSES = (
    "vtkConcretePhantom",
    "vtkGPUGrabCut",
    "vtkGPULabelSurfaces",
    "vtkGPUMarchingCubes",
    "vtkGPUMeasure",
    "vtkGPUMedian",
    "vtkGPUSegmentation",
    "vtkGPUSimplify",
    "vtkGPUThickness",
    "vtkGreyLevels",
    "vtkMaskSlice",
    "vtkScanMesher",
    "vtkScanReader",
    "vtkScanWriter",
    "vtkSurfaceWriter",
    "vtkVoxelCutRuntime",
)
_HOMES = dict.fromkeys(
    ("Contourer", "Segmenter", "Surface", "grabcut", "isosurface", "median"), "_arrays"
) | dict.fromkeys(("Scan", "read", "write"), "_files")
_HOMES |= {"label_surfaces": "_labels", "report": "_meshes", "simplify": "_meshes"}
_HOMES |= dict.fromkeys(("distances", "measure", "thickness"), "_measures")
if find_spec("voxelcut.vtkVoxelCutFilters"):
    _HOMES |= dict.fromkeys(_CLASSES, "vtkVoxelCutFilters")

__all__ = [*_HOMES, "empty_pools"]


def __getattr__(name: str) -> Any:
    """NumPy and VTK are slow to import, so each name comes at its first use."""
    if name in _CLASSES and name not in _HOMES:
        raise ImportError(
            f"This build has no VTK classes. For {name}, build against ParaView or VTK."
        )
    if name not in _HOMES:
        raise AttributeError(f"module 'voxelcut' has no attribute {name!r}")
    if name in _CLASSES:
        import_module("vtkmodules.vtkCommonExecutionModel")  # It has their base classes.
    return getattr(import_module(f"voxelcut.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


_in_paraview = "vtkmodules" in sys.modules or sys.executable.endswith(
    ("vtkpython", "pvpython", "pvbatch")
)
if _in_paraview and _CLASSES[0] in _HOMES:
    __getattr__(_CLASSES[0])  # So that ParaView's filters come to Python as these classes.
