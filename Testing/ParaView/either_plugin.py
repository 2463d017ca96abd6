"""Usage: pvpython either_plugin.py RESULTS.json [PLUGIN.py]. One script for both plugins.

It saves a digest of every output, and checks what does not depend on the plugin.
"""

import hashlib
import inspect
import json
import sys
from pathlib import Path

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

vars(inspect).setdefault("getargspec", inspect.getfullargspec)  # As install-plugin sees to.
if sys.argv[2:]:
    simple.LoadPlugin(sys.argv[2], ns=vars(simple))
ABDOMEN = str(Path(__file__).resolve().parents[2] / "Data/abdomen.nii.gz")
results = {}


def digest(array):
    values = vtk_to_numpy(array)
    copy = array.NewInstance()
    copy.DeepCopy(array)
    copy.Modified()
    for component in range(-1, array.GetNumberOfComponents()):
        assert np.allclose(array.GetRange(component), copy.GetRange(component), equal_nan=True)
    return [values.dtype.name, values.shape, hashlib.sha256(values.tobytes()).hexdigest()]


def keep(name, source, *figures):
    source.UpdatePipeline()
    source.UpdatePropertyInformation()
    results[name] = {figure: source.GetProperty(figure).GetData() for figure in figures}
    algorithm = source.GetClientSideObject()
    for port in range(algorithm.GetNumberOfOutputPorts()):
        data = algorithm.GetOutputDataObject(port)
        if data.IsA("vtkMultiBlockDataSet"):
            results[name]["first block"] = data.GetMetaData(0).Get(data.NAME())
            data = data.GetBlock(0)
        arrays = [
            fields.GetArray(i)
            for fields in filter(None, map(data.GetAttributesAsFieldData, (0, 1, 2, data.ROW)))
            for i in range(fields.GetNumberOfArrays())
        ]
        found = {array.GetName(): digest(array) for array in filter(None, arrays)}
        if data.IsA("vtkPolyData") and data.GetNumberOfCells():
            found["points"] = digest(data.GetPoints().GetData())
            found["triangles"] = digest(data.GetPolys().GetConnectivityArray())
        results[name][f"port {port}"] = found | {"bounds": data.IsA("vtkTable") or data.GetBounds()}
    simple.SetActiveSource(None)
    return source


def stages(source):
    source.UpdatePropertyInformation()
    return source.GetPropertyValue("ExecutionSummary")


scan = keep("reader", simple.ScanReader(FileName=ABDOMEN))
keep("spacing", simple.ScanReader(FileName=ABDOMEN, Spacing=[1, 0, 4]))
np.arange(121, dtype=">u2").tofile("a.raw")
raw = {"RawDimensions": [6, 5, 4], "RawScalarType": "uint16", "RawBigEndian": 1, "RawHeaderSize": 2}
keep("raw", simple.ScanReader(FileName="a.raw", **raw), "Notes")
header = b"NRRD0004\ntype: uint8\ndimension: 4\nsizes: 2 2 2 3\nencoding: raw\n\n"
Path("times.nrrd").write_bytes(header + bytes(range(24)))
series = simple.ScanReader(FileName="times.nrrd")
series.UpdatePipeline(2)
assert list(series.TimestepValues) == [0, 1, 2] and series.PointData[0].GetRange() == (16, 23)

median = keep("median", simple.GPUMedian(Input=scan, KernelSize=5, PerSlice=1))
surface = keep("first surface", simple.GPUMarchingCubes(Input=median), "Isosurfaces")
surface.Isosurfaces = [150, 190]
keep("two isovalues", surface, "LastBackend")
assert "index" not in stages(surface), "a new isovalue keeps the index"
solver = {"CloseSurface": 1, "ImproveTriangles": 1, "KeepLargest": 1, "ComputeReport": 1}
forms = {
    "ComputeGradients": 1,
    "OutputPointsPrecision": "Double",
    "AccelerationStructure": "Octree",
}
keep("for a solver", simple.GPUMarchingCubes(Input=median, Isosurfaces=[190], **solver, **forms))

