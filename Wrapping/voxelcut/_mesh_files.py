"""Writes a triangle mesh as binary STL, PLY or VTP."""

from pathlib import Path

from vtkmodules.vtkCommonDataModel import vtkPolyData
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

from voxelcut import vtkSurfaceWriter
from voxelcut._files import check_writable, write_xml
from voxelcut._pipeline import CommandError, write


def is_vtp(path: Path) -> bool:
    return path.suffix.lower() == ".vtp"


def is_mesh_path(path: Path) -> bool:
    return path.suffix.lower() in (".stl", ".ply", ".vtp")


def check_mesh_path(path: Path) -> None:
    if not is_mesh_path(path) and path.suffix.lower() != ".smesh":
        raise CommandError(
            f'"{path}" names no mesh format. End it in .stl, .ply or .vtp, or for TetGen in .smesh.'
        )
    check_writable(path)


def write_mesh(mesh: vtkPolyData, path: Path, threads: int) -> None:
    """Write in the format that the extension names."""
    if is_vtp(path):
        write_xml(vtkXMLPolyDataWriter(), mesh, path)
    else:
        write(vtkSurfaceWriter(), mesh, path, threads)
