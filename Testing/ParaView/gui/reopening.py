"""A state goes on where it ended, a label map is a start, and a filter can be deleted."""

import json
from pathlib import Path

from driver import answering, click, file_named, find, photograph, settle, trigger
from paraview.simple import (
    FindSource,
    GetActiveSource,
    GetSources,
    LoadState,
    SaveData,
    SetActiveSource,
)
from qt import QTableWidget
from slices import AXIAL, picture, views


def voxels():
    GetActiveSource().UpdatePropertyInformation()
    return [
        row["voxels"] for row in json.loads(GetActiveSource().GetPropertyValue("Table"))["objects"]
    ]


LoadState("organs.pvsm")
SetActiveSource(FindSource("GPUSegmentation1"))
settle()
settle()
assert len(views()) == 3 and find("ObjectTable", QTableWidget).item(1, 1).text() == "Bone"
assert picture(AXIAL).std(2).max() > 30
photograph("reopened")
SaveData(str(Path("again.seg.nrrd").absolute()), GetActiveSource())
stored = voxels()

click("Delete")
settle()
assert picture(AXIAL).std(2).max() < 30
trigger("actionEditUndo")
SetActiveSource(FindSource("GPUSegmentation1"))
settle()
assert voxels() == stored

SetActiveSource(GetActiveSource().Input)
settle()
trigger("VoxelCutGPUSegmentation")
settle()
answering(file_named("organs.seg.nrrd"))
click("StartFrom")
settle()
assert len(views()) == 3 and voxels() == stored and len(GetSources()) == 3
assert find("ObjectTable", QTableWidget).item(1, 1).text() == "Bone"
trigger("actionEditUndo")
assert not voxels()
