"""`voxelcut segment --into`: what it adds to a label map, and what it must not lose."""

from pathlib import Path

import nibabel
import numpy as np
import pytest
import tifffile
from commands import report, run

import voxelcut

ABDOMEN = str(Path(__file__).resolve().parents[2] / "Data" / "abdomen.nii.gz")
KIDNEY = [14, 50, 24, 66, 5, 42]
Z, Y, X = np.ogrid[:16, :20, :40]
LEFT, RIGHT = (np.hypot(np.hypot(Z - 8, Y - 10), X - centre) < 5 for centre in (10, 30))
LABELS = LEFT.astype("u1")


@pytest.fixture
def into():
    voxelcut.write(
        "scan.nrrd", 200.0 * (LEFT | RIGHT) + np.random.default_rng(0).random(LEFT.shape)
    )
    return "segment", "scan.nrrd", "--box", 23, 37, 3, 17, 1, 15, "--into"


def add_pairs(name, text):
    Path(name).write_bytes(Path(name).read_bytes().replace(b"\n\n", f"\n{text}\n\n".encode(), 1))


def test_the_command_adds_objects_to_a_label_map():
    into = ("segment", ABDOMEN, "--into", "all.seg.nrrd", "--box")
    kidney = report(*into, *KIDNEY, "--name", "Kidney", "--label", 4)
    header = Path("all.seg.nrrd").read_bytes()
    Path("all.seg.nrrd").write_bytes(header.replace(b"Segmentation.Status:inprogress|", b"Term:a|"))
    first = voxelcut.read("all.seg.nrrd").array
    other = report(*into, 30, 80, 10, 70, 5, 42)
    both = voxelcut.read("all.seg.nrrd")
    assert both.names == {4: "Kidney", 5: "Object 5"} and other["label"] == 5
    assert np.array_equal(both.array == 4, first == 4) and (first == 4).sum() == kidney["voxels"]
    assert (both.array == 5).sum() == other["voxels"]
    assert b"Segment0_Tags:=Term:a|" in Path("all.seg.nrrd").read_bytes()
    before = Path("all.seg.nrrd").read_bytes()
    for cause, words in {
        "other objects": (*into, *KIDNEY),
        "cannot hold a name": (*into, *KIDNEY, "--name", "a", "-o", "a.nii"),
        "with --into": ("segment", ABDOMEN, "--box", *KIDNEY, "--label", 2, "-o", "a.nii"),
        "scan itself": ("segment", ABDOMEN, "--box", *KIDNEY, "--into", ABDOMEN),
    }.items():
        assert cause in run(*words).stderr
    report(*into, *KIDNEY, "--label", 4, "-o", "all.nii.gz")
    assert Path("all.seg.nrrd").read_bytes() == before
    saved = nibabel.load("all.nii.gz")
    assert np.array_equal(saved.get_fdata().T, both.array)
    assert np.allclose(saved.affine, nibabel.load(ABDOMEN).affine)
    saved.header.extensions.append(nibabel.nifti1.Nifti1Extension("comment", b"names"))
    nibabel.save(saved, "named.nii.gz")
    assert "be lost" in run("segment", ABDOMEN, "--box", *KIDNEY, "--into", "named.nii.gz").stderr


def test_a_file_that_holds_more_than_labels_is_not_replaced(into):
    tifffile.imwrite("a.ome.tif", LABELS, metadata={"axes": "ZYX"})
    tifffile.imwrite("palette.tif", LABELS, colormap=np.eye(3, 256, 1, "u2") * 65535)
    tifffile.imwrite("notes.tif", LABELS, imagej=True, metadata={"axes": "ZYX", "Info": "a"})
    Path("series").mkdir()
    for z, plane in enumerate(LABELS):
        tifffile.imwrite(f"series/{z}.tif", plane)
    voxelcut.write("field.nrrd", LABELS)
    add_pairs("field.nrrd", "Study:=7")
    for name in "a.ome.tif", "palette.tif", "notes.tif", "series/8.tif", "field.nrrd":
        before = Path(name).read_bytes()
        assert "would be lost" in run(*into, name).stderr, name
        assert Path(name).read_bytes() == before
        report(*into, name, "-o", "both.nrrd")
        assert np.array_equal(voxelcut.read("both.nrrd").array, LEFT + 2 * RIGHT)
    tifffile.imwrite("plain.tif", LABELS)
    assert report(*into, "plain.tif")["label"] == 2


def test_neither_a_data_file_nor_a_grey_scan_is_replaced(into):
    voxelcut.write("labels.mhd", LABELS)
    Path("labels.mhd").rename("first.mhd")
    assert "part of the label map" in run(*into, "first.mhd", "-o", "labels.mhd").stderr
    voxelcut.write("grey.nrrd", np.random.default_rng(0).integers(0, 9, LEFT.shape, "u1"))
    assert "grey scan" in run(*into, "grey.nrrd").stderr


def test_a_spacing_for_the_scan_does_not_rescale_another_grid(into):
    voxelcut.write("coarse.nrrd", LABELS, (3, 3, 3))
    assert "do not lie on" in run(*into, "coarse.nrrd", "--spacing", 1, 1, 1).stderr
    voxelcut.write("alike.nrrd", LABELS)
    for _ in range(2):
        added = report(*into, "alike.nrrd", "--spacing", 2, 2, 2, "--label", 2)
        assert added["volume"] == 8 * RIGHT.sum()


def test_segments_keep_their_ids(into):
    voxelcut.write("a.seg.nrrd", LABELS)
    add_pairs("a.seg.nrrd", "Segment0_ID:=Segment_2\nSegment0_LabelValue:=1")
    report(*into, "a.seg.nrrd")
    header = Path("a.seg.nrrd").read_bytes()
    assert b"Segment0_ID:=Segment_2\n" in header and header.count(b"_ID:=Segment_2\n") == 1
