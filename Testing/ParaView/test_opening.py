"""What OpenDataFile and Save Data choose, with either plugin."""

from pathlib import Path

import nibabel
import numpy as np
import pytest
import tifffile
from support import MPIRUN, needs_mpi, noisy_ball, run_script, write_nrrd

import voxelcut

PYTHON_PLUGIN = Path(voxelcut.__file__).with_name("plugin") / "VoxelCutPython.py"


@pytest.fixture(params=["compiled", "python"])
def loading(request, monkeypatch):
    """The lines that load the plugin."""
    if request.param == "compiled":
        return ""
    monkeypatch.setenv("PV_PLUGIN_PATH", "")
    return f"""
        import inspect
        vars(inspect).setdefault("getargspec", inspect.getfullargspec)
        LoadPlugin({str(PYTHON_PLUGIN)!r}, ns=globals())
        """


def test_scans_come_to_our_reader_and_other_files_do_not(loading):
    ball = noisy_ball()
    write_nrrd("turned.nrrd", ball, "space: LPS", "space directions: (-1,0,0) (0,0,2) (0,3,0)")
    tifffile.imwrite("picture.tif", ball[0])
    Path("slices").mkdir()
    for z, values in enumerate(ball):
        tifffile.imwrite(f"slices/{z}.tif", values)
    for time in range(3):
        nibabel.Nifti1Image(ball * 0 + time, np.eye(4)).to_filename(f"phase_{time}.nii")
    voxelcut.write("image.vti", ball)
    Path("table.csv").write_text("a,b\n1,2\n")
    script = """
        def extent(names):
            scan = OpenDataFile(names)
            scan.UpdatePipeline()
            assert scan.GetXMLName() == "AllScansReader" and not scan.TimestepValues, names
            return scan.GetDataInformation().GetExtent()

        slices = [f"slices/{z}.tif" for z in range(32)]
        for names in "turned.nrrd", "slices", slices[3], slices:
            assert extent(names) == (0, 31) * 3
        surface = GPUMarchingCubes(Input=OpenDataFile("turned.nrrd"), Isosurfaces=[100])
        surface.UpdatePipeline()
        assert surface.GetDataInformation().GetBounds()[1] < 0
        for name in "picture.tif", "image.vti", "table.csv":
            assert OpenDataFile(name).GetXMLName() != "AllScansReader", name
        phases = OpenDataFile([f"phase_{time}.nii" for time in range(3)])
        assert list(phases.TimestepValues) == [0, 1, 2]
        for time in 2, 0, 1:
            phases.UpdatePipeline(time)
            assert phases.PointData[0].GetRange() == (time, time)
        SaveState("saved.pvsm")
        """
    run_script(loading, script)
    again = """
        LoadState("saved.pvsm")
        assert [0, 1, 2] in [list(getattr(s, "TimestepValues", ())) for s in GetSources().values()]
        """
    run_script(loading, again)


def test_a_study_offers_its_series(loading, real_data):
    script = f"""
        def left(scan):
            scan.UpdatePipeline()
            return scan.GetDataInformation().GetBounds()[0]

        folder = {str(real_data / "dicom/ct_study_with_scout")!r}
        study = OpenDataFile(folder)
        offered = list(study.GetProperty("Series").Available)
        assert [line[:4] for line in offered] == ["201:", "301:"], offered
        assert left(study) == -123.5
        study.Series = offered[1]
        assert left(study) == left(ScanReader(FileName=folder, Series="301")) == -104
        assert left(OpenDataFile(folder + "/S3010/I210")) == -104
        head = OpenDataFile({str(real_data / "dicom/ct_tilt_uneven")!r})
        head.UpdatePipeline()
        assert -700 < GPUMarchingCubes(Input=head).Isosurfaces[0] < -200
        """
    run_script(loading, script)


@needs_mpi
def test_ranks_read_the_serial_volume(real_data):
    folder = real_data / "dicom/ct_tilt_uneven"
    script = f"SaveData('head.mha', OpenDataFile({str(folder)!r}))"
    run_script(script, launcher=(*MPIRUN, "3", "pvbatch"))
    assert np.array_equal(voxelcut.read("head.mha").array, voxelcut.read(folder).array)


def test_save_data_writes_the_mask_in_its_scans_forms():
    scan = nibabel.Nifti1Image(noisy_ball(), None)
    scan.set_qform(np.diag([-1, 1, 2, 1]), 1)
    scan.set_sform(nibabel.affines.from_matvec(np.diag([-1, 1, 2]), [30, 0, 5]), 4)
    scan.to_filename("scan.nii")
    script = """
        cut = GPUGrabCut(Input=OpenDataFile("scan.nii"), BoxExtent=[3, 29] * 3)
        SaveData("mask.nii", cut)
        SaveData("mask.mhd", cut)
        SaveData("crop.nii", ExtractSubset(Input=cut, VOI=[2, 20, 4, 20, 6, 20]))
        """
    run_script(script)
    mask, crop = nibabel.load("mask.nii"), nibabel.load("crop.nii")
    shift = nibabel.affines.from_matvec(np.eye(3), [2, 4, 6])
    for form in nibabel.Nifti1Image.get_qform, nibabel.Nifti1Image.get_sform:
        assert np.array_equal(form(mask), form(scan)) and np.allclose(
            form(crop), form(scan) @ shift
        )
        assert form(mask, True)[1] == form(crop, True)[1] == form(scan, True)[1]
    as_meta = voxelcut.read("mask.mhd")
    assert np.array_equal(as_meta.array, mask.get_fdata().T) and as_meta.array.max() == 1
    assert np.array_equal(as_meta.affine, voxelcut.read("scan.nii").affine)


def test_a_list_is_no_colour(loading):
    ball = noisy_ball()
    entries = np.stack([ball, np.roll(ball, 7, 0), np.roll(ball, 7, 1)], -1)
    write_nrrd("list.nrrd", entries, "kinds: list space space space", "spacings: nan 1 1 1")
    write_nrrd("first.nrrd", ball, "spacings: 1 1 1")
    script = """
        def voxels(name):
            cut = GPUGrabCut(Input=ScanReader(FileName=name), BoxExtent=[2, 30] * 3)
            cut.UpdatePipeline()
            cut.UpdatePropertyInformation()
            return cut.GetPropertyValue("ObjectVoxelCount")

        assert voxels("list.nrrd") == voxels("first.nrrd") > 3000
        """
    run_script(loading, script)
