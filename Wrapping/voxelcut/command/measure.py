"""`voxelcut measure`: from a scan to its porosity, a table of its pores, and a page.

It imports NumPy only once the scan has gone through, since its memory counts against the limit.
"""

import argparse
import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from voxelcut import __version__, _kernels
from voxelcut._paths import VOLUME_ENDINGS, ends_in, is_vti
from voxelcut._scans import OpenScan
from voxelcut._settings import Job, changed
from voxelcut.command import labels
from voxelcut.command.inputs import check_outputs, open_beside, source_of
from voxelcut.command.terminal import json_text, say, warn

_PAGE, _FIGURES, _CURVES = "report.html", "report.json", "curves.csv"
_TABLES = ("pores.csv", "particles.csv", "labels.csv")


def _maps(arguments: argparse.Namespace) -> dict[str, Path]:
    given = {
        "numbers": arguments.numbers,
        "solid": arguments.thickness_map,
        "pores": arguments.separation_map,
    }
    return {name: path for name, path in given.items() if path}


def _check_flags(arguments: argparse.Namespace) -> None:
    maps = _maps(arguments).values()
    for path in maps:
        if not ends_in(path, *VOLUME_ENDINGS):
            raise ValueError(f'"{path}" is a volume. End it in one of {", ".join(VOLUME_ENDINGS)}.')
    if len({path.resolve() for path in maps}) < len(maps):
        raise ValueError("Two of the volumes have the same name. Give each its own.")
    faults = {
        "--per-slice says how to take the median. Give its size with --median.": (
            arguments.PerSlice and not arguments.KernelSize
        ),
        "--cylinder-axis belongs to a cylinder. Give it with --cylinder.": (
            "CylinderAxis" in arguments.given and not any(arguments.Cylinder)
        ),
        "The whole scan has no envelope. Leave out --envelope-radius.": (
            arguments.EnvelopeRadius and arguments.Specimen == "whole"
        ),
        "A volume is made in memory. Leave out --memory-limit, or write none.": (
            arguments.MemoryLimit and maps
        ),
        "A .vti file is read whole. With --memory-limit, save the scan as NRRD.": (
            arguments.MemoryLimit and is_vti(arguments.scan)
        ),
    }
    for message in filter(faults.get, faults):
        raise ValueError(message)


@contextmanager
def _made(folder: Path, scan: Path) -> Iterator[None]:
    """A folder that is made in vain is removed again."""
    if folder.exists() and scan.is_dir() and folder.samefile(scan):
        raise ValueError(f'"{folder}" is the scan itself. Give the report another folder.')
    if ends_in(folder, ".html", ".json", ".csv", ".pdf") and not folder.is_dir():
        raise ValueError(f'The report is several files. Give -o a folder, not "{folder}".')
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(
            f'Cannot create the folder "{folder}": {error.strerror}. Name another with -o.'
        ) from error
    try:
        yield
    finally:
        with suppress(OSError):
            for each in missing:
                each.rmdir()


def _other_source(scan: OpenScan | None, job: Job) -> _kernels.Scan | _kernels.Image | None:
    if scan and (scan.components > 1 or len(scan.times) > 1):
        raise ValueError(f'"{scan.path}" has several components or time steps. Save one alone.')
    return (scan.stream or scan.read(None, None).image(job)) if scan else None


def _line_to_repeat(arguments: argparse.Namespace, facts: dict[str, Any]) -> str:
    """With what was chosen automatically written out."""
    words = list(arguments.words)
    if arguments.Threshold is None and facts["table_of"] != "labels":
        words += ["--iso", f"{facts['threshold']:.17g}"]
    if "Specimen" not in arguments.given:
        words += ["--specimen", facts["specimen"]]
    return shlex.join(["voxelcut", *words])


def _write_volume(path: Path, values: Any, scan: OpenScan, like: Any, job: Job) -> None:
    from dataclasses import replace

    from voxelcut._images import Samples, adopted
    from voxelcut._outputs import write_volume

    name, array = values[0], adopted(values[1])
    plain = Samples(name, array, scan.grid, provenance=scan.facts.get("provenance", b""))
    write_volume(path, replace(like, name=name, values=array) if like else plain, job)


def run(arguments: argparse.Namespace, job: Job) -> None:
    _check_flags(arguments)
    with _made(arguments.output, arguments.scan) if arguments.output else nullcontext():
        _measure(arguments, job)


def _measure(arguments: argparse.Namespace, job: Job) -> None:
    notes: list[str] = []

    def note(text: str) -> None:
        notes.append(text)
        warn(text)

    scan = OpenScan(arguments.scan, job, note)
    labels.check_layer(scan, arguments.ArrayComponent)
    source = source_of(scan, arguments, job)
    others = [
        path and open_beside(path, scan.path, job) for path in (arguments.mask, arguments.grey)
    ]
    mask, grey = (_other_source(other, job) for other in others)
    maps, folder = _maps(arguments), arguments.output
    files = [folder / name for name in (_PAGE, _FIGURES, _CURVES, *_TABLES) if folder]
    for each in filter(None, (scan, *others)):
        check_outputs(each, [*files, *maps.values()], job)

    names = _kernels.label_names(scan.stream) if scan.stream else []
    names = [row for row in names if row[0] == job["ArrayComponent"]]
    is_named = names and arguments.TableOf == "automatic" and arguments.Threshold is None
    job = changed(
        job,
        TableOf="labels" if is_named and not arguments.Invert else arguments.TableOf,
        ComputeThickness=not arguments.no_thickness,
        numbers="numbers" in maps,
        sections=bool(folder),
        unit=scan.unit,
    )
    result = _kernels.measure(source, mask, grey, job)
    for text in result["warnings"]:
        note(text)
    _kernels.empty_pools()

    from voxelcut._measurements import columns_of, facts_of

    facts = facts_of(result)
    like = scan.read(None, arguments.array) if scan.vti else None
    for name, path in maps.items():
        made = result
        if name != "numbers":
            same = {"Threshold": facts["threshold"], "Specimen": facts["specimen"]}
            made = _kernels.thickness(
                source, mask, changed(job, Phase=name, ComputeThickness=True, **same)
            )
        _write_volume(path, made["volumes"].pop(), scan, like, job)
    facts |= {
        "unit": scan.unit,
        "scan": str(arguments.scan),
        "size": scan.size,
        "spacing": scan.grid.normalised().spacing,
        "command": _line_to_repeat(arguments, facts),
        "version": __version__,
        "backend": result["backend"],
        "notes": notes,
    }
    curves = columns_of(result["curves"])
    everything = json_text(facts | {"curves": {key: c.tolist() for key, c in curves.items()}})
    if folder:
        from voxelcut.command import page, tables

        table = columns_of(result["table"])
        rows = tables.named(table, {value: name for _, value, name, _ in names})
        contents = {
            f"{facts['table_of']}.csv": tables.as_csv(rows, scan.unit),
            _CURVES: tables.as_csv(curves, scan.unit),
            _FIGURES: [everything.encode(), b"\n"],
            _PAGE: [page.compose(result, facts, rows, curves, arguments.Invert)],
        }
        for name, chunks in contents.items():
            _kernels.write_chunks(os.fsencode(folder / name), chunks, job)
        for name in _TABLES:
            if name not in contents and (folder / name).exists():
                warn(f'"{folder / name}" is from an earlier report, and no part of this one.')
    if arguments.json:
        say(everything)
        return
    say(f"{result['text']}\nPores join across faces and edges (18-connectivity).")
    say(f"Measured on {result['summary']}")
    if folder:
        say(f"The report is {folder / _PAGE}")
