"""VoxelCut's reader and filters for ParaView. This is the file to load."""

import sys
from pathlib import Path

# `voxelcut install-plugin` puts the package beside this file. Within the package, it is above.
_here = Path(__file__).resolve()
_beside = _here.with_name(f"{_here.stem}-packages")
sys.path.insert(0, str(_beside if _beside.is_dir() else _here.parents[2]))

from voxelcut import __version__ as paraview_plugin_version  # noqa: E402, F401
from voxelcut.plugin.filters import (  # noqa: E402, F401
    GPUGrabCut,
    GPULabelSurfaces,
    GPUMarchingCubes,
    GPUMedian,
)
from voxelcut.plugin.measure import GPUMeasure, GPUThickness  # noqa: E402, F401
from voxelcut.plugin.reader import ScanFilesReader, ScanReader  # noqa: E402, F401
from voxelcut.plugin.simplify import GPUSimplify  # noqa: E402, F401
