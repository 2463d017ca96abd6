"""Runs the command. Writers of scans and readers of results that share no code with the product."""

import os
import signal
import subprocess
import textwrap
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
import tifffile
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOImage import vtkPNGReader
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

from voxelcut import vtkConcretePhantom

SAMPLES = Path(__file__).resolve().parents[2] / "Data"
# Without -noreset, the server refuses clients for a moment after each one has left.
XVFB = ("xvfb-run", "-a", "-s", "-screen 0 1280x1024x24 -noreset")
# A rank that waits would otherwise spin, and take a core from the other tests.
YIELDING = ("--mca", "mpi_yield_when_idle", "1")
MPIRUN = ("mpirun", "--allow-run-as-root", "--oversubscribe", *YIELDING, "-n")
needs_mpi = pytest.mark.skipif(
    not find_spec("vtkmodules.vtkParallelMPI"), reason="This ParaView was built without MPI."
)


@contextmanager
def pvserver(ranks=1):
    """Yields the port of a server that waits for one client."""
    words = [*XVFB, *((*MPIRUN, str(ranks)) if ranks > 1 else ()), "pvserver", "--server-port=0"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            yield next(int(line.split(":")[-1]) for line in server.stdout if "Accepting" in line)
            server.wait(30)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGTERM)


def run_script(*parts, launcher=("pvpython",)):
    lines = ["from paraview.simple import *", *map(textwrap.dedent, parts), "print('finished')"]
    Path("script.py").write_text("\n".join(lines))
    result = subprocess.run([*launcher, "script.py"], capture_output=True, text=True, timeout=90)
    assert result.returncode == 0, result.stderr
    assert "finished" in result.stdout, result.stderr
    return result


def run(*words, **options):
    return subprocess.run(["voxelcut", *words], capture_output=True, text=True, **options)


def mesh(scan, isovalue, output, *words):
    result = run("mesh", scan, "--iso", str(isovalue), "-o", output, *words)
    assert result.returncode == 0, result.stderr
    return read_triangles(output)


def refusal(*words, **options):
    before = set(Path().iterdir())
    result = run(*words, **options)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert set(Path().iterdir()) == before
    return result.stderr


def peak_mebibytes(*words):
    """Through GNU time, because a child of this process would start with its peak."""
    result = subprocess.run(
        ["time", "-f", "%M", "voxelcut", *words], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return int(result.stderr.split()[-1]) / 1024


def write_nrrd(name, values, *fields):
    """`values` is indexed [z, y, x]."""
    kind = {"float32": "float", "float64": "double"}.get(values.dtype.name, values.dtype.name)
    header = [
        "NRRD0004",
        f"type: {kind}",
        f"dimension: {values.ndim}",
        "sizes: " + " ".join(map(str, values.shape[::-1])),
        "endian: little",
        "encoding: raw",
        *fields,
    ]
    Path(name).write_bytes("\n".join(header).encode() + b"\n\n" + values.tobytes())
    return name


def noisy_ball(side=32):
    distance = np.linalg.norm(np.indices((side,) * 3) - side / 2, axis=0)
    return np.random.default_rng(0).normal(50 + 100 * (distance < 0.3 * side), 5).astype("u1")


def write_phantom_slices(folder, size):
    phantom = vtkConcretePhantom()
    phantom.SetDimensions(size)
    phantom.Update()
    values = vtk_to_numpy(phantom.GetOutput().GetPointData().GetScalars()).reshape(size[::-1])
    Path(folder).mkdir()
    for number, values_of_slice in enumerate(values):
        tifffile.imwrite(f"{folder}/{number}.tif", values_of_slice)


def read_triangles(name):
    """The corners of an STL, PLY or VTP file's triangles, as [triangle, corner, axis]."""
    content = Path(name).read_bytes()
    if name.lower().endswith(".stl"):
        facets = np.frombuffer(content, [("v", "<f4", (4, 3)), ("a", "<u2")], offset=84)
        assert len(facets) == int.from_bytes(content[80:84], "little")
        return facets["v"][:, 1:].astype(float)
    if name.endswith(".ply"):
        header, body = content.split(b"end_header\n", 1)
        lines = [line.split() for line in header.decode().splitlines()]
        count = next(int(line[2]) for line in lines if line[:2] == ["element", "vertex"])
        types = {"float": "<f4", "double": "<f8"}
        vertex = [(line[2], types[line[1]]) for line in lines if line[1:2] and line[1] in types]
        vertices = np.frombuffer(body, vertex, count)
        faces = np.frombuffer(body, [("n", "u1"), ("ids", "<i4", 3)], offset=vertices.nbytes)
        return np.stack([vertices[axis] for axis in "xyz"], 1).astype(float)[faces["ids"]]
    reader = vtkXMLPolyDataReader()
    reader.SetFileName(name)
    reader.Update()
    mesh = reader.GetOutput()
    ids = vtk_to_numpy(mesh.GetPolys().GetConnectivityArray()).reshape(-1, 3)
    return vtk_to_numpy(mesh.GetPoints().GetData()).astype(float)[ids]


def is_watertight(triangles):
    """After welding equal points: each side occurs once in each direction, and no area is zero."""
    ids = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)[1].reshape(-1, 3)
    starts, ends, step = ids.ravel(), np.roll(ids, 1, axis=1).ravel(), ids.max() + 1
    sides = np.unique(starts * step + ends)
    areas = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    return np.array_equal(sides, np.sort(ends * step + starts)) and areas.any(axis=1).all()


def volume_of(triangles):
    return np.linalg.det(triangles - triangles[0, 0]).sum() / 6


def read_picture(name):
    reader = vtkPNGReader()
    reader.SetFileName(str(name))
    reader.Update()
    return vtk_to_numpy(reader.GetOutput().GetPointData().GetScalars())[:, :3].astype(int)
