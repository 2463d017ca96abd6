"""Writes a triangle mesh as binary STL, PLY or VTP."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkPolyData
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

from voxelcut._files import check_writable, replacing, write_xml
from voxelcut._pipeline import CommandError

_CHUNK = 1 << 16
_MOST_ELEMENTS = 2**31 - 1


def _chunks(values: NDArray[Any]) -> Iterator[NDArray[Any]]:
    return (values[start : start + _CHUNK] for start in range(0, len(values), _CHUNK))


def _points_and_triangles(mesh: vtkPolyData) -> tuple[NDArray[Any], NDArray[Any]]:
    if max(mesh.GetNumberOfPoints(), mesh.GetNumberOfPolys()) > _MOST_ELEMENTS:
        raise CommandError("The mesh is too large for STL and PLY. Write a .vtp file.")
    triangles = vtk_to_numpy(mesh.GetPolys().GetConnectivityArray()).reshape(-1, 3)
    return vtk_to_numpy(mesh.GetPoints().GetData()), triangles


def _write_stl(mesh: vtkPolyData, path: Path) -> None:
    points, triangles = _points_and_triangles(mesh)
    facet = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])
    with path.open("wb") as file:
        file.write(b"VoxelCut".ljust(80) + len(triangles).to_bytes(4, "little"))
        for chunk in _chunks(triangles):
            corners = points[chunk].astype(np.float64)
            normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
            facets = np.zeros(len(chunk), facet)
            facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True)
            facets["corners"] = corners
            file.write(facets.data)


def _write_ply(mesh: vtkPolyData, path: Path) -> None:
    # VTK's own writer would round the points to single precision.
    points, triangles = _points_and_triangles(mesh)
    normals = vtk_to_numpy(mesh.GetPointData().GetNormals())
    real = "double" if points.dtype == np.float64 else "float"
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {len(points)}",
        *(f"property {real} {axis}" for axis in "xyz"),
        *(f"property float n{axis}" for axis in "xyz"),
        f"element face {len(triangles)}",
        "property list uchar int vertex_indices",
        "end_header\n",
    ]
    vertex = np.dtype([("position", points.dtype.newbyteorder("<"), 3), ("normal", "<f4", 3)])
    face = np.dtype([("count", "u1"), ("ids", "<i4", 3)])
    with path.open("wb") as file:
        file.write("\n".join(header).encode())
        for positions, directions in zip(_chunks(points), _chunks(normals), strict=True):
            vertices = np.empty(len(positions), vertex)
            vertices["position"], vertices["normal"] = positions, directions
            file.write(vertices.data)
        for chunk in _chunks(triangles):
            faces = np.empty(len(chunk), face)
            faces["count"], faces["ids"] = 3, chunk
            file.write(faces.data)


def _write_vtp(mesh: vtkPolyData, path: Path) -> None:
    write_xml(vtkXMLPolyDataWriter(), mesh, path)


_WRITERS: dict[str, Callable[[vtkPolyData, Path], None]] = {
    ".stl": _write_stl,
    ".ply": _write_ply,
    ".vtp": _write_vtp,
}


def is_mesh_path(path: Path) -> bool:
    return path.suffix.lower() in _WRITERS


def check_mesh_path(path: Path) -> None:
    if not is_mesh_path(path):
        raise CommandError(f'"{path}" names no mesh format. End it in .stl, .ply or .vtp.')
    check_writable(path)


def is_stl(path: Path) -> bool:
    return path.suffix.lower() == ".stl"


def write_mesh(mesh: vtkPolyData, path: Path) -> None:
    """Write in the format that the extension names. PLY needs the mesh to have normals."""
    check_mesh_path(path)
    with replacing(path) as partial:
        _WRITERS[path.suffix.lower()](mesh, partial)
