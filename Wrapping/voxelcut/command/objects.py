"""`voxelcut segment --into`: adds an object to a label map."""

import argparse
import gzip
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


def _has_extension(path: Path) -> bool:
    """NIfTI says so in the byte after its header, which starts with its own length."""
    if not ends_in(path, ".nii", ".nii.gz"):
        return False
    with gzip.open(path) if ends_in(path, ".gz") else path.open("rb") as file:
        start = file.read(544)
    length = min(int.from_bytes(start[:4], order) for order in ("little", "big"))
    return any(start[length : length + 1])


def open_former(arguments: argparse.Namespace, job: Job) -> OpenScan | None:
    """With another output, a label map that is missing is more likely a slip than a start."""
    is_wanted = arguments.into and (arguments.output or os.path.lexists(arguments.into))
    former = open_beside(arguments.into, job) if is_wanted else None
    if former and former.uses(arguments.output or arguments.into) and _has_extension(former.path):
        raise ValueError(
            f'The header of "{former.path}" has an extension, such as names of labels, which would '
            "be lost. Write the result to another file with -o."
        )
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
