"""File > Open asks for no reader, a study offers its series, and a CT's padding takes no greys."""

from driver import answering, apply, click, file_named, find, photograph, settle, trigger
from paraview.simple import Delete, FindSource, GetActiveSource, GetDisplayProperties, ResetCamera
from qt import QComboBox


def open_file(name):
    answering(file_named(name))
    trigger("actionFileOpen")
    settle()
    assert GetActiveSource().GetXMLName() == "AllScansReader"
    apply()
    return GetActiveSource()


Delete(open_file("ball.nrrd"))

study = open_file("study")
series = find("Series").findChild(QComboBox)
assert [series.itemText(row) for row in range(series.count())] == [
    "201: STEREOTAXIS, CT, 3 slices of 512 x 512, voxel 0.482 x 0.482 x 2.5 mm",
    "301: STEREOTAXIS, CT, 3 slices of 512 x 512, voxel 0.406 x 0.406 x 2.5 mm",
]
assert study.GetDataInformation().GetBounds()[0] == -123.5
series.setCurrentIndex(1)
settle()
apply()
assert study.GetDataInformation().GetBounds()[0] == -104
photograph("study")
Delete(study)

open_file("head")
trigger("VoxelCutGPUGrabCut")
apply()
click("ShowSlice")
ResetCamera()
assert -1100 < GetDisplayProperties(FindSource("MaskSlice1")).LookupTable.RGBPoints[0] < -1000
photograph("head")
