"""The functions on arrays. It needs neither VTK nor the command, so it also tests a wheel."""

import gc
import os
import subprocess
import sys
import types
import weakref
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial import cKDTree
from skimage.measure import marching_cubes

import voxelcut

SHAPE = (20, 27, 34)
BOX = np.s_[2:18, 3:22, 8:31]
TYPES = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"]


def distance():
    i, j, k = np.indices(SHAPE)
    return np.hypot(np.hypot((i - 9.6) / 6, (j - 12.2) / 7), (k - 19.1) / 9)


def scan():
    return np.random.default_rng(0).normal(30 + 60 * (distance() < 1), 5).astype(np.int16)


def all_results(volume, **options):
    return (
        *voxelcut.isosurface(volume, 60, **options),
        voxelcut.median(volume, **options),
        voxelcut.median(volume, 5, per_slice=True, **options),
        voxelcut.grabcut(volume, BOX, **options),
    )


def test_the_surface_is_scikit_images():
    field, spacing = 1 - distance(), (2, 0.5, 1.25)
    vertices, faces, normals = voxelcut.isosurface(field, 0, spacing=spacing)
    their_vertices, their_faces, _, _ = marching_cubes(field, 0, spacing=spacing)
    assert vertices.shape == normals.shape == their_vertices.shape
    assert faces.shape == their_faces.shape
    assert cKDTree(vertices).query(their_vertices)[0].max() < 0.005
    volume = np.linalg.det(vertices[faces].astype(float)).sum() / 6
    assert volume == pytest.approx(4 / 3 * np.pi * 6 * 7 * 9 * np.prod(spacing), rel=0.02)
    outward = (vertices / spacing - (9.6, 12.2, 19.1)) / np.square((6, 7, 9)) / spacing
    outward /= np.linalg.norm(outward, axis=1, keepdims=True)
    assert np.einsum("ij,ij->i", normals, outward).min() > 0.99
    assert vertices.flags.writeable and faces.flags.writeable


def test_a_level_outside_the_data_gives_no_rows_and_closing_gives_a_box():
    assert [part.shape for part in voxelcut.isosurface(scan(), 999)] == [(0, 3)] * 3
    vertices = voxelcut.isosurface(scan(), -999, close_surface=True).vertices
    assert vertices.min(axis=0).tolist() == [-0.5] * 3
    assert vertices.max(axis=0).tolist() == [19.5, 26.5, 33.5]


def test_improving_keeps_the_faces_and_lengthens_the_shortest_side():
    plain, improved = (voxelcut.isosurface(scan(), 80, improve_triangles=on) for on in (0, 1))
    assert np.array_equal(plain.faces, improved.faces)
    shortest = [
        np.linalg.norm(np.diff(mesh.vertices[mesh.faces], axis=1), axis=2).min()
        for mesh in (plain, improved)
    ]
    assert shortest[1] > 5 * shortest[0]


@pytest.mark.parametrize("kind", TYPES)
def test_the_median_is_scipys_in_every_type(kind):
    values = (scan() > 33 if kind == "?" else scan()).astype(kind)
    for size, per_slice in (3, False), (5, True):
        ours = voxelcut.median(values, size, per_slice=per_slice)
        window = (1 if per_slice else size, size, size)
        assert ours.dtype == values.dtype
        assert np.array_equal(
            ours, ndimage.median_filter(values * 1.0 + np.zeros(SHAPE), window, mode="nearest")
        )


