"""A segmentation is shown in its colours at the first Apply, with its names in the legend."""

from driver import answering, apply, file_named, photograph, settle, trigger
from paraview.simple import GetActiveSource, GetActiveView, GetDisplayProperties, SaveScreenshot

answering(file_named("organs.seg.nrrd"))
trigger("actionFileOpen")
settle()
apply()
trigger("VoxelCutGPULabelSurfaces")
apply()
display = GetDisplayProperties(GetActiveSource())
assert list(display.LookupTable.Annotations)[1::2] == ["Liver", "Spine", "Muscle", "Kidney"]
assert display.IsScalarBarVisible(GetActiveView())
SaveScreenshot("view.png")
photograph("labels")
