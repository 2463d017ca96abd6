"""`voxelcut mesh` on whole scans: folders of slices, the median, and little memory."""

import os
import pty
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import tifffile
from support import is_watertight, mesh, peak_mebibytes, refusal, run, write_nrrd
from vtkmodules.util.numpy_support import vtk_to_numpy

from voxelcut import vtkConcretePhantom


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    """A folder of 200 MB."""
    folder = tmp_path_factory.mktemp("core")
    phantom = vtkConcretePhantom()
    phantom.SetDimensions(500, 500, 400)
    phantom.Update()
    values = vtk_to_numpy(phantom.GetOutput().GetPointData().GetScalars())
    for z, values_of_slice in enumerate(values.reshape(400, 500, 500)):
        tifffile.imwrite(folder / f"{z}.tif", values_of_slice)
    return str(folder)


@pytest.mark.parametrize(("folder", "isovalue"), [("trabecular_slices", 70), ("sand_slices", 6400)])
def test_real_slices_give_a_closed_mesh(real_data, folder, isovalue):
    assert is_watertight(
        mesh(str(real_data / "formats" / folder), isovalue, "a.stl", "--median", "3")
    )


@pytest.mark.parametrize(("words", "reach"), [((), (1, 1, 1)), (("--per-slice",), (0, 1, 1))])
def test_the_median_is_numpys(words, reach):
    values = np.random.default_rng(1).integers(0, 99, (9, 10, 11), dtype=np.uint8)
    padded = np.pad(values, [(r, r) for r in reach], "edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, [2 * r + 1 for r in reach])
    filtered = np.median(windows, axis=(3, 4, 5)).astype(np.uint8)
    assert np.array_equal(
        mesh(write_nrrd("a.nrrd", values), 50, "a.stl", "--median", "3", *words),
        mesh(write_nrrd("b.nrrd", filtered), 50, "b.stl"),
    )


@pytest.mark.parametrize("ending", ["stl", "ply"])
def test_a_memory_limit_holds_and_changes_no_byte(core, ending):
    words = ("mesh", core, "--median", "3", "--iso", "25000", "--backend", "cpu", "-o")
    idle = peak_mebibytes("--version")
    assert peak_mebibytes(*words, f"a.{ending}", "--memory-limit", "96") < idle + 96
    assert peak_mebibytes(*words, f"b.{ending}") > idle + 128
    assert Path(f"a.{ending}").read_bytes() == Path(f"b.{ending}").read_bytes()


def test_a_limit_that_cannot_be_kept_is_refused(core):
    words = ("mesh", core, "--iso", "25000", "--memory-limit")
    assert "Raise --memory-limit" in refusal(*words, "10", "-o", "m.stl")
    assert ".stl or .ply" in refusal(*words, "100", "-o", "m.vtp")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_terminal_shows_progress_and_an_interrupt_leaves_the_old_file(core, stop):
    Path("m.ply").write_text("old")
    screen, terminal = pty.openpty()
    words = ["voxelcut", "mesh", core, "--median", "7", "--iso", "25000", "-o", "m.ply"]
    process = subprocess.Popen(
        [*words, "--backend", "cpu", "--memory-limit", "96"],
        stderr=terminal,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    while b"%" not in shown:
        shown += os.read(screen, 999)
    process.send_signal(stop)
    sent = time.monotonic()
    assert process.wait(60) == 130, time.monotonic() - sent
    os.close(screen)
    assert list(Path().iterdir()) == [Path("m.ply")]
    assert Path("m.ply").read_text() == "old"


def test_a_slice_is_never_overwritten_and_info_covers_all_slices(core):
    box = ("--box", "0", "9", "0", "9", "0", "9")
    assert "the scan itself" in refusal("segment", core, *box, "-o", f"{core}/17.tif")
    values = tifffile.imread([f"{core}/{z}.tif" for z in range(400)])
    result = run("info", core)
    assert "500 x 500 x 400" in result.stdout
    assert f"{values.min()} to {values.max()}" in result.stdout
    assert "--spacing X Y Z" in result.stderr
