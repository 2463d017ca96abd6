"""GPU Measure and GPU Thickness."""

from typing import Any

import numpy as np
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

from voxelcut import _kernels
from voxelcut._images import Samples, adopted
from voxelcut._measurements import figures_of
from voxelcut._outputs import fields_of
from voxelcut._settings import Job, default
from voxelcut.plugin.conversion import add_fields, samples_of, set_mesh, volume_array, vtk_array
from voxelcut.plugin.filters import ImageFilter, arrays_beside
from voxelcut.plugin.proxies import proxy


class _SpecimenFilter(ImageFilter):
    def UnsetThreshold(self) -> None:
        self.store("Threshold", None)

    def RequestInformation(self, _request: Any, _inputs: Any, outputs: Any) -> int:
        for port in range(1, self.GetNumberOfOutputPorts()):
            outputs.GetInformationObject(port).Remove(Pipeline.WHOLE_EXTENT())
        return 1

    def job(self) -> Job:
        job = super().job() | {"KernelSize": 0}
        has_box = job["SpecimenBox"] != default("SpecimenBox")
        return job if has_box else job | {"SpecimenBox": None}

    @staticmethod
    def beside(image: Any, samples: Samples, setting: str, job: Job) -> _kernels.Image | None:
        """The array that a setting names."""
        if not (name := job.get(setting)):
            return None
        if (array := arrays_beside(samples, image).GetArray(name)) is None:
            raise ValueError(
                f'The input has no array "{name}" beside its samples. '
                "Append Attributes brings one in from another image."
            )
        return samples_of(image, array, samples.on_cells).image(job)

    def show(self, result: dict[str, Any], samples: Samples, image: Any, output: Any) -> None:
        self.account(result)
        self.figures["Summary"] = result["text"]
        output.ShallowCopy(image)
        arrays = arrays_beside(samples, output)
        for name, values, ranges in result["volumes"]:
            arrays.AddArray(volume_array(name, adopted(values), ranges))
        arrays.SetActiveScalars(result["volumes"][0][0])
        add_fields(output, {f.name: np.array([[f.value]]) for f in figures_of(result)})


@proxy()
class GPUMeasure(_SpecimenFilter):
    def __init__(self) -> None:
        super().__init__(1, ["vtkImageData", "vtkPolyData", "vtkTable"])

    def run(self, images: list[Any], outputs: list[Any], job: Job) -> None:
        samples, image = self.input_of(images[0], job)
        mask, grey = (
            self.beside(images[0], samples, name, job) for name in ("SpecimenMask", "GreyArray")
        )
        result = _kernels.measure(image, mask, grey, job)
        self.show(result, samples, images[0], outputs[0])
        if "mesh" in result:
            set_mesh(outputs[1], result["mesh"])
            numbers, column = (vtk_array(n, adopted(v), r) for n, v, r in result["on_triangles"])
            outputs[1].GetCellData().AddArray(numbers)
            outputs[1].GetCellData().SetScalars(column)
        table, curves = (
            fields_of([(*column[:4], adopted(column[4])) for column in result[name]])
            for name in ("table", "curves")
        )
        for name, rows in table.items():
            outputs[2].AddColumn(vtk_array(name, rows))
        add_fields(outputs[2], curves)


@proxy()
class GPUThickness(_SpecimenFilter):
    def __init__(self) -> None:
        super().__init__(1, ["vtkImageData"])

    def run(self, images: list[Any], outputs: list[Any], job: Job) -> None:
        samples, image = self.input_of(images[0], job)
        mask = self.beside(images[0], samples, "SpecimenMask", job)
        self.show(_kernels.thickness(image, mask, job), samples, images[0], outputs[0])
