"""Usage: measure_benchmark.py BONE CORE [BACKEND...]. Each is a scan, or a folder of slices.

It needs connected-components-3d and localthickness from pip.
"""

import subprocess
import sys
import tempfile
import time

import cc3d
import localthickness
import numpy as np

import voxelcut


def seconds(job, *arguments, **settings):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        job(*arguments, **settings)
        times.append(time.perf_counter() - start)
    return np.median(times)


def solid_of(path):
    grey = voxelcut.read(path).array
    return grey >= voxelcut.measure(grey, thickness=False)["threshold"]


def pore_table(pores):
    cc3d.statistics(cc3d.connected_components(pores, connectivity=18))


def main(bone_path, core_path, *backends):
    bone, core = solid_of(bone_path), solid_of(core_path)
    ten_bones = np.pad(bone, [(0, round(1.155 * side)) for side in bone.shape], "symmetric")
    z, y, x = np.ogrid[-205:205, -205:205, -205:205]
    ball = x * x + y * y + z * z < 200**2
    print(f"localthickness, bone: {seconds(localthickness.local_thickness, bone):.3f} s")
    print(f"cc3d, labels: {seconds(cc3d.connected_components, ~core, connectivity=18):.3f} s")
    print(f"cc3d, labels and statistics: {seconds(pore_table, ~core):.3f} s")
    for backend in backends or ["cpu"]:
        for name, solid in ("bone", bone), ("ten bones", ten_bones), ("ball", ball):
            taken = seconds(voxelcut.thickness, solid, backend=backend)
            print(f"{backend}, thickness of {name}: {taken:.3f} s", flush=True)
        settings = {"specimen": "whole", "thickness": False, "numbers": True, "backend": backend}
        taken = seconds(voxelcut.measure, core, **settings)
        print(f"{backend}, labels, table and figures: {taken:.3f} s")
        with tempfile.TemporaryDirectory() as folder:
            words = ["measure", core_path, "--no-thickness", "--backend", backend, "-o", folder]
            command = [sys.executable, "-m", "voxelcut", *words]
            taken = seconds(subprocess.run, command, check=True, capture_output=True)
        print(f"{backend}, from the slices to the page: {taken:.3f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
