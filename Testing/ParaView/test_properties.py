"""Every property of every proxy has help, and changes what its filter gives."""

import os
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pytest
import tifffile
from support import SAMPLES, run_script, write_nrrd

PLUGIN = Path(os.environ["VOXELCUT_BUILD"], "generated", "Plugin")
SOURCES = f"""
phantom = ConcretePhantom(Dimensions=[48, 44, 40])
both = Calculator(Input=phantom, Function='Density / 2', ResultArrayName='Half')
three = Calculator(Input=phantom, Function='floor(Density / 20000)', ResultArrayName='Three')
labels = Calculator(Input=three, Function='floor(Density / 15000)', ResultArrayName='Labels')
organs = ScanReader(FileName={str(SAMPLES / "organs.seg.nrrd")!r})
colour = Calculator(
    Input=ScanReader(FileName={str(SAMPLES / "abdomen.nii.gz")!r}), ResultArrayName='Colour',
    Function='(coordsX * 2) * iHat + ImageScalars * jHat')
"""
SPECIMEN = """Input=ConcretePhantom(Dimensions=[20, 20, 20]), Scalars=['POINTS', 'Three'],
    Threshold=[41000], Invert=1, Specimen='Whole', EnvelopeRadius=2, SpecimenBox=[5, 30] * 3,
    Cylinder=[20, 20, 15], CylinderAxis='X', SpecimenMask='Three', ArrayComponent=1"""
