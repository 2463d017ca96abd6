import gzip
import json
import os
import re
import resource
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import (
    SAMPLES,
    is_watertight,
    mesh,
    noisy_ball,
    read_picture,
    read_triangles,
    refusal,
    run,
    volume_of,
    write_nrrd,
)
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter

from voxelcut import vtkConcretePhantom, vtkVoxelCutRuntime


def ties(shape=(9, 10, 11)):
    return np.random.default_rng(1).integers(0, 3, shape, dtype=np.uint8)


def test_all_formats_hold_the_same_watertight_mesh():
    scan = write_nrrd("a scan; $é.nrrd", ties(), "space directions: (0,1,0) (2,0,0) (0,0.5,1)")
    stl, ply, vtp = (mesh(scan, 1, name) for name in ("a b.STL", "é.ply", "c.vtp"))
    assert is_watertight(stl)
    assert volume_of(stl) > 0
    assert np.array_equal(stl, ply)
    assert np.array_equal(stl, vtp)
    assert not is_watertight(mesh(scan, 1, "open.stl", "--open"))


def test_the_sample_ball_has_its_size_and_place():
    triangles = mesh(str(SAMPLES / "ball.nhdr"), "-1e-9", "ball.ply")
    assert volume_of(triangles) == pytest.approx(4 / 3 * np.pi * 5**3, rel=0.02)
    assert np.linalg.norm(triangles - [-10, -20, 30], axis=2) == pytest.approx(5, abs=0.05)


def test_engine_is_closed(real_data):
    engine = str(real_data / "volumes" / "engine.nrrd")
    assert len(mesh(engine, 155, "open.stl", "--open")) == 207914
    assert is_watertight(mesh(engine, 155, "closed.stl"))


@pytest.mark.parametrize("origin", [4e4, 1e6])
def test_a_far_scan_is_refused_as_stl_and_every_remedy_works(origin):
    scan = write_nrrd("far.nrrd", ties(), f"space origin: ({origin},0,{-origin})")
    message = refusal("mesh", scan, "--iso", "1", "-o", "far.stl")
    assert all(remedy in message for remedy in ("PLY", "VTP", "--recenter"))
    exact = mesh(scan, 1, "far.ply")
    assert is_watertight(exact)
    assert np.array_equal(exact, mesh(scan, 1, "far.vtp"))

    printed = run("mesh", scan, "--iso", "1", "-o", "far.stl", "--recenter").stdout
    shift = [float(number) for number in re.search(r"by (\S+) (\S+) (\S+)\. ", printed).groups()]
    assert is_watertight(read_triangles("far.stl"))
    assert np.allclose(read_triangles("far.stl") - shift, exact, rtol=0, atol=1e-5)


