"""Every filter with its settings, and its results in a form that does not depend on the split."""

import json

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy

import voxelcut


def surface(**settings):
    def make(_scan):
        contour = voxelcut.vtkGPUMarchingCubes()
        contour.SetValue(0, 100.5)
        return with_settings(contour, settings)

    return make


def median(**settings):
    return lambda _scan: with_settings(voxelcut.vtkGPUMedian(), settings)


def grabcut(**settings):
    def make(scan):
        middle = scan.first + np.array(scan.samples.shape) // 2
        box = (middle[:, None] + (-8, 8)).ravel().tolist()
        return with_settings(voxelcut.vtkGPUGrabCut(), {"BoxExtent": box, **settings})

    return make


def label_surfaces(_scan):
    return with_settings(voxelcut.vtkGPULabelSurfaces(), {"SpeckVolume": 2})


def segmentation(scan):
    middle = (np.array(scan.samples.shape) // 2).tolist()
    editor = voxelcut.vtkGPUSegmentation()
    editor.AddEdit(json.dumps({"tool": "paint", "label": 2, "points": [middle], "radius": 3}))
    editor.AddEdit(json.dumps({"tool": "threshold", "label": 300, "least": 100.5}))
    return editor


def measure(_scan):
    return with_settings(voxelcut.vtkGPUMeasure(), {"Threshold": 100.5, "Invert": 1})


def thickness(_scan):
    return with_settings(voxelcut.vtkGPUThickness(), {"Threshold": 100.5})


def mask_slice(_scan):
    return with_settings(voxelcut.vtkMaskSlice(), {"Plane": 7, "Slice": 12})


def with_settings(algorithm, settings):
    for name, value in settings.items():
        getattr(algorithm, f"Set{name}")(value)
    return algorithm


# A new filter gets a row here.
JOBS = {
    "open surface": surface(),
    "closed surface": surface(CloseSurface=1),
    "improved surface": surface(CloseSurface=1, ImproveTriangles=1),
    "largest part": surface(CloseSurface=1, KeepLargest=1, ComputeReport=1),
    "median": median(KernelSize=5),
    "median per slice": median(PerSlice=1),
    "grabcut": grabcut(),
    "classic grabcut": grabcut(Model=voxelcut.vtkGPUGrabCut.MODEL_CLASSIC, SmoothnessFactor=0.1),
    "label surfaces": label_surfaces,
    "segmentation": segmentation,
    "measure": measure,
    "thickness": thickness,
    "mask slice": mask_slice,
}


def make_filter(job, scan, backend):
    algorithm = JOBS[job](scan)
    if hasattr(algorithm, "SetBackend"):
        algorithm.SetBackend(getattr(algorithm, f"BACKEND_{backend}"))
    algorithm.AddObserver("ErrorEvent", lambda *_: None)
    algorithm.GetExecutive().AddObserver("ErrorEvent", lambda *_: None)
    return algorithm


def outputs_of(algorithm):
    assert not algorithm.GetLastError(), algorithm.GetLastError()
    ports = 1 if algorithm.IsA("vtkGPULabelSurfaces") else algorithm.GetNumberOfOutputPorts()
    return [algorithm.GetOutputDataObject(i) for i in range(min(ports, 2))]


def leaves(data):
    if data is None or not data.IsA("vtkCompositeDataSet"):
        return [data] if data is not None and data.GetNumberOfPoints() else []
    found, walk = [], data.NewIterator()
    walk.InitTraversal()
    while not walk.IsDoneWithTraversal():
        found += leaves(walk.GetCurrentDataObject())
        walk.GoToNextItem()
    return found


def _polygon_rows(mesh):
    polygons = mesh.GetPolys()
    ids = vtk_to_numpy(polygons.GetConnectivityArray()).reshape(polygons.GetNumberOfCells(), -1)
    arrays = filter(None, (mesh.GetPoints().GetData(), mesh.GetPointData().GetNormals()))
    return np.hstack([vtk_to_numpy(array)[ids].reshape(len(ids), -1) for array in arrays])


def _sample_rows(image, scan):
    extent = np.reshape(image.GetExtent(), (3, 2))
    axes = [np.arange(low, high + (not scan.on_cells)) for low, high in extent]
    columns = [index.ravel("F") for index in np.meshgrid(*axes, indexing="ij")]
    if not len(columns[0]):
        return np.empty((0, 5))
    arrays = map(scan.attributes(image).GetArray, ("grey", "Mask", "Labels", "Number", "Thickness"))
    columns += [vtk_to_numpy(array) for array in filter(None, arrays)]
    return np.stack(columns, 1).astype(float)


def rows_of(data, scan):
    """A set of rows of indices and values for samples, or a list of corners for polygons."""
    parts = leaves(data)
    if parts and parts[0].IsA("vtkImageData"):
        return {tuple(row) for part in parts for row in _sample_rows(part, scan).tolist()}
    return sorted(tuple(row) for part in parts for row in _polygon_rows(part).tolist())


def result_of(algorithm, scan):
    return [rows_of(output, scan) for output in outputs_of(algorithm)]


def joined(results):
    """Pieces may share samples, but no polygons."""
    return [
        set().union(*port) if set in map(type, port) else sorted(row for p in port for row in p)
        for port in zip(*results, strict=True)
    ]


def run(job, scan, backend, data=None):
    algorithm = make_filter(job, scan, backend)
    algorithm.SetInputDataObject(scan.image() if data is None else data)
    algorithm.Update()
    return algorithm


def serial(job, scan):
    result = result_of(run(job, scan, "CPU"), scan)
    assert all(result)
    return result


def differences(result, expected):
    """For each port, so that a failure does not print thousands of rows."""
    return [
        f"port {port}: {len(set(a) ^ set(b))} rows differ, of {len(a)} and {len(b)}"
        for port, (a, b) in enumerate(zip(result, expected, strict=True))
        if a != b
    ]
