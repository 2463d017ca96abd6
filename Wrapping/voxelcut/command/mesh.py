"""`voxelcut mesh`: from a scan to a mesh file.

It imports NumPy only for a file that cannot be streamed, since its memory counts against the limit.
"""

import argparse
import math
import os
from pathlib import Path
from typing import Any

from voxelcut import _kernels
from voxelcut._paths import MESH_ENDINGS, ends_in, is_vti
from voxelcut._settings import Job, changed
from voxelcut.command.inputs import check_component, open_for
from voxelcut.command.terminal import say, say_json, say_shift, warn_all


def _check_flags(arguments: argparse.Namespace) -> None:
    if not ends_in(arguments.output, *MESH_ENDINGS, ".smesh"):
        raise ValueError(
            f'"{arguments.output}" names no mesh format. '
            "End it in .stl, .ply or .vtp, or for TetGen in .smesh."
        )
    if arguments.cavities and not ends_in(arguments.cavities, ".csv"):
        raise ValueError(f'The cavities are a table. End "{arguments.cavities}" in .csv.')
    if arguments.PerSlice and not arguments.KernelSize:
        raise ValueError("--per-slice says how to take the median. Give its size with --median.")
    if arguments.MemoryLimit and ends_in(arguments.output, ".vtp"):
        raise ValueError("A .vtp file is made in memory. With --memory-limit, write .stl or .ply.")
    if arguments.MemoryLimit and is_vti(arguments.scan):
        raise ValueError("A .vti file is read whole. With --memory-limit, save the scan as NRRD.")


def _figures(result: dict[str, Any]) -> dict[str, Any]:
    """By their keys in JSON."""
    figures = {"points": result["points"]}
    for name, key, kind, _, values in result["report"]:
        if key:
            figures[key] = (int, float, bool)[kind](values[0])
        if name == "CavityVolume":
            figures["cavities"] = len(values)
    return figures


def _describe(figures: dict[str, Any]) -> str:
    def number(key: str, form: str, unit: str = "") -> str:
        return "not defined" if math.isnan(figures[key]) else format(figures[key], form) + unit

    return (
        f"Components: {figures['components']}, {'' if figures['manifold'] else 'not '}manifold\n"
        f"Area: {number('area', '.6g', ' mm2')}\n"
        f"Volume: {number('volume', '.6g', ' mm3')}\n"
        f"Radii ratio: worst {number('worst_radii_ratio', '.3f')}, "
        f"mean {number('mean_radii_ratio', '.3f')}\n"
        f"Cavities: {figures['cavities']}, closed porosity {number('closed_porosity', '.4%')}"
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
    figures = _figures(result)
    if as_json:
        say_json(
            figures | {"file": str(output), "shift": result["shift"], "backend": result["backend"]}
        )
        return
    if job["Recenter"]:
        say_shift(result["shift"])
    say(
        f"{output}: {figures['triangles']} triangles, {figures['points']} points, "
        f"{'closed' if figures['closed'] else 'open'}\n"
        f"Surface on {result['summary']}\n{_describe(figures)}"
    )


def run(arguments: argparse.Namespace, job: Job) -> None:
    _check_flags(arguments)
    job = changed(job, Isosurfaces=[arguments.Isosurfaces], CloseSurface=not arguments.open)
    scan = open_for(arguments, [*filter(None, (arguments.output, arguments.cavities))], job)
    source: _kernels.Scan | _kernels.Image
    if scan.stream:
        scan.check_time(arguments.TimeStep)
        scan.check_array(arguments.array)
        source, components = scan.stream, scan.components
    else:
        samples = scan.read(arguments.TimeStep, arguments.array)
        source, components = samples.image(job), samples.components
    check_component(arguments, components)
    write_and_report(source, arguments.output, job, arguments.cavities, arguments.json)