def test_grabcut_follows_the_box_the_seeds_and_the_trimap():
    truth = distance() < 1
    mask = voxelcut.grabcut(scan(), box=BOX)
    assert mask.dtype == bool and np.count_nonzero(mask != truth) < 0.03 * truth.sum()
    for box in (2, 17, 3, 21, 8, 30), [(2, 17), (3, 21), (8, 30)]:
        assert np.array_equal(voxelcut.grabcut(scan(), box), mask)
    seeded = voxelcut.grabcut(scan(), BOX, background_seeds=[(9, 12, 24, 2)], spacing=(2, 1, 1))
    assert not seeded[8:11, 12, 24].any() and not seeded[9, 12, 22:27].any() and seeded[9, 12, 14]
    mixed = [(9, 12, 24, 2), (9, 12, 24)]
    again = voxelcut.grabcut(
        scan(), BOX, object_seeds=None, background_seeds=mixed, spacing=(2, 1, 1)
    )
    assert not again[8:11, 12, 24].any() and not again[9, 12, 22:27].any() and again[9, 12, 14]
    alone = voxelcut.grabcut(scan(), object_seeds=(9, 12, 19))
    assert np.count_nonzero(alone != truth) < 0.1 * truth.sum()
    trimap = np.full(SHAPE, 2, ">i2")
    trimap[:, :, 22:] = 0
    assert not voxelcut.grabcut(scan(), BOX, trimap=trimap)[:, :, 22:].any()
    colour = np.stack([scan(), 120 - scan(), 0 * scan()], -1).astype(np.uint8)
    classic = voxelcut.grabcut(colour, BOX, model="classic", smoothness=0.1)
    assert np.count_nonzero(classic != truth) < 0.03 * truth.sum()


def in_a_record(values):
    records = np.zeros(values.shape, [("pad", "u1"), ("value", values.dtype)])
    records["value"] = values
    return records["value"]


