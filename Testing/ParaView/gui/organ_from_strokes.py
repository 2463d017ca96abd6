"""The second tutorial: the box, the brush, undo, the trace, a state and Save Data."""

from pathlib import Path

import numpy as np
from driver import (
    answering,
    apply,
    click,
    file_named,
    find,
    photograph,
    settle,
    trigger,
    type_into,
)
from paraview import smtrace
from paraview.simple import GetActiveSource, SaveScreenshot, SaveState
from qt import QComboBox, QDoubleSpinBox, QLabel, QLineEdit
from slices import AXIAL, CORONAL, drag, go_to, picture, views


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

click("Box")
assert GetActiveSource() == cut and len(views()) == 3
SaveScreenshot("slice.png", views()[AXIAL])
drag(AXIAL, (71.5, 40, 24), (64, 40, 24), (58.5, 40, 24))
assert np.allclose(list(cut.BoxLength), [52.5, 60, 60], atol=1.6), cut.BoxLength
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
find("Radius", QDoubleSpinBox).setValue(3)
go_to((28, 44, 23))
drag(AXIAL, (36, 64, 23), (41, 62, 23), (45, 58, 23))
stroke = seeds()
assert len(stroke) > 5 and np.allclose(stroke[0], [54, 96, 57.5, 3, 0], atol=0.6), stroke
assert np.allclose(stroke[-1, :3], [68, 87, 57.5], atol=2)
mended = voxels()
assert mended < boxed - 300
photograph("brush")
assert (picture(AXIAL)[..., 2] > picture(AXIAL)[..., 0] + 150).mean() > 0.001, "the stroke"

click("PaintObject")
drag(CORONAL, (44, 44, 24), (47, 44, 24))
assert np.allclose(seeds()[len(stroke)], [66, 66, 60, 3, 1], atol=0.6), seeds()
assert voxels() != mended
click("UndoStroke")
assert np.array_equal(seeds(), stroke) and voxels() == mended

click("UseColorMap")
apply()
assert cut.ColorFunction and cut.OpacityFunction and 0 < voxels() != mended
assert cut.ColorFunction.RGBPoints[-4] > 200, "a new map is fitted to the scan"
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


answering(as_nifti, lambda dialog: dialog.accept())
trigger("actionFileSaveData")
