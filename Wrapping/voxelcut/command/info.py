"""`voxelcut info`: the build, the GPUs, and what a scan holds."""

import argparse
from collections.abc import Iterable
from typing import Any

import numpy as np

from voxelcut import _kernels
from voxelcut._scans import OpenScan, SeveralSeriesError
from voxelcut._settings import Job
from voxelcut.command.terminal import say, say_json, warn


def _print_system(as_json: bool) -> None:
    cuda = _kernels.describe_cuda()
    if as_json:
        texts = {key: value or None for key, value in cuda.items()}
        say_json({"version": _kernels.version} | texts | {"gpus": cuda["gpus"]})
        return
    built = f"with CUDA {cuda['cuda_toolkit']}" if cuda["cuda_toolkit"] else "without CUDA"
    say(f"VoxelCut {_kernels.version}, built {built}")
    if cuda["cuda_driver"]:
        say(f"Driver: serves CUDA {cuda['cuda_driver']}")
    for number, gpu in enumerate(cuda["gpus"]):
        say(f"GPU {number}: {gpu}")
    if cuda["problem"]:
        say(f"No GPU, so filters run on the CPU. {cuda['problem']}")


def _ranges(parts: list[Any]) -> list[list[float]]:
    """From each part's least and greatest values of every component."""
    lows, highs = zip(*parts, strict=True)
    return np.stack([np.fmin.reduce(lows), np.fmax.reduce(highs)], 1).astype(float).tolist()  # type: ignore[no-any-return]


def _describe(scan: OpenScan, time: int) -> dict[str, Any]:
    ends: dict[tuple[str, str, str], list[Any]] = {}
    for samples in scan.in_parts(time):
        key = samples.name, "cells" if samples.on_cells else "points", samples.values.dtype.name
        rows = samples.values.reshape(-1, samples.components)
        ends.setdefault(key, []).append((np.fmin.reduce(rows), np.fmax.reduce(rows)))
    return {
        "size": scan.size,
        "spacing": scan.grid.spacing,
        "origin": scan.grid.affine()[:3, 3].tolist(),
        "direction": scan.grid.direction,
        "unit": scan.unit,
        "file_unit": scan.facts.get("file_unit", "mm") or None,
        "time_steps": len(scan.times),
        "padding": scan.facts.get("padding"),
        "remarks": scan.facts.get("remarks", []),
        "series": scan.series,
        "arrays": [
            {"name": name, "on": place, "type": kind, "ranges": _ranges(parts)}
            for (name, place, kind), parts in ends.items()
        ],
    }


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.10g}" for value in values)


def _print_series(series: list[dict[str, Any]]) -> None:
    say(f"There are {len(series)} series. --series takes the number before the colon.")
    for each in series:
        say(f"  {each['text']}")


def run(arguments: argparse.Namespace, job: Job) -> None:
    if not arguments.scan:
        given = {
            "--raw": arguments.raw,
            "--spacing": any(arguments.Spacing),
            "--series": arguments.Series,
            "--as-slices": arguments.AsSlices,
            "--time": arguments.TimeStep is not None,
        }
        if flag := next(filter(given.get, given), None):
            raise ValueError(f"{flag} says how to read a scan. Name the scan too.")
        _print_system(arguments.json)
        return
    try:
        scan = OpenScan(arguments.scan, job, warn)
    except SeveralSeriesError as error:
        if arguments.Series or not (
            arguments.scan.is_dir() or arguments.scan.name.upper() == "DICOMDIR"
        ):
            raise
        say_json({"series": error.series}) if arguments.json else _print_series(error.series)
        return
    scan.check_time(job["TimeStep"])
    facts = _describe(scan, job["TimeStep"])
    if arguments.json:
        say_json(facts)
        return
    say(f"Size: {' x '.join(map(str, facts['size']))}")
    for name in ("spacing", "origin", "direction"):
        say(f"{name.title()}: {_numbers(facts[name])}")
    converted = f", converted from the file's {facts['file_unit'] or 'own'}"
    is_converted = facts["unit"] == "mm" and facts["file_unit"] != "mm"
    say(f"Unit: {facts['unit']}{converted if is_converted else ''}")
    if facts["time_steps"] > 1:
        say(f"Time steps: {facts['time_steps']}; the ranges are of {job['TimeStep']}")
    for array in facts["arrays"]:
        spans = ", ".join(f"{low:.10g} to {high:.10g}" for low, high in array["ranges"])
        say(f'Array "{array["name"]}" on {array["on"]}: {array["type"]}, {spans}')
    if facts["padding"]:
        say(f"Padding: {' to '.join(dict.fromkeys(f'{end:.10g}' for end in facts['padding']))}")
    for remark in facts["remarks"]:
        say(remark)
    if len(scan.series) > 1 and not arguments.Series:
        _print_series(scan.series)
