"""How every writer replaces a file, and what Save Data puts into one."""

import os
import resource
import signal
import stat
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
import tifffile
from support import (
    MPIRUN,
    is_watertight,
    needs_mpi,
    noisy_ball,
    read_triangles,
    run,
    run_script,
    volume_of,
    write_nrrd,
)
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOGeometry import vtkSTLReader
from vtkmodules.vtkIOPLY import vtkPLYReader

import voxelcut

BOX = ("--box", *("3", "28") * 3)
every_output = pytest.mark.parametrize(
    "name",
    [
        "a.stl",
        "a.ply",
        "a.vtp",
        "a.smesh",
        "a.3mf",
        "a.glb",
        "a.obj",
        "a.msh",
        "a.csv",
        "a.nrrd",
        "a.nii.gz",
        "a.tif",
        "a.vti",
    ],
)
needs_paraview = pytest.mark.skipif(not find_spec("paraview"), reason="There is no ParaView.")


@pytest.fixture(autouse=True)
def scan(in_a_folder_of_its_own):
    write_nrrd("scan.nrrd", noisy_ball(), "spacings: 1 1 1")


def words_for(name):
    if name.endswith(".csv"):
        return "mesh", "scan.nrrd", "--iso", "100", "-o", "other.stl", "--cavities", name
    if name.endswith((".stl", ".ply", ".vtp", ".smesh", ".3mf", ".glb", ".obj", ".msh")):
        return "mesh", "scan.nrrd", "--iso", "100", "-o", name
    return "segment", "scan.nrrd", *BOX, "-o", name


def write(name, **options):
    result = run(*words_for(name), **options)
    assert result.returncode == 0, result.stderr


@every_output
def test_modes_links_and_pipes_are_treated_as_by_a_shell(name):
    path, target = Path(name), Path("store", name)
    target.parent.mkdir()
    path.symlink_to(target)
    write(name, umask=0o027)
    content = target.read_bytes()
    assert path.is_symlink() and stat.S_IMODE(target.stat().st_mode) == 0o640

    target.write_text("old")
    target.chmod(0o600)
    write(name, umask=0)
    assert target.read_bytes() == content and stat.S_IMODE(target.stat().st_mode) == 0o600

    target.write_bytes(2 * content)
    Path("twin").hardlink_to(target)
    write(name)
    assert Path("twin").read_bytes() == content

    path.unlink()
    os.mkfifo(path)
    with ThreadPoolExecutor() as pool:
        piped = pool.submit(subprocess.check_output, ["cat", name], timeout=60)
        write(name)
        assert piped.result() == content and path.is_fifo()
    assert not list(Path().rglob(".*"))


@every_output
def test_a_read_only_file_is_refused(name):
    Path(name).write_text("old")
    Path(name).chmod(0o444)
    plain_user = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
    result = subprocess.run(
        [*plain_user, "voxelcut", *words_for(name)], capture_output=True, text=True
    )
    assert result.returncode == 1 and "Permission denied" in result.stderr
    assert Path(name).read_text() == "old"


@pytest.mark.parametrize("stop", [signal.SIGQUIT, signal.SIGUSR1, signal.SIGKILL])
def test_a_killed_writer_leaves_the_old_file_and_no_other(stop):
    write_nrrd("noise.nrrd", np.random.default_rng(0).integers(0, 255, (120,) * 3, "u1"))
    folder = Path("out").resolve()
    folder.mkdir()
    (folder / "a.stl").write_text("old")

    def prepare():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)

    def is_writing():
        files = Path(f"/proc/{job.pid}/fd").iterdir()
        try:
            return any(f.readlink().parent == folder and f.stat().st_size > 99 for f in files)
        except FileNotFoundError:
            return False

    words = "mesh noise.nrrd --iso 215 --improve --backend cpu --memory-limit 200 -o out/a.stl"
    with subprocess.Popen(["voxelcut", *words.split()], preexec_fn=prepare) as job:
        while not is_writing():
            assert job.poll() is None
            time.sleep(0.01)
        job.send_signal(stop)
    assert job.returncode == -stop and (folder / "a.stl").read_text() == "old"
    # On a file system without unnamed files, the next writer clears up.
    write("out/a.stl")
    assert list(folder.iterdir()) == [folder / "a.stl"]


