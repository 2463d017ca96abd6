"""`voxelcut segment --into`: adds an object to a label map."""

import argparse
import os
from pathlib import Path

from voxelcut import _kernels
from voxelcut._images import Samples
from voxelcut._paths import VOLUME_ENDINGS, ends_in
from voxelcut._scans import OpenScan
from voxelcut._settings import Job
from voxelcut.command.inputs import open_beside

_ENDINGS = tuple(ending for ending in VOLUME_ENDINGS if ending != ".vti")


def check_flags(arguments: argparse.Namespace, output: Path) -> None:
    if not arguments.into:
        if arguments.label is not None or arguments.name is not None:
            raise ValueError("--label and --name are for a label map. Name that with --into.")
        return
    for path in arguments.into, output:
        if not ends_in(path, *_ENDINGS):
            raise ValueError(f'"{path}" is a label map. End it in one of {", ".join(_ENDINGS)}.')
    if arguments.label is not None and not 0 < arguments.label < 2**16:
        raise ValueError(f"The label is {arguments.label}. Give --label from 1 to 65535.")
    if arguments.name is not None and not ends_in(output, ".nrrd"):
        raise ValueError(f'"{output}" cannot hold a name. Write .seg.nrrd, or leave out --name.')


def open_former(arguments: argparse.Namespace, files: list[Path], job: Job) -> OpenScan | None:
    """`files` will be written, the output first."""
    # With another output, a label map that is missing is more likely a slip than a start.
    if not arguments.into or not (arguments.output or os.path.lexists(arguments.into)):
        return None
    former = open_beside(arguments.into, arguments.scan, job)
    is_replaced = files[0].exists() and files[0].samefile(former.path)
    if is_replaced and former.facts["extra"]:
        raise ValueError(
            f'"{former.path}" holds {former.facts["extra"]}, which would be lost. '
            "Write the result to another file with -o."
        )
    for file in files:
        if not is_replaced and former.uses(file):
            raise ValueError(f'"{file}" is a part of the label map. Give the result another name.')
    return former


def add(
    mask: Samples, former: OpenScan | None, arguments: argparse.Namespace, output: Path, job: Job
) -> tuple[int, int]:
    """Returns the object's label, and the voxels that no other object had."""
    name = arguments.name and os.fsencode(arguments.name).decode(errors="replace")
    label, voxels = _kernels.add_object(
        mask.image(job),
        former.stream if former else None,
        arguments.label,
        name,
        os.fsencode(output),
        mask.provenance,
        job,
    )
    if voxels == 0:
        raise ValueError(
            "All that was found belongs to other objects, so nothing was written. "
            "To replace one, give its --label."
        )
    return label, voxels
