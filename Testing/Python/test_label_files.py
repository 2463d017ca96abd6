"""Label maps in the command: their names and colours, their files and their report."""

from pathlib import Path

import numpy as np
import pytest
from commands import report, run
from meshes import is_closed_manifold, read_stl, volume, welded

import voxelcut

SEGMENTS = """Segment0_ID:=Segment_1
Segment0_Name:=Fémur: left
Segment0_Color:=1 0.5 0
Segment0_LabelValue:=1
Segment0_Layer:=0
Segment1_Name:=../a "b" {label}
Segment1_LabelValue:=5
"""
TABLES = {
    "Slicer": "# Color table file\n0 none 0 0 0 0\n1 left_femur 10 20 30 255\n5 fat 0 0 255 255\n",
    "FreeSurfer": "#No. Label Name: R G B A\n\n1  left femur  10  20  30  0\n5\tfat\t0\t0\t255\t0",
    "tissue types": "1 left_femur 10 20 30 0 1 # Bone\n5 fat 0 0 255 0 2\n7 #7 0 0 0 0 2\n",
    "spaces": "1 left femur 10 20 30 255\n5 fat 0 0 255 255\n7 Rib 1 0 0 0 255\n",
    "ITK-SNAP": '    0  0 0 0  0 0 0  "Clear Label"\n 1 10 20 30 0.5 1 1 "left femur"\n'
    '5 0 0 255 1 1 0 fat\n7 1 1 1 1 1 1 "#2 rib"\n',
    "CSV": '"LabelValue","Name","Color_R","Color_G","Color_B","Color_A"\n'
    '1,"left femur",10,20,30,255\n5,fat,0,0,255,255\n',
    "spreadsheet": "\ufeffName;LabelValue;Color_R;Color_G;Color_B\r\n"
    "left femur;1;10;20;30\r\nfat;5;0;0;255\r\n;;;;\r\n",
}


def blocks():
    labels = np.zeros((12, 14, 26), np.uint8)
    labels[1:11, 1:13, 1:12], labels[1:11, 1:13, 12:20], labels[2:5, 2:5, 22:25] = 1, 5, 5
    labels[4:7, 5:8, 4:7], labels[7:9, 8:11, 22:25] = 0, 7
    return labels


def save(name="a.seg.nrrd", pairs="", labels=None, kinds=""):
    labels = blocks() if labels is None else labels
    sizes = " ".join(map(str, labels.shape[::-1]))
    header = f"NRRD0004\ntype: uint8\ndimension: {labels.ndim}\nsizes: {sizes}\nencoding: raw\n"
    Path(name).write_bytes(f"{header}{kinds}{pairs}\n".encode() + labels.tobytes())
    return name


def refusal(*words):
    result = run("mesh", *words)
    assert result.returncode and "Traceback" not in result.stderr
    return result.stderr


def test_the_report_has_the_whole_and_each_label():
    figures = report("mesh", save(), "-o", "all.stl", "--cavities", "holes.csv")
    assert figures.keys() - {"labels"} == report("mesh", save(), "--iso", 1, "-o", "a.stl").keys()
    rows = [(row["label"], row["voxels"], row["pieces"]) for row in figures["labels"]]
    assert rows == [(1, 1320 - 27, 1), (5, 960 + 27, 2), (7, 18, 1)]
    solid = np.count_nonzero(blocks())
    assert figures["volume"] == pytest.approx(solid, rel=0.01)
    specimen = voxelcut.measure(blocks() > 0, thickness=False)["specimen_voxels"]
    assert figures["closed_porosity"] == pytest.approx(27 / specimen)
    assert specimen == pytest.approx(solid + 27, rel=0.1)
    assert figures["cavities"] == 1 and len(Path("holes.csv").read_text().splitlines()) == 2
    own = sum(row["triangles"] for row in figures["labels"])
    assert len(read_stl("all.stl")) == figures["triangles"] == own - 2 * 10 * 12
    assert len({row["color"] for row in figures["labels"]}) == 3


def test_a_slicer_segmentation_names_its_files_and_colours_its_triangles():
    scan = save(pairs=SEGMENTS)
    rows = report("mesh", scan, "-o", "{name}.stl")["labels"]
    assert [row["name"] for row in rows] == ["Fémur: left", '../a "b" {label}', "Label 7"]
    assert [row["file"] for row in rows] == ["Fémur_left.stl", "a_b_label.stl", "Label_7.stl"]
    assert rows[0]["color"] == "#ff8000"
    for row in rows:
        assert is_closed_manifold(welded(read_stl(row["file"]))[1])
    count = report("mesh", scan, "--labels", "1+5", "-o", "a.ply")["triangles"]
    faces = np.frombuffer(Path("a.ply").read_bytes()[-16 * count :], "u1, 3i4, 3u1")
    assert (faces["f2"] == (255, 128, 0)).all()


