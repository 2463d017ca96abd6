"""File > Open asks for no reader, a study offers its series, and a tilted CT shows soft tissue."""

import numpy as np
from driver import answering, apply, file_named, find, photograph, settle, trigger
from paraview.simple import Delete, GetActiveSource
from qt import QComboBox
from slices import AXIAL, picture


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
trigger("VoxelCutGPUSegmentation")
settle()
assert 20 < np.median(picture(AXIAL)[picture(AXIAL) > 0]) < 200
photograph("head")
