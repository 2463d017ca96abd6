"""`voxelcut demo`: a mesh and a picture of a synthetic concrete core."""

import argparse
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from voxelcut import _kernels
from voxelcut._images import Grid, Samples, adopted
from voxelcut._settings import Job, changed
from voxelcut.command.mesh import write_and_report
from voxelcut.command.terminal import say

_SIZE = (256, 256, 146)
_SOLID_FROM_AIR = 25000
# Without -noreset, the server refuses clients for a moment after each one has left.
_XVFB = ["xvfb-run", "-a", "-s", "-screen 0 1280x1024x24 -noreset"]


def _save_picture(mesh: Path, picture: Path, job: Job) -> None:
    if not find_spec("vtkmodules"):
        raise OSError("The mesh is saved, but its picture needs: pip install 'voxelcut[vtk]'")
    # In a process of its own, because VTK aborts where it finds no display or no OpenGL.
    commands: list[list[str]] = [[]] if os.environ.get("DISPLAY") else []
    commands.append(_XVFB if shutil.which("xvfb-run") else [])
    with TemporaryDirectory() as folder:
        partial = Path(folder, picture.name)
        for prefix in commands:
            script = Path(__file__).with_name("picture.py")
            result = subprocess.run(
                [*prefix, sys.executable, script, mesh.absolute(), partial.absolute()],
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            )
            if result.returncode == 0 and partial.exists():
                _kernels.write_chunks(os.fsencode(picture), [partial.read_bytes()], job)
                return
        raise OSError(
            "The mesh is saved, but its picture needs a display with OpenGL, or the packages "
            f"xvfb, xauth and libgl1-mesa-dri. The renderer said: {result.stderr.strip()[-400:]}"
        )


def run(arguments: argparse.Namespace, job: Job) -> None:
    folder = arguments.output
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(
            f'Cannot create the folder "{folder}": {error.strerror}. Name another with -o.'
        ) from error
    phantom = Samples("", adopted(_kernels.phantom(_SIZE, job)), Grid())
    say("Concrete phantom: {} x {} x {} samples".format(*_SIZE))
    job = changed(job, Isosurfaces=[_SOLID_FROM_AIR], CloseSurface=True, KernelSize=0, unit="voxel")
    write_and_report(phantom.image(job), folder / "core.stl", job)
    _save_picture(folder / "core.stl", folder / "core.png", job)
    say(f"{folder / 'core.png'}: a picture of the mesh, with its pores in colour")
