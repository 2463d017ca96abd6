"""`voxelcut mesh`: from a scan to a mesh file.

It imports NumPy only for a file that cannot be streamed, since its memory counts against the limit.
"""

import argparse
import os
from pathlib import Path

from voxelcut import _kernels
from voxelcut._paths import MESH_ENDINGS, ends_in, is_vti
from voxelcut._settings import Job, changed
from voxelcut.command import labels
from voxelcut.command.inputs import open_for, source_of
from voxelcut.command.report import say_report
from voxelcut.command.terminal import warn_all


def _check_flags(arguments: argparse.Namespace) -> None:
    if not ends_in(arguments.output, *MESH_ENDINGS):
        raise ValueError(
            f'"{arguments.output}" names no mesh format. '
            "End it in .stl, .ply, .vtp, .obj, .glb or .3mf, or for a mesher in .smesh or .msh."
        )
    if arguments.cavities and not ends_in(arguments.cavities, ".csv"):
        raise ValueError(f'The cavities are a table. End "{arguments.cavities}" in .csv.')
    if arguments.PerSlice and not arguments.KernelSize:
        raise ValueError("--per-slice says how to take the median. Give its size with --median.")
    simplifies = arguments.Triangles or arguments.Tolerance or arguments.LongestEdge
    streams = ends_in(arguments.output, ".stl", ".ply", ".smesh")
    if arguments.MemoryLimit and not streams and not simplifies:
        raise ValueError(
            f"A {arguments.output.suffix} file is made in memory. "
            "With --memory-limit, write .stl or .ply, or simplify the mesh."
        )
    if arguments.MemoryLimit and is_vti(arguments.scan):
        raise ValueError("A .vti file is read whole. With --memory-limit, save the scan as NRRD.")


def _check_kind(arguments: argparse.Namespace) -> None:
    """Refuse the flags for a grey scan beside those for a label map."""
    for_labels = {
        "--labels": arguments.Labels is not None,
        "--smoothing": "Smoothing" in arguments.given,
        "--colors": arguments.ColorTable,
        "{label} or {name} in the output": labels.is_pattern(arguments.output),
    }
    for_greys = {
        "--open": arguments.open,
        "--median": arguments.KernelSize,
        "--keep-largest": arguments.KeepLargest,
        "--fill-cavities": arguments.FillCavities,
    }
    if arguments.Isosurfaces is None:
        for flag in filter(for_greys.get, for_greys):
            raise ValueError(
                f"{flag} is for a surface at an isovalue. Give --iso, or leave it out."
            )
    else:
        for flag in filter(for_labels.get, for_labels):
            raise ValueError(
                f"{flag} is for a label map, and --iso for a grey scan. Leave one out."
            )


def write_and_report(
    source: _kernels.Scan | _kernels.Image,
    output: Path,
    job: Job,
    cavities: Path | None = None,
    as_json: bool = False,
) -> None:
    streamed_to = None if ends_in(output, ".vtp") else os.fsencode(output)
    result = _kernels.mesh(source, streamed_to, os.fsencode(cavities) if cavities else None, job)
    warn_all(result["warnings"])
    if not streamed_to:
        from voxelcut._outputs import arrays_of, write_mesh

        write_mesh(output, arrays_of(result["mesh"]), job, result["report"])
    say_report(result, str(output), job["unit"], as_json)


def run(arguments: argparse.Namespace, job: Job) -> None:
    _check_flags(arguments)
    _check_kind(arguments)
    labels.check_pattern(arguments.output)
    scan = open_for(arguments, [*filter(None, (arguments.output, arguments.cavities))], job)
    labels.check_layer(scan, arguments.ArrayComponent)
    source, job = source_of(scan, arguments, job), job | {"unit": scan.unit}
    if arguments.Isosurfaces is None:
        labels.write_and_report(source, scan, arguments, job)
        return
    job = changed(job, Isosurfaces=[arguments.Isosurfaces], CloseSurface=not arguments.open)
    write_and_report(source, arguments.output, job, arguments.cavities, arguments.json)
