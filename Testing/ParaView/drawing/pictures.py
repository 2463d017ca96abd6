"""Our representation draws what ParaView's own does, in each mode and on each kind of surface."""

import numpy as np
from paraview import simple
from twins import BACKEND, Twins, changed, contour, covered, lumps, new_view
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOImage import vtkPNGReader

views = [new_view(), new_view()]
volume = lumps()
surface = contour(volume, InterpolateAttributes=1, ComputeGradients=1, CloseSurface=1)
twins = Twins(surface, views)
MOVE = "Translation" if twins.displays[0].GetProperty("Translation") else "Position"
SHAPES = [{"Representation": shape} for shape in ("Surface With Edges", "Wireframe", "Points")]
LOOKS = [
    {"DiffuseColor": [1, 0.4, 0.1], "Specular": 0.8},
    {"Opacity": 0.4},
    {"Interpolation": "Flat"},
    {"Interpolation": "PBR", "Metallic": 0.5},
    {"Representation": "Wireframe", "LineWidth": 3, "RenderLinesAsTubes": 1},
    {"Representation": "Points", "PointSize": 5, "RenderPointsAsSpheres": 1},
    {"BackfaceRepresentation": "Cull Frontface"},
    {MOVE: [2, -1, 1], "Orientation": [10, 20, 0], "Scale": [1, -0.8, 1.1], "Origin": [9, 9, 9]},
]


def in_each(name, modes, source=None):
    """Each mode must also change the picture, or agreeing would prove nothing."""
    usual = twins.agree(name, source)
    for mode in modes:
        with changed(twins.displays, **mode):
            assert not np.array_equal(twins.agree((name, mode), source), usual), (name, mode)
    return usual


solid = in_each("solid", SHAPES + LOOKS)
with changed(twins.displays, CoordinateShiftScaleMethod="Disable"):
    twins.agree("unshifted")
for mode in {"UseLight": 0}, {"KeyLightElevation": -40}, {"CameraParallelProjection": 1}:
    with changed(views, **mode):
        assert not np.array_equal(twins.agree(mode), solid)
with changed(views, HiddenLineRemoval=1), changed(twins.displays, Representation="Wireframe"):
    twins.agree("hidden lines")

# Colours: through a texture, for each point, and for each triangle.
colours = twins.colour_by("POINTS", "Height")
usual = in_each("NaN", [*SHAPES, {"Opacity": 0.5}, {"InterpolateScalarsBeforeMapping": 0}])
colours.RescaleTransferFunction(5, 12)
for mode in (
    {},
    {"UseAboveRangeColor": 1, "UseBelowRangeColor": 1},
    {"NumberOfTableValues": 4},
    {"UseLogScale": 1},
    {"EnableOpacityMapping": 1},
):
    with changed([colours], **mode):
        assert not np.array_equal(twins.agree(mode), usual), mode
for component in "Magnitude", "X", "Z":
    colours = twins.colour_by("POINTS", "Gradients", component)
    twins.agree(component)
colours.RescaleTransferFunction(-20, 30)
with changed([colours], VectorMode="Magnitude"):
    twins.agree("a length, on a map that starts below zero")
twins.colour_by("POINTS", "Paint")
in_each("direct colours", [{"MapScalars": 0}])
twins.colour_by("CELLS", "Row")
in_each("cells", SHAPES)

surface.Isosurfaces = [-60.5, 40.5, 120.5]
colours = twins.colour_by("POINTS", "Grey")
in_each("several isovalues", [{"Opacity": 0.5}])
names, paints = ["-60", "a", "40", "b"], [1, 0, 0, 0, 1, 0]
with changed([colours], InterpretValuesAsCategories=1, Annotations=names, IndexedColors=paints):
    twins.agree("categories")

# The buffers shrink, empty and grow again.
for isovalues, least in ([180.5], 0.001), ([1000], 0), ([40.5], 0.02), ([41.5], 0.02):
    surface.Isosurfaces = isovalues
    pixels = twins.agree(isovalues, None if least else "ParaView", least)
    assert (covered(pixels) > 0) == (least > 0)

twins.colour_by(None)
with changed([surface], ComputeNormals=0):
    in_each("no normals", SHAPES)
with changed([surface], ImproveTriangles=1):
    twins.agree("improved")
with changed([surface], KeepLargest=1):
    twins.agree("edited on the host", "Host")

shots = []
for view in views:
    simple.SaveScreenshot("large.png", view, ImageResolution=[900, 720], TransparentBackground=1)
    reader = vtkPNGReader()
    reader.SetFileName("large.png")
    reader.Update()
    shots.append(vtk_to_numpy(reader.GetOutput().GetPointData().GetScalars()).astype(int))
assert shots[0].shape == (900 * 720, 4) and (np.abs(shots[0] - shots[1]) > 2).mean() < 0.0005
twins.close()

twins = Twins(
    simple.GPULabelSurfaces(Input=volume, Backend=BACKEND, Scalars=["POINTS", "Labels"]), views
)
twins.colour_by("CELLS", "Colors")
with changed(twins.displays, MapScalars=0):
    in_each("labels' own colours", [*SHAPES, {"Opacity": 0.5}, {"MapScalars": 1}])
    twins.colour_by("POINTS", "Normals")
    with changed(twins.displays, MapScalars=1):
        twins.agree("through a texture")
    twins.colour_by("CELLS", "Colors")
    twins.agree("their own again")
twins.close()

far = contour(lumps(origin=(4e7, -3e7, 2e7)))
far.UpdatePipeline()
assert far.GetClientSideObject().GetOutput().GetPoints().GetData().GetDataTypeSize() == 8
cut = simple.GPUGrabCut(Input=volume, Backend=BACKEND, BoxExtent=[0, 10, 2, 14, 4, 16])
others = {
    "mirrored": contour(lumps(spacing=(1, -1, 1.5))),
    "double precision": far,
    "GrabCut": simple.OutputPort(cut, 1),
}
for name, other in others.items():
    twins = Twins(other, views)
    in_each(name, SHAPES[:2])
    twins.close()
