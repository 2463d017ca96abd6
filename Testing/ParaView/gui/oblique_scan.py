"""The first box lies along the scan's axes, and the brush keeps its share of the scan's size."""

import numpy as np
from driver import answering, apply, file_named, find, settle, trigger
from paraview.simple import GetActiveSource, SaveData
from qt import QDoubleSpinBox

answering(file_named("a.nii"))
trigger("VoxelCutScanReader")
apply()
scan = GetActiveSource()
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
