"""The first tutorial, and the slider."""

from driver import (
    WINDOW,
    action,
    answering,
    apply,
    file_named,
    find,
    mouse,
    photograph,
    post_mouse,
    settle,
    trigger,
)
from paraview.simple import (
    GetActiveCamera,
    GetActiveSource,
    GetDisplayProperties,
    GetRenderViews,
    GetViews,
    Hide,
    OutputPort,
    Render,
    ResetCamera,
    SetActiveSource,
)
from qt import QEvent, QLabel, QPoint, QSlider, QToolBar

FILTERS = ["VoxelCutGPUMedian", "VoxelCutGPUMarchingCubes", "VoxelCutGPUSegmentation"]

titles = WINDOW.menuBar().actions()  # PySide frees a menu with its action.
menu = next(entry.menu() for entry in titles if entry.text() == "VoxelCut")
for entries in menu.actions(), find("VoxelCutToolbar", QToolBar).actions():
    assert len(entries) == 10
    assert not any(entry.icon().pixmap(24).isNull() for entry in entries)
assert not any(action(name).isEnabled() for name in FILTERS)

answering(file_named("slices"))
trigger("VoxelCutScanReader")
apply()
assert all(action(name).isEnabled() for name in FILTERS)
trigger("VoxelCutGPUMedian")
apply()
trigger("VoxelCutGPUMarchingCubes")
assert find("Status", QLabel).text() == "Not run yet."
apply()
surface = GetActiveSource()
first = surface.Isosurfaces[0]
assert 22000 < first < 31000, first
assert find("Status", QLabel).text().startswith(("Ran on CPU, ", "Ran on CUDA, "))
assert not any(action(name).isEnabled() for name in FILTERS)
GetActiveCamera().Elevation(-55)
ResetCamera()
Render()
photograph("core")


def triangles():
    return surface.GetClientSideObject().GetOutput().GetNumberOfCells()


trigger("actionAutoApply")
slider = find("IsovalueSlider").findChild(QSlider)
handle = QPoint(round(7 + (slider.width() - 14) * slider.value() / 1000), slider.height() // 2)
seen = {triangles()}
mouse(slider, QEvent.MouseButtonPress, handle)
for step in (15, 30, 45):
    mouse(slider, QEvent.MouseMove, handle + QPoint(step, 0))
    settle()
    seen.add(triangles())
mouse(slider, QEvent.MouseButtonRelease, handle + QPoint(45, 0))
assert len(seen) == 4, seen
assert first < surface.Isosurfaces[0] < surface.Input.PointData[0].GetRange()[1]
display = GetDisplayProperties(surface)
display.UpdatePropertyInformation()
assert display.GetPropertyValue("DrawnFrom") in ("GPU", "Host")
last = surface.Isosurfaces[0]
trigger("actionEditUndo")
assert surface.Isosurfaces[0] == first, "a drag is one step to undo"
trigger("actionEditRedo")
assert surface.Isosurfaces[0] == last

# A hand that is faster than the frames.
made = []
surface.GetClientSideObject().AddObserver(
    "EndEvent", lambda *_: made.append(surface.Isosurfaces[0])
)
handle += QPoint(45, 0)
mouse(slider, QEvent.MouseButtonPress, handle)
for step in range(1, 41):
    post_mouse(slider, QEvent.MouseMove, handle - QPoint(step, 0))
settle()
assert len(made) == 1 and first < made[0] < last, made
mouse(slider, QEvent.MouseButtonRelease, handle - QPoint(40, 0))
assert set(made) == {surface.Isosurfaces[0]}, made

trigger("actionAutoApply")
Hide(surface)
SetActiveSource(surface.Input)
settle()
trigger("VoxelCutGPUMeasure")
apply()
figures = dict(
    line.split(": ") for line in find("Status", QLabel).text().splitlines() if ": " in line
)
assert 1.6 < float(figures["Total porosity"].rstrip("%")) < 2.4, figures
pores = GetDisplayProperties(OutputPort(GetActiveSource(), 1), GetRenderViews()[0])
assert pores.Visibility and pores.ColorArrayName[1] == "EquivalentDiameter"
sheet = next(view for view in GetViews() if view.GetXMLName() == "SpreadSheetView")
assert sheet.GetClientSideObject().GetNumberOfRows() == int(figures["Pores"])
photograph("measure")
