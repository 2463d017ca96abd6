"""`voxelcut mesh`: from a scan to a mesh file."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from voxelcut import vtkScanMesher
from voxelcut._execution import Execution
from voxelcut._files import check_writable
from voxelcut._mesh_files import is_vtp, write_mesh
from voxelcut._pipeline import CommandError, update
from voxelcut._report import describe, report_of, write_cavities
from voxelcut._scan import Scan, StreamedScan


@dataclass(frozen=True)
class MeshOptions:
    isovalue: float
    closed: bool = True
    recenter: bool = False
    execution: Execution = field(default_factory=Execution)
    median: int = 0
    per_slice: bool = False
    improve: bool = False
    keep_largest: int = 0
    minimum_volume: float = 0
    fill_cavities: bool = False
    cavities: Path | None = None
    as_json: bool = False


def check_options(options: MeshOptions, scan: Path, output: Path) -> None:
    if options.cavities:
        if options.cavities.suffix.lower() != ".csv":
            raise CommandError(f'The cavities are a table. End "{options.cavities}" in .csv.')
        check_writable(options.cavities)
    if options.per_slice and not options.median:
        raise CommandError("--per-slice says how to take the median. Give its size with --median.")
    if options.execution.memory_limit and is_vtp(output):
        raise CommandError(
            "A .vtp file is made in memory. With --memory-limit, write .stl or .ply."
        )
    if options.execution.memory_limit and scan.suffix.lower() == ".vti":
        raise CommandError("A .vti file is read whole. With --memory-limit, save the scan as NRRD.")


def print_shift(shift: Sequence[float]) -> None:
    print(
        "Shifted the mesh by {!r} {!r} {!r}. Subtract that to place it on the scan.".format(*shift)
    )


def mesh_scan(scan: Scan | StreamedScan, options: MeshOptions, output: Path) -> None:
    mesher = vtkScanMesher()
    if isinstance(scan, StreamedScan):
        mesher.SetReader(scan.reader)
    else:
        mesher.SetImage(scan.image)
    mesher.SetArrayComponent(scan.component)
    mesher.SetIsovalue(options.isovalue)
    mesher.SetCloseSurface(options.closed)
    mesher.SetRecenter(options.recenter)
    mesher.SetMedianSize(options.median)
    mesher.SetMedianPerSlice(options.per_slice)
    mesher.SetImproveTriangles(options.improve)
    mesher.SetKeepLargest(options.keep_largest)
    mesher.SetMinimumVolume(options.minimum_volume)
    mesher.SetFillCavities(options.fill_cavities)
    mesher.ComputeReportOn()
    options.execution.apply_to(mesher)
    if not is_vtp(output):
        mesher.SetFileName(os.fsencode(output))
    update(mesher)
    if is_vtp(output):
        write_mesh(mesher.GetOutput(), output, options.execution.threads)
    if options.cavities:
        write_cavities(mesher, options.cavities)
    report = report_of(mesher)
    if options.as_json:
        run = {"file": str(output), "shift": mesher.GetShift(), "backend": mesher.GetLastBackend()}
        print(json.dumps(asdict(report) | run, indent=2))
        return
    if options.recenter:
        print_shift(mesher.GetShift())
    print(
        f"{output}: {report.triangles} triangles, {report.points} points, "
        f"{'closed' if report.closed else 'open'}\n"
        f"Surface on {mesher.GetExecutionSummary()}\n{describe(report)}"
    )
