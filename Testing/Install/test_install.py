"""Installs and packages, used from where the build and the sources are not."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["VOXELCUT_BUILD"])
CACHE = (BUILD / "CMakeCache.txt").read_text()
HAS_PLUGIN = "VOXELCUT_HOST:STRING=ParaView" in CACHE
BARE = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "PV_PLUGIN_PATH")
} | {"PATH": os.pathsep.join(p for p in os.get_exec_path() if not p.startswith(str(BUILD)))}
IN_PARAVIEW = """
from paraview.simple import *
import voxelcut
surface = GPUMarchingCubes(Input=ConcretePhantom(Dimensions=[30, 30, 30]))
surface.UpdatePipeline()
assert surface.GetDataInformation().GetNumberOfCells() > 1000
assert voxelcut.median([[[1, 9, 2]]]).tolist() == [[[1, 2, 2]]]
print(open('/proc/self/maps').read())
"""


def call(*words, **options):
    result = subprocess.run(words, capture_output=True, text=True, env=BARE, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


def check_tree(prefix, folder):
    def run(*words):
        source = 'source "$0/share/voxelcut/env.sh" && "$@"'
        return call("bash", "-c", source, prefix, *words, cwd=folder)

    assert "closed" in run("voxelcut", "mesh", ROOT / "Data/ball.nhdr", "--iso", "0", "-o", "a.stl")
    if HAS_PLUGIN:
        loaded = run("pvpython", "-c", IN_PARAVIEW)
        assert "VoxelCut.so" in loaded and f"{BUILD}/" not in loaded
    for library in prefix.rglob("*.so"):
        assert str(ROOT) not in call("readelf", "--dynamic", library)


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    call("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


def test_an_install_works_after_it_is_moved(moved, tmp_path):
    check_tree(moved, tmp_path)


def configure(project, moved, tmp_path):
    flags = re.search(r"CMAKE_EXE_LINKER_FLAGS:STRING=(.*)", CACHE).group(1)
    prefixes = re.findall(r"^CMAKE_PREFIX_PATH:\w+=(.*)", CACHE, re.MULTILINE)
    options = (
        f"-DCMAKE_PREFIX_PATH={';'.join([str(moved), *prefixes])}",
        f"-DCMAKE_EXE_LINKER_FLAGS={flags}",
    )
    call("cmake", "-GNinja", "-S", project, "-B", tmp_path / "build", *options)


def test_the_manuals_program_builds_and_runs(moved, tmp_path):
    for name, page, language in (
        ("CMakeLists.txt", "docs/installing.md", "cmake"),
        ("Surface.cxx", "README.md", "cpp"),
    ):
        code = re.search(f"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL).group(1)
        (tmp_path / name).write_text(code)
    configure(tmp_path, moved, tmp_path)
    call("cmake", "--build", tmp_path / "build")
    assert call(tmp_path / "build/surface", cwd=ROOT / "Data") == ""


def test_a_project_swaps_flying_edges_by_name(moved, tmp_path):
    project = shutil.copytree(Path(__file__).with_name("Consumer"), tmp_path / "project")
    source = project / "Wavelet.cxx"
    configure(project, moved, tmp_path)
    results = []
    for name in "vtkFlyingEdges3D", "vtkGPUMarchingCubes":
        source.write_text(source.read_text().replace("vtkFlyingEdges3D", name))
        call("cmake", "--build", tmp_path / "build")
        used, triangles, area = call(tmp_path / "build/wavelet").split()
        assert used == name
        results.append((int(triangles), float(area)))
    assert results[1] == (results[0][0], pytest.approx(results[0][1], rel=0.01))


def package(generator, folder):
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", folder)
    return next(folder.glob("voxelcut*"))


def test_the_archive_works(tmp_path):
    with tarfile.open(package("TGZ", tmp_path)) as archive:
        archive.extractall(tmp_path / "unpacked")
    check_tree(next((tmp_path / "unpacked").iterdir()), tmp_path)


@pytest.mark.skipif(not HAS_PLUGIN, reason="The .deb is for Debian's ParaView.")
def test_the_deb_works(tmp_path):
    deb, root = package("DEB", tmp_path), tmp_path / "root"
    assert "libtbb" in call("dpkg-deb", "--field", deb, "Depends")
    call("dpkg-deb", "--extract", deb, root)
    check_tree(root / "opt/voxelcut", tmp_path)
    assert "VoxelCut" in call(root / "usr/bin/voxelcut", "info")
    assert (root / "usr/bin/plugins/VoxelCut/VoxelCut.so").is_file()
    assert (root / "usr/lib/python3/dist-packages/voxelcut/py.typed").is_file()


def test_pip_gives_the_functions_the_command_and_the_plugin(tmp_path):
    """Without CUDA and the optimiser, which the other tests' build has been through already."""
    call(sys.executable, "-m", "venv", "--system-site-packages", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    quick = (
        "VOXELCUT_CUDA=OFF",
        "CMAKE_CXX_FLAGS_RELEASE=-O0 -DNDEBUG",
        f"CMAKE_CXX_COMPILER_LAUNCHER={Path(__file__).with_name('reuse_objects.sh')}",
    )
    settings = (f"--config-settings=cmake.define.{setting}" for setting in quick)
    call(python, "-m", "pip", "install", *settings, ROOT)
    tests = (ROOT / f"Testing/Python/test_{name}.py" for name in ("arrays", "files"))
    chosen = "not gpu and not device and not stream and not improving"
    call(python, "-B", "-m", "pytest", "-p", "no:cacheprovider", "-k", chosen, *tests, cwd=tmp_path)
    command = tmp_path / "venv/bin/voxelcut"
    words = ("mesh", ROOT / "Data/ball.nhdr", "--iso", "0", "-o", "a.stl")
    assert "closed" in call(command, *words, cwd=tmp_path)
    if HAS_PLUGIN:
        private = "env", f"PYTHONUSERBASE={tmp_path}/user"
        for _ in range(2):
            call(*private, command, "install-plugin", "--folder", tmp_path / "plugins")
        script = (
            "from paraview.simple import *; LoadPlugin('plugins/VoxelCutPython.py', ns=globals());"
            f"s = GPUMarchingCubes(Input=ScanReader(FileName='{ROOT}/Data/ball.nhdr'));"
            "s.UpdatePipeline(); assert s.GetDataInformation().GetNumberOfCells() > 500"
        )
        call(*private, "pvpython", "--dr", "-c", script, cwd=tmp_path)
    maps = "from voxelcut import *; median([[[1]]]); print(open('/proc/self/maps').read())"
    loaded = call(python, "-c", maps, cwd=tmp_path)
    assert f"{tmp_path}/venv" in loaded and not re.search("libvtk|vtkmodules", loaded)