@pytest.mark.parametrize("name", ["a.nrrd", "a.tif", "a.stl"])
def test_an_aborted_write_returns_0(name):
    source = voxelcut.vtkConcretePhantom()
    source.SetDimensions(30, 30, 30)
    writer = voxelcut.vtkScanWriter()
    if name.endswith(".stl"):
        phantom, source = source, voxelcut.vtkGPUMarchingCubes()
        source.SetInputConnection(phantom.GetOutputPort())
        source.SetValue(0, 25000)
        writer = voxelcut.vtkSurfaceWriter()
    writer.SetInputConnection(source.GetOutputPort())
    writer.SetFileName(name)
    observer = writer.AddObserver(
        "ProgressEvent", lambda *_: writer.GetProgress() > 0 and writer.AbortExecuteOn()
    )
    assert writer.Write() == 0 and not Path(name).exists()
    writer.RemoveObserver(observer)
    writer.AbortExecuteOff()
    assert writer.Write() == 1 and Path(name).exists()


@needs_paraview
def test_save_data_never_replaces_a_scan():
    Path("link.nrrd").symlink_to("scan.nrrd")
    before = Path("scan.nrrd").read_bytes()
    result = run_script("""
        for scan in ScanReader(FileName="scan.nrrd"), NrrdReader(FileName="scan.nrrd"):
            SetActiveSource(scan)
            cut = GPUGrabCut(Input=GPUMedian(Input=scan), BoxExtent=[3, 28] * 3)
            SaveData("scan.nrrd", cut)
            SaveData("link.nrrd", cut)
        """)
    assert Path("scan.nrrd").read_bytes() == before
    assert result.stderr.count("the scan itself") == 4


@needs_paraview
def test_save_data_far_from_the_origin_keeps_the_surface_or_refuses():
    place = "space directions: (0.002,0,0) (0,0.002,0) (0,0,0.002)", "space origin: (150,-200,400)"
    write_nrrd("far.nrrd", noisy_ball(), *place)
    result = run_script("""
        scan = ScanReader(FileName="far.nrrd")
        cut = OutputPort(GPUGrabCut(Input=scan, BoxExtent=[3, 28] * 3), 1)
        surface = GPUMarchingCubes(Input=scan, Isosurfaces=[100], CloseSurface=1)
        for name in "far.ply", "far.stl", "far.vtp":
            SaveData(name, surface, **({"DataMode": "Binary"} if name == "far.vtp" else {}))
        SaveData("cut.ply", cut)
        SaveData("ties.stl", GPUMarchingCubes(Input=scan, Isosurfaces=[150], CloseSurface=1))
        single = GPUMarchingCubes(Input=scan, Isosurfaces=[150], OutputPointsPrecision="Single")
        SaveData("ties.stl", single)
        """)
    assert np.array_equal(read_triangles("far.ply"), read_triangles("far.vtp"))
    assert is_watertight(read_triangles("cut.ply"))
    assert is_watertight(read_triangles("far.stl"))
    assert not Path("ties.stl").exists() and "precision" in result.stderr


@needs_paraview
def test_save_data_leaves_a_mask_on_its_cells():
    run_script("""
        cells = PointDatatoCellData(Input=ScanReader(FileName="scan.nrrd"))
        cut = GPUGrabCut(Input=cells, Scalars=["CELLS", "ImageScalars"])
        SaveData("default.nrrd", cut)
        SaveData("named.nrrd", cut, Scalars=["CELLS", "Mask"])
        """)
    assert Path("default.nrrd").read_bytes() == Path("named.nrrd").read_bytes()
    assert b"sizes: 31 31 31" in Path("named.nrrd").read_bytes()


