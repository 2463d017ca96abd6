"""The files for printers, viewers and meshers, opened by other readers and by the meshers."""

import itertools
import json
import shlex
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import meshio
import numpy as np
import pytest
from commands import report, run
from meshes import volume

import voxelcut

NAMES = {1: 'Rein "gauche" é', 2: "<b>&amp;'", 7: '"; SystemCall "touch acted"; //\\'}
COLOURS = {1: (255, 0, 51), 2: (0, 128, 0), 7: (10, 20, 250)}
SPACING = 2, 1, 0.5


def nested_labels():
    """Label 1 meets the border and has a void, with 2 loose in it. Label 7 has two pieces."""
    labels = np.zeros((16, 24, 30), np.uint8)
    labels[:12, 2:22, 2:22], labels[3:9, 6:18, 6:18], labels[5:7, 10:14, 10:14] = 1, 0, 2
    labels[4:10, 4:10, 22:28] = labels[4:10, 14:20, 22:28] = 7
    return labels


@pytest.fixture
def surfaces():
    return voxelcut.label_surfaces(nested_labels(), SPACING, triangles=1500)


def read_3mf(path):
    with zipfile.ZipFile(path) as archive:
        assert archive.testzip() is None and "[Content_Types].xml" in archive.namelist()
        target = ElementTree.fromstring(archive.read("_rels/.rels"))[0].get("Target")
        model = ElementTree.fromstring(archive.read(target.lstrip("/")))
    assert model.get("unit") == "millimeter" and len(model.find("{*}build")) == 1
    colours = [base.get("displaycolor") for base in model.iterfind(".//{*}base")]
    for item in model.iterfind(".//{*}object[{*}mesh]"):
        points = [[float(v.get(axis)) for axis in "xyz"] for v in item.iterfind(".//{*}vertex")]
        faces = [[int(t.get(f"v{i}")) for i in "123"] for t in item.iterfind(".//{*}triangle")]
        colour = colours and tuple(bytes.fromhex(colours[int(item.get("pindex"))][1:]))
        yield item.get("name"), colour, np.array(points)[faces]


def read_glb(path):
    data = Path(path).read_bytes()
    _, version, length, text_length, _ = np.frombuffer(data, "<u4", 5).tolist()
    assert (data[:4], version, length) == (b"glTF", 2, len(data))
    scene, arrays = json.loads(data[20 : 20 + text_length]), data[28 + text_length :]

    def rows(number, kind):
        view = scene["bufferViews"][scene["accessors"][number]["bufferView"]]
        return np.frombuffer(arrays, kind, view["byteLength"] // 4, view["byteOffset"]).reshape(
            -1, 3
        )

    for node in scene["nodes"]:
        (part,) = scene["meshes"][node["mesh"]]["primitives"]
        light = np.array(
            scene["materials"][part["material"]]["pbrMetallicRoughness"]["baseColorFactor"][:3]
        )
        shown = np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
        left, up, front = (
            1000 * (rows(part["attributes"]["POSITION"], "<f4") + node["translation"]).T
        )
        corners = np.c_[left, -front, up][rows(part["indices"], "<u4")]
        yield node["name"], tuple(np.round(255 * shown)), corners


def read_obj(path):
    text, mesh = Path(path).read_text(), meshio.read(path)
    library = Path(text.split("mtllib ")[1].split("\n")[0]).read_text()
    faces = iter(np.concatenate([block.data for block in mesh.cells]))
    for part in text.split("\no ")[1:]:
        name, material = part.split("\n")[:2]
        shares = library.split(f"newmtl {material.split()[1]}\nKd ")[1].split()[:3]
        own = [*itertools.islice(faces, part.count("\nf "))]
        yield name.rstrip(), tuple(round(255 * float(share)) for share in shares), mesh.points[own]


READERS = {"3mf": read_3mf, "glb": read_glb, "obj": read_obj}


@pytest.mark.parametrize("ending", READERS)
def test_each_label_is_a_named_coloured_object_in_its_place(surfaces, ending):
    voxelcut.write(f"my organs.{ending}", surfaces, names=NAMES, colors=COLOURS)
    found = [*READERS[ending](f"my organs.{ending}")]
    assert [(name, colour) for name, colour, _ in found] == [(NAMES[k], COLOURS[k]) for k in NAMES]
    for (_, _, corners), (points, faces, _) in zip(found, surfaces.values(), strict=True):
        assert len(corners) == len(faces)
        assert volume(corners) == pytest.approx(volume(points[faces]), rel=1e-5)
        assert corners.min(axis=(0, 1)) == pytest.approx(points.min(axis=0), abs=1e-4)


