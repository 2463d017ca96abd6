"""`read` and `write`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxelcut import _kernels, _outputs, _walls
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
    padding: tuple[float, float] | None = None
    """The least and the greatest value that a DICOM scan declares to be outside its picture."""
    _provenance: bytes = field(default=b"", repr=False)
    names: Mapping[int, str] = field(default_factory=dict)
    """Those of a Slicer segmentation's labels, in its first layer."""
    colors: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    """Their red, green and blue, from 0 to 255."""
    _further_layers: tuple[tuple[Any, ...], ...] = field(default=(), repr=False)


def read(
    path: str | os.PathLike[str],
    *,
    time: int | None = None,
    series: int | str = "",
    array: str | None = None,
    as_slices: bool = False,
    spacing: ArrayLike = (0, 0, 0),
    threads: int = default("NumberOfThreads"),
) -> Scan:
    """Read DICOM, TIFF slices or a stack, NIfTI, NRRD, MetaImage or VTI.

    Args:
        path: A file, a folder of slices, or any one of those slices.
        time: The time step, counted from 0. It is needed if there are several.
        series: The number of a DICOM series. It is needed if the folder holds several.
        array: The name of an array in a .vti file that has several.
        as_slices: Take the time steps or the channels of a single slice for the scan's slices.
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
    job = function_job(threads=threads, Spacing=steps, Series=str(series), AsSlices=bool(as_slices))
    notes: list[str] = []
    scan = OpenScan(Path(os.fsdecode(path)), job, notes.append)
    samples = scan.read(time, array)
    log(notes)
    values = samples.values
    if any(flags is not None for flags in samples.flags):
        blanked = adopted(samples.image(job).blanked()).reshape(*values.shape[:3], -1)
        if blanked.any():
            hidden = np.broadcast_to(blanked, (*blanked.shape[:3], samples.components))
            values = np.ma.masked_array(values, hidden.reshape(values.shape))  # type: ignore[no-untyped-call]
    padding = scan.facts.get("padding")
    layers = _kernels.label_names(scan.stream) if scan.stream else []
    rows = [row for row in layers if not row[0]]
    return Scan(
        values,
        samples.grid.affine(),
        tuple(notes),
        padding and tuple(padding),
        samples.provenance,
        {value: name for _, value, name, _ in rows},
        {value: tuple(colour) for _, value, _, colour in rows if colour},
        tuple(row for row in layers if row[0]),
    )


def write(
    path: str | os.PathLike[str],
    data: Any,
    spacing: ArrayLike | None = None,
    *,
    affine: ArrayLike | None = None,
    like: Scan | None = None,
    names: Mapping[Any, str] | None = None,
    colors: Mapping[Any, Any] | None = None,
    threads: int = default("NumberOfThreads"),
) -> None:
    """Write a volume or a mesh. A failure leaves an old file as it was.

    Args:
        path: For a volume, it ends in .nrrd, .nii, .nii.gz, .mha, .mhd, .tif or .vti. For a mesh,
            it ends in .stl, .ply, .vtp, .obj, .glb, .3mf, .smesh or .msh.
        data: What `read` or `isosurface` returned, an array of three axes, or a tuple of vertices
            and faces. Booleans are written as 0 and 1. It may also be a dict of labels, or of
            names, and their surfaces, such as `label_surfaces` returns.
        spacing, affine: An array's place, as for `isosurface`.
        like: The scan that the array lies on. The file then has its place, and states it in the
            scan's own forms and unit, so that every program lays the one on the other.
        names, colors: For such a dict by its keys, or for a label map in a .seg.nrrd file by its
            labels. A colour is "#rrggbb", or three numbers to 255.
        threads: The most CPU threads, or 0 for every core.

    Raises:
        OSError: The file cannot be written.
    """
    path, job = Path(os.fsdecode(path)), function_job(threads=threads)
    is_placed = spacing is not None or affine is not None
    has_labels = isinstance(data, Mapping) and ends_in(path, *MESH_ENDINGS)
    if (names or colors) and not has_labels and not ends_in(path, ".nrrd"):
        raise ValueError("names and colors are for a dict of surfaces, or for a .seg.nrrd file.")
    if ends_in(path, *MESH_ENDINGS):
        if is_placed or like:
            raise ValueError("A mesh is written as it is. Give spacing or affine to isosurface.")
        labels = _walls.describe([*data], names or {}, colors or {}) if has_labels else []
        mesh = _walls.join([*data.values()], labels) if has_labels else checked_mesh(data)
        _outputs.write_mesh(path, mesh, job, labels=labels)
        return
    if not ends_in(path, *VOLUME_ENDINGS):
        endings = ", ".join(VOLUME_ENDINGS + MESH_ENDINGS)
        raise ValueError(f'"{path}" names no format. End it in one of {endings}.')
    further = data._further_layers if isinstance(data, Scan) else ()
    if isinstance(data, Scan):
        names, colors = names or data.names, colors or data.colors
        data, like = data.array, like or data
    volume = as_volume(to_numpy(data), components=True)
    if like and not is_placed:
        if volume.samples.shape[:3] != like.array.shape[:3]:
            raise ValueError(
                f"The array has the shape {volume.samples.shape}, and the scan {like.array.shape}. "
                "Give its own place with affine."
            )
        affine = like.affine
    values = volume.samples.byteswap() if volume.byte_swapped else volume.samples
    values = (values != 0).view(np.uint8) if volume.holds("bool") else values
    grid = Grid.of_affine(checked_affine(spacing, affine)).normalised()
    provenance = like._provenance if like else b""
    described = sorted({*(names or ()), *(colors or ())})
    labels = _walls.describe(described, names or {}, colors or {}) if described else []
    samples = Samples(SCALARS, values, grid, provenance=provenance)
    _outputs.write_volume(path, samples, job, [*((0, *row) for row in labels), *further])
