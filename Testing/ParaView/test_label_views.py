"""Label surfaces in ParaView: their first picture, their files, and their blocks under MPI."""

from pathlib import Path

import numpy as np
from support import (
    MPIRUN,
    XVFB,
    needs_mpi,
    read_picture,
    read_triangles,
    run,
    run_script,
    write_nrrd,
)

SEGMENTS = [
    f"Segment{number}_{key}:={value}"
    for number, (name, colour) in enumerate([("Red half", "1 0 0"), ("Blue half", "0 0 1")])
    for key, value in (("Name", name), ("Color", colour), ("LabelValue", number + 1))
]


def halves():
    z, y, x = np.indices((24, 24, 24)) - 11.5
    labels = (x * x + y * y + z * z < 100) * (1 + (x > 0))
    return write_nrrd("ball.seg.nrrd", labels.astype(np.uint8), *SEGMENTS)


def test_the_first_picture_has_the_colours_and_the_legend_the_names():
    script = f"""
        surfaces = GPULabelSurfaces(Input=OpenDataFile({halves()!r}))
        display = Show(surfaces)
        view = Render()
        view.Background, view.UseColorPaletteForBackground = [0, 0, 0], 0
        view.OrientationAxesVisibility = 0
        SaveScreenshot("first.png", view, ImageResolution=[100, 100])
        display.UpdatePropertyInformation()
        assert display.GetPropertyValue("DrawnFrom") in ("GPU", "Host")
        assert list(display.LookupTable.Annotations) == ["1", "Red half", "2", "Blue half"]
        surfaces.Labels = [2]
        Render()
        assert list(display.LookupTable.Annotations) == ["2", "Blue half"]
        assert list(display.LookupTable.IndexedColors) == [0, 0, 1]
        """
    run_script(script, launcher=(*XVFB, "pvpython", "--dr"))
    picture = read_picture("first.png").reshape(100, 100, -1)
    assert picture[50, 40].argmax() == 0 and picture[50, 40, 1:3].max() < 10
    assert picture[50, 60].argmax() == 2 and picture[50, 60, :2].max() < 10


def test_the_command_and_save_data_write_the_same_walls():
    for name in "command.stl", "command.vtp":
        assert not run("mesh", halves(), "-o", name).returncode
    run_script(
        """
        from vtkmodules.util.numpy_support import vtk_to_numpy
        surfaces = GPULabelSurfaces(Input=ScanReader(FileName="ball.seg.nrrd"))
        SaveData("saved.stl", surfaces)
        SaveData("saved.ply", surfaces)
        walls = servermanager.Fetch(OpenDataFile("command.vtp"))
        assert walls.GetFieldData().GetAbstractArray("LabelNames").GetValue(1) == "Blue half"
        sides = vtk_to_numpy(walls.GetCellData().GetArray("BoundaryLabels"))
        assert set(map(tuple, sides.tolist())) == {(1, 0), (1, 2), (2, 0)}
        """
    )
    assert np.array_equal(read_triangles("saved.stl"), read_triangles("command.stl"))
    assert b"property uchar red" in Path("saved.ply").read_bytes()


def test_a_mask_is_preferred_and_names_stay_with_their_array():
    run_script(
        f"""
        scan = ScanReader(FileName={halves()!r})
        cut = GPUGrabCut(Input=scan, BoxExtent=[0, 23] * 3)
        cut.UpdatePipeline()
        surfaces = GPULabelSurfaces(Input=cut)
        assert list(surfaces.Scalars) == ["POINTS", "Mask"]
        for array, name in ("Mask", "Label 1"), ("ImageScalars", "Red half"):
            surfaces.Scalars = ["POINTS", array]
            fields = servermanager.Fetch(surfaces).GetFieldData()
            assert fields.GetAbstractArray("LabelNames").GetValue(0) == name
        """
    )


@needs_mpi
def test_ranks_give_the_serial_blocks():
    script = f"""
        surfaces = GPULabelSurfaces(Input=ScanReader(FileName={halves()!r}), ComputeBlocks=1)
        blue = ExtractBlock(Input=OutputPort(surfaces, 1), Selectors=["/Root/Bluehalf"])
        SaveData(name, ExtractSurface(Input=MergeBlocks(Input=blue)))
        """
    run_script("name = 'one.stl'", script)
    run_script("name = 'three.stl'", script, launcher=(*MPIRUN, "3", "pvbatch"))
    one, three = read_triangles("one.stl"), read_triangles("three.stl")
    assert len(one) > 1000 and one[..., 0].min() > 10.5 and np.array_equal(one, three)
