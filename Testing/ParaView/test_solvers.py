"""From a scan to tetrahedra, through TetGen and Gmsh, with no repair between."""

import csv
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy.ndimage import binary_fill_holes, generate_binary_structure
from support import is_watertight, mesh, read_triangles, refusal, run, volume_of, write_nrrd
from vtkmodules.util.numpy_support import vtk_to_numpy

import voxelcut
from voxelcut import vtkConcretePhantom

IS_LONG = os.environ.get("VOXELCUT_LONG_TESTS") == "1"


def call(*words):
    result = subprocess.run(words, capture_output=True, text=True, timeout=400)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    return result.stdout


def report(scan, isovalue, output, *words):
    result = run("mesh", scan, "--iso", str(isovalue), "-o", output, "--json", *words)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def volume_of_tetrahedra(points, ids):
    corners = points[ids]
    return np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1])).sum() / 6


def assert_no_intersection(scan, isovalue):
    triangles = mesh(scan, isovalue, "a.stl", "--improve")
    assert is_watertight(triangles)
    assert report(scan, isovalue, "a.smesh", "--improve")["triangles"] == len(triangles)
    assert "No faces are intersecting" in call("tetgen", "-d", "a.smesh")


def write_core(width, height):
    phantom = vtkConcretePhantom()
    phantom.SetDimensions(width, width, height)
    phantom.Update()
    values = vtk_to_numpy(phantom.GetOutput().GetPointData().GetScalars())
    return write_nrrd("core.nrrd", values.reshape(height, width, width), "spacings: 0.1 0.1 0.1")


@pytest.fixture
def porous():
    return write_core(90, 70)


@pytest.mark.parametrize("levels", [2, 3, 5, 1000])
@pytest.mark.parametrize(
    "place", ["spacings: 1 1 1", "space directions: (0,1,0) (0.7,0,0.2) (0,0,3)"]
)
def test_random_volumes_and_masks_have_no_intersections(levels, place):
    values = np.random.default_rng(levels).integers(0, levels, (14, 15, 16), dtype=np.int16)
    assert_no_intersection(write_nrrd("a.nrrd", values, place), levels // 2)


@pytest.mark.parametrize(
    ("name", "isovalue"),
    [
        ("fuel", 10),
        ("hydrogenAtom", 20),
        ("nucleon", 100),
        ("neghip", 60),
        ("marschnerlobb", 127),
        ("engine", 155),
    ],
)
def test_real_volumes_have_no_intersections(real_data, name, isovalue):
    assert_no_intersection(str(real_data / "volumes" / f"{name}.nrrd"), isovalue)


@pytest.fixture(params=["core", "engine"])
def scan(request):
    if request.param == "core":
        return write_core(*((90, 70) if IS_LONG else (56, 40))), 25000
    if not IS_LONG:
        pytest.skip("The meshers take long over the whole engine. Set VOXELCUT_LONG_TESTS=1.")
    return str(request.getfixturevalue("real_data") / "volumes" / "engine.nrrd"), 155


def test_tetgen_fills_the_material_alone(scan):
    surface = report(*scan, "part.smesh", "--improve")
    call("tetgen", "-pY", "part.smesh")
    points = np.loadtxt("part.1.node", skiprows=1)[:, 1:]
    ids = np.loadtxt("part.1.ele", int, skiprows=1)[:, 1:]
    assert volume_of_tetrahedra(points, ids) == pytest.approx(surface["volume"], rel=1e-6)
    assert surface["cavities"] > 0


def test_gmsh_fills_the_material_of_an_stl_file_alone(scan):
    surface = report(*scan, "part.stl", "--improve", "--keep-largest", "1")
    assert surface["components"] > 1
    Path("part.geo").write_text(
        'Merge "part.stl"; CreateTopology; Surface Loop(1) = Surface{:}; Volume(1) = {1};\n'
        # Large tetrahedra are made much sooner.
        "Mesh.MeshSizeExtendFromBoundary = 0; Mesh.Optimize = 0;\n"
    )
    call("gmsh", "-3", "part.geo", "-format", "msh2")
    nodes, elements = (
        re.search(rf"\${name}\n\d+\n(.*)\n\$End{name}", Path("part.msh").read_text(), re.DOTALL)
        .group(1)
        .splitlines()
        for name in ("Nodes", "Elements")
    )
    ids = np.array([words[-4:] for words in map(str.split, elements) if words[1] == "4"], int) - 1
    assert volume_of_tetrahedra(np.loadtxt(nodes)[:, 1:], ids) == pytest.approx(
        surface["volume"], rel=1e-5
    )


def test_the_report_and_the_table_describe_the_file(porous):
    figures = report(porous, 25000, "a.stl", "--cavities", "pores.csv")
    triangles = read_triangles("a.stl")
    assert (figures["triangles"], figures["closed"], figures["manifold"]) == (
        len(triangles),
        True,
        True,
    )
    assert figures["volume"] == pytest.approx(volume_of(triangles))
    with Path("pores.csv").open() as file:
        pores = [float(row["volume_mm3"]) for row in csv.DictReader(file)]
    assert len(pores) == figures["cavities"] > 3
    filled = volume_of(mesh(porous, 25000, "b.stl", "--fill-cavities"))
    assert sum(pores) == pytest.approx(filled - figures["volume"], rel=1e-6)
    solid = voxelcut.read(porous).array >= 25000
    closed = binary_fill_holes(solid, generate_binary_structure(3, 2)) & ~solid
    specimen = voxelcut.measure(solid, thickness=False)["specimen_voxels"]
    assert figures["closed_porosity"] == pytest.approx(closed.sum() / specimen)
    assert report(porous, 25000, "c.ply", "--open")["volume"] is None
    words = ("mesh", porous, "--iso", "25000", "-o", "m.stl", "--keep-largest", "1")
    assert "Leave out --open" in refusal(*words, "--open")
    assert "closed porosity" in run("mesh", porous, "--iso", "25000", "-o", "a.vtp").stdout
    assert "Lower --min-volume" in refusal(
        "mesh", porous, "--iso", "25000", "-o", "m.stl", "--min-volume", "1e9"
    )


@pytest.mark.parametrize("words", [("--improve",), ("--fill-cavities",), ("--keep-largest", "1")])
def test_pores_are_the_scans_whatever_is_done_to_the_triangles(porous, words):
    plain = report(porous, 25000, "a.stl", "--cavities", "a.csv")
    changed = report(porous, 25000, "b.stl", "--cavities", "b.csv", *words)
    assert changed["closed_porosity"] == plain["closed_porosity"] > 0
    assert Path("a.csv").read_text() == Path("b.csv").read_text()


def test_a_solid_border_left_open_gives_no_volume():
    block = np.full((20, 20, 20), 200, "u1")
    block[5:9, 5:9, 5:9] = 0
    assert report(write_nrrd("block.nrrd", block), 100, "a.stl", "--open")["volume"] is None
