"""`voxelcut segment`: from a scan and a box to a mask or a mesh."""

import argparse
import math
import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from voxelcut import _kernels, _outputs
from voxelcut._images import Grid, adopted
from voxelcut._paths import MESH_ENDINGS, VOLUME_ENDINGS, ends_in
from voxelcut._settings import Job, changed
from voxelcut.command import objects
from voxelcut.command.inputs import check_component, open_for
from voxelcut.command.report import next_command, say_next
from voxelcut.command.terminal import say, say_json, say_shift, warn_all


def _check_flags(arguments: argparse.Namespace, output: Path, wants_mesh: bool) -> None:
    objects.check_flags(arguments, output)
    if not wants_mesh and not ends_in(output, *VOLUME_ENDINGS):
        raise ValueError(
            f'"{output}" names no format. End it in .nrrd, .nii, .nii.gz, .mha, .mhd, '
            ".tif or .vti for a mask, or in .stl, .ply or .vtp for a mesh."
        )
    for flag, given in (
        ("--recenter", arguments.Recenter),
        ("--smoothing", "Smoothing" in arguments.given),
        ("--improve", arguments.ImproveTriangles),
    ):
        if given and not wants_mesh:
            raise ValueError(
                f"{flag} changes a mesh, and a mask stays on its scan's grid. "
                "Leave it out, or write .stl, .ply or .vtp."
            )
    if len(arguments.Devices) > 1:
        raise ValueError("A cut runs on one GPU. Name one with --devices.")


def _counted_from_zero(grid: Grid) -> Grid:
    """The same voxels in the same place. In a .vti file, their indices may start anywhere."""
    whole = tuple(map(math.floor, grid.first))
    origin = grid._replace(first=whole).affine()[:3, 3]
    return grid._replace(origin=tuple(origin), first=tuple(np.subtract(grid.first, whole)))


def run(arguments: argparse.Namespace, job: Job) -> None:
    output = arguments.output or arguments.into
    wants_mesh = ends_in(output, *MESH_ENDINGS)
    _check_flags(arguments, output, wants_mesh)
    files = [Path(os.fsdecode(name)) for name in _kernels.files_written_for(os.fsencode(output))]
    scan = open_for(arguments, files, job)
    former = objects.open_former(arguments, files, job)
    samples = scan.read(arguments.TimeStep, arguments.array)
    may_be_colour = samples.components in (3, 4) and scan.facts.get("may_be_colour", True)
    as_colour = arguments.ArrayComponent is None and may_be_colour
    if not as_colour:
        check_component(arguments, samples.components)
    box = arguments.BoxExtent and [min(max(end, -(10**9)), 10**9) for end in arguments.BoxExtent]
    job = changed(job, BoxExtent=box, ComponentsAsColor=as_colour, ComputeSurface=wants_mesh)
    image = replace(samples, grid=_counted_from_zero(samples.grid)).image(job)
    result = _kernels.Segmenter().run(image, None, job)
    warn_all(result["warnings"])
    voxels, volume = result["ObjectVoxelCount"], result["ObjectVolume"]
    if voxels == 0:
        raise ValueError("Nothing was written.")

    added = {}
    if wants_mesh:
        _outputs.write_mesh(output, _outputs.arrays_of(result["mesh"]), job)
    else:
        mask = replace(samples, name="Mask", values=adopted(result["mask"]).view(np.uint8))
        if arguments.into:
            added["label"], free = objects.add(mask, former, arguments, output, job)
            voxels, volume = free, volume / voxels * free
        else:
            _outputs.write_volume(output, mask, job)
    mesher = next_command(str(output))
    if arguments.json:
        run = {"file": str(output), "shift": result["shift"], "backend": result["backend"]} | added
        say_json({"voxels": voxels, "volume": volume} | run | ({"next": mesher} if mesher else {}))
        return
    if arguments.Recenter:
        say_shift(result["shift"])
    label = f"label {added['label']}, " if added else ""
    say(f"{output}: {label}{voxels} voxels, volume {volume:.6g}\nSegmented on {result['summary']}")
    say_next(mesher)
