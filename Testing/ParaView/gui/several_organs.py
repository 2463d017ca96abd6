"""The editor: three organs, a correction, undo, the table, the trace, a state and Save Data."""

import json
import time
from pathlib import Path

import numpy as np
from driver import (
    WINDOW,
    action,
    answering,
    apply,
    click,
    file_named,
    find,
    photograph,
    post_mouse,
    settle,
    trigger,
)
from paraview import smtrace
from paraview.simple import (
    GetActiveSource,
    GetRenderViews,
    GetSources,
    OutputPort,
    SaveData,
    SaveScreenshot,
    SaveState,
)
from qt import (
    QApplication,
    QComboBox,
    QDockWidget,
    QEvent,
    QLabel,
    QMetaObject,
    QPoint,
    Qt,
    QTableWidget,
)
from slices import (
    AXIAL,
    CORONAL,
    SAGITTAL,
    canvas,
    drag,
    drag_pixels,
    go_to,
    picture,
    pixels_of,
    press,
    reading,
    turn_wheel,
    views,
    wheel_event,
)


def rows():
    editor.UpdatePropertyInformation()
    return json.loads(editor.GetPropertyValue("Table"))["objects"]


def voxels():
    return [row["voxels"] for row in rows()]


def name_it(row, name):
    table.item(row, 1).setText(name)
    settle()


smtrace.start_trace()
answering(file_named("abdomen.nii.gz"))
trigger("VoxelCutScanReader")
apply()
trigger("VoxelCutGPUSegmentation")
settle()
editor, table = GetActiveSource(), find("ObjectTable", QTableWidget)
assert len(views()) == 3 and len(GetRenderViews()) == 1
photograph("start")

turn_wheel(AXIAL, -1)
assert views()[CORONAL].Cursor[2] == 23
drag(AXIAL, (14, 24, 23), (30, 40, 23), (50, 66, 23))
assert np.allclose(rows()[0]["box"][:4], [14, 50, 24, 66], atol=1) and voxels()[0] > 5000
low = rows()[0]["box"][4]
drag(CORONAL, (32, 45, low - 0.5), (32, 45, 4.5))
assert abs(rows()[0]["box"][4] - 5) <= 1 < abs(low - 5), (low, rows())
name_it(0, "Kidney 'left' \\ é")
boxed = voxels()
photograph("box")

press(Qt.Key_X)
drag(AXIAL, (36, 64, 23), (41, 62, 23), (45, 58, 23))
mended = voxels()
assert mended[0] < boxed[0] - 300
trigger("actionEditUndo")
assert voxels() == boxed
trigger("actionEditRedo")
assert voxels() == mended
table.item(0, 6).setCheckState(Qt.Checked)
settle()
press(Qt.Key_E)
drag(AXIAL, (28, 44, 23))
assert voxels() == mended and "is locked" in find("Note", QLabel).text()

click("AddObject")
press(Qt.Key_T)
go_to(BONE := (62, 58, 23))
drag(AXIAL, BONE, np.add(BONE, (1, 0, 0)))
press(Qt.Key_F)
press(Qt.Key_L)
name_it(1, "Bone")
click("AddObject")
press(Qt.Key_P)
go_to((28, 44, 23))
drag(SAGITTAL, (28, 10, 23), (28, 70, 23))
painted = voxels()
assert len(painted) == 3 and min(painted) > 0 and painted[0] == mended[0]
# More steps than ParaView's own list of undos holds, with paging between them.
for _ in range(12):
    QApplication.postEvent(canvas(SAGITTAL), wheel_event(1, QPoint()))
    for kind in QEvent.MouseButtonPress, QEvent.MouseButtonRelease:
        post_mouse(canvas(SAGITTAL), kind, QPoint(150, 100))
settle()
assert voxels()[2] > painted[2] + 12
for _ in range(12):
    QMetaObject.invokeMethod(action("actionEditUndo"), "trigger", Qt.QueuedConnection)
settle()
assert voxels() == painted

go_to((28, 44, 23))
(middle,) = pixels_of(AXIAL, [(28, 44, 23)])
assert reading(AXIAL, middle)[0] == rows()[0]["name"] == "Kidney 'left' \\ é"
assert float(table.item(0, 3).text()) == float(f"{rows()[0]['volume'] / 1000:.3g}")
tint = picture(AXIAL)[middle.y() + 5, middle.x() + 5]
assert np.argsort(tint).tolist() == np.argsort(rows()[0]["color"]).tolist()
press(Qt.Key_N)
drag(AXIAL, (40, 30, 23))
assert all(np.allclose(list(view.Cursor), (40, 30, 23), atol=1) for view in views())
before = picture(CORONAL)
drag_pixels(AXIAL, [QPoint(50, 50), QPoint(50, 150)], Qt.RightButton)
assert picture(CORONAL).mean() < before.mean() - 5 and views()[SAGITTAL].Window > 0
find("Presets", QComboBox).setCurrentText("CT bone")
editor.Smoothing = 2
editor.UpdatePipeline()
settle()
assert [(view.Window, view.Level) for view in views()] == [(1800, 400)] * 3
find("Presets", QComboBox).setCurrentIndex(1)
go_to((28, 44, 23))

press(Qt.Key_P)
drag(AXIAL, (60, 10, 23))
deadline = time.time() + 20
while editor.Edits and time.time() < deadline:
    settle()
assert not editor.Edits and OutputPort(editor, 1).GetDataInformation().GetNumberOfCells() > 1000
assert len(GetSources()) == 2 and not WINDOW.findChild(QDockWidget, "outputWidgetDock").isVisible()
photograph("editor")
updates = []
editor.SMProxy.AddObserver("UpdateDataEvent", lambda *_: updates.append(1))
settle()
assert not updates, "an editor at rest does nothing"
drag(AXIAL, (66, 10, 23))
Path("trace.py").write_text(smtrace.stop_trace())
SaveState("organs.pvsm")
SaveScreenshot("axial.png", views()[AXIAL])
SaveData(str(Path("organs.seg.nrrd").absolute()), editor)
SaveData(str(Path("organs.3mf").absolute()), OutputPort(editor, 1))