def test_each_layer_has_its_own_names():
    pairs = "Segment0_Name:=Liver\nSegment1_Name:=Tumour\n"
    layers = np.stack([blocks() == 1, blocks() == 7], -1).astype(np.uint8)
    scan = save(pairs=pairs, labels=layers, kinds="kinds: list domain domain domain\n")
    assert '1 with "Tumour". Choose one with --component' in refusal(scan, "-o", "a.stl")
    (row,) = report("mesh", scan, "--component", 1, "-o", "a.stl")["labels"]
    assert (row["name"], row["voxels"]) == ("Tumour", 18)


@pytest.mark.parametrize("kind", TABLES)
def test_a_colour_table_wins(kind):
    Path("table").write_bytes(TABLES[kind].encode())
    rows = report("mesh", save(pairs=SEGMENTS), "--colors", "table", "-o", "a.stl")["labels"]
    named = [(row["name"], row["color"]) for row in rows[:2]]
    assert named == [("left femur", "#0a141e"), ("fat", "#0000ff")]


def test_names_that_all_end_in_a_number():
    Path("table").write_text("1 Rib 1 255 0 0 255\n5 Rib 2 0 255 0 255\n")
    rows = report("mesh", save(), "--colors", "table", "-o", "a.stl")["labels"][:2]
    assert [row["name"] + row["color"] for row in rows] == ["Rib 1#ff0000", "Rib 2#00ff00"]


def test_every_layer_keeps_its_names():
    pairs = "".join(
        f"Segment{i}_Name:={name}\nSegment{i}_LabelValue:=1\nSegment{i}_Layer:={i}\n"
        for i, name in enumerate(("Liver", "Tumour"))
    )
    layers = np.stack([blocks() == 1] * 2, -1).astype("u1")
    scan = voxelcut.read(
        save(pairs=pairs, labels=layers, kinds="kinds: list domain domain domain\n")
    )
    voxelcut.write("b.seg.nrrd", scan)
    header = Path("b.seg.nrrd").read_bytes().split(b"\n\n")[0].decode().splitlines()
    wanted = "Segment0_Name:=Liver", "Segment1_Name:=Tumour", "Segment1_Layer:=1"
    assert {*wanted, "kinds: list domain domain domain"} <= {*header}


def test_mistakes_are_named_and_write_nothing():
    scan = save()
    Path("reals").write_text("1 a 0 0 0 255\n5 b 1.0 0.0 0.0 1.0\n")
    Path("shifted").write_text("1 a 0 0 0\n5 Rib 1 10 20 30\n")
    Path("twice").write_text("1 a 0 0 0 255\n1 b 0 0 0 255\n")
    voxelcut.write("grey.nrrd", np.random.default_rng(0).integers(0, 9, (9, 9, 9), np.uint8))
    for words, cause in (
        ((scan, "--labels", "1,3"), "label 3"),
        ((scan, "--labels", "1;5"), "lists no labels"),
        ((scan, "--labels", "1+5,7+5"), "two others"),
        ((scan, "--labels", "all", "--iso", "1"), "Leave one out"),
        ((scan, "--median", "3"), "--median"),
        ((scan, "--min-volume", "1e9"), "lower --min-volume"),
        ((scan, "--colors", "reals"), "Line 2"),
        ((scan, "--colors", "shifted"), "Line 2"),
        ((scan, "--colors", "twice"), "second time"),
        (("grey.nrrd",), "--iso"),
    ):
        assert cause.lower() in refusal(*words, "-o", "out.stl").lower(), words
    assert "{label:03d}" in refusal(scan, "-o", "{label:03d}.stl")
    assert not list(Path().glob("*.stl"))


def test_an_isovalue_on_labels_says_what_it_takes_in_and_a_mask_needs_none():
    assert "from 5 upwards" in run("mesh", save(), "--iso", 4.5, "-o", "a.stl").stderr
    voxelcut.write("mask.nii.gz", (blocks() > 0) * np.uint8(255), (1, 2, 3))
    assert "--labels" not in run("mesh", "mask.nii.gz", "--iso", 9, "-o", "a.stl").stderr
    assert report("mesh", "mask.nii.gz", "-o", "a.stl")["labels"][0]["label"] == 255
    assert volume(read_stl("a.stl")) == pytest.approx(6 * np.count_nonzero(blocks()), rel=0.01)


def test_real_label_maps_are_told_from_real_grey_scans(real_data):
    for name in "freesurfer_sample", "plantseg_1136", "spine_instances", "spl_brain":
        assert report("mesh", real_data / "training" / name / "labels.nii.gz", "-o", "a.stl")[
            "labels"
        ]
    grey = voxelcut.read(real_data / "volumes/nucleon.nrrd").array
    voxelcut.write("enlarged.nrrd", grey.repeat(2, 1).repeat(2, 2))
    for path in "enlarged.nrrd", real_data / "volumes/hydrogenAtom.nrrd":
        assert "--iso" in refusal(path, "-o", "a.stl")
