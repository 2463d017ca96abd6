"""Drives the real `paraview`, with the scenarios in gui/."""

import os
import shutil
import subprocess
import zipfile
from contextlib import nullcontext
from pathlib import Path

import nibabel
import numpy as np
import pytest
from support import (
    SAMPLES,
    XVFB,
    noisy_ball,
    pvserver,
    read_picture,
    run_script,
    write_nrrd,
    write_phantom_slices,
)

import voxelcut

SCENARIOS = Path(__file__).with_name("gui")


def play(name, *flags):
    Path("start.py").write_text(
        f"import sys; sys.dont_write_bytecode = True; sys.path.insert(0, {str(SCENARIOS)!r})\n"
        f"import driver; driver.run({str(SCENARIOS / name)!r})"
    )
    Path("finished").unlink(missing_ok=True)
    private = {"HOME": str(Path.cwd()), "XDG_CONFIG_HOME": "", "XDG_RUNTIME_DIR": str(Path.cwd())}
    result = subprocess.run(
        [*XVFB, "paraview", "--dr", *flags, "--script=start.py"],
        capture_output=True,
        text=True,
        timeout=240,
        env=os.environ | private,
    )
    complains = "ERR|" in result.stderr or "critical:" in result.stderr
    if result.returncode != 0 or not Path("finished").exists() or complains:
        pytest.fail(result.stderr[:6000], pytrace=False)


def test_a_core_becomes_a_mesh_that_follows_the_slider():
    write_phantom_slices("slices", (160, 160, 90))
    play("core_to_mesh.py")


@pytest.mark.parametrize("remote", [False, True])
def test_several_organs_are_edited_saved_and_reopened(remote):
    shutil.copy(SAMPLES / "abdomen.nii.gz", ".")
    with pvserver() if remote else nullcontext() as port:
        play("several_organs.py", *([f"--url=cs://localhost:{port}"] if remote else []))
    saved = voxelcut.read("organs.seg.nrrd")
    assert saved.names == {1: "Kidney 'left' \\ é", 2: "Bone", 3: "Object 3"}
    assert saved.array[23, 44, 28] == 1 and saved.array[23, 10, 66] == 3
    assert b"Bone" in zipfile.ZipFile("organs.3mf").read("3D/3dmodel.model")
    assert (read_picture("axial.png").std(1) > 10).mean() > 0.02
    assert "tool&quot;" not in Path("organs.pvsm").read_text(), "a state has voxels, and no edits"
    save = "SaveData('again.seg.nrrd', FindSource('GPUSegmentation1'))"
    if remote:
        run_script(Path("trace.py").read_text(), save, launcher=(*XVFB, "pvpython"))
    else:
        play("reopening.py")
    assert Path("again.seg.nrrd").read_bytes() == Path("organs.seg.nrrd").read_bytes()


def test_an_organ_is_cut_out_with_the_box_and_the_brush():
    shutil.copy(SAMPLES / "abdomen.nii.gz", ".")
    with pvserver() as port:
        play("organ_from_strokes.py", f"--url=cs://localhost:{port}")
    voxels = int(Path("voxels").read_text())
    mask, scan = nibabel.load("mask.nii"), nibabel.load("abdomen.nii.gz")
    assert np.allclose(mask.affine, scan.affine) and mask.get_fdata().sum() == voxels
    assert mask.get_fdata()[28, 44, 23] == 1 and mask.get_fdata()[43, 63, 23] == 0
    red, _, blue = read_picture("slice.png").T
    assert (red > blue + 40).mean() > 0.01, "the mask, before the box is touched"

    check = f"""
        cut = FindSource('GPUGrabCut1')
        cut.UpdatePipeline()
        cut.UpdatePropertyInformation()
        assert len(cut.Seeds) > 25 and cut.GetPropertyValue('ObjectVoxelCount') == {voxels}
        """
    run_script(Path("trace.py").read_text(), check, launcher=(*XVFB, "pvpython"))
    run_script("LoadState('organ.pvsm')", check, launcher=(*XVFB, "pvpython"))


def test_file_open_takes_our_reader_and_offers_the_series(real_data):
    shutil.copytree(real_data / "dicom/ct_study_with_scout", "study")
    shutil.copytree(real_data / "dicom/ct_tilt_uneven", "head")
    write_nrrd("ball.nrrd", noisy_ball())
    play("opening_files.py")


def test_the_box_and_the_brush_follow_an_oblique_scan():
    turn = nibabel.eulerangles.euler2mat(0.5, 0.3, -0.2) @ np.diag([-1.5, 1.5, 2.5])
    samples = nibabel.load(SAMPLES / "abdomen.nii.gz").get_fdata().astype(np.int16)
    nibabel.Nifti1Image(samples, nibabel.affines.from_matvec(turn, [5, 6, 7])).to_filename("a.nii")
    play("oblique_scan.py")
    found = np.argwhere(nibabel.load("mask.nii.gz").get_fdata())
    last = np.subtract(samples.shape, 1)
    assert len(found) > 100 and np.all((found >= last / 4) & (found <= 3 * last / 4))


def test_a_label_map_gets_its_colours_and_names():
    shutil.copy(SAMPLES / "organs.seg.nrrd", ".")
    play("label_map.py")
    red, green, blue = read_picture("view.png").T
    assert (red > blue + 60).mean() > 0.01, "the liver"
    assert ((blue > green + 40) & (red > green + 15)).mean() > 0.01, "the kidney"
