"""Checks the form of the functions' arguments, and turns them into the kernels' settings."""

import logging
import math
import operator
import reprlib
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxelcut._exchange import to_numpy
from voxelcut._settings import TABLE, FrontEnd, Job, default, job

_BOX_FORMS = (
    "Give three slices, the first and last index along each axis, or the first and the last "
    "corner, as whole numbers."
)
_SEED_FORMS = "Give each three indices, or those and a radius."


def log(warnings: Iterable[str]) -> None:
    for warning in warnings:
        logging.getLogger("voxelcut").warning("%s", warning)


def function_job(threads: int, backend: str = default("Backend"), **settings: Any) -> Job:
    if not 0 <= operator.index(threads) < 2**31:
        raise ValueError(f"There cannot be {threads} threads. Give 1 or more, or 0 for every core.")
    return job(FrontEnd.FUNCTIONS, Backend=backend, NumberOfThreads=int(threads), **settings)


def exact_level(level: Any) -> float:
    """Raise ValueError for a whole number that float64 would round."""
    rounded = float(level)
    # A level of more than 53 bits is a whole number, in whichever type it comes.
    if 2**53 <= abs(rounded) < math.inf and (whole := int(level)) != int(rounded):
        raise ValueError(
            f"The level {whole} has more digits than float64 holds. "
            f"Contour `volume >= {whole}` or `volume == {whole}` at 0.5."
        )
    return rounded


def checked_affine(spacing: ArrayLike | None, affine: ArrayLike | None) -> NDArray[np.float64]:
    if affine is None:
        steps = np.asarray(1 if spacing is None else to_numpy(spacing), float)
        if steps.shape not in ((), (3,)) or not np.all(np.isfinite(steps) & (steps > 0)):
            raise ValueError(
                f"The spacing is {spacing!s}. Give a positive number for each of three axes."
            )
        return np.diag([*np.broadcast_to(steps, 3), 1.0])
    if spacing is not None:
        raise ValueError("An affine holds the spacing too. Give only one of them.")
    matrix = np.asarray(to_numpy(affine), float)
    if matrix.shape != (4, 4) or not np.allclose(matrix[3], (0, 0, 0, 1)):
        raise ValueError(
            f"The affine is {reprlib.repr(affine)}. Give a 4 x 4 matrix whose last row is 0 0 0 1."
        )
    if not np.isfinite(matrix).all() or np.linalg.matrix_rank(matrix[:3, :3]) < 3:
        raise ValueError("The affine spans no volume. Give it finite, independent columns.")
    return matrix


def limits(triangles: Any, tolerance: Any, longest_edge: Any) -> dict[str, Any]:
    """The settings for simplifying, in which 0 stands for None."""
    given = {"Triangles": triangles, "Tolerance": tolerance, "LongestEdge": longest_edge}
    for setting, value in given.items():
        if value is not None and not value > 0:
            raise ValueError(f"{TABLE[setting]['argument']} is {value}. Give more than 0, or None.")
    if triangles is not None and triangles % 1:
        raise ValueError(f"triangles is {triangles}. Give a whole number, as len(faces) // 10 is.")
    lengths = {setting: float(value or 0) for setting, value in given.items()}
    return lengths | {"Triangles": min(int(triangles or 0), 2**62)}


def checked_mesh(mesh: Any) -> dict[str, NDArray[Any]]:
    """The arrays by the kernels' names."""
    parts = [np.asarray(to_numpy(part)) for part in mesh] if isinstance(mesh, tuple | list) else []
    if len(parts) not in (2, 3) or any(part.shape[1:] != (3,) for part in parts):
        raise ValueError("A mesh is vertices, faces and if wanted normals, each of three columns.")
    points, faces, *normals = parts
    if not len(faces):
        raise ValueError("The mesh has no faces. Check the level that it was made at.")
    if faces.dtype.kind not in "iu" or faces.min() < 0 or faces.max() >= len(points):
        raise ValueError(f"The faces must be whole numbers from 0 to {len(points) - 1}.")
    if not np.isfinite(points).all() or any(len(each) != len(points) for each in normals):
        raise ValueError("Every vertex must be finite, and have one normal if any has.")
    return {
        "Points": np.ascontiguousarray(points, "f4" if points.dtype == np.float32 else "f8"),
        "Triangles": np.ascontiguousarray(faces, np.int64),
    } | ({"Normals": np.ascontiguousarray(normals[0], np.float32)} if normals else {})


def _ends(box: Any, shape: Sequence[int]) -> list[int]:
    parts = list(box)
    if not all(isinstance(part, slice) for part in parts):
        ends = np.asarray(parts, object)
        if ends.shape not in ((6,), (3, 2), (2, 3)):
            raise ValueError
        return [operator.index(end) for end in (ends.T if len(ends) == 2 else ends).ravel()]
    spans = [range(*part.indices(size)) for part, size in zip(parts, shape, strict=True)]
    if any(span.step != 1 for span in spans):
        raise ValueError
    return [end for span in spans for end in (span.start, span.stop - 1)]


def checked_box(box: Any, shape: Sequence[int]) -> list[int]:
    """The first and last index along x, y and z, which are the array's axes in reverse."""
    try:
        ends = _ends(box, shape)
    except (TypeError, ValueError):
        ends = []
    if len(ends) != 6:
        raise ValueError(f"The box is {box}. {_BOX_FORMS}")
    return [min(max(ends[place], -(10**9)), 10**9) for place in (4, 5, 2, 3, 0, 1)]


def _seed_rows(seeds: Any) -> Any:
    rows = [np.asarray(seed, float) for seed in to_numpy(seeds)]
    if rows and all(row.ndim == 0 for row in rows):
        rows = [np.array(rows)]
    if any(row.shape not in ((3,), (4,)) for row in rows):
        raise ValueError
    return np.reshape([np.append(row, 0)[:4] for row in rows], (-1, 4))


def checked_seeds(seeds: ArrayLike | None, is_object: bool) -> list[list[float]]:
    """Rows of the indices along x, y and z, a radius and the label."""
    try:
        rows = _seed_rows(() if seeds is None else seeds)
    except (TypeError, ValueError):
        raise ValueError(f"The seeds are {reprlib.repr(seeds)}. {_SEED_FORMS}") from None
    return [[k, j, i, radius, float(is_object)] for i, j, k, radius in rows.tolist()]
