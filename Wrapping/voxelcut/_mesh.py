"""`voxelcut mesh`: from a scan to a mesh file."""

from dataclasses import dataclass
from pathlib import Path

from vtkmodules.vtkCommonCore import VTK_DOUBLE
from vtkmodules.vtkCommonDataModel import vtkImageData, vtkPolyData

from voxelcut import vtkGPUMarchingCubes
from voxelcut._isovalue import check_isovalue
from voxelcut._mesh_files import is_stl, write_mesh
from voxelcut._pipeline import CommandError, update
from voxelcut._scan import Scan

BACKENDS: dict[str, int] = {
    "automatic": vtkGPUMarchingCubes.BACKEND_AUTOMATIC,
    "cuda": vtkGPUMarchingCubes.BACKEND_CUDA,
    "cpu": vtkGPUMarchingCubes.BACKEND_CPU,
}


@dataclass(frozen=True)
class MeshOptions:
    isovalue: float
    closed: bool = True
    recenter: bool = False
    backend: str = "automatic"


def recenter(image: vtkImageData) -> list[float]:
    """Move the image's centre to the origin, and return the shift."""
    shift = [0.0 - coordinate for coordinate in image.GetCenter()]
    image.SetOrigin([a + b for a, b in zip(image.GetOrigin(), shift, strict=True)])
    print(
        "Shifted the mesh by {!r} {!r} {!r}. Subtract that to place it on the scan.".format(*shift)
    )
    return shift


def check_precision(mesh: vtkPolyData, image: vtkImageData, output: Path, recentred: bool) -> None:
    if is_stl(output) and mesh.GetPoints().GetDataType() == VTK_DOUBLE:
        reach = max(abs(bound) for bound in image.GetBounds())
        remedy = "" if recentred else ", or pass --recenter to move the mesh to the origin"
        raise CommandError(
            f"STL holds single precision, which would merge points of this scan: it reaches "
            f"{reach:g} from the origin, with a spacing of "
            f"{min(abs(step) for step in image.GetSpacing()):g}. "
            f"Write PLY (.ply) or VTP (.vtp), which hold double precision{remedy}."
        )


def mesh_scan(scan: Scan, options: MeshOptions, output: Path) -> None:
    check_isovalue(scan.samples(), options.isovalue)
    if options.recenter:
        recenter(scan.image)

    contour = vtkGPUMarchingCubes()
    contour.SetInputData(scan.image)
    contour.SetArrayComponent(scan.component)
    contour.SetValue(0, options.isovalue)
    contour.SetCloseSurface(options.closed)
    contour.SetComputeNormals(not is_stl(output))
    contour.ComputeScalarsOff()
    contour.SetBackend(BACKENDS[options.backend])
    mesh = update(contour)
    check_precision(mesh, scan.image, output, options.recenter)
    write_mesh(mesh, output)
    print(
        f"{output}: {mesh.GetNumberOfPolys()} triangles, {mesh.GetNumberOfPoints()} points, "
        f"{'closed' if options.closed else 'open'}\nSurface on {contour.GetExecutionSummary()}"
    )
