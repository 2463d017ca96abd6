"""The functions on arrays, and the classes that keep a volume between calls.

Each takes an array of NumPy, PyTorch or CuPy in any layout, and never changes it. It returns arrays
of the same library, on the same device.
"""

import operator
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from voxelcut import _kernels
from voxelcut._arguments import (
    checked_affine,
    checked_box,
    checked_seeds,
    exact_level,
    function_job,
    log,
)
from voxelcut._exchange import as_volume
from voxelcut._images import Grid
from voxelcut._settings import changed, default

Array: TypeAlias = Any
"""An array of NumPy, PyTorch or CuPy."""
Backend: TypeAlias = Literal["automatic", "cuda", "cpu"]
Box: TypeAlias = Sequence[slice] | Sequence[int] | Sequence[Sequence[int]]
Model: TypeAlias = Literal["guided", "classic"]


class Surface(NamedTuple):
    """A triangle mesh."""

    vertices: Array
    """(V, 3) float32, or float64 where that would merge points."""
    faces: Array
    """(F, 3) int32, or int64 for a huge mesh. Anticlockwise, seen from outside."""
    normals: Array
    """(V, 3) float32 of unit length, towards the lower values."""


class Contourer:
    """Keeps its own copy of a volume, with an index, so that a new level costs only its surface.

    The arguments are those of `isosurface`. Calls from several threads take turns.
    """

    _copies = True

    def __init__(
        self,
        volume: Array,
        spacing: ArrayLike | None = None,
        *,
        affine: ArrayLike | None = None,
        backend: Backend = default("Backend"),
        threads: int = default("NumberOfThreads"),
    ) -> None:
        source, self._job = as_volume(volume), function_job(threads, backend)
        grid, on_cpu = Grid.of_affine(checked_affine(spacing, affine)), backend.lower() == "cpu"
        self._image = _kernels.Image(source.argument, grid, None, on_cpu, self._copies, self._job)
        self._results, self._is_flat = replace(source, samples=None), 1 in source.shape
        self._contourer, self._turn = _kernels.Contourer(), threading.Lock()

    def isosurface(
        self,
        level: float,
        *,
        close_surface: bool = default("CloseSurface"),
        improve_triangles: bool = default("ImproveTriangles"),
    ) -> Surface:
        """What the function of this name gives for the volume."""
        if self._is_flat and not close_surface:
            raise ValueError(
                "The volume is a single slice, so it has no cubes to contour. "
                "Pass close_surface=True to get a slab one voxel thick."
            )
        job = changed(
            self._job,
            Isosurfaces=[exact_level(level)],
            CloseSurface=bool(close_surface),
            ImproveTriangles=bool(improve_triangles),
        )
        with self._turn:
            result = self._contourer.run(self._image, job)
        log(result["warnings"])
        parts = (result["mesh"][name][0] for name in ("Points", "Triangles", "Normals"))
        return Surface(*map(self._results.adopt, parts))


class Segmenter:
    """Keeps its own copy of a volume, and the last cut, so that changing only the seeds is fast.

    The arguments are those of `grabcut`. Calls from several threads take turns.
    """

    _copies = True

    def __init__(
        self,
        volume: Array,
        spacing: ArrayLike | None = None,
        *,
        affine: ArrayLike | None = None,
        backend: Backend = default("Backend"),
        threads: int = default("NumberOfThreads"),
    ) -> None:
        source, self._job = as_volume(volume, colour=True), function_job(threads, backend)
        self._grid, self._shape = Grid.of_affine(checked_affine(spacing, affine)), source.shape[:3]
        self._image = _kernels.Image(
            source.argument, self._grid, None, True, self._copies, self._job
        )
        self._results = replace(source, samples=None)
        self._segmenter, self._turn = _kernels.Segmenter(), threading.Lock()

    def grabcut(
        self,
        box: Box | None = None,
        *,
        object_seeds: ArrayLike | None = None,
        background_seeds: ArrayLike | None = None,
        trimap: Array | None = None,
        model: Model = default("Model"),
        smoothness: float = default("SmoothnessFactor"),
    ) -> Array:
        """What the function of this name gives for the volume. No earlier call shows in it."""
        job = changed(
            self._job,
            BoxExtent=None if box is None else checked_box(box, self._shape),
            Seeds=checked_seeds(object_seeds, True) + checked_seeds(background_seeds, False),
            Model=model,
            SmoothnessFactor=float(smoothness),
        )
        hints = None if trimap is None else self._placed(trimap)
        with self._turn:
            result = self._segmenter.run(self._image, hints, job)
        log(result["warnings"])
        return self._results.adopt(result["mask"])

    def _placed(self, trimap: Array) -> _kernels.Image:
        hints = as_volume(trimap, "trimap")
        if hints.shape != self._shape:
            raise ValueError(
                f"The trimap has the shape {hints.shape}, and the volume {self._shape}. "
                "Make them the same."
            )
        return _kernels.Image(hints.argument, self._grid, None, True, False, self._job)


class _ContourerOfOneCall(Contourer):
    _copies = False


