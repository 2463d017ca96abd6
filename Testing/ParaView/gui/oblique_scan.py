"""On an oblique scan with thick slices: the first box, and where strokes land at any zoom."""

import numpy as np
from driver import answering, apply, file_named, find, photograph, settle, trigger
from paraview.simple import GetActiveSource, GetRenderViews, SaveData, SetActiveSource
from qt import QDoubleSpinBox, QPoint, Qt
from slices import canvas, drag_pixels, picture, press, reading, turn_wheel
from vtkmodules.util.numpy_support import vtk_to_numpy

answering(file_named("a.nii"))
trigger("VoxelCutScanReader")
apply()
scan = GetActiveSource()
bounds = np.reshape(scan.GetDataInformation().GetBounds(), (3, 2))
assert np.allclose(list(GetRenderViews()[0].CameraFocalPoint), bounds.mean(1), atol=0.01)

trigger("VoxelCutGPUSegmentation")
settle()
editor = GetActiveSource()
find("Radius", QDoubleSpinBox).setValue(0)
press(Qt.Key_P)
expected = set()
for plane in range(3):
    for notches in 0, 4, 6:
        pixel = QPoint(
            canvas(plane).width() // 2 + 23 - 9 * notches, canvas(plane).height() // 2 - 31
        )
        turn_wheel(plane, notches, pixel + QPoint(9, 5), Qt.ControlModifier)
        _, grey, voxel = reading(plane, pixel)
        drag_pixels(plane, [pixel])
        assert reading(plane, pixel)[0] == "Object 1"
        expected.add((*voxel.tolist(), grey))
photograph("zoomed")
editor.UpdatePipeline()
arrays = editor.GetClientSideObject().GetOutput().GetPointData()
labels, greys = (
    vtk_to_numpy(arrays.GetArray(name)).reshape(48, 80, 96).T for name in ("Labels", "ImageScalars")
)
assert {(*voxel, greys[tuple(voxel)]) for voxel in np.argwhere(labels).tolist()} == expected
assert picture(2)[pixel.y(), pixel.x()].std() > 5, "the tint lies under the mouse"

SetActiveSource(scan)
settle()
trigger("VoxelCutGPUGrabCut")
cut = GetActiveSource()
apply()
assert np.allclose(list(cut.BoxLength), [71.25, 59.25, 58.75]), cut.BoxLength
assert 0 < np.abs(list(cut.BoxRotation)).max() < 45, cut.BoxRotation
SaveData("mask.nii.gz", cut)

radius = find("Radius", QDoubleSpinBox).value()
scan.Spacing = [0.015, 0.015, 0.025]
cut.UseBox = 0
cut.UpdatePipeline()
settle()
assert np.isclose(find("Radius", QDoubleSpinBox).value(), radius / 100, rtol=0.05)
