"""The plugin's filters. Under MPI, the first rank asks for the whole image and does the work."""

import os
from typing import Any

import numpy as np
from vtkmodules.vtkCommonDataModel import vtkCompositeDataSet, vtkDataObject, vtkPolyData
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

from voxelcut import _kernels
from voxelcut._images import Samples, adopted
from voxelcut._outputs import fields_of, fields_of_labels
from voxelcut._settings import Job, default
from voxelcut.plugin.algorithm import Algorithm
from voxelcut.plugin.conversion import (
    LIST_ENTRY,
    add_fields,
    label_names,
    samples_of,
    set_mesh,
    volume_array,
)
from voxelcut.plugin.proxies import proxy

_NOTHING = (0, -1) * 3


def is_first_rank(request: Any, outputs: Any) -> bool:
    info = outputs.GetInformationObject(max(request.Get(Pipeline.FROM_OUTPUT_PORT()), 0))
    return bool(info.Get(Pipeline.UPDATE_PIECE_NUMBER()) == 0)


def _whole_image(info: Any) -> Any:
    image = vtkDataObject.GetData(info)
    if not image.IsA("vtkImageData") or not image.GetNumberOfPoints():
        raise ValueError("The input is empty, or no single image. Check its source.")
    if info.Has(Pipeline.WHOLE_EXTENT()) and image.GetExtent() != info.Get(Pipeline.WHOLE_EXTENT()):
        raise ValueError("The input is spread over several ranks. That needs the compiled plugin.")
    return image


class ImageFilter(Algorithm):
    """Keeps its input as the kernels' image until the samples may have changed."""

    def __init__(self, inputs: int, outputs: list[str]) -> None:
        super().__init__(inputs, outputs)
        self._kept: tuple[Any, Samples, _kernels.Image] | None = None
        self._quiet_change = (0, 0)

    def FillInputPortInformation(self, port: int, info: Any) -> int:
        # For images alone, VTK would run the filter on each partition, and give seams.
        for kind in "vtkImageData", "vtkCompositeDataSet":
            info.Append(self.INPUT_REQUIRED_DATA_TYPE(), kind)
        info.Set(self.INPUT_IS_OPTIONAL(), port)
        return 1

    def _own_time(self) -> int:
        after, before = self._quiet_change
        return before if self.GetMTime() == after else int(self.GetMTime())

    def store_quietly(self, name: str, value: Any) -> None:
        """For an isovalue or a seed. Any other change may mean that samples were edited."""
        before = self._own_time()
        self.store(name, value)
        self._quiet_change = self.GetMTime(), before

    def chosen_array(self, image: Any) -> tuple[Any, bool]:
        """And whether it lies on cells. The array is None if the image lacks it."""
        choice = self.GetInputArrayInformation(0)
        name = choice.Get(vtkDataObject.FIELD_NAME())
        association = choice.Get(vtkDataObject.FIELD_ASSOCIATION())
        places = [association] if name else [vtkDataObject.POINT, vtkDataObject.CELL]
        for place in places:
            arrays = image.GetAttributes(place)
            if arrays and (array := arrays.GetArray(name) if name else arrays.GetScalars()):
                return array, place == vtkDataObject.CELL
        return None, False

    def input_of(self, image: Any, job: Job) -> tuple[Samples, _kernels.Image]:
        array, on_cells = self.chosen_array(image)
        if array is None:
            places = image.GetPointData(), image.GetCellData()
            names = [at.GetArrayName(i) for at in places for i in range(at.GetNumberOfArrays())]
            raise ValueError(f"The input lacks the chosen array. Choose one of {names}.")
        samples = samples_of(image, array, on_cells)
        flags = (image.GetGhostArray(place) for place in (vtkDataObject.POINT, vtkDataObject.CELL))
        times = [each.GetMTime() for each in (array, *flags) if each is not None]
        stamp = times, samples.grid, samples.points, self._own_time()
        if not self._kept or self._kept[0] != stamp:
            self._kept = None
            self._kept = stamp, samples, samples.image(job)
        return self._kept[1:]

    def RequestUpdateExtent(self, request: Any, inputs: Any, outputs: Any) -> int:
        for info in filter(None, (port.GetInformationObject(0) for port in inputs)):
            whole = info.Get(Pipeline.WHOLE_EXTENT()) if is_first_rank(request, outputs) else None
            info.Set(Pipeline.UPDATE_EXTENT(), whole or _NOTHING, 6)
            info.Set(Pipeline.UPDATE_PIECE_NUMBER(), 0)
            info.Set(Pipeline.UPDATE_NUMBER_OF_PIECES(), 1)
            info.Set(Pipeline.UPDATE_NUMBER_OF_GHOST_LEVELS(), 0)
        return 1

    def RequestData(self, request: Any, inputs: Any, outputs: Any) -> int:
        results = [vtkDataObject.GetData(outputs, i) for i in range(self.GetNumberOfOutputPorts())]
        for result in results:
            result.Initialize()
        if not is_first_rank(request, outputs):
            return 1
        infos = [*filter(None, (port.GetInformationObject(0) for port in inputs))]
        return self.guarded(lambda: self.run([*map(_whole_image, infos)], results, self.job()))

    def run(self, images: list[Any], outputs: list[Any], job: Job) -> None:
        raise NotImplementedError


