"""`voxelcut segment`: from a scan and a box to a mask or a mesh."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vtkmodules.vtkCommonDataModel import vtkImageData

from voxelcut import vtkGPUGrabCut
from voxelcut._execution import Execution
from voxelcut._files import check_writable
from voxelcut._mask_files import is_mask_path, write_mask
from voxelcut._mesh import print_shift
from voxelcut._mesh_files import is_mesh_path, write_mesh
from voxelcut._pipeline import CommandError, update
from voxelcut._scan import Scan, check_not_input, counted_from_zero

MODELS: dict[str, int] = {
    "guided": vtkGPUGrabCut.MODEL_GUIDED,
    "classic": vtkGPUGrabCut.MODEL_CLASSIC,
}


@dataclass(frozen=True)
class Seed:
    is_object: bool
    position: Sequence[float]
    radius: float


@dataclass(frozen=True)
class SegmentOptions:
    box: Sequence[int] | None
    seeds: Sequence[Seed]
    model: str
    as_colour: bool
    recenter: bool
    improve: bool
    execution: Execution
    as_json: bool


def check_output(output: Path, options: SegmentOptions, reader: Any) -> None:
    if not is_mask_path(output) and not is_mesh_path(output):
        raise CommandError(
            f'"{output}" names no format. End it in .nrrd, .nii, .nii.gz, .tif or .vti for a mask, '
            "or in .stl, .ply or .vtp for a mesh."
        )
    for flag, given in ("--recenter", options.recenter), ("--improve", options.improve):
        if given and is_mask_path(output):
            raise CommandError(
                f"{flag} changes a mesh, and a mask stays on its scan's grid. "
                "Leave it out, or write .stl, .ply or .vtp."
            )
    if len(options.execution.devices) > 1:
        raise CommandError("A cut runs on one GPU. Name one with --devices.")
    check_not_input(output, reader)
    check_writable(output)


def _recenter(image: vtkImageData) -> list[float]:
    """Move the image's centre to the origin, and return the shift."""
    shift = [0.0 - coordinate for coordinate in image.GetCenter()]
    image.SetOrigin([a + b for a, b in zip(image.GetOrigin(), shift, strict=True)])
    return shift


def segment_scan(scan: Scan, options: SegmentOptions, output: Path) -> None:
    image = counted_from_zero(scan.image)
    shift = _recenter(image) if options.recenter else [0.0, 0.0, 0.0]
    cutter = vtkGPUGrabCut()
    cutter.SetInputData(image)
    cutter.SetArrayComponent(scan.component)
    cutter.SetComponentsAsColor(options.as_colour)
    if options.box:
        cutter.SetBoxExtent([min(max(index, -(10**9)), 10**9) for index in options.box])
    for seed in options.seeds:
        position = (a + b for a, b in zip(seed.position, shift, strict=True))
        cutter.AddSeed(*position, seed.radius, seed.is_object)
    cutter.SetModel(MODELS[options.model])
    cutter.SetComputeSurface(is_mesh_path(output))
    cutter.SetImproveTriangles(options.improve)
    options.execution.apply_to(cutter)
    update(cutter)
    if cutter.GetObjectVoxelCount() == 0:
        raise CommandError("Nothing was written.")

    if is_mesh_path(output):
        write_mesh(cutter.GetSurfaceOutput(), output, options.execution.threads)
    else:
        write_mask(cutter.GetOutput(), scan.image, output, options.execution.threads)
    if options.as_json:
        figures = {"voxels": cutter.GetObjectVoxelCount(), "volume": cutter.GetObjectVolume()}
        run = {"file": str(output), "shift": shift, "backend": cutter.GetLastBackend()}
        print(json.dumps(figures | run, indent=2))
        return
    if options.recenter:
        print_shift(shift)
    print(
        f"{output}: {cutter.GetObjectVoxelCount()} voxels, volume {cutter.GetObjectVolume():.6g}\n"
        f"Segmented on {cutter.GetExecutionSummary()}"
    )