# A proxy, what it starts from, and another value for each of its properties.
CASES = {
    "ConcretePhantom": ("Dimensions=[9, 9, 9]", "Dimensions=[9, 9, 8], Seed=1, Noise=0"),
    "ScanReader": (
        "FileName='a.raw', RawDimensions=[6, 5, 4], RawScalarType='uint16'",
        """FileName='b.raw', Spacing=[1, 2, 3], RawDimensions=[5, 6, 4], RawScalarType='int16',
        RawBigEndian=1, RawHeaderSize=2, AsSlices=1""",
    ),
    "GPUMedian": (
        "Input=both, Scalars=['POINTS', 'Density']",
        "Input=phantom, Scalars=['POINTS', 'Half'], KernelSize=5, PerSlice=1",
    ),
    "GPUMarchingCubes": (
        "Input=both, ContourBy=['POINTS', 'Density'], Isosurfaces=[41000], CloseSurface=1",
        """Input=ConcretePhantom(Dimensions=[20, 20, 20]), ContourBy=['POINTS', 'Half'],
        Isosurfaces=[25000], CloseSurface=0, ImproveTriangles=1, KeepLargest=1, FillCavities=1,
        MinimumVolume=5, ComputeReport=1, ComputeNormals=0, ComputeGradients=1, ComputeScalars=0,
        InterpolateAttributes=1, ArrayComponent=1, OutputPointsPrecision='Double',
        AccelerationStructure='Octree'""",
    ),
    "GPUGrabCut": (
        "Input=colour, Scalars=['POINTS', 'Colour'], "
        "BoxPosition=[21, 36, 12], BoxLength=[54, 63, 94], SmoothnessFactor=0",
        """Input=Calculator(Input=colour.Input, ResultArrayName='Colour', Function='coordsY'),
        Trimap=Calculator(Input=colour, Function='2 * (coordsY < 60)'),
        Scalars=['POINTS', 'ImageScalars'], Seeds=[46, 66, 59, 9, 0], SmoothnessFactor=1,
        ColorFunction=CreateLookupTable(RGBPoints=[0, 0, 0, 0, 90, 1, 1, 1]),
        OpacityFunction=CreatePiecewiseFunction(Points=[0, 0, 0.5, 0, 90, 1, 0.5, 0]),
        ImproveTriangles=1, UseBox=0, BoxPosition=[40, 36, 12], BoxRotation=[0, 0, 20],
        BoxLength=[30, 63, 94], BoxExtent=[50, 80, 10, 40, 5, 40], AutomaticBox=0, Model='Classic',
        ComponentsAsColor=0, ArrayComponent=1, ComputeAlpha=1, ComputeSurface=0, Smoothing=0""",
    ),
    "GPULabelSurfaces": (
        "Input=labels, Scalars=['POINTS', 'Labels']",
        """Input=Calculator(Input=phantom, ResultArrayName='Labels', Function='coordsX > 1'),
        Scalars=['POINTS', 'Three'], Labels=[2], MergeLabels=[1, 2], Smoothing=0, SpeckVolume=5,
        ImproveTriangles=1, ColorTable='colours.txt', ComputeBlocks=1, ComputeReport=1,
        ComputeNormals=0, ArrayComponent=1, OutputPointsPrecision='Double'""",
    ),
    "GPUSimplify": (
        "Input=Sphere(ThetaResolution=30, PhiResolution=30)",
        """Input=Sphere(ThetaResolution=40, PhiResolution=30), Triangles=500, Tolerance=0.002,
        LongestEdge=0.15, ComputeReport=1, ComputeNormals=0""",
    ),
    "GPUSegmentation": (
        """Input=colour, Scalars=['POINTS', 'Colour'],
        Edits='{"tool": "threshold", "label": 9, "least": 190}'""",
        """Input=Calculator(Input=colour.Input, ResultArrayName='Colour', Function='2 * coordsY'),
        Scalars=['POINTS', 'ImageScalars'], LabelMap=organs, Edits='', Objects='damaged',
        Smoothing=0, ArrayComponent=1, ComputeSurface=0""",
    ),
    "GPUMeasure": (
        "Input=labels, Scalars=['POINTS', 'Density']",
        f"""{SPECIMEN}, TableOf='Particles', MinimumVoxels=200, GreyArray='Three',
        ColorColumn='Area', ComputeThickness=0, ComputeSurface=0""",
    ),
    "GPUThickness": (
        "Input=labels, Scalars=['POINTS', 'Density'], Phase='Pores'",
        f"{SPECIMEN}, Phase='Solid', ComputeDistance=1",
    ),
    "MaskSlice": ("Input=phantom, Slice=5", "Input=both, Plane='YZ', Slice=6"),
}
CHECK = """
import hashlib, voxelcut
from vtkmodules.util.numpy_support import vtk_to_numpy
def result(source):
    source.UpdatePipeline()
    inner, found = source.GetClientSideObject(), []
    for port in range(inner.GetNumberOfOutputPorts()):
        data = inner.GetOutputDataObject(port)
        if data.IsA('vtkMultiBlockDataSet'):
            found.append(data.GetNumberOfBlocks())
            continue
        if data.IsA('vtkTable'):
            found.append(vtk_to_numpy(data.GetColumnByName('MeanGrey')).tolist()
                         if data.GetNumberOfRows() else None)
            continue
        arrays = [at.GetArray(i) for at in (data.GetPointData(), data.GetCellData())
                  for i in range(at.GetNumberOfArrays())]
        if data.IsA('vtkPolyData') and data.GetPoints():
            arrays.append(data.GetPoints().GetData())
        found += [data.GetBounds(), data.GetFieldData().GetNumberOfArrays()]
        found += [(a.GetDataType(), hashlib.md5(vtk_to_numpy(a).copy()).digest()) for a in arrays]
    return found
# These change how a result comes about, and never the result.
METHODS = dict(AccelerationStructure=6, Backend=2, Devices=(2, 1), MemoryLimit=7, NumberOfThreads=3)
# These matter only beside other settings.
SETTINGS = dict(AutomaticBox=dict(UseBox=0), FillCavities=dict(Isosurfaces=[25000]))
SETTINGS['CylinderAxis'] = dict(Cylinder=[20, 20, 15])
if 'BoxExtent' in listed or 'Labels' in listed:
    SETTINGS['ImproveTriangles'] = dict(Smoothing=3)
STARTS = dict(AsSlices=dict(FileName='steps.tif'))
if 'Labels' in listed:
    STARTS['ImproveTriangles'] = dict(Input=organs, Scalars=['POINTS', 'ImageScalars'])
changes |= METHODS
changes = {name: value for name, value in changes.items() if name in listed}
assert set(changes) == set(listed), set(listed) - set(changes)
for name, value in changes.items():
    source = make(**STARTS.get(name, start) | SETTINGS.get(name, {}))
    if name in METHODS:
        getter = getattr(source.GetClientSideObject(), 'Get' + name)
        assert getter() != value
        setattr(source, name, value)
        assert getter() == value, name
    else:
        before = result(source)
        setattr(source, name, value)
        assert result(source) != before, name
"""


