"""How `mesh`, `segment` and `measure` open a scan, and check their outputs against it."""

import argparse
import math
from collections.abc import Iterable
from pathlib import Path

from voxelcut import _kernels
from voxelcut._paths import check_writable
from voxelcut._scans import OpenScan, check_choice
from voxelcut._settings import Job, default
from voxelcut.command.terminal import warn


def open_for(arguments: argparse.Namespace, outputs: list[Path], job: Job) -> OpenScan:
    """Refuse outputs that could not be written, or that would replace the scan."""
    scan = OpenScan(arguments.scan, job, warn)
    check_outputs(scan, outputs, job)
    return scan


def open_beside(path: Path, scan: Path, job: Job) -> OpenScan:
    """A mask or a label map. The flags for reading are the scan's alone.

    Only a spacing holds for both, unless this file states another than the scan's file does.
    """

    def opened(file: Path, *ignored: str) -> OpenScan:
        return OpenScan(file, job | {name: default(name) for name in ignored}, lambda _: None)

    scans_own = "RawDimensions", "Series", "AsSlices"
    stated = opened(path, *scans_own, "Spacing")
    if not any(job["Spacing"]):
        return stated
    steps = zip(stated.grid.spacing, opened(scan, "Spacing").grid.spacing, strict=True)
    agrees = all(math.isclose(abs(own), abs(other), rel_tol=1e-3) for own, other in steps)
    return opened(path, *scans_own) if agrees or stated.unit != "mm" else stated


def check_outputs(scan: OpenScan, outputs: Iterable[Path], job: Job) -> None:
    for output in outputs:
        if scan.uses(output):
            raise ValueError(f'"{output}" is the scan itself. Give the result another name.')
        check_writable(output, job)


def source_of(
    scan: OpenScan, arguments: argparse.Namespace, job: Job
) -> _kernels.Scan | _kernels.Image:
    """The scan to stream, or else its samples."""
    source: _kernels.Scan | _kernels.Image
    if scan.stream:
        scan.check_time(arguments.TimeStep)
        scan.check_array(arguments.array)
        source, components = scan.stream, scan.components
    else:
        samples = scan.read(arguments.TimeStep, arguments.array)
        source, components = samples.image(job), samples.components
    check_component(arguments, components)
    return source


def check_component(arguments: argparse.Namespace, count: int) -> None:
    check_choice(arguments.ArrayComponent, count, f'"{arguments.scan}"', "component", "--component")
