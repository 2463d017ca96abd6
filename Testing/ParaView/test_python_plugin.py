"""The Python plugin beside the compiled one."""

import json
import os
import subprocess
from pathlib import Path

from support import MPIRUN, SAMPLES, needs_mpi, read_triangles, run_script

import voxelcut

PLUGIN = Path(voxelcut.__file__).with_name("plugin") / "VoxelCutPython.py"


def results(name, *plugin):
    script = Path(__file__).with_name("either_plugin.py")
    hidden = {"PV_PLUGIN_PATH": ""} if plugin else {}
    subprocess.run(["pvpython", "--dr", script, name, *plugin], check=True, env=os.environ | hidden)
    return json.loads(Path(name).read_text())


def test_one_script_gives_the_same_bytes_with_either():
    compiled, in_python = results("compiled.json"), results("python.json", PLUGIN)
    assert compiled["box"]["ObjectVoxelCount"] > 1000 and "triangles" in compiled["box"]["port 1"]
    for name, expected in compiled.items():
        assert in_python[name] == expected, name


@needs_mpi
def test_ranks_give_the_serial_surface(monkeypatch):
    monkeypatch.setenv("PV_PLUGIN_PATH", "")
    # Every rank needs the mend for ParaView 5.11 that `voxelcut install-plugin` puts in place.
    Path("sitecustomize.py").write_text(
        "import inspect; vars(inspect).setdefault('getargspec', inspect.getfullargspec)"
    )
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)
    script = f"""
        LoadPlugin({str(PLUGIN)!r}, ns=globals())
        scan = ScanReader(FileName={str(SAMPLES / "abdomen.nii.gz")!r})
        for number, source in enumerate([scan, Wavelet()]):
            SetActiveSource(source)  # ParaView takes the default array from it.
            surface = GPUMarchingCubes(Input=GPUMedian(Input=source), Isosurfaces=[150])
            SaveData(f"{{name}}{{number}}.stl", surface)
        """
    run_script("name = 'one'", script)
    run_script("name = 'three'", script, launcher=(*MPIRUN, "3", "pvbatch"))
    for number in range(2):
        one, three = (read_triangles(f"{name}{number}.stl") for name in ("one", "three"))
        assert len(one) > 500 and one.tobytes() == three.tobytes()
