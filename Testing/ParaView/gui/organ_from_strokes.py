"""The second tutorial: the box, the brush, undo, the trace, a state and Save Data."""

from pathlib import Path

import numpy as np
from driver import (
    answering,
    apply,
    click,
    drag,
    file_named,
    find,
    photograph,
    settle,
    trigger,
    type_into,
)
from paraview import smtrace
from paraview.simple import (
    FindSource,
    GetActiveSource,
    GetActiveView,
    GetDisplayProperties,
    Hide,
    OutputPort,
    Render,
    SaveScreenshot,
    SaveState,
    Show,
)
from qt import QComboBox, QDoubleSpinBox, QLabel, QLineEdit


def voxels():
    cut.UpdatePropertyInformation()
    return cut.GetPropertyValue("ObjectVoxelCount")


def seeds():
    return np.reshape(list(cut.Seeds), (-1, 5))


smtrace.start_trace()
answering(file_named("abdomen.nii.gz"))
trigger("VoxelCutScanReader")
apply()
trigger("VoxelCutGPUGrabCut")
cut = GetActiveSource()
apply()
assert np.allclose(list(cut.BoxLength), [71.25, 59.25, 58.75]), cut.BoxLength
assert np.allclose(cut.BoxPosition[:], np.divide(cut.BoxLength[:], 2)) and voxels() > 0

click("ShowSlice")
assert GetActiveSource() == cut
Hide(OutputPort(cut, 1))  # The surface lies in front of the mask's slice.
Render()
photograph("slice")
Show(OutputPort(cut, 1))
middle = np.add(cut.BoxPosition[:], np.divide(cut.BoxLength[:], 2))
right = middle + np.array([cut.BoxLength[0] / 2, 0, 0])
drag(right, right - (10, 0, 0), right - (20, 0, 0))
apply()
assert np.allclose(list(cut.BoxLength), [51.25, 59.25, 58.75], atol=2), cut.BoxLength
for name, values in ("translate", (21, 36, 12)), ("scale", (54, 63, 94)):
    for axis, value in zip("XYZ", values, strict=True):
        type_into(find(name + axis, QLineEdit), str(value))
        settle()
apply()
assert list(cut.BoxPosition) == [21, 36, 12] and list(cut.BoxLength) == [54, 63, 94]
boxed = voxels()
assert f"{boxed}" in find("Status", QLabel).text().replace(",", "")
photograph("box")

click("PaintBackground")
assert not GetDisplayProperties(OutputPort(cut, 1)).Visibility
find("Radius", QDoubleSpinBox).setValue(3)
height = 2.5 * FindSource("MaskSlice1").Slice
camera = list(GetActiveView().CameraPosition)
drag((54, 96, height), (62, 93, height), (68, 87, height))
stroke = seeds()
assert len(stroke) > 5 and np.allclose(stroke[0], [54, 96, height, 3, 0], atol=0.6), stroke
assert np.allclose(stroke[-1, :3], [68, 87, height], atol=2)
assert list(GetActiveView().CameraPosition) == camera
mended = voxels()
assert mended < boxed - 300
photograph("brush")
SaveScreenshot("view.png")

click("PaintObject")
find("Plane", QComboBox).setCurrentText("XZ")
settle()
depth = 1.5 * FindSource("MaskSlice1").Slice
drag((66, depth, 59), (70, depth, 59))
assert np.allclose(seeds()[len(stroke)], [66, depth, 59, 3, 1], atol=0.6), seeds()
assert voxels() != mended
click("UndoStroke")
assert np.array_equal(seeds(), stroke) and voxels() == mended
click("PaintObject")
assert GetDisplayProperties(OutputPort(cut, 1)).Visibility

click("UseColorMap")
apply()
assert cut.ColorFunction and cut.OpacityFunction and 0 < voxels() != mended
click("UseColorMap")
apply()
assert voxels() == mended

Path("trace.py").write_text(smtrace.stop_trace())  # ParaView leaves Edit > Undo out of a trace.
click("ClearSeeds")
assert len(seeds()) == 0 and voxels() == boxed
trigger("actionEditUndo")
assert np.array_equal(seeds(), stroke) and voxels() == mended
SaveState("organ.pvsm")
Path("voxels").write_text(str(mended))


def as_nifti(dialog):
    kinds = find("EntityType", QComboBox, dialog)
    kinds.setCurrentIndex(next(i for i in range(kinds.count()) if "*.nii" in kinds.itemText(i)))
    file_named("mask")(dialog)


click("PaintObject")
answering(as_nifti, lambda dialog: dialog.accept())
trigger("actionFileSaveData")
assert GetDisplayProperties(OutputPort(cut, 1)).Visibility, "a dialog puts the brush down"
