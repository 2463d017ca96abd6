"""What can be said of a file without reading its samples."""

import os
import re
from pathlib import Path

from voxelcut import _kernels
from voxelcut._settings import Job

VOLUME_ENDINGS = (".nrrd", ".nii", ".nii.gz", ".mha", ".mhd", ".tif", ".tiff", ".vti")
MESH_ENDINGS = (".stl", ".ply", ".vtp", ".obj", ".glb", ".3mf", ".smesh", ".msh")


def ends_in(path: Path, *endings: str) -> bool:
    return path.name.lower().endswith(endings)


def is_vti(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        is_marked = re.match(rb"[^\0]*<VTKFile[^>]*\"ImageData\"", file.read(512))
    return bool(is_marked) or ends_in(path, ".vti")


def check_writable(path: Path, job: Job) -> None:
    """Raise OSError before the work, rather than after it."""
    if not path.parent.is_dir():
        raise OSError(f'The folder "{path.parent}" does not exist. Create it first.')
    _kernels.write_chunks(os.fsencode(path), None, job)