LAYOUTS = {
    "fortran": np.asfortranarray,
    "big-endian": lambda v: v.astype(">i2"),
    "big-endian fortran": lambda v: np.asfortranarray(v.astype(">f8")),
    "reversed": lambda v: v[::-1, :, ::-1].copy()[::-1, :, ::-1],
    "permuted": lambda v: v.transpose(1, 2, 0).copy().transpose(2, 0, 1),
    "channel": lambda v: np.stack([v + 1, v], -1)[..., 1],
    "unaligned": lambda v: np.frombuffer(b"." + v.tobytes(), v.dtype, offset=1).reshape(v.shape),
    "record": in_a_record,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_and_is_left_alone(layout):
    volume = LAYOUTS[layout](scan())
    volume.flags.writeable = False
    plain = np.ascontiguousarray(volume, volume.dtype.newbyteorder("="))
    for ours, expected in zip(all_results(volume), all_results(plain), strict=True):
        assert np.array_equal(ours, expected)
    assert np.array_equal(volume, scan())


def test_a_packed_volume_is_not_copied():
    script = """if True:
        import numpy as np, resource, voxelcut
        volume = np.ones((200, 1000, 1000), np.uint8)
        voxelcut.isosurface(volume[:9], 2, backend="cpu")
        peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        before = peak()
        voxelcut.isosurface(volume, 2, backend="cpu")
        print((peak() - before) // 1024)"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 50


def test_nothing_is_kept_between_calls():
    volume = scan()
    first = voxelcut.isosurface(volume, 60)
    kept = first.vertices.copy()
    volume[:] = np.roll(volume, 3, axis=2)
    assert np.allclose(
        voxelcut.isosurface(volume, 60).vertices.mean(0), kept.mean(0) + np.array([0, 0, 3])
    )
    assert np.array_equal(first.vertices, kept)
    alive = weakref.ref(volume)
    del volume
    gc.collect()
    assert alive() is None


def test_equal_booleans_give_equal_results():
    mask = distance() < 1
    as_pillow_has_it = (mask * np.uint8(255)).view(bool)

    def results(volume):
        return *voxelcut.isosurface(volume, 0.5), voxelcut.median(volume).view("u1")

    assert all(map(np.array_equal, results(mask), results(as_pillow_has_it)))


def test_every_form_of_a_box_means_the_same():
    expected = voxelcut.grabcut(scan(), BOX)
    for box in (2, 17, 3, 21, 8, 30), ((2, 17), (3, 21), (8, 30)), ((2, 3, 8), (17, 21, 30)):
        assert np.array_equal(voxelcut.grabcut(scan(), box), expected)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: voxelcut.isosurface(distance() < 1, 0), "0.5"),
        (lambda: voxelcut.isosurface(distance() < 1, 0, close_surface=True), "0.5"),
        (lambda: voxelcut.isosurface(distance() < 1, 2), "0.5"),
        (lambda: voxelcut.grabcut(np.zeros(SHAPE), BOX), "object_seeds"),
    ],
)
def test_an_empty_or_full_result_comes_with_advice(call, advice, caplog):
    call()
    assert advice in caplog.text


@pytest.mark.parametrize("axis", range(3))
def test_improving_never_worsens_a_thick_sliced_mask(axis):
    def worst(mask, spacing, improve):
        vertices, faces, _ = voxelcut.isosurface(
            mask, 0.5, spacing, close_surface=True, improve_triangles=improve
        )
        corners = vertices.astype(float)[faces]
        a, b, c = np.linalg.norm(corners - np.roll(corners, 1, 1), axis=2).T
        return ((b + c - a) * (c + a - b) * (a + b - c) / (a * b * c)).min()

    for seed in range(18):
        field = np.random.default_rng(seed).normal(size=(14, 15, 16))
        mask, spacing = ndimage.gaussian_filter(field, seed % 3) > 0, np.ones(3)
        spacing[axis] = 3 + seed / 3
        assert worst(mask, spacing, True) >= worst(mask, spacing, False) - 1e-4


class StandardArray:
    """Has what DLPack and the array API standard define, and no more."""

    def __init__(self, array):
        self._array, self.shape, self.dtype = array, array.shape, array.dtype

    def __dlpack__(self, **_):
        return self._array.__dlpack__()

    def __dlpack_device__(self):
        return self._array.__dlpack_device__()

    def __array_namespace__(self, **_):
        return types.SimpleNamespace(
            bool=np.dtype(bool),
            float16=np.dtype("f2"),
            float32=np.dtype("f4"),
            from_dlpack=lambda array: StandardArray(np.array(memoryview(array))),
            astype=lambda array, kind: StandardArray(array._array.astype(kind)),
        )


@pytest.mark.parametrize("kind", ["i2", "f2"])
def test_the_array_api_standard_is_enough(kind):
    values = scan().astype(kind)
    for ours, expected in zip(all_results(StandardArray(values)), all_results(values), strict=True):
        assert ours.dtype == expected.dtype and np.array_equal(ours._array, expected)


def test_seeds_and_levels_may_come_in_such_arrays_too():
    seeds = np.array([[9, 12, 19]])
    expected = voxelcut.grabcut(scan(), object_seeds=seeds)
    assert np.array_equal(voxelcut.grabcut(scan(), object_seeds=StandardArray(seeds)), expected)
    for level in np.uint64(2**63 + 1), Fraction(2**53 + 1), np.longdouble(2**53) + 1:
        with pytest.raises(ValueError, match="more digits"):
            voxelcut.isosurface(scan(), level)


def test_a_program_can_end_while_a_daemon_thread_is_in_a_call():
    script = """if True:
        import threading, time, numpy, voxelcut
        samples = numpy.random.default_rng(0).random((64,) * 3)
        def work():
            while True:
                voxelcut.isosurface(voxelcut.median(samples), 0.5)
        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.7)
        """
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as pool:
        for results in pool.map(all_results, [scan()] * 8):
            assert all(map(np.array_equal, results, all_results(scan())))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda v: voxelcut.isosurface(v[0], 1), ValueError, "three axes"),
        (lambda v: voxelcut.isosurface(v[:0], 1), ValueError, "no samples"),
        (lambda v: voxelcut.isosurface(v[:1], 1), ValueError, "close_surface"),
        (lambda v: voxelcut.isosurface(v, np.nan), ValueError, "NaN"),
        (lambda v: voxelcut.isosurface(v, 2**53 + 1), ValueError, "more digits"),
        (lambda v: voxelcut.median(v, threads=-1), ValueError, "threads"),
        (lambda v: voxelcut.isosurface(v, 1, (1, 0, 1)), ValueError, "spacing"),
        (lambda v: voxelcut.isosurface(v * 1j, 1), TypeError, "complex"),
        (lambda v: voxelcut.isosurface(np.ma.masked_less(v, 30), 1), TypeError, "filled"),
        (lambda v: voxelcut.median(v, 4), ValueError, "3, 5 or 7"),
        (lambda v: voxelcut.median(v, backend="gpu"), ValueError, "automatic, cuda, cpu"),
        (lambda v: voxelcut.median(np.broadcast_to(v[0, 0, 0], (9**5,) * 3)), MemoryError, "MiB"),
        (lambda v: voxelcut.grabcut(v), ValueError, "Give a box"),
        (lambda v: voxelcut.grabcut(v, (1, 2, 3)), ValueError, "three slices"),
        (lambda v: voxelcut.grabcut(v, (25, 30, 1, 9, 1, 9)), ValueError, "axis 0"),
        (lambda v: voxelcut.grabcut(v, (1, 9, 9, 1, 1, 9)), ValueError, "axis 1"),
        (lambda v: voxelcut.grabcut(v, object_seeds=[(30, 1, 1)]), ValueError, "outside"),
        (lambda v: voxelcut.grabcut(v, object_seeds=[(1, 1)]), ValueError, "three indices"),
        (lambda v: voxelcut.grabcut(v, BOX, trimap=v), ValueError, "holds the value"),
        (lambda v: voxelcut.grabcut(v, BOX, smoothness=7), ValueError, "0 to 6"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call(scan())


def require_gpu():
    try:
        voxelcut.median(scan(), backend="cuda")
    except RuntimeError as error:
        assert "cannot run" in str(error)
        if os.environ.get("VOXELCUT_REQUIRE_CUDA") == "1":
            raise
        pytest.skip(str(error))


def test_the_gpu_gives_the_cpus_results():
    require_gpu()
    on_gpu, on_cpu = (all_results(scan(), backend=backend) for backend in ("cuda", "cpu"))
    assert all(map(np.array_equal, on_gpu, on_cpu))


@pytest.mark.parametrize("backend", ["automatic", "cpu"])
@pytest.mark.parametrize("kind", ["u1", "i2", "f2", "f4"])
@pytest.mark.parametrize("library", ["torch", "cupy"])
def test_results_stay_on_the_device(library, kind, backend):
    require_gpu()
    module = pytest.importorskip(library)
    values = scan().astype(kind)

    def up(array):
        return module.asarray(array, **({"device": "cuda"} if library == "torch" else {}))

    def down(array):
        return array.cpu().numpy() if library == "torch" else array.get()

    odd_start = up(np.append(values[0, 0, :1], values))[1:].reshape(SHAPE)
    for volume in up(values), up(values.swapaxes(0, 2).copy()).swapaxes(0, 2), odd_start:
        results = all_results(volume, backend=backend)
        for ours, expected in zip(results, all_results(values, backend="cpu"), strict=True):
            assert type(ours) is type(volume) and ours.device == volume.device
            assert down(ours).dtype == expected.dtype and np.array_equal(down(ours), expected)
        assert tuple(voxelcut.isosurface(volume, 999, backend=backend).faces.shape) == (0, 3)


def test_work_queued_on_another_stream_is_awaited():
    require_gpu()
    torch = pytest.importorskip("torch")
    volume = torch.zeros(SHAPE, device="cuda", requires_grad=True)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(10**8)
        assert voxelcut.median(volume + 5).min().item() == 5
    assert voxelcut.median(volume.cpu()).device.type == "cpu"