class _SegmenterOfOneCall(Segmenter):
    _copies = False


def isosurface(
    volume: Array,
    level: float,
    spacing: ArrayLike | None = None,
    *,
    affine: ArrayLike | None = None,
    close_surface: bool = default("CloseSurface"),
    improve_triangles: bool = default("ImproveTriangles"),
    backend: Backend = default("Backend"),
    threads: int = default("NumberOfThreads"),
) -> Surface:
    """The surface around the samples of at least `level`, by marching cubes.

    Args:
        volume: Three axes of numbers. NaN is outside.
        level: The isovalue. If all samples lie on one side, a warning is logged with a better one.
        spacing: The size of a voxel along each of the array's axes. The default is 1.
        affine: In place of `spacing`, a 4 x 4 matrix from the array's indices to the world. Faces
            point outwards also if it mirrors.
        close_surface: Cap the surface at the border, half a voxel past the last samples.
        improve_triangles: Move vertices to rid the surface of slivers.
        backend: "automatic" uses a GPU where that helps. The result is the same on each.
        threads: The most CPU threads, or 0 for every core.

    Returns:
        Vertices, faces and normals. As in scikit-image, `volume[i, j, k]` lies at
        `(i, j, k) * spacing`, or at `affine @ (i, j, k, 1)`.

    Raises:
        TypeError, ValueError: An argument cannot be used.
        MemoryError: Memory ran out.
        RuntimeError: The GPU is needed, and is absent or failed.
    """
    contourer = _ContourerOfOneCall(
        volume, spacing, affine=affine, backend=backend, threads=threads
    )
    return contourer.isosurface(
        level, close_surface=close_surface, improve_triangles=improve_triangles
    )


def median(
    volume: Array,
    size: int = default("KernelSize"),
    *,
    per_slice: bool = default("PerSlice"),
    affine: ArrayLike | None = None,
    backend: Backend = default("Backend"),
    threads: int = default("NumberOfThreads"),
) -> Array:
    """Each sample replaced by the median of those around it.

    Args:
        volume: Three axes of numbers. Past the border, the nearest sample is repeated. NaN sorts
            below all numbers.
        size: Samples a side: 3, 5 or 7.
        per_slice: Use a square within each `volume[i]`, in place of a cube.
        affine: Accepted as by the other functions. A median counts samples, so it has no effect.
        backend, threads: As for `isosurface`, whose exceptions it also raises.

    Returns:
        A new array of the volume's shape and type, in this machine's byte order.
    """
    source = as_volume(volume)
    checked_affine(None, affine)
    if size not in (3, 5, 7):
        raise ValueError(f"The median's kernel size is {size}. Give 3, 5 or 7.")
    job = function_job(threads, backend, KernelSize=operator.index(size), PerSlice=bool(per_slice))
    # A cube is the same from every side, so an array in Fortran's order needs no copy.
    transposed = source.library is np and np.isfortran(source.samples) and not per_slice
    argument = (replace(source, samples=source.samples.T) if transposed else source).argument
    image = _kernels.Image(argument, Grid(), None, backend.lower() == "cpu", False, job)
    result = _kernels.median(image, job)
    log(result["warnings"])
    medians = source.cast(source.adopt(result["array"]), source.dtype)
    return medians.T if transposed else medians


def grabcut(
    volume: Array,
    box: Box | None = None,
    *,
    object_seeds: ArrayLike | None = None,
    background_seeds: ArrayLike | None = None,
    trimap: Array | None = None,
    spacing: ArrayLike | None = None,
    affine: ArrayLike | None = None,
    model: Model = default("Model"),
    smoothness: float = default("SmoothnessFactor"),
    backend: Backend = default("Backend"),
    threads: int = default("NumberOfThreads"),
) -> Array:
    """The mask of one object, from a box around it, from seeds, or from a trimap.

    Args:
        volume: Three axes of numbers, or four with RGB or RGBA last.
        box: A little wider than the object on every side, in the order of the array's axes: three
            slices, as from `numpy.s_[2:112, 18:226, 56:210]`, or the first and last index along
            each axis, as in `(2, 111, 18, 225, 56, 209)`, or those as two corners.
        object_seeds: Rows of three indices, and if wanted a radius in the world's units.
        background_seeds: Likewise. They win where both kinds overlap.
        trimap: Of the volume's shape: 0 for background, 1 for object, 2 for unknown.
        spacing, affine: The volume's place, as for `isosurface`.
        model: "guided" takes the box to be roughly tight. "classic" is the textbook model.
        smoothness: Multiplies the model's own, by 0 to 6. Lower it to keep thinner parts.
        backend, threads: As for `isosurface`, whose exceptions it also raises.

    Returns:
        Booleans of the volume's shape, true in the object. If there is none, a warning is logged.
    """
    segmenter = _SegmenterOfOneCall(
        volume, spacing, affine=affine, backend=backend, threads=threads
    )
    return segmenter.grabcut(
        box,
        object_seeds=object_seeds,
        background_seeds=background_seeds,
        trimap=trimap,
        model=model,
        smoothness=smoothness,
    )