def arrays_beside(samples: Samples, image: Any) -> Any:
    return image.GetCellData() if samples.on_cells else image.GetPointData()


@proxy()
class GPUMedian(ImageFilter):
    def __init__(self) -> None:
        super().__init__(1, ["vtkImageData"])

    def run(self, images: list[Any], outputs: list[Any], job: Job) -> None:
        samples, image = self.input_of(images[0], job)
        result = _kernels.median(image, job)
        self.account(result)
        outputs[0].ShallowCopy(images[0])
        medians = volume_array(samples.name, adopted(result["array"]), result["ranges"])
        arrays_beside(samples, outputs[0]).AddArray(medians)


@proxy(
    '<DoubleVectorProperty name="SuggestedIsovalue" command="GetSuggestedIsovalue" '
    'information_only="1" panel_visibility="never" number_of_elements="1" default_values="0"/>'
)
class GPUMarchingCubes(ImageFilter):
    def __init__(self) -> None:
        super().__init__(1, ["vtkPolyData"])
        self._contourer = _kernels.Contourer()
        self._suggestion: float | None = None

    def SetNumberOfContours(self, count: int) -> None:
        padded = [*self.settings.get("Isosurfaces", ()), *[0.0] * count]
        self.store_quietly("Isosurfaces", padded[:count])

    def SetValue(self, number: int, isovalue: float) -> None:
        isovalues = [*self.settings.get("Isosurfaces", ())]
        isovalues += [0.0] * (number + 1 - len(isovalues))
        isovalues[number] = isovalue
        self.store_quietly("Isosurfaces", isovalues)

    def GetSuggestedIsovalue(self) -> float:
        """ParaView takes it as the first isovalue. It is found once, as it reads the volume."""
        image = self.GetInputDataObject(0, 0) if self.GetNumberOfInputConnections(0) else None
        has_samples = image and image.IsA("vtkImageData") and self.chosen_array(image)[0]
        if self._suggestion is None and has_samples:
            job = self.job() | {"ArrayComponent": 0}
            self._suggestion = _kernels.suggest_isovalue(self.input_of(image, job)[1], job) or 0.0
        return self._suggestion or 0.0

    def run(self, images: list[Any], outputs: list[Any], job: Job) -> None:
        samples, image = self.input_of(images[0], job)
        result = self._contourer.run(image, job)
        self.account(result)
        set_mesh(outputs[0], result["mesh"], samples.name)
        outputs[0].GetFieldData().PassData(images[0].GetFieldData())
        add_fields(outputs[0], fields_of(result.get("report", ())))


