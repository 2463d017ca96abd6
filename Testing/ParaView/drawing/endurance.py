"""Moves the isovalue many times, and checks that memory stays flat and kept outputs stay right."""

import ctypes
import sys
from pathlib import Path

import numpy as np
from paraview import servermanager, simple
from twins import BACKEND, SIZE, drawn_from, new_view, own_source
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkPolyData

SIDE = int(sys.argv[2])
GL = ctypes.CDLL("libGL.so.1")


def resident_mebibytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) / 256


def device_mebibytes():
    """All that is in use on the GPU, by CUDA and by OpenGL."""
    if BACKEND != "CUDA":
        return 0
    free, total = ctypes.c_size_t(), ctypes.c_size_t()
    cuda = ctypes.CDLL("libcuda.so.1")
    context = ctypes.c_void_p()
    assert cuda.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0) == 0
    assert cuda.cuCtxPushCurrent_v2(context) == 0
    assert cuda.cuMemGetInfo_v2(ctypes.byref(free), ctypes.byref(total)) == 0
    cuda.cuCtxPopCurrent_v2(ctypes.byref(context))
    return (total.value - free.value) / 2**20


def gl_buffers():
    """How many there are, and their MiB."""
    view.GetRenderWindow().MakeCurrent()
    copy_read_buffer, buffer_size = 0x8F36, 0x8764
    sizes = []
    GL.glIsBuffer.restype = ctypes.c_ubyte
    for name in filter(GL.glIsBuffer, range(1, 20000)):
        size = ctypes.c_int()
        GL.glBindBuffer(copy_read_buffer, name)
        GL.glGetBufferParameteriv(copy_read_buffer, buffer_size, ctypes.byref(size))
        sizes.append(size.value / 2**20)
    GL.glBindBuffer(copy_read_buffer, 0)
    return len(sizes), sum(sizes)


def arrays(mesh):
    ids = mesh.GetPolys().GetConnectivityArray()
    return [
        vtk_to_numpy(a) for a in (mesh.GetPoints().GetData(), mesh.GetPointData().GetNormals(), ids)
    ]


view = new_view()
view.ViewSize = [SIZE[0] // 4, SIZE[1] // 4]
own = own_source(view)
empty = gl_buffers()
phantom = simple.ConcretePhantom(Dimensions=[SIDE] * 3)
surface = simple.GPUMarchingCubes(Input=phantom, Isosurfaces=[25000], Backend=BACKEND)
display = simple.Show(surface, view)
simple.ResetCamera(view)
simple.Render(view)
kept = vtkPolyData()
kept.ShallowCopy(surface.GetClientSideObject().GetOutput())
first = [array.copy() for array in arrays(kept)]

isovalues = np.random.default_rng(0).uniform(19000, 32000, 250)
figures = []
for _ in range(4):
    for isovalue in isovalues:
        surface.Isosurfaces = [isovalue]
        simple.Render(view)
    assert drawn_from(display) == own
    figures.append((resident_mebibytes(), device_mebibytes(), *gl_buffers()))
print("MiB of host and device; OpenGL's buffers and their MiB:", *figures, sep="\n")
host, device, count, size = np.subtract(figures[-1], figures[1])
assert host < 4 and device <= 0 and count == 0 and size <= 0, figures
assert figures[-1][3] > empty[1] + 0.1, "the buffers were seen"

assert all(map(np.array_equal, arrays(kept), first))
surface.Isosurfaces = [25000]
simple.Render(view)
simple.SaveData("saved.vtp", surface)
saved = servermanager.Fetch(simple.OpenDataFile("saved.vtp"))
assert all(map(np.array_equal, arrays(saved), first))

before = device_mebibytes()
simple.Delete(surface)
del surface, display
simple.Render(view)
assert gl_buffers()[1] < empty[1] + 0.01
assert BACKEND != "CUDA" or device_mebibytes() < before, "the kept output holds no device memory"
assert all(map(np.array_equal, arrays(kept), first))