@pytest.mark.parametrize("ending", READERS)
def test_trimesh_agrees(surfaces, ending):
    trimesh = pytest.importorskip("trimesh", reason="trimesh is not installed.")
    voxelcut.write(f"a.{ending}", surfaces, names=NAMES, colors=COLOURS)
    parts = trimesh.load_scene(f"a.{ending}", split_objects=True).dump()
    unit = 1e9 if ending == "glb" else 1
    expected = sorted(volume(points[faces]) for points, faces, _ in surfaces.values())
    assert sorted(unit * part.volume for part in parts) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("ending", ["3mf", "glb"])
def test_an_isosurface_far_from_the_origin_keeps_its_shape(ending):
    affine = np.diag([0.01, 0.01, 0.01, 1])
    affine[:3, 3] = 1e5
    voxelcut.write("far.nrrd", nested_labels() > 0, affine=affine)
    figures = report("mesh", "far.nrrd", "--iso", 0.5, "-o", f"far.{ending}")
    ((name, _, corners),) = READERS[ending](f"far.{ending}")
    assert name == "far" and volume(corners) == pytest.approx(figures["volume"], rel=1e-5)


def fill(command):
    """The points, the tetrahedra and their materials."""
    words = shlex.split(command)
    subprocess.run(words, check=True, capture_output=True, timeout=300)
    if words[0] == "tetgen":
        stem = words[-1].removesuffix(".smesh")
        rows = np.loadtxt(f"{stem}.1.ele", int, skiprows=1)
        return np.loadtxt(f"{stem}.1.node", skiprows=1)[:, 1:4], rows[:, 1:5], rows[:, 5]
    numbers, points, ids, materials, keyword = [], [], {}, {}, ""
    for line in Path(words[-1]).read_text().splitlines():
        if line.startswith("*") or not keyword:
            keyword = line
        elif keyword == "*NODE":
            numbers.append(int(line.split(",")[0]))
            points.append([*map(float, line.split(",")[1:])])
        elif "type=C3D4" in keyword:
            number, *corners = map(int, line.split(","))
            ids[number] = corners
        elif keyword.startswith("*ELSET"):
            materials |= dict.fromkeys(map(int, line.replace(",", " ").split()), keyword[13:])
    rows = np.searchsorted(numbers, [*ids.values()])
    return np.array(points), rows, np.array([materials[number] for number in ids])


def volumes_of(points, ids, materials):
    corners = points[ids]
    each = np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1])) / 6
    return {material: each[materials == material].sum() for material in np.unique(materials)}


def assert_good(points, ids, *_):
    corners, least = points[ids], np.full(len(ids), 180.0)
    for i, j in itertools.combinations(range(4), 2):
        edge = corners[:, j] - corners[:, i]
        a, b = (np.cross(edge, corners[:, k] - corners[:, i]) for k in {0, 1, 2, 3} - {i, j})
        angles = np.arctan2(np.linalg.norm(np.cross(a, b), axis=1), (a * b).sum(axis=1))
        least = np.minimum(least, np.degrees(angles))
    assert len(ids) < 10**6 and np.mean(least < 5) < 0.001
    assert len(np.unique(points, axis=0)) == len(points), "materials share their nodes"


@pytest.mark.parametrize(
    "command", ["tetgen -pYAq1.4/10o/150 a.smesh", "gmsh -3 a.msh -o a.inp"], ids=["TetGen", "Gmsh"]
)
def test_every_piece_is_filled_with_its_material_and_no_void_is(surfaces, command):
    voxelcut.write("a.smesh" if "tetgen" in command else "a.msh", surfaces, names=NAMES)
    expected = [volume(points[faces]) for points, faces, _ in surfaces.values()]
    found = volumes_of(*fill(command))
    assert sorted(found.values()) == pytest.approx(sorted(expected), rel=1e-5)
    assert not Path("acted").exists()
    if "tetgen" in command:
        assert [found[label] for label in surfaces] == pytest.approx(expected)
    else:
        assert found["Rein_'gauche'_é"] == pytest.approx(expected[0], rel=1e-5)
        assert meshio.read("a.msh", "gmsh").field_data[NAMES[2]].tolist() == [2, 3]


