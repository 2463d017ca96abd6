"""The functions on arrays.

Each takes an array of NumPy, PyTorch or CuPy in any layout, and never changes it. It returns arrays
of the same library, on the same device. Nothing of the volume is kept between calls.
"""

import logging
import operator
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from voxelcut import _kernels
from voxelcut._arguments import (
    checked_box,
    checked_seeds,
    checked_spacing,
    checked_threads,
    choice,
    exact_level,
)
from voxelcut._exchange import as_volume

Array: TypeAlias = Any
"""An array of NumPy, PyTorch or CuPy."""
Backend: TypeAlias = Literal["automatic", "cuda", "cpu"]
Box: TypeAlias = Sequence[slice] | Sequence[int] | Sequence[Sequence[int]]

_BACKENDS = ("automatic", "cuda", "cpu")
_MODELS = ("guided", "classic")
_log = logging.getLogger("voxelcut")
_reasons_given: set[str] = set()


class Surface(NamedTuple):
    """A triangle mesh."""

    vertices: Array
    """(V, 3) float32, or float64 where that would merge points. Column i is along axis i."""
    faces: Array
    """(F, 3) int32, or int64 for a huge mesh. Anticlockwise, seen from outside."""
    normals: Array
    """(V, 3) float32 of unit length, towards the lower values."""


def _execution(backend: str, threads: int) -> tuple[int, int]:
    return choice("backend", backend, _BACKENDS), checked_threads(threads)


def _tell(reason: str, warning: str) -> None:
    if warning:
        _log.warning("%s", warning)
    kind = re.sub(r"\d", "", reason)
    if reason and kind not in _reasons_given:
        _reasons_given.add(kind)
        _log.warning("VoxelCut is running on the CPU. %s", reason)


def isosurface(
    volume: Array,
    level: float,
    spacing: ArrayLike = (1.0, 1.0, 1.0),
    *,
    close_surface: bool = False,
    improve_triangles: bool = False,
    backend: Backend = "automatic",
    threads: int = 0,
) -> Surface:
    """The surface around the samples of at least `level`, by marching cubes.

    Args:
        volume: Three axes of numbers. NaN is outside.
        level: The isovalue. If all samples lie on one side, a warning is logged with a better one.
        spacing: The size of a voxel along each of the array's axes.
        close_surface: Cap the surface at the border, half a voxel past the last samples.
        improve_triangles: Move vertices to rid the surface of slivers.
        backend: "automatic" uses a GPU where that helps. The result is the same on each.
        threads: The most CPU threads, or 0 for every core.

    Returns:
        Vertices, faces and normals. As in scikit-image, `volume[i, j, k]` lies at
        `(i, j, k) * spacing`.

    Raises:
        TypeError, ValueError: An argument cannot be used.
        MemoryError: Memory ran out.
        RuntimeError: The GPU is needed, and is absent or failed.
    """
    source = as_volume(volume)
    if 1 in source.shape and not close_surface:
        raise ValueError(
            f"The volume of shape {source.shape} is a single slice, so it has no cubes to contour. "
            "Pass close_surface=True to get a slab one voxel thick."
        )
    reason, warning, *arrays = _kernels.isosurface(
        source.argument,
        _execution(backend, threads),
        exact_level(level),
        checked_spacing(spacing),
        bool(close_surface),
        bool(improve_triangles),
    )
    _tell(reason, warning)
    return Surface(*map(source.adopt, arrays))


def median(
    volume: Array,
    size: int = 3,
    *,
    per_slice: bool = False,
    backend: Backend = "automatic",
    threads: int = 0,
) -> Array:
    """Each sample replaced by the median of those around it.

    Args:
        volume: Three axes of numbers. Past the border, the nearest sample is repeated. NaN sorts
            below all numbers.
        size: Samples a side: 3, 5 or 7.
        per_slice: Use a square within each `volume[i]`, in place of a cube.
        backend, threads: As for `isosurface`, whose exceptions it also raises.

    Returns:
        A new array of the volume's shape and type, in this machine's byte order.
    """
    source = as_volume(volume)
    if size not in (3, 5, 7):
        raise ValueError(f"The median's kernel size is {size}. Give 3, 5 or 7.")
    # A cube is the same from every side, so an array in Fortran's order needs no copy.
    transposed = source.library is np and np.isfortran(source.samples) and not per_slice
    reason, warning, medians = _kernels.median(
        (replace(source, samples=source.samples.T) if transposed else source).argument,
        _execution(backend, threads),
        operator.index(size),
        bool(per_slice),
    )
    _tell(reason, warning)
    result = source.cast(source.adopt(medians), source.dtype)
    return result.T if transposed else result


def grabcut(
    volume: Array,
    box: Box | None = None,
    *,
    object_seeds: ArrayLike | None = None,
    background_seeds: ArrayLike | None = None,
    trimap: Array | None = None,
    spacing: ArrayLike = (1.0, 1.0, 1.0),
    model: Literal["guided", "classic"] = "guided",
    smoothness: float = 1.0,
    backend: Backend = "automatic",
    threads: int = 0,
) -> Array:
    """The mask of one object, from a box around it, from seeds, or from a trimap.

    Args:
        volume: Three axes of numbers, or four with RGB or RGBA last.
        box: A little wider than the object on every side, in the order of the array's axes: three
            slices, as from `numpy.s_[2:112, 18:226, 56:210]`, or the first and last index along
            each axis, as in `(2, 111, 18, 225, 56, 209)`, or those as two corners.
        object_seeds: Rows of three indices, and if wanted a radius in the units of `spacing`.
        background_seeds: Likewise. They win where both kinds overlap.
        trimap: Of the volume's shape: 0 for background, 1 for object, 2 for unknown.
        spacing: The size of a voxel along each of the array's axes.
        model: "guided" takes the box to be roughly tight. "classic" is the textbook model.
        smoothness: Multiplies the model's own, by 0 to 6. Lower it to keep thinner parts.
        backend, threads: As for `isosurface`, whose exceptions it also raises.

    Returns:
        Booleans of the volume's shape, true in the object. If there is none, a warning is logged.
    """
    source = as_volume(volume, colour=True)
    shape = source.shape[:3]
    hints = None if trimap is None else as_volume(trimap, "trimap")
    if hints and hints.shape != shape:
        raise ValueError(
            f"The trimap has the shape {hints.shape}, and the volume {shape}. Make them the same."
        )
    reason, warning, mask = _kernels.grabcut(
        source.argument,
        _execution(backend, threads),
        checked_spacing(spacing),
        None if box is None else checked_box(box, shape),
        checked_seeds(object_seeds, True, shape) + checked_seeds(background_seeds, False, shape),
        hints.argument if hints else None,
        choice("model", model, _MODELS),
        float(smoothness),
    )
    _tell(reason, warning)
    return source.adopt(mask)
