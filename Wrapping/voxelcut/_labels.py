"""`label_surfaces`."""

from collections.abc import Iterable, Mapping

from numpy.typing import ArrayLike

from voxelcut import _kernels
from voxelcut._arguments import checked_affine, function_job, limits, log
from voxelcut._arrays import Array, Backend, Surface
from voxelcut._exchange import as_volume
from voxelcut._images import Grid
from voxelcut._settings import default


def label_surfaces(
    labels: Array,
    spacing: ArrayLike | None = None,
    *,
    affine: ArrayLike | None = None,
    select: Iterable[int] | None = None,
    merge: Mapping[int, int] | None = None,
    smoothing: float = default("Smoothing"),
    speck_volume: float = default("SpeckVolume"),
    improve_triangles: bool = default("ImproveTriangles"),
    triangles: int | None = None,
    tolerance: float | None = None,
    longest_edge: float | None = None,
    backend: Backend = default("Backend"),
    threads: int = default("NumberOfThreads"),
) -> dict[int, Surface]:
    """The smooth, closed surface of each label. Two that touch have the same vertices there.

    Args:
        labels: Three axes of whole numbers or booleans. 0 and NaN are the background.
        spacing, affine: The volume's place, as for `isosurface`.
        select: The labels to mesh, after merging. The default is all.
        merge: Labels, each with the one that it is meshed as a part of.
        smoothing: From 0, which leaves the voxels' faces, to 10.
        speck_volume: Pieces and holes of less than this volume go to the label around them.
        improve_triangles: Smooth less wherever a sliver would be left.
        triangles, tolerance, longest_edge: With any, the surfaces are simplified together, as by
            `simplify`, and go on sharing their walls. A shared triangle counts once.
        backend, threads: As for `isosurface`, whose exceptions it also raises.

    Returns:
        For each label that has a voxel, in their order, its vertices, faces and normals.
    """
    source = as_volume(labels, "label map")
    if isinstance(select, str | bytes):
        raise TypeError(f"select is {select!r}. Give a list of numbers, such as [1, 5].")
    chosen = [] if select is None else [float(label) for label in select]
    if select is not None and not chosen:
        return {}
    job = function_job(
        threads,
        backend,
        Labels=chosen,
        MergeLabels=[float(label) for pair in dict(merge or {}).items() for label in pair],
        Smoothing=float(smoothing),
        SpeckVolume=float(speck_volume),
        ImproveTriangles=bool(improve_triangles),
        ComputeBlocks=True,
        **limits(triangles, tolerance, longest_edge),
    )
    grid = Grid.of_affine(checked_affine(spacing, affine))
    image = _kernels.Image(source.argument, grid, None, True, False, job)
    result = _kernels.LabelMesher().run(image, [], True, job)
    log(result["warnings"] + result["fault"])
    surfaces = {}
    for number, (value, _, _) in enumerate(result["labels"]):
        mesh = result["surfaces"].mesh(number)
        parts = (mesh[name][0] for name in ("Points", "Triangles", "Normals"))
        surfaces[value] = Surface(*map(source.adopt, parts))
    return surfaces
