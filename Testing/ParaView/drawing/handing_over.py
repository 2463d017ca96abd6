"""What our mapper does not do goes to ParaView's, unasked, and comes back afterwards."""

from pathlib import Path

import numpy as np
from paraview import servermanager, simple
from twins import SIZE, Twins, changed, contour, drawn_from, lumps, new_view, picture
from vtkmodules.util.numpy_support import vtk_to_numpy

views = [new_view(), new_view()]
volume = lumps()
surface = contour(volume, ComputeReport=1)
twins = Twins(surface, views)
solid = twins.agree("at first")


def selected(select, kind, view):
    simple.SetActiveView(view)
    simple.SetActiveSource(surface)
    select(Rectangle=[SIZE[0] // 3, SIZE[1] // 3, SIZE[0] // 2, SIZE[1] // 2], View=view)
    part = servermanager.Fetch(simple.ExtractSelection(Input=surface, Selection=selection()))
    simple.ClearSelection(surface)
    arrays = part.GetCellData() if kind == "Cell" else part.GetPointData()
    return sorted(vtk_to_numpy(arrays.GetArray(f"vtkOriginal{kind}Ids")))


def selection():
    return servermanager._getPyProxy(surface.SMProxy.GetSelectionInput(0))


for select, kind in (simple.SelectSurfaceCells, "Cell"), (simple.SelectSurfacePoints, "Point"):
    for isovalue in 20.5, 40.5:
        surface.Isosurfaces = [isovalue]
        twins.agree("before a selection")
        ours, theirs = (selected(select, kind, view) for view in views)
        assert ours == theirs and len(ours) > 20, (kind, ours, theirs)
assert np.array_equal(twins.agree("after a selection"), solid)

simple.SaveScreenshot("texture.png", views[0])
for display in twins.displays:
    display.Texture = servermanager.rendering.ImageTexture(FileName="texture.png")
twins.agree("a texture", "ParaView")
for display in twins.displays:
    display.Texture = None
red = "vec3 diffuseColor = vec3(1, 0, 0); vec3 ambientColor = vec3(0); float opacity = 1;"
shader = (
    '[{"type": "fragment", "original": "//VTK::Color::Impl", '
    f'"replacement": "{red} vec3 specularColor = vec3(0); float specularPower = 1;"}}]'
)
for mode in (
    {"UseShaderReplacements": 1, "ShaderReplacements": shader},
    {"CoordinateShiftScaleMethod": "Focal Point Shift Scale"},
    {"Representation": "Outline"},
    {"Representation": "Feature Edges"},
):
    with changed(twins.displays, **mode):
        twins.agree(mode, "ParaView", 0.002)
    assert np.array_equal(twins.agree(("after", mode)), solid)
with changed(twins.displays, BackfaceRepresentation="Wireframe"):
    assert not np.array_equal(twins.agree("another look for the back", "ParaView"), solid)
twins.colour_by("FIELD", "Area")
twins.agree("field data", "ParaView")
twins.colour_by(None)
assert np.array_equal(twins.agree("after field data"), solid)

# While the camera moves, a surface is drawn coarsely unless a GPU draws all of it at once.
with changed(views, LODThreshold=0):
    for view in views:
        view.SMProxy.Update()
        view.SMProxy.InteractiveRender()
        assert view.GetClientSideObject().GetUsedLODForLastRender()
    assert drawn_from(twins.displays[0]) == ("GPU" if twins.own == "GPU" else "ParaView")
assert np.array_equal(twins.agree("after moving"), solid)

# The second time through an animation, the surfaces come from the view's cache.
scene = simple.GetAnimationScene()
scene.PlayMode, scene.NumberOfFrames, scene.EndTime = "Sequence", 3, 1
track = simple.GetAnimationTrack("Isosurfaces", 0, surface)
track.KeyFrames = [simple.CompositeKeyFrame(KeyTime=t, KeyValues=[40.5 * t]) for t in (0, 1)]
general = simple.GetSettingsProxy("GeneralSettings")
with changed([general], CacheGeometryForAnimation=1):
    moments = []
    for time in 0, 0.5, 1, 0, 0.5, 1:
        scene.AnimationTime = time
        # Only the filter's latest mesh stays on the GPU.
        source = "Host" if 3 <= len(moments) < 5 else None
        moments.append(twins.agree(("an animation", len(moments)), source))
    assert np.array_equal(moments[:3], moments[3:]) and not np.array_equal(*moments[:2])
track.Enabled = 0
assert np.array_equal(twins.agree("after an animation"), solid)

for view, name in zip(views, ("ours", "theirs"), strict=True):
    simple.ExportView(f"{name}.x3d", view)
assert Path("ours.x3d").read_text().count(" -1") == Path("theirs.x3d").read_text().count(" -1") > 99
twins.close()

group = contour(simple.GroupDatasets(Input=[volume, lumps(origin=(30, 0, 0))]))
twins = Twins(group, views)
twins.agree("blocks", "ParaView")
twins.close()

views = [new_view(lambda: simple.CreateView("RenderViewWithEDL")) for _ in range(2)]
Twins(contour(volume), views).agree("eye-dome lighting")

comparison = simple.CreateView("ComparativeRenderView")
simple.AssignViewToLayout(comparison)
simple.Show(contour(volume), comparison)
simple.Render(comparison)

settings = servermanager.vtkSMSettings.GetInstance()
settings.AddCollectionFromString(
    '{"representations": {"GeometryRepresentation": {"Specular": 0.7, "LineWidth": 4},'
    '"GPUSurfaceRepresentation": {"LineWidth": 2}}}',
    1000,
)
display = simple.Show(contour(volume), views[0])
assert (display.Specular, display.LineWidth) == (0.7, 2), "the user's saved defaults"
assert picture(views[0]).any()
