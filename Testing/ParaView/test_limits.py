"""Limits on memory and threads, stopping, and how the work grows."""

import gzip
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import nibabel
import numpy as np
import pytest
from support import noisy_ball, peak_mebibytes, refusal, write_nrrd
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import vtkImageData

import voxelcut


def image_of(values):
    image = vtkImageData()
    image.SetDimensions(values.shape[::-1])
    image.GetPointData().SetScalars(numpy_to_vtk(values.ravel(), deep=True))
    return image


def on_the_cpu(kind, values, **settings):
    algorithm = getattr(voxelcut, kind)()
    algorithm.SetBackendToCPU()
    algorithm.SetInputData(image_of(values))
    for name, value in settings.items():
        getattr(algorithm, f"Set{name}")(value)
    return algorithm


@pytest.mark.parametrize(("name", "limit"), [("scaled.nii", 80), ("f4.nrrd", 80), ("u1.nrrd", 96)])
def test_a_memory_limit_holds_for_every_type(name, limit):
    z, y, x = np.ogrid[:300, :400, :400]
    waves = (30 * (np.sin(x / 17) + np.sin(y / 13) + np.sin(z / 19)) + 100).astype("u1")
    if name.endswith(".nii"):
        scaled = nibabel.Nifti1Image(waves.T.astype("i2"), np.eye(4))
        scaled.header.set_slope_inter(1.5, -50)
        nibabel.save(scaled, name)
    else:
        write_nrrd(name, waves.astype(Path(name).stem))
    words = ("mesh", name, "--iso", "100", "--backend", "cpu", "-o", "a.ply", "--memory-limit")
    assert peak_mebibytes(*words, str(limit)) <= peak_mebibytes("--version") + limit


def test_a_cut_past_the_limit_is_refused_and_runs_once_it_is_raised():
    cut = on_the_cpu("vtkGPUGrabCut", noisy_ball(96), BoxExtent=(10, 85) * 3, MemoryLimit=4)
    cut.AddObserver("ErrorEvent", lambda *_: None)
    cut.Update()
    assert "MemoryLimit" in cut.GetLastError() and not cut.GetPeakScratchBytes()
    cut.SetMemoryLimit(int(re.search(r"(\d+) MiB", cut.GetLastError())[1]) + 1)
    cut.Update()
    assert cut.GetObjectVoxelCount() == pytest.approx(np.sum(noisy_ball(96) > 100), rel=0.02)
    assert cut.GetPeakScratchBytes() <= cut.GetMemoryLimit() << 20

    words = ("segment", write_nrrd("a.nrrd", noisy_ball(96)), "--box", *("10", "85") * 3)
    assert "--memory-limit" in refusal(*words, "--memory-limit", "4", "-o", "mask.nrrd")


@pytest.mark.parametrize(
    "words",
    [
        "mesh a.nrrd --iso 100 --median 3 --improve --backend cpu -o a.stl",
        "segment a.nrrd --box 5 58 5 58 5 58 --backend cpu -o a.nii.gz",
        "info a.nrrd",
    ],
)
def test_one_thread_is_all_that_runs(words):
    write_nrrd("a.nrrd", noisy_ball(64))
    script = """if True:
        import sys, time, numpy
        from voxelcut.command import main
        others = lambda: time.process_time() - time.thread_time()
        before = others()
        assert main(sys.argv[1:]) == 0
        assert others() - before < 0.001
        """
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", script, *words.split(), "--threads", "1"]
    subprocess.run(command, check=True, env=environment)


def noise(side):
    return np.random.default_rng(0).integers(0, 255, (side,) * 3, "u1")


@pytest.mark.parametrize(
    ("kind", "values", "settings"),
    [
        ("vtkGPUMarchingCubes", lambda: noise(80), {"ImproveTriangles": 1, "ComputeReport": 1}),
        ("vtkGPUMedian", lambda: noise(128).astype(float), {"KernelSize": 7}),
        ("vtkGPUGrabCut", lambda: noisy_ball(200), {"BoxExtent": (9, 190) * 3, "ComputeAlpha": 1}),
    ],
)
def test_a_long_job_keeps_asking_whether_to_stop(kind, values, settings):
    algorithm = on_the_cpu(kind, values(), NumberOfThreads=1, **settings)
    if kind == "vtkGPUMarchingCubes":
        algorithm.SetValue(0, 200)
    # The thread's own clock stands still while other programs run.
    asked = [time.thread_time()]
    algorithm.AddObserver("ProgressEvent", lambda *_: asked.append(time.thread_time()))
    algorithm.Update()
    assert not algorithm.GetLastError()
    assert np.diff([*asked, time.thread_time()]).max() < 0.5


def test_many_isovalues_cost_in_proportion():
    cone = -np.linalg.norm(np.indices((32,) * 3) - 16, axis=0)

    def seconds(count):
        contour = on_the_cpu("vtkGPUMarchingCubes", cone, NumberOfThreads=1, KeepLargest=1)
        contour.GenerateValues(count, -14, -10)
        start = time.thread_time()
        contour.Update()
        return time.thread_time() - start

    assert seconds(1000) < 25 * seconds(100)


def test_one_component_of_a_gzipped_scan_is_not_inflated_for_each_slab():
    values = np.random.default_rng(0).integers(0, 16, (128, 128, 600, 1, 2), "u1")
    values[30:90, 30:90] += 200
    content = nibabel.Nifti1Image(values, np.eye(4)).to_bytes()
    size = Path("a.nii.gz").write_bytes(gzip.compress(content, 1))
    reader, mesher = voxelcut.vtkScanReader(), voxelcut.vtkScanMesher()
    reader.SetFileName("a.nii.gz")
    mesher.SetReader(reader)
    mesher.SetBackendToCPU()
    mesher.SetArrayComponent(1)
    mesher.SetIsovalue(100)
    mesher.SetMemoryLimit(28)
    mesher.SetFileName("a.ply")

    def bytes_read():
        return int(Path("/proc/self/io").read_text().split()[1])

    before = bytes_read()
    mesher.Update()
    assert not mesher.GetLastError()
    assert size <= bytes_read() - before < 3 * size
