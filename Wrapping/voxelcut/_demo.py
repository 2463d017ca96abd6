"""`voxelcut demo`: a mesh and a picture of a synthetic concrete core."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from voxelcut import vtkConcretePhantom
from voxelcut._execution import Execution
from voxelcut._files import write_bytes
from voxelcut._mesh import MeshOptions, mesh_scan
from voxelcut._pipeline import CommandError, update
from voxelcut._scan import Scan

_SOLID_FROM_AIR = 25000
# Without -noreset, the server refuses clients for a moment after each one has left.
_XVFB = ["xvfb-run", "-a", "-s", "-screen 0 1280x1024x24 -noreset"]


def _save_picture(mesh: Path, picture: Path) -> None:
    # In a process of its own, because VTK aborts where it finds no display or no OpenGL.
    commands: list[list[str]] = [[]] if os.environ.get("DISPLAY") else []
    commands.append(_XVFB if shutil.which("xvfb-run") else [])
    with TemporaryDirectory() as folder:
        partial = Path(folder, picture.name)
        for prefix in commands:
            script = Path(__file__).with_name("_picture.py")
            result = subprocess.run(
                [*prefix, sys.executable, script, mesh.absolute(), partial.absolute()],
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            )
            if result.returncode == 0 and partial.exists():
                write_bytes(partial.read_bytes(), picture)
                return
        raise CommandError(
            "The mesh is saved, but its picture needs a display with OpenGL, or the packages "
            f"xvfb, xauth and libgl1-mesa-dri. The renderer said: {result.stderr.strip()[-400:]}"
        )


def run_demo(folder: Path, execution: Execution) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(
            f'Cannot create the folder "{folder}": {error.strerror}. Name another with -o.'
        ) from error
    phantom = vtkConcretePhantom()
    phantom.SetNumberOfThreads(execution.threads)
    update(phantom)
    image = phantom.GetOutput()
    print("Concrete phantom: {} x {} x {} samples".format(*image.GetDimensions()))
    mesh_scan(Scan(image), MeshOptions(_SOLID_FROM_AIR, execution=execution), folder / "core.stl")
    _save_picture(folder / "core.stl", folder / "core.png")
    print(f"{folder / 'core.png'}: a picture of the mesh, with its pores in colour")
