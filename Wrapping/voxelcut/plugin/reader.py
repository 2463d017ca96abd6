"""The plugin's Scan Reader."""

import os
from bisect import bisect_right
from pathlib import Path
from typing import Any

import numpy as np
from vtkmodules.vtkCommonCore import vtkStringArray
from vtkmodules.vtkCommonDataModel import vtkDataObject, vtkImageData
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

from voxelcut import _kernels
from voxelcut._outputs import fields_of_labels
from voxelcut._scans import OpenScan, SeveralSeriesError
from voxelcut._vti import FLAGS
from voxelcut.plugin.algorithm import Algorithm
from voxelcut.plugin.conversion import LIST_ENTRY, add_fields, volume_array
from voxelcut.plugin.proxies import proxy


class _Reader(Algorithm):
    def __init__(self) -> None:
        super().__init__(0, ["vtkImageData"])
        self._scan: OpenScan | None = None
        self._notes: list[str] = []
        self._opened_at = 0
        self._series: list[dict[str, Any]] = []
        self._available = vtkStringArray()

    def _note(self, note: str) -> None:
        if note not in self._notes:
            self._notes.append(note)
            self.warn([note])

    def _open(self) -> OpenScan | None:
        def work() -> None:
            job = self.job() | {"RawHeaderSize": max(int(self.settings.get("RawHeaderSize", 0)), 0)}
            names = self.settings["FileName"]
            first, *more = map(Path, [names] if isinstance(names, str) else names)
            try:
                self._scan = OpenScan(first, job, self._note, more)
            except SeveralSeriesError as error:
                self._series = error.series
                raise
            self._series = self._scan.series

        if self._opened_at != self.GetMTime() and self.settings.get("FileName"):
            self._scan, self._notes, self._opened_at = None, [], self.GetMTime()
            self._series = []
            self.guarded(work)
        return self._scan

    def CanReadFile(self, path: str) -> int:
        return int(_kernels.looks_like_a_scan(os.fsencode(path)))

    def GetAvailableSeries(self) -> Any:
        self._open()
        self._available.Reset()
        for series in self._series if len(self._series) > 1 else ():
            self._available.InsertNextValue(series["text"])
        return self._available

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
            array = volume_array(samples.name, samples.values, ranges)
            for number in range(0 if scan.facts["may_be_colour"] else samples.components):
                array.SetComponentName(number, f"{LIST_ENTRY}{number}")
            output.GetPointData().SetScalars(array)
            if scan.stream and (names := _kernels.label_names(scan.stream)):
                layers = {"LabelLayers": np.array([row[:1] for row in names], np.int32)}
                layers["LabelArray"] = np.array([[samples.name]], object)
                add_fields(output, layers | fields_of_labels([row[1:] for row in names]))
        output.SetExtent(info.Get(Pipeline.WHOLE_EXTENT()))
        output.SetOrigin(scan.grid.origin)
        output.SetSpacing(scan.grid.spacing)
        output.SetDirectionMatrix(scan.grid.direction)

    def RequestData(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        info, scan = outputs.GetInformationObject(0), self._open()
        output = vtkImageData.GetData(info)
        output.Initialize()
        return self.guarded(lambda: self._read(scan, info, output)) if scan else 1


@proxy()
class ScanReader(_Reader):
    pass


@proxy()
class ScanFilesReader(_Reader):
    def AddFileName(self, path: str) -> None:
        self.settings.setdefault("FileName", []).append(path)
        self.Modified()

    def RemoveAllFileNames(self) -> None:
        self.store("FileName", [])
