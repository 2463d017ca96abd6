"""The plugin's Scan Reader."""

from bisect import bisect_right
from pathlib import Path
from typing import Any

from vtkmodules.vtkCommonDataModel import vtkDataObject, vtkImageData
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

from voxelcut._scans import OpenScan
from voxelcut._vti import FLAGS
from voxelcut.plugin.algorithm import Algorithm
from voxelcut.plugin.conversion import volume_array
from voxelcut.plugin.proxies import proxy


@proxy()
class ScanReader(Algorithm):
    def __init__(self) -> None:
        super().__init__(0, ["vtkImageData"])
        self._scan: OpenScan | None = None
        self._notes: list[str] = []
        self._opened_at = 0

    def _note(self, note: str) -> None:
        if note not in self._notes:
            self._notes.append(note)
            self.warn([note])

    def _open(self) -> OpenScan | None:
        def work() -> None:
            job = self.job() | {"RawHeaderSize": max(int(self.settings.get("RawHeaderSize", 0)), 0)}
            self._scan = OpenScan(Path(self.settings["FileName"]), job, self._note)

        if self._opened_at != self.GetMTime() and self.settings.get("FileName"):
            self._scan, self._notes, self._opened_at = None, [], self.GetMTime()
            self.guarded(work)
        return self._scan

    def GetNotes(self) -> str:
        return "".join(f"{note}\n" for note in self._notes)

    def GetTimestepValues(self) -> list[float] | None:
        scan = self._open()
        return scan.times if scan and len(scan.times) > 1 else None

    def RequestInformation(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        info, scan, times = outputs.GetInformationObject(0), self._open(), self.GetTimestepValues()
        info.Remove(Pipeline.TIME_STEPS())
        info.Remove(Pipeline.TIME_RANGE())
        if times:
            info.Set(Pipeline.TIME_STEPS(), times, len(times))
            info.Set(Pipeline.TIME_RANGE(), (times[0], times[-1]), 2)
        extent = [0, -1] * 3
        if scan:
            firsts = map(int, scan.grid.first)
            extent = [e for a, n in zip(firsts, scan.size, strict=True) for e in (a, a + n - 1)]
            info.Set(vtkDataObject.ORIGIN(), scan.grid.origin, 3)
            info.Set(vtkDataObject.SPACING(), scan.grid.spacing, 3)
            info.Set(vtkDataObject.DIRECTION(), scan.grid.direction, 9)
        info.Set(Pipeline.WHOLE_EXTENT(), extent, 6)
        return 1

    def _read(self, scan: OpenScan, info: Any, output: Any) -> None:
        if scan.vti:
            for samples in scan.vti.arrays:
                arrays = output.GetCellData() if samples.on_cells else output.GetPointData()
                attach = arrays.SetScalars if samples.name == scan.vti.scalars else arrays.AddArray
                attach(volume_array(samples.name, samples.values))
            for place, flags in enumerate(scan.vti.arrays[0].flags if scan.vti.arrays else ()):
                if flags is not None:
                    output.GetAttributes(place).AddArray(volume_array(FLAGS, flags))
        else:
            step = 0
            if len(scan.times) > 1 and info.Has(Pipeline.UPDATE_TIME_STEP()):
                wanted = info.Get(Pipeline.UPDATE_TIME_STEP()) + 1e-6 * scan.times[1]
                step = max(bisect_right(scan.times, wanted) - 1, 0)
                output.GetInformation().Set(vtkDataObject.DATA_TIME_STEP(), scan.times[step])
            samples, ranges = scan.read_slices(step)
            output.GetPointData().SetScalars(volume_array(samples.name, samples.values, ranges))
        output.SetExtent(info.Get(Pipeline.WHOLE_EXTENT()))
        output.SetOrigin(scan.grid.origin)
        output.SetSpacing(scan.grid.spacing)
        output.SetDirectionMatrix(scan.grid.direction)

    def RequestData(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        info, scan = outputs.GetInformationObject(0), self._open()
        output = vtkImageData.GetData(info)
        output.Initialize()
        return self.guarded(lambda: self._read(scan, info, output)) if scan else 1