@pytest.mark.parametrize("how", [("--iso", 0.5), ("--labels", "all")], ids=["isovalue", "labels"])
def test_tetgens_markers_tell_cut_faces_and_walls(how):
    turned = np.array([[0, 0.6, 0.8, 5], [2, 0, 0, 6], [0, 0.8, -0.6, 7], [0, 0, 0, 1]])
    voxelcut.write("a.nrrd", nested_labels(), affine=turned)
    points, *_ = fill(report("mesh", "a.nrrd", *how, "--triangles", 1500, "-o", "a.smesh")["next"])
    rows = np.loadtxt("a.1.face", int, skiprows=1)
    first_slice = (np.abs(points[rows[:, 1:4], 1] - 5) < 1e-3).all(axis=1)
    assert first_slice.sum() > 10 and np.array_equal(first_slice, rows[:, 4] == 5)
    walls = [line.split()[2:] for line in Path("a.smesh").read_text().splitlines() if "#" in line]
    assert {*rows[:, 4]} == {5, 7, *(int(wall[0]) for wall in walls)}
    assert [wall[2::2] for wall in walls] == (
        [] if "--iso" in how else [["1", "0"], ["1", "7"], ["2", "0"], ["7", "0"]]
    )


@pytest.mark.parametrize("ending", ["smesh", "msh"])
def test_the_engine_gives_good_tetrahedra_around_empty_cavities(real_data, ending):
    words = "--median", 3, "--iso", 155, "--improve", "--triangles", 16000, "-o", f"a.{ending}"
    figures = report("mesh", real_data / "volumes/engine.nrrd", *words)
    assert_good(*(tetrahedra := fill(figures["next"])))
    assert sum(volumes_of(*tetrahedra).values()) == pytest.approx(figures["volume"], rel=1e-5)
    assert figures["cavities"] > 0


def test_the_knee_gives_good_tetrahedra_by_material(real_data):
    scan = voxelcut.read(real_data / "training/spl_knee/labels.nii.gz")
    surfaces = voxelcut.label_surfaces(scan.array, affine=scan.affine, triangles=90000)
    voxel, counts = abs(np.linalg.det(scan.affine)), np.bincount(scan.array.ravel())
    for command in "tetgen -pYAq1.4/10o/150 a.smesh", "gmsh -3 a.msh -o a.inp":
        voxelcut.write("a.smesh" if "tetgen" in command else "a.msh", surfaces)
        assert_good(*(tetrahedra := fill(command)))
        found = {int(str(k).removeprefix("Label_")): v for k, v in volumes_of(*tetrahedra).items()}
        assert sorted(found) == [*surfaces]
        for label in np.flatnonzero(counts > 1000)[1:]:
            assert found[label] == pytest.approx(counts[label] * voxel, rel=0.03)


def test_the_next_command_takes_any_name():
    voxelcut.write("a.nrrd", nested_labels())
    result = run("mesh", "a.nrrd", "--triangles", 900, "--output=-it's $(here).msh")
    subprocess.run(result.stdout.splitlines()[-1], shell=True, check=True, capture_output=True)
    assert "C3D4" in Path("-it's $(here).inp").read_text()


def test_gmsh_is_given_no_surface_that_it_cannot_fill():
    points, faces, _ = voxelcut.isosurface(nested_labels(), 0.5, close_surface=True)
    for broken, words in (faces[1:], "is open"), (faces[:, ::-1], "faces inwards"):
        with pytest.raises(ValueError, match=words):
            voxelcut.write("a.msh", (points, broken))
    block = voxelcut.label_surfaces(np.ones((3, 3, 3), bool))[1]
    for scale, shift, words in (0.3, 0.5, "inside another"), (1, 0.7, "cross"):
        with pytest.raises(ValueError, match=words):
            voxelcut.write("a.msh", {1: block, 2: (block.vertices * scale + shift, block.faces)})
    assert not [*Path().iterdir()]


def test_labels_and_names_that_a_mesher_cannot_hold_stay_apart(surfaces):
    odd = dict(zip((-7, 1, 3_000_000_000), surfaces.values(), strict=True))
    voxelcut.write("a.smesh", odd)
    assert [*volumes_of(*fill("tetgen -pYA a.smesh"))] == [1, 2, 3]
    voxelcut.write("a.msh", odd, names={-7: "left lung", 1: "Left_lung", 3_000_000_000: "a, b"})
    assert {*volumes_of(*fill("gmsh -3 a.msh -o a.inp"))} == {"left_lung", "Left_lung_1", "a_b"}


def test_tetgen_is_given_no_surface_that_faces_inwards():
    points, faces, _ = voxelcut.label_surfaces(np.ones((4, 4, 4), bool))[1]
    with pytest.raises(ValueError, match="faces inwards"):
        voxelcut.write("a.smesh", (points, faces[:, ::-1]))


def test_no_label_takes_the_name_of_one_of_gmshs_own_sets():
    labels = np.repeat([1, 2], 32).reshape(4, 4, 4)
    voxelcut.write("a.msh", voxelcut.label_surfaces(labels), names={1: "Volume2", 2: "Volume"})
    assert b'"Volume2_1"\n3 2 "Volume"' in Path("a.msh").read_bytes()