def read_with_vtk(name):
    reader = vtkSTLReader() if name.endswith(".stl") else vtkPLYReader()
    reader.SetFileName(name)
    reader.Update()
    mesh = reader.GetOutput()
    ids = vtk_to_numpy(mesh.GetPolys().GetConnectivityArray()).reshape(-1, 3)
    return mesh, vtk_to_numpy(mesh.GetPoints().GetData()).astype(float)[ids]


@needs_paraview
def test_save_data_takes_the_stock_options_and_parts_caps_that_touch():
    z, y, x = np.indices((24, 24, 24))
    write_nrrd("cut.nrrd", 255 - 12 * np.hypot(np.hypot(x - 2, y - 12), z - 12))
    run_script("""
        scan = ScanReader(FileName="cut.nrrd")
        surface = GPUMarchingCubes(Input=scan, Isosurfaces=[130, 190], CloseSurface=1)
        colours = GetColorTransferFunction("ImageScalars")
        colours.RGBPoints = [130, 1, 0, 0, 190, 0, 0, 1]
        for kind in "Binary", "Ascii":
            SaveData(kind + ".stl", surface, FileType=kind)
            SaveData(kind + ".ply", surface, FileType=kind, EnableColoring=1, LookupTable=colours,
                     ColorArrayName=["POINTS", "ImageScalars"])
        """)
    triangles = read_triangles("Binary.stl")
    assert is_watertight(triangles)
    assert Path("Ascii.stl").read_text().startswith("solid")
    assert "format ascii" in Path("Ascii.ply").read_text()
    assert np.array_equal(read_with_vtk("Ascii.stl")[1], triangles)
    for name in "Binary.ply", "Ascii.ply":
        mesh, corners = read_with_vtk(name)
        assert np.array_equal(corners, triangles)
        colours = vtk_to_numpy(mesh.GetPointData().GetScalars())
        assert np.unique(colours, axis=0).tolist() == [[0, 0, 255], [255, 0, 0]]


@needs_mpi
def test_save_data_on_several_ranks_writes_the_whole_or_nothing():
    Path("slices").mkdir()
    for z, pixels in enumerate(noisy_ball()):
        tifffile.imwrite(f"slices/{z}.tif", pixels)
    os.truncate("slices/28.tif", 400)
    for name in "old.stl", "old.nrrd":
        Path(name).write_text("old")
    script = """
        scan = ScanReader(FileName="scan.nrrd")
        surface = GPUMarchingCubes(Input=scan, Isosurfaces=[100], CloseSurface=1)
        SaveData(prefix + ".stl", surface)
        SaveData(prefix + ".ply", surface)
        resampled = ResampleToImage(Input=scan, SamplingDimensions=[20] * 3)
        SaveData(prefix + ".nrrd", resampled, Scalars=["POINTS", "ImageScalars"])
        for source in Wavelet(), resampled, PointDatatoCellData(Input=Wavelet()):
            source.UpdatePipeline()
            SetActiveSource(source)
            print(GPUMarchingCubes(Input=source).Isosurfaces, file=open(prefix, "a"))
        damaged = ScanReader(FileName="slices")
        SaveData("old.stl", GPUMarchingCubes(Input=damaged, Isosurfaces=[100]))
        try:
            SaveData("old.nrrd", damaged)
        except (AttributeError, RuntimeError):
            pass  # ParaView finds no writer for an image without arrays.
        """
    run_script("prefix = 'one'", script)
    result = run_script("prefix = 'three'", script, launcher=(*MPIRUN, "3", "pvbatch"))
    for name in "three.stl", "three.ply":
        triangles, expected = read_triangles(name), read_triangles("one.stl")
        assert is_watertight(triangles) and len(triangles) == len(expected)
        assert volume_of(triangles) == pytest.approx(volume_of(expected), rel=1e-12)
    points = [read_with_vtk(name)[0].GetNumberOfPoints() for name in ("one.ply", "three.ply")]
    assert points[0] == points[1]
    assert Path("three.nrrd").read_bytes() == Path("one.nrrd").read_bytes()
    assert Path("three").read_text() == Path("one").read_text(), "the default isovalues"
    assert "28.tif" in result.stderr
    assert Path("old.stl").read_text() == Path("old.nrrd").read_text() == "old"