cut = simple.GPUGrabCut(Input=scan, BoxPosition=[21, 36, 12], BoxLength=[54, 63, 94])
keep("box", cut, "ObjectVoxelCount", "ObjectVolume", "Energy")
cut.Seeds, cut.ComputeAlpha, cut.BoxRotation = [46, 66, 59, 9, 0, 30, 50, 50, 2, 1], 1, [5, 0, 20]
keep("seeds", cut, "ObjectVoxelCount", "NumberOfIterations")
keep("automatic box", simple.GPUGrabCut(Input=scan), "ObjectVoxelCount")
trimap = simple.Calculator(Input=scan, Function="2 * (coordsY < 90)")
keep("trimap", simple.GPUGrabCut(Input=scan, Trimap=trimap, BoxExtent=[14, 50, 24, 66, 5, 42]))

labels = np.digitize(np.indices((12, 11, 10)).sum(0) % 17, [4, 9, 13]).astype("u1")
header = "NRRD0004\ntype: uint8\ndimension: 3\nsizes: 10 11 12\nencoding: raw\n"
segment = "Segment0_Name:=Liver\nSegment0_Color:=1 0 0.2\nSegment0_LabelValue:=1\n\n"
Path("a.seg.nrrd").write_bytes((header + segment).encode() + labels.tobytes())
segments = keep("segments", simple.ScanReader(FileName="a.seg.nrrd"))
choice = {"Labels": [1, 3], "MergeLabels": [2, 3], "SpeckVolume": 3, "Smoothing": 2}
keep("labels", simple.GPULabelSurfaces(Input=segments, ComputeBlocks=1, ComputeReport=1, **choice))
assert results["labels"]["first block"] == "Liver"
walls = simple.GPULabelSurfaces(Input=segments, ComputeReport=1)
keep("light walls", simple.GPUSimplify(Input=walls, Tolerance=0.4), "Distance")
graded = simple.Elevation(Input=simple.Sphere(ThetaResolution=30, PhiResolution=30))
keep("light ball", simple.GPUSimplify(Input=graded, ComputeReport=1), "TriangleCount")
keep("all labels in one", simple.GPUMarchingCubes(Input=segments), "Isosurfaces")
assert results["all labels in one"]["Isosurfaces"] in (0.5, [0.5])
keep("porosity", simple.GPUMeasure(Input=median), "Summary")
keep("table of labels", simple.GPUMeasure(Input=segments, ColorColumn="Area"), "Summary")
bones = {"Threshold": [190], "Cylinder": [40, 40, 35], "ComputeDistance": 1}
keep("thickness", simple.GPUThickness(Input=median, **bones), "Summary")

cells = simple.PointDatatoCellData(Input=simple.Wavelet())
ball = simple.Clip(Input=simple.Wavelet(), ClipType="Sphere", Invert=1)
ball.ClipType.Radius = 9
blanked = simple.ResampleToImage(Input=ball, SamplingDimensions=[20] * 3)
for name, source, place in ("cells", cells, "CELLS"), ("blanked", blanked, "POINTS"):
    source.UpdatePipeline()
    simple.SetActiveSource(source)
    array = [place, "RTData"]
    keep(f"{name} median", simple.GPUMedian(Input=source, Scalars=array))
    keep(f"{name} surface", simple.GPUMarchingCubes(Input=source, ContourBy=array), "Isosurfaces")
    keep(f"{name} cut", simple.GPUGrabCut(Input=source, Scalars=array))
    simple.SaveData(f"{name}.vti", source, DataMode="Binary")
    keep(f"{name} from a file", simple.ScanReader(FileName=f"{name}.vti"))

cut.BoxExtent = [500, 600, 0, 9, 0, 9]
keep("error", cut, "LastError")
assert "outside the volume" in results["error"]["LastError"]
simple.SaveState("state.pvsm")
simple.ResetSession()
if sys.argv[2:]:
    simple.LoadPlugin(sys.argv[2], ns=vars(simple))
simple.LoadState("state.pvsm")
keep("from a state", simple.FindSource("GPUMarchingCubes1"))
assert results["from a state"]["port 0"] == results["two isovalues"]["port 0"]
Path(sys.argv[1]).write_text(json.dumps(results))
