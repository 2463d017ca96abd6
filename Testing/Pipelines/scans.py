"""A seeded scan, and the ways in which it can reach a filter."""

import itertools
from dataclasses import dataclass, replace

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes, vtkImageData, vtkPartitionedDataSet
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

GHOSTS = vtkDataSetAttributes.GhostArrayName()


@dataclass(frozen=True)
class Scan:
    """Arrays are indexed [x, y, z]. Extents are those of points, as [axis, end]."""

    samples: np.ndarray
    first: np.ndarray
    on_cells: bool
    blanked: np.ndarray | None = None
    origin: tuple = (4.0, -8.0, 16.0)
    spacing = (0.5, 0.75, 1.25)
    direction = (0, 1, 0, 1, 0, 0, 0, 0, 1)

    @property
    def extent(self):
        return np.stack([self.first, self.first + self.samples.shape - (not self.on_cells)], 1)

    def slices(self, extent):
        ends = extent - self.first[:, None]
        return tuple(slice(low, high + (not self.on_cells)) for low, high in ends)

    def attributes(self, image):
        return image.GetCellData() if self.on_cells else image.GetPointData()

    def image(self, extent=None):
        extent = self.extent if extent is None else extent
        image = vtkImageData()
        image.SetExtent(extent.ravel().tolist())
        image.SetOrigin(self.origin)
        image.SetSpacing(self.spacing)
        image.SetDirectionMatrix(self.direction)

        def array(values, name):
            made = numpy_to_vtk(values[self.slices(extent)].ravel("F"), deep=True)
            made.SetName(name)
            return made

        self.attributes(image).SetScalars(array(self.samples, "grey"))
        self.attributes(image).AddArray(array((self.samples > 100).astype("u1"), "Mask"))
        if self.blanked is not None:
            kinds = vtkDataSetAttributes
            flag = kinds.HIDDENCELL if self.on_cells else kinds.HIDDENPOINT
            self.attributes(image).AddArray(array(self.blanked.astype("u1") * flag, GHOSTS))
        return image

    def part(self, extent, ghost_levels):
        low, high = self.extent.T[:, :, None]
        image = self.image(np.clip(extent + np.array([-1, 1]) * ghost_levels, low, high))
        if ghost_levels:
            image.GenerateGhostArray(extent.ravel().tolist(), self.blanked is not None)
        return image

    def partitions(self, extents, ghost_levels=0):
        partitioned = vtkPartitionedDataSet()
        for number, extent in enumerate(extents):
            partitioned.SetPartition(number, self.part(extent, ghost_levels))
        return partitioned

    def split(self, seed, counts):
        """Into counts[axis] uneven parts along each axis, in any order."""
        random, spans = np.random.default_rng(seed), []
        for (low, high), count in zip(self.extent, counts, strict=True):
            cuts = np.sort(random.choice(np.arange(low + 1, high), count - 1, replace=False))
            spans.append(itertools.pairwise([low, *cuts, high]))
        return list(random.permutation(list(itertools.product(*spans))))


def make_scan(seed, on_cells=False, blanked=False):
    """A bright ball in the middle, and one that reaches the border."""
    random = np.random.default_rng(seed)
    shape = random.integers(22, 30, 3)
    places = np.moveaxis(np.indices(shape), 0, -1)

    def ball(centre, radius):
        return np.linalg.norm(places - centre, axis=-1) < radius

    samples = random.normal(50 + 100 * (ball(shape / 2, 6.5) | ball(0, 6)), 14).clip(0, 255)
    kind = ("u1", "i2", "f4")[seed % 3]
    scan = Scan(samples.astype(kind), random.integers(-9, 9, 3), on_cells)
    return replace(scan, blanked=ball(shape / 2 + (6, 1, 0), 3.5)) if blanked else scan


class Source(VTKPythonAlgorithmBase):
    """Gives exactly the extent that it is asked for, of the scan for the time that is asked for."""

    def __init__(self, *scans):
        super().__init__(nInputPorts=0, outputType="vtkImageData")
        self.scans = scans

    def RequestInformation(self, _request, _inputs, outputs):
        info = outputs.GetInformationObject(0)
        info.Set(Pipeline.WHOLE_EXTENT(), self.scans[0].extent.ravel().tolist(), 6)
        info.Set(self.CAN_PRODUCE_SUB_EXTENT(), 1)
        info.Set(Pipeline.TIME_STEPS(), range(len(self.scans)), len(self.scans))
        info.Set(Pipeline.TIME_RANGE(), (0, len(self.scans) - 1), 2)
        return 1

    def RequestData(self, _request, _inputs, outputs):
        info = outputs.GetInformationObject(0)
        extent = np.reshape(info.Get(Pipeline.UPDATE_EXTENT()), (3, 2))
        if (extent[:, 0] <= extent[:, 1]).all():
            scan = self.scans[int(info.Get(Pipeline.UPDATE_TIME_STEP()))]
            vtkImageData.GetData(info).ShallowCopy(scan.image(extent))
        return 1


class FixedSource(VTKPythonAlgorithmBase):
    """Gives this rank's share, and no ghost cells, whatever it is asked for."""

    def __init__(self, scan, data):
        super().__init__(nInputPorts=0, outputType=data.GetClassName())
        self.scan, self.data = scan, data

    def RequestInformation(self, _request, _inputs, outputs):
        info = outputs.GetInformationObject(0)
        info.Set(self.CAN_HANDLE_PIECE_REQUEST(), 1)
        if self.data.IsA("vtkImageData"):
            info.Set(Pipeline.WHOLE_EXTENT(), self.scan.extent.ravel().tolist(), 6)
        return 1

    def RequestData(self, _request, _inputs, outputs):
        self.data.GetData(outputs.GetInformationObject(0)).ShallowCopy(self.data)
        return 1
