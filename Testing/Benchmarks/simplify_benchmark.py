"""Usage: simplify_benchmark.py SCAN ISOVALUE [BACKEND...] [--times].

It takes the scan's closed surface to a tenth, and needs Debian's libmeshoptimizer-dev. Without
--times it also runs VTK's filters and judges the meshes, with vtk and libigl from pip.
"""

import ctypes
import sys
import time

import numpy as np

import voxelcut


def with_meshoptimizer(points, faces):
    library, kept = ctypes.CDLL("libmeshoptimizer.so"), np.empty_like(faces)
    address, size = ctypes.c_void_p, ctypes.c_size_t
    simplify = library.meshopt_simplify
    simplify.argtypes = [address, address, size, address, size, size, size, ctypes.c_float]
    simplify.argtypes = [*simplify.argtypes, ctypes.c_uint, address]
    arrays = kept.ctypes.data, faces.ctypes.data, faces.size, points.ctypes.data, len(points)
    return points, kept[: simplify(*arrays, 12, len(faces) // 10 * 3, 1, 0, None) // 3]


def with_vtk(name, **settings):
    from vtkmodules import vtkCommonCore, vtkCommonDataModel, vtkFiltersCore
    from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray, vtk_to_numpy

    def simplify(points, faces):
        cells = vtkCommonDataModel.vtkCellArray()
        cells.SetData(3, numpy_to_vtkIdTypeArray(faces.astype(np.int64).ravel(), deep=True))
        places = vtkCommonCore.vtkPoints(data=numpy_to_vtk(points))
        surface = vtkCommonDataModel.vtkPolyData(points=places, polys=cells)
        light = getattr(vtkFiltersCore, name)(target_reduction=0.9, **settings)(surface)
        ids = vtk_to_numpy(light.GetPolys().GetConnectivityArray())
        return vtk_to_numpy(light.GetPoints().GetData()).copy(), ids.reshape(-1, 3).copy()

    return simplify


def distances(one, other):
    """From random points, spread evenly over the first."""
    import igl

    corners, random = one[0][one[1]].astype(float), np.random.default_rng(0)
    areas = np.linalg.norm(np.cross(*np.diff(corners, axis=1).swapaxes(0, 1)), axis=1)
    chosen = corners[random.choice(len(areas), 200_000, p=areas / areas.sum())]
    points = np.einsum("ij,ijk->ik", random.dirichlet([1] * 3, len(chosen)), chosen)
    target = other[0].astype(float), other[1].astype(np.int64)
    return np.sqrt(igl.point_mesh_squared_distance(points, *target)[0])


def poor_share(points, faces):
    a, b, c = np.linalg.norm(points[faces] - points[np.roll(faces, 1, axis=1)], axis=2).T
    return np.mean((b + c - a) * (c + a - b) * (a + b - c) < 0.3 * a * b * c)


def main(path, isovalue, *words):
    backends, judges = [word for word in words if word != "--times"], "--times" not in words
    scan = voxelcut.read(path)
    smooth = voxelcut.median(scan.array)
    full = voxelcut.isosurface(smooth, float(isovalue), close_surface=True)[:2]
    volume = voxelcut.report(*full)["volume"] if judges else None
    methods = {
        f"VoxelCut, {name}": lambda *mesh, name=name: voxelcut.simplify(*mesh, backend=name)[:2]
        for name in backends or ["cpu"]
    }
    methods["meshoptimizer"] = with_meshoptimizer
    if judges:
        methods["vtkQuadricDecimation"] = with_vtk("vtkQuadricDecimation", volume_preservation=True)
        methods["vtkDecimatePro"] = with_vtk("vtkDecimatePro", preserve_topology=True)
    print(f"{len(full[1])} triangles")
    for name, method in methods.items():
        seconds = []
        for _ in range(3):
            start = time.perf_counter()
            light = method(*full)
            seconds.append(time.perf_counter() - start)
        print(f"{name}: {np.median(seconds):.3f} s, {len(light[1])} triangles", flush=True)
        if not judges:
            continue
        figures = voxelcut.report(*light)
        apart = np.concatenate([distances(full, light), distances(light, full)])
        within = np.linalg.det(light[0][light[1]].astype(float)).sum() / 6
        print(
            f"  manifold {figures['manifold']}, {figures['crossings']} crossings, "
            f"{poor_share(*light):.1%} poor, volume {within / volume - 1:+.2%}, "
            f"distance {apart.mean():.3f} on average and {apart.max():.1f} at most",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