@pytest.mark.parametrize(("isovalue", "start"), [("0", "Every sample"), ("1.5", "No sample")])
def test_an_isovalue_that_divides_nothing_gets_the_range_and_a_suggestion(isovalue, start):
    message = refusal(
        "mesh", write_nrrd("mask.nrrd", ties() // 2), "--iso", isovalue, "-o", "m.stl"
    )
    assert start in message
    assert "from 0 to 1" in message
    assert message.endswith("Try --iso 0.5\n")


def test_the_suggestion_lies_between_two_materials():
    values = np.random.default_rng(2).normal(-1000, 30, (20, 20, 20)).astype(np.float32)
    values[5:12, 5:12, 5:12] += 1400
    values[0, 0, :2] = np.nan, -np.inf
    message = refusal("mesh", write_nrrd("ct.nrrd", values), "--iso", "9999", "-o", "m.stl")
    assert float(message.split()[-1]) == pytest.approx(-300, abs=60)


def test_a_single_slice_is_a_slab_unless_it_is_left_open():
    scan = write_nrrd("slice.nrrd", ties((6, 7)))
    slab = mesh(scan, 1, "slab.stl")
    assert is_watertight(slab)
    assert np.ptp(slab[..., 2]) == 1
    assert "Leave out --open" in refusal("mesh", scan, "--iso", "1", "-o", "m.stl", "--open")


def test_vti_arrays_and_components_are_chosen_or_asked_for():
    image = vtkImageData()
    image.SetDimensions(12, 11, 10)
    image.SetOrigin(-0.5, -0.5, -0.5)
    for name, values in (
        ("pair", np.stack([ties().ravel() * 0, ties().ravel()], 1)),
        ("b", ties()),
    ):
        array = numpy_to_vtk(values.reshape(990, -1), deep=True)
        array.SetName(name)
        image.GetCellData().AddArray(array)
    writer = vtkXMLImageDataWriter()
    writer.SetInputData(image)
    writer.SetFileName("cells.vti")
    writer.Write()
    words = ("mesh", "cells.vti", "--iso", "1", "-o", "m.stl")
    assert '"pair", "b" with --array' in refusal(*words)
    assert "0 to 1 with --component" in refusal(*words, "--array", "pair")
    assert np.array_equal(
        mesh("cells.vti", 1, "m.stl", "--array", "pair", "--component", "1"),
        mesh(write_nrrd("points.nrrd", ties()), 1, "n.stl"),
    )


@pytest.mark.parametrize(
    ("scan", "isovalue", "output", "cause"),
    [
        ("gone.nrrd", "1", "m.stl", "No such file"),
        ("short.nrrd", "1", "m.stl", "truncated"),
        ("flat.nrrd", "1", "m.stl", "spacing"),
        ("same.nrrd", "1", "m.stl", "No isovalue divides it"),
        ("good.nrrd", "nan", "m.stl", "finite"),
        ("good.nrrd", "1", "m.dxf", ".stl, .ply, .vtp"),
        ("good.nrrd", "1", "nowhere/m.stl", "does not exist"),
    ],
)
def test_bad_input_is_named(scan, isovalue, output, cause):
    Path("short.nrrd").write_bytes(Path(write_nrrd("good.nrrd", ties())).read_bytes()[:-1])
    write_nrrd("flat.nrrd", ties(), "spacings: 1 0 1")
    write_nrrd("same.nrrd", ties() * 0)
    assert cause in refusal("mesh", scan, "--iso", isovalue, "-o", output)


def test_cuda_without_a_gpu_is_refused():
    words = ("mesh", write_nrrd("a.nrrd", ties()), "--iso", "1", "-o", "m.stl", "--backend", "cuda")
    assert "--backend cpu" in refusal(*words, env={**os.environ, "CUDA_VISIBLE_DEVICES": ""})


@pytest.mark.parametrize("name", ["m.stl", "m.ply", "m.vtp"])
def test_a_full_disk_keeps_the_old_file(name):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    Path(name).write_text("old")
    words = ("mesh", write_nrrd("a.nrrd", ties()), "--iso", "1", "-o", name)
    assert "Cannot write" in refusal(*words, preexec_fn=limit_file_size)
    assert Path(name).read_text() == "old"


def test_segment_writes_a_mask_on_the_scans_grid_or_its_surface():
    z, y, x = np.mgrid[:24, :26, :28]
    ball = np.hypot(np.hypot(x - 14, y - 12), z - 11) < 7
    noisy = np.random.default_rng(3).normal(100 * ball, 10).astype(np.int16)
    place = ("space: RAS", "space directions: (0,1,0) (1,0,0) (0,0,1.1)", "space origin: (5,6,7)")
    scan = write_nrrd("scan.nrrd", noisy, *place)
    words = ("segment", scan, "--box", "6", "22", "4", "20", "3", "19")
    for name in ("mask.nrrd", "mask.vti", "ball.stl"):
        assert run(*words, "-o", name).returncode == 0
    mask = np.frombuffer(gzip.decompress(Path("mask.nrrd").read_bytes().split(b"\n\n", 1)[1]), "u1")
    assert np.count_nonzero(mask != ball.ravel()) < 0.05 * ball.sum()
    outline = mesh("mask.nrrd", 0.5, "a.stl")
    assert np.array_equal(outline, mesh("mask.vti", 0.5, "b.stl"))
    surface = read_triangles("ball.stl")
    assert is_watertight(surface)
    for triangles in (outline, surface):
        assert triangles.mean(axis=(0, 1)) == pytest.approx([-17, -20, 19.1], abs=0.2)

    seeds = ("--object", "-17", "-20", "19", "2", "--background", "-17", "-20", "19", "1")
    assert run("segment", scan, *seeds, "-o", "hollow.stl").returncode == 0
    assert 0.8 < volume_of(read_triangles("hollow.stl")) / volume_of(surface) < 1.1

    assert "the scan itself" in refusal(*words, "-o", scan)
    assert "names no format" in refusal(*words, "-o", "mask.png")
    assert "--box, or an --object" in refusal("segment", scan, "-o", "m.nrrd")
    assert "outside the volume" in refusal(*words[:3], "40", "50", *words[5:], "-o", "m.nrrd")


def test_info_describes_the_machine_and_a_scan():
    assert (vtkVoxelCutRuntime.GetCUDAProblem() or "GPU 0") in run("info").stdout
    printed = run("info", write_nrrd("a.nrrd", ties(), "spacings: 1 2 3")).stdout
    assert all(part in printed for part in ("11 x 10 x 9", "Spacing: 1 2 3", "0 to 2"))


def test_every_command_answers_in_json():
    assert json.loads(run("info", "--json").stdout)["version"] == run("--version").stdout.split()[1]
    values = np.where(ties() == 2, np.inf, ties()).astype(np.float32)
    scan = json.loads(run("info", "--json", write_nrrd("a.nrrd", values, "spacings: 1 2 3")).stdout)
    assert scan["size"] == [11, 10, 9] and scan["spacing"] == [1, 2, 3]
    assert scan["arrays"][0]["ranges"] == [[0, None]]
    box = ("--box", "1", "16", "1", "16", "1", "12")
    result = run("segment", SAMPLES / "ball.nhdr", *box, "--json", "-o", "m.nrrd")
    cut = json.loads(result.stdout)
    mask = gzip.decompress(Path("m.nrrd").read_bytes().split(b"\n\n", 1)[1])
    assert cut["voxels"] == sum(mask) > 0
    assert cut["volume"] == pytest.approx(sum(mask) * 0.75**2)


def test_no_output_replaces_the_scan():
    scan = write_nrrd("a.nrrd", ties())
    Path("link.stl").symlink_to(scan)
    Path("link.csv").symlink_to(scan)
    Path("raw.ply").write_bytes(bytes(range(8)))
    for words in (
        (scan, "-o", "link.stl"),
        (scan, "-o", "m.stl", "--cavities", "link.csv"),
        ("raw.ply", "--raw", "2", "2", "2", "uint8", "-o", "raw.ply"),
    ):
        assert "the scan itself" in refusal("mesh", "--iso", "1", *words)


def test_a_file_keeps_its_name_in_a_message():
    for name in "MemoryLimit.nrrd", "set Backend to CPU.nrrd":
        assert f'"{name}"' in refusal("info", name)


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_closed_streams_do_no_harm(closed):
    expected = mesh(write_nrrd("a.nrrd", ties()), 1, "a.stl")
    line = f"voxelcut mesh a.nrrd --iso 1 -o b.stl {closed}"
    result = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert result.returncode == 0 and "Traceback" not in result.stderr
    assert np.array_equal(read_triangles("b.stl"), expected)


def test_every_flag_acts_or_is_refused():
    scan, box = write_nrrd("a.nrrd", noisy_ball()), ("--box", *("3", "28") * 3)
    assert not run(
        "segment", scan, *box, "--background", "-1e-1", *"331", "-o", "m.nrrd"
    ).returncode
    for words in (
        ("mesh", scan, "--iso", "90", "--iso", "100", "-o", "b.stl"),
        ("segment", scan, *box, *box, "-o", "b.nrrd"),
    ):
        result = run(*words)
        assert result.returncode == 2 and "twice" in result.stderr
    for flag in "--recenter", "--improve":
        assert flag in refusal("segment", scan, *box, flag, "-o", "b.nrrd")
    assert "--median" in refusal("mesh", scan, "--iso", "100", "--per-slice", "-o", "b.stl")
    assert "--spacing" in refusal("info", "--spacing", *"111")
    assert "digits" in run("mesh", scan, "--iso", str(2**53 + 1), "-o", "b.stl").stderr


def test_a_table_that_cannot_be_written_leaves_the_old_mesh():
    Path("full.csv").symlink_to("/dev/full")
    Path("m.stl").write_text("old")
    words = ("mesh", write_nrrd("a.nrrd", ties()), "--iso", "1", "-o", "m.stl")
    assert "No space" in refusal(*words, "--cavities", "full.csv")
    assert Path("m.stl").read_text() == "old"


def test_the_command_and_its_help_import_no_more_than_they_need():
    def imports(*words):
        return run(*words, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr

    assert not re.search("numpy|vtkmodules", imports("--help"))
    assert "numpy" not in imports("mesh", SAMPLES / "ball.nhdr", "--iso", "0", "-o", "a.stl")
    assert "vtkmodules" not in imports("mesh", SAMPLES / "ball.nhdr", "--iso", "0", "-o", "a.vtp")


def test_the_demo_saves_a_mesh_and_a_picture():
    result = run("demo", "-o", "my demo")
    assert result.returncode == 0, result.stderr
    assert is_watertight(read_triangles("my demo/core.stl"))
    pixels = read_picture("my demo/core.png")
    assert (pixels[:, 0] > pixels[:, 2] + 50).mean() > 0.02


def test_the_benchmark_reports_every_structure_beside_the_peer():
    subprocess.run(["voxelcut_bench", "phantom:40", "--repeats", "1"], check=True)
    volume = json.loads(Path("voxelcut_bench.json").read_text())["volumes"][0]
    assert len(set(volume["isovalues"])) == 20
    assert len({result["structure"] for result in volume["results"]}) == 7
    phantom = vtkConcretePhantom()
    phantom.SetDimensions(40, 40, 40)
    peer = vtkFlyingEdges3D()
    peer.SetInputConnection(phantom.GetOutputPort())
    peer.SetValue(0, 25000)
    peer.Update()
    assert volume["triangles"] == peer.GetOutput().GetNumberOfPolys()
    for side in volume["flying_edges"], *volume["results"]:
        samples = side["isovalue_change"]["samples_ms"]
        assert len(samples) == 20 and min(samples) > 0
