"""The slice views' pictures, and a scan's outline, for every way in which it can be stored."""

import sys

import nibabel
import numpy as np
import tifffile
from support import MPIRUN, SAMPLES, XVFB, needs_mpi, read_picture, run_script, write_nrrd

sys.path.append(str(SAMPLES.parent / "Testing" / "Python"))
from dicom_files import save_series

PICTURES = """
def save_slices(scan, name, edits='{"tool": "threshold", "label": 1, "least": 90, "most": 110}'):
    editor = GPUSegmentation(Input=scan, Edits=edits)
    for plane in "Axial", "Coronal", "Sagittal":
        view = CreateView("VoxelCutSliceView", Filter=editor, Plane=plane)
        SaveScreenshot(f"{name} {plane}.png", view, ImageResolution=[161, 120])
        Delete(view)
"""


def patient():
    """[z, y, x] in LPS. The liver is on the right, in front, and towards the head."""
    z, y, x = np.indices((14, 30, 40))
    body = np.random.default_rng(0).integers(-100, 60, z.shape)
    body[(np.hypot(y - 14.5, x - 19.5) > 18)] = -1000
    body[(x > 4) & (x < 23) & (y > 3) & (y < 17) & (z > 5)] = 100
    return body.astype("i2")


def pictures(name):
    planes = ("Axial", "Coronal", "Sagittal")
    return np.array([read_picture(f"{name} {p}.png").reshape(120, 161, 3)[::-1] for p in planes])


def tinted_centres(name):
    """Of each picture, downwards and to the right of its middle."""
    return np.array([np.argwhere(each.std(2) > 5).mean(0) - (60, 80) for each in pictures(name)])


def test_one_scan_gives_the_same_pictures_however_it_is_stored():
    body = patient()
    write_nrrd("lps.nrrd", body, "space: LPS", "space directions: (1,0,0) (0,1,0) (0,0,2)")
    nibabel.Nifti1Image(body.T[::-1, ::-1], np.diag([1, 1, 2, 1])).to_filename("ras.nii")
    turned = "space directions: (0,0,-2) (1,0,0) (0,-1,0)"
    write_nrrd("turned.nrrd", body.transpose(1, 2, 0)[::-1, :, ::-1].copy(), "space: LPS", turned)
    save_series("dicom", body)
    tifffile.imwrite("plain.tif", body)
    names = ["lps.nrrd", "ras.nii", "turned.nrrd", "dicom", "plain.tif"]
    script = f"for name in {names}: save_slices(ScanReader(FileName=name), name)"
    run_script(PICTURES, script, launcher=(*XVFB, "pvpython", "--dr"))
    for name in names[1:4]:
        assert np.array_equal(pictures(name), pictures(names[0])), name
    assert (tinted_centres("lps.nrrd") < -8).all()
    axial = pictures("lps.nrrd")[0]
    assert axial[90, 80].tolist() == [axial[90, 80, 0]] * 3 and 30 < axial[90, 80, 0] < 145
    assert (tinted_centres("plain.tif")[1:, 0] > 5).all(), "its slices run downwards"


def test_the_outline_and_the_first_camera_heed_the_direction():
    place = "space directions: (-0.6,0.8,0) (0.8,0.6,0) (0,0.5,-2)", "space origin: (90,7,-40)"
    script = f"""
        scan = ScanReader(FileName={write_nrrd("a.nrrd", patient(), "space: LPS", *place)!r})
        assert Show(scan).Representation == "Outline"
        view, drawn = Render(), [0.0] * 6
        view.GetRenderer().ComputeVisiblePropBounds(drawn)
        bounds = scan.GetDataInformation().GetBounds()
        assert max(abs(a - b) for a, b in zip(drawn, bounds)) < 1e-4, (drawn, bounds)
        assert abs(view.CameraFocalPoint[2] + 53) < 1e-4
        """
    run_script(script, launcher=(*XVFB, "pvpython", "--dr"))


def test_a_state_has_the_voxels_of_the_present_scan_and_leaves_the_script_its_edits():
    for name, values in ("a.nrrd", patient()), ("b.nrrd", patient()[::-1].copy()):
        write_nrrd(name, values)
    run_script(
        """
        scan = ScanReader(FileName="a.nrrd")
        edits = '{"tool": "threshold", "label": 1, "least": 99}'
        editor = GPUSegmentation(Input=scan, Edits=edits)
        SaveState("a.pvsm")
        scan.FileName = "b.nrrd"
        SaveState("b.pvsm")
        assert editor.Edits == edits and not editor.Objects
        for name in "ab":
            ResetSession()
            LoadState(f"{name}.pvsm")
            assert not FindSource("GPUSegmentation1").Edits
            SaveData(f"{name}.tif", FindSource("GPUSegmentation1"))
        """
    )
    assert np.array_equal(tifffile.imread("a.tif"), patient() >= 99)
    assert np.array_equal(tifffile.imread("b.tif"), patient()[::-1] >= 99)


@needs_mpi
def test_ranks_give_the_serial_pictures():
    script = f"save_slices(ScanReader(FileName={str(SAMPLES / 'abdomen.nii.gz')!r}), name)"
    run_script(PICTURES, "name = 'one'", script, launcher=(*XVFB, "pvpython", "--dr"))
    run_script(PICTURES, "name = 'two'", script, launcher=(*XVFB, *MPIRUN, "2", "pvbatch"))
    assert np.abs(pictures("one") - pictures("two")).max() <= 1
