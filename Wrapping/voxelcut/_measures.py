"""`measure`, `thickness` and `distances`."""

import operator
from typing import Any, Literal, TypeAlias

from numpy.typing import ArrayLike

from voxelcut import _kernels
from voxelcut._arguments import checked_affine, checked_box, exact_level, function_job, log
from voxelcut._arrays import Array, Backend, Box
from voxelcut._exchange import as_volume
from voxelcut._images import Grid
from voxelcut._measurements import columns_of, facts_of
from voxelcut._settings import Job, changed, default

Phase: TypeAlias = Literal["solid", "pores"]
Table: TypeAlias = Literal["automatic", "pores", "particles", "labels"]


def _image(array: Array, name: str, grid: Grid, job: Job) -> _kernels.Image | None:
    if array is None or isinstance(array, str):
        return None
    return _kernels.Image(as_volume(array, name).argument, grid, None, True, False, job)


def _specimen_job(
    level: float | None, invert: bool, specimen: Any, backend: Backend, threads: int
) -> Job:
    return function_job(
        threads,
        backend,
        Threshold=None if level is None else exact_level(level),
        Invert=bool(invert),
        Specimen=specimen if isinstance(specimen, str) else default("Specimen"),
        KernelSize=0,
    )


def measure(
    volume: Array,
    spacing: ArrayLike | None = None,
    *,
    affine: ArrayLike | None = None,
    level: float | None = None,
    invert: bool = default("Invert"),
    specimen: Literal["automatic", "whole", "envelope"] | Array = default("Specimen"),
    envelope_radius: float = default("EnvelopeRadius"),
    box: Box | None = None,
    cylinder: tuple[float, float, float] | None = None,
    cylinder_axis: int = 0,
    table: Table = default("TableOf"),
    min_voxels: int = default("MinimumVoxels"),
    grey: Array | None = None,
    thickness: bool = default("ComputeThickness"),
    numbers: bool = False,
    backend: Backend = default("Backend"),
    threads: int = default("NumberOfThreads"),
) -> dict[str, Any]:
    """The porosity of a specimen, a table of its pores, and the figures for bone.

    Args:
        volume: A scan, a label map, or a mask that is true or not 0 in the solid.
        spacing, affine: The volume's place, as for `isosurface`.
        level: The least solid value. By default the histogram decides.
        invert: Take the values from the level upwards for the pores.
        specimen: The whole volume, the envelope of the solid, or a mask. "automatic" takes the
            envelope if the solid stands in air.
        envelope_radius: Hollows that a probe of this radius can enter lie outside the envelope.
        box: Confines the specimen. It is given as for `grabcut`.
        cylinder, cylinder_axis: So does this: the indices of its centre along the two other axes,
            and its radius in voxels.
        table: What the table lists. "automatic" is the labels of a label map, and else the pores.
        min_voxels: Smaller objects get no row, but still count in the porosity.
        grey: A scan of the same shape, which gives the mean greys.
        thickness: Also find the mean thickness of the solid and of the pores.
        numbers: Also return each voxel's row in the table, counted from 1.
        backend, threads: As for `isosurface`, whose exceptions it also raises.

    Returns:
        The figures of `voxelcut measure --json`, in which x is the array's last axis. "table" and
        "curves" are dicts of NumPy's arrays, and "numbers" is an array like the volume.
    """
    source = as_volume(volume)
    if cylinder_axis not in (0, 1, 2) or (cylinder is not None and len(cylinder) != 3):
        raise ValueError("A cylinder is two indices and a radius, along the axis 0, 1 or 2.")
    first, second, radius = (0, 0, 0) if cylinder is None else map(float, cylinder)
    job = changed(
        _specimen_job(level, invert, specimen, backend, threads),
        EnvelopeRadius=float(envelope_radius),
        SpecimenBox=None if box is None else checked_box(box, source.shape),
        Cylinder=[second, first, radius],
        CylinderAxis="zyx"[cylinder_axis],
        TableOf=table,
        MinimumVoxels=min(max(operator.index(min_voxels), 0), 2**62),
        ComputeThickness=bool(thickness),
        numbers=bool(numbers),
    )
    grid = Grid.of_affine(checked_affine(spacing, affine))
    result = _kernels.measure(
        _kernels.Image(source.argument, grid, None, True, False, job),
        _image(specimen, "specimen", grid, job),
        _image(grey, "grey scan", grid, job),
        job,
    )
    log(result["warnings"])
    columns = {name: columns_of(result[name]) for name in ("table", "curves")}
    volumes = {"numbers": source.adopt(result["volumes"][0][1])} if numbers else {}
    return facts_of(result) | columns | volumes


def _field(volume: Array, grid: Grid, specimen: Any, job: Job) -> Array:
    source = as_volume(volume)
    image = _kernels.Image(source.argument, grid, None, True, False, job)
    result = _kernels.thickness(image, _image(specimen, "specimen", grid, job), job)
    log(result["warnings"])
    return source.adopt(result["volumes"][0][1])


def thickness(
    volume: Array,
    spacing: ArrayLike | None = None,
    *,
    affine: ArrayLike | None = None,
    phase: Phase = default("Phase"),
    level: float | None = None,
    invert: bool = default("Invert"),
    specimen: Literal["automatic", "whole", "envelope"] | Array = default("Specimen"),
    backend: Backend = default("Backend"),
    threads: int = default("NumberOfThreads"),
) -> Array:
    """At each voxel, the diameter of the largest ball that holds it and fits in the phase.

    A ball is centred on a voxel, and reaches to the centre of the nearest voxel outside. The
    volume's border stops no ball. The other arguments are those of `measure`.

    Returns:
        float32 in world units, which is 0 outside the phase, and infinite if nothing lies outside.
    """
    job = changed(_specimen_job(level, invert, specimen, backend, threads), Phase=phase)
    return _field(volume, Grid.of_affine(checked_affine(spacing, affine)), specimen, job)


def distances(
    volume: Array,
    spacing: ArrayLike | None = None,
    *,
    affine: ArrayLike | None = None,
    phase: Phase = default("Phase"),
    level: float | None = None,
    invert: bool = default("Invert"),
    specimen: Literal["automatic", "whole", "envelope"] | Array = default("Specimen"),
    backend: Backend = default("Backend"),
    threads: int = default("NumberOfThreads"),
) -> Array:
    """As `thickness`, but each voxel's exact distance to the nearest one outside the phase."""
    job = _specimen_job(level, invert, specimen, backend, threads)
    job = changed(job, Phase=phase, ComputeThickness=False, ComputeDistance=True)
    return _field(volume, Grid.of_affine(checked_affine(spacing, affine)), specimen, job)
