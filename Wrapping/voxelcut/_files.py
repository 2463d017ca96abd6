"""`read` and `write`."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxelcut import _outputs
from voxelcut._arguments import checked_affine, checked_mesh, function_job, log
from voxelcut._exchange import as_volume, to_numpy
from voxelcut._images import Grid, Samples, adopted
from voxelcut._paths import MESH_ENDINGS, VOLUME_ENDINGS, ends_in
from voxelcut._scans import SCALARS, OpenScan
from voxelcut._settings import default


@dataclass(frozen=True)
class Scan:
    """A volume and its place."""

    array: NDArray[Any]
    """Indexed [slice, row, column], and then by component if there are several."""
    affine: NDArray[np.float64]
    """From those three indices to the world, in LPS and millimetres."""
    notes: tuple[str, ...] = ()
    """What the reader assumed or left out."""


def read(
    path: str | os.PathLike[str],
    *,
    time: int | None = None,
    array: str | None = None,
    spacing: ArrayLike = (0, 0, 0),
    threads: int = default("NumberOfThreads"),
) -> Scan:
    """Read TIFF slices or a stack, NIfTI, NRRD, MetaImage or VTI.

    Args:
        path: A file, a folder of slices, or any one of those slices.
        time: The time step, counted from 0. It is needed if there are several.
        array: The name of an array in a .vti file that has several.
        spacing: The size of a voxel in mm along each of the array's axes, in place of the file's.
            0 leaves an axis to the file.
        threads: The most CPU threads, or 0 for every core.

    Returns:
        The samples, their affine and the reader's notes, which are also logged as warnings. If the
        file blanks some samples, the array is a masked one.

    Raises:
        OSError: The file is missing, damaged or of another format.
    """
    steps = np.broadcast_to(np.asarray(spacing, float), 3)[::-1].tolist()
    job, notes = function_job(threads=threads, Spacing=steps), list[str]()
    samples = OpenScan(Path(os.fsdecode(path)), job, notes.append).read(time, array)
    log(notes)
    values = samples.values
    if any(flags is not None for flags in samples.flags):
        blanked = adopted(samples.image(job).blanked()).reshape(*values.shape[:3], -1)
        if blanked.any():
            hidden = np.broadcast_to(blanked, (*blanked.shape[:3], samples.components))
            values = np.ma.masked_array(values, hidden.reshape(values.shape))  # type: ignore[no-untyped-call]
    return Scan(values, samples.grid.affine(), tuple(notes))


def write(
    path: str | os.PathLike[str],
    data: Any,
    spacing: ArrayLike | None = None,
    *,
    affine: ArrayLike | None = None,
    threads: int = default("NumberOfThreads"),
) -> None:
    """Write a volume or a mesh. A failure leaves an old file as it was.

    Args:
        path: For a volume, it ends in .nrrd, .nii, .nii.gz, .tif or .vti. For a mesh, it ends in
            .stl, .ply or .vtp.
        data: What `read` or `isosurface` returned, an array of three axes, or a tuple of vertices
            and faces. Booleans are written as 0 and 1.
        spacing, affine: An array's place, as for `isosurface`.
        threads: The most CPU threads, or 0 for every core.

    Raises:
        OSError: The file cannot be written.
    """
    path, job = Path(os.fsdecode(path)), function_job(threads=threads)
    is_placed = spacing is not None or affine is not None
    if ends_in(path, *MESH_ENDINGS):
        if is_placed:
            raise ValueError("A mesh is written as it is. Give spacing or affine to isosurface.")
        _outputs.write_mesh(path, checked_mesh(data), job)
        return
    if not ends_in(path, *VOLUME_ENDINGS):
        endings = ", ".join(VOLUME_ENDINGS + MESH_ENDINGS)
        raise ValueError(f'"{path}" names no format. End it in one of {endings}.')
    if isinstance(data, Scan):
        data, affine = data.array, affine if is_placed else data.affine
    volume = as_volume(to_numpy(data), components=True)
    values = volume.samples.byteswap() if volume.byte_swapped else volume.samples
    values = (values != 0).view(np.uint8) if volume.holds("bool") else values
    grid = Grid.of_affine(checked_affine(spacing, affine)).normalised()
    log(_outputs.write_volume(path, Samples(SCALARS, values, grid), job))