def properties_of(name):
    elements = ElementTree.parse(PLUGIN / f"{name}.xml").iter()
    return [e for e in elements if e.tag.endswith("Property") and e.tag != "Property"]


def test_every_proxy_is_covered_and_every_property_has_help():
    files = list(PLUGIN.glob("*.xml"))
    proxies = {
        proxy.get("name") for file in files for proxy in ElementTree.parse(file).findall("*/*")
    }
    writers = [
        "ScanWriter",
        "CompressedScanWriter",
        "MaskMetaImageWriter",
        "SlicerSegmentationWriter",
    ]
    writers += [f"{by}{kind}Writer" for by in ("GPUSurface", "VoxelCut") for kind in ("STL", "PLY")]
    writers += ["GPUSurfaceObjectsWriter", "GPUSurfaceOBJWriter", "VoxelCutMeshWriter"]
    assert proxies == {
        *CASES,
        *writers,
        "AllScansReader",
        "GPUSurfaceRepresentation",
        "OutlineRepresentation",
        "VoxelCutSliceView",
        "VoxelCutSurface",
    }
    for name in (file.stem for file in files):
        for element in properties_of(name):
            assert len(element.findtext("Documentation").split()) > 2, element.get("name")


@pytest.mark.parametrize("name", CASES)
def test_every_property_has_an_effect(name):
    np.arange(120, dtype=np.uint16).tofile("a.raw")
    np.arange(1, 121, dtype=np.uint16).tofile("b.raw")
    tifffile.imwrite("steps.tif", np.ones((3, 5, 6), "u1"), imagej=True, metadata={"axes": "TYX"})
    Path("colours.txt").write_text("1 Bone 1 2 3 255\n")
    start, changes = CASES[name]
    listed = [e.get("name") for e in properties_of(name) if not e.get("information_only")]
    listed = [each for each in listed if each != "Series"]  # test_opening tries it on a study.
    case = f"make, start, changes, listed = {name}, dict({start}), dict({changes}), {listed}"
    run_script(SOURCES, case, CHECK)


@pytest.mark.parametrize("ending", ["nrrd", "nii", "nii.gz", "tif", "mha"])
def test_save_data_writes_the_mask_or_the_chosen_array(ending):
    values = np.pad(np.full((5, 6, 7), 90, np.int16), 4)
    place = ("space: LPS", "space directions: (0,2,0) (1,0,0) (0,0,3)", "space origin: (5,6,7)")
    run_script(
        f"""
        scan = ScanReader(FileName={write_nrrd("a.nrrd", values, *place)!r})
        cut = GPUGrabCut(Input=scan, BoxExtent=[2, 12, 2, 11, 2, 10])
        SaveData('mask.{ending}', cut)
        SaveData('scan.{ending}', cut, Scalars=['POINTS', 'ImageScalars'])
        scan.UpdatePipeline()
        for name, highest in ('mask', 1), ('scan', 90):
            saved = ScanReader(FileName=name + '.{ending}')
            assert saved.PointData[0].GetRange() == (0, highest)
            assert saved.GetDataInformation().GetBounds() == (5, 18, 6, 34, 7, 43)
        """
    )