@proxy()
class GPULabelSurfaces(ImageFilter):
    def __init__(self) -> None:
        super().__init__(1, ["vtkPolyData", "vtkMultiBlockDataSet"])
        self._mesher = _kernels.LabelMesher()

    def AddLabel(self, label: float) -> None:
        self.store("Labels", [*self.settings.get("Labels", ()), label])

    def RemoveAllLabels(self) -> None:
        self.store("Labels", [])

    def AddMergeLabels(self, label: float, into: float) -> None:
        self.store("MergeLabels", [*self.settings.get("MergeLabels", ()), label, into])

    def RemoveAllMergeLabels(self) -> None:
        self.store("MergeLabels", [])

    def SetColorTable(self, path: str | None) -> None:
        self.store("ColorTable", os.fsencode(path or ""))

    def RequestInformation(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        for port in range(2):
            outputs.GetInformationObject(port).Remove(Pipeline.WHOLE_EXTENT())
        return 1

    def run(self, images: list[Any], outputs: list[Any], job: Job) -> None:
        samples, image = self.input_of(images[0], job)
        result = self._mesher.run(image, label_names(images[0], samples.name), True, job)
        self.account(result)
        self.warn(result["fault"])
        set_mesh(outputs[0], result["surfaces"].mesh(None))
        report = fields_of(result.get("label_report", ()))
        add_fields(outputs[0], fields_of_labels(result["labels"]) | report)
        for number, label in enumerate(result["labels"] if job["ComputeBlocks"] else ()):
            part = vtkPolyData()
            set_mesh(part, result["surfaces"].mesh(number))
            add_fields(part, fields_of_labels([label]))
            outputs[1].SetBlock(number, part)
            outputs[1].GetMetaData(number).Set(vtkCompositeDataSet.NAME(), label[1])


@proxy()
class GPUGrabCut(ImageFilter):
    def __init__(self) -> None:
        super().__init__(2, ["vtkImageData", "vtkPolyData"])
        self._segmenter = _kernels.Segmenter()

    def AddSeed(self, *seed: float) -> None:
        self.store_quietly("Seeds", [*self.settings.get("Seeds", ()), seed])

    def RemoveAllSeeds(self) -> None:
        self.store_quietly("Seeds", [])

    def RequestInformation(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        outputs.GetInformationObject(1).Remove(Pipeline.WHOLE_EXTENT())
        return 1

    @staticmethod
    def _trimap(image: Any, beside: Samples, job: Job) -> _kernels.Image:
        arrays = arrays_beside(beside, image)
        array = arrays.GetArray(0) if arrays.GetNumberOfArrays() == 1 else arrays.GetScalars()
        if array is None:
            raise ValueError("The trimap has no active scalars where the input has. Give it some.")
        return samples_of(image, array, beside.on_cells).image(job)

    def run(self, images: list[Any], outputs: list[Any], job: Job) -> None:
        samples, image = self.input_of(images[0], job)
        trimap = self._trimap(images[1], samples, job) if images[1:] else None
        if job["BoxExtent"] == default("BoxExtent"):
            job["BoxExtent"] = None
        if (self.chosen_array(images[0])[0].GetComponentName(0) or "").startswith(LIST_ENTRY):
            job["ComponentsAsColor"] = False
        result = self._segmenter.run(image, trimap, job)
        self.account(result)
        names = "ObjectVoxelCount", "ObjectVolume", "NumberOfIterations", "Energy"
        self.figures |= {name: result[name] for name in names}
        outputs[0].ShallowCopy(images[0])
        arrays = arrays_beside(samples, outputs[0])
        if "alpha" in result:
            arrays.AddArray(volume_array("Alpha", adopted(result["alpha"])))
        mask = adopted(result["mask"]).view(np.uint8)
        arrays.AddArray(volume_array("Mask", mask, result["ranges"]))
        if "mesh" in result:
            set_mesh(outputs[1], result["mesh"])
