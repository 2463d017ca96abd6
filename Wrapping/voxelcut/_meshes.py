"""`simplify` and `report`."""

import logging
from typing import Any

import numpy as np

from voxelcut import _kernels
from voxelcut._arguments import checked_mesh, function_job, limits, log
from voxelcut._arrays import Array, Backend, Surface
from voxelcut._exchange import as_rows
from voxelcut._outputs import fields_of
from voxelcut._settings import default


def simplify(
    vertices: Array,
    faces: Array,
    *,
    triangles: int | None = None,
    tolerance: float | None = None,
    longest_edge: float | None = None,
    backend: Backend = default("Backend"),
    threads: int = default("NumberOfThreads"),
) -> Surface:
    """A lighter mesh with the same topology and volume, in which no triangle has come to cross.

    It stops at the first limit that it reaches, and without any it leaves a tenth. If more than
    `triangles` must remain, a warning is logged that says why. The distance is logged as info.

    Args:
        vertices, faces: Any triangle mesh, as rows of three.
        triangles: The most triangles to leave.
        tolerance: No point of either surface gets farther than this from the other.
        longest_edge: No edge grows longer than this.
        backend, threads: As for `isosurface`, whose exceptions it also raises.
    """
    points = as_rows(vertices, "vertices", ("float32", "float64"))
    ids = as_rows(faces, "faces", ("int32", "int64"), beside=points)
    job = function_job(threads, backend, **limits(triangles, tolerance, longest_edge))
    result = _kernels.simplify({"Points": points.samples, "Triangles": ids.samples}, False, job)
    log(result["warnings"])
    distance = fields_of(result["report"])["Distance"].item()
    logging.getLogger("voxelcut").info("The simplified mesh is within %.3g.", distance)
    parts = (result["mesh"][name][0] for name in ("Points", "Triangles", "Normals"))
    return Surface(*map(points.adopt, parts))


def report(
    vertices: Array, faces: Array, *, threads: int = default("NumberOfThreads")
) -> dict[str, Any]:
    """Measure and check any triangle mesh.

    Returns:
        The figures of `voxelcut mesh --json` but the porosity, with "crossings", the pairs of
        triangles that meet where they should not. "cavities" has a row of the volume and the centre
        for each.
    """
    columns = _kernels.report(checked_mesh((vertices, faces)), function_job(threads))
    figures = {key: (int, float, bool)[kind](row[0]) for _, key, kind, _, row in columns if key}
    volumes, centres = (values for name, *_, values in columns if name.startswith("Cavity"))
    return figures | {"cavities": np.column_stack([volumes, np.reshape(centres, (-1, 3))])}
