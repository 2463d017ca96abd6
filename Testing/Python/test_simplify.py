"""Simplifying and the report on any mesh, against analytic shapes, SciPy and TetGen."""

import logging
import os
import re

import numpy as np
import pytest
from commands import report, run
from meshes import (
    area,
    assert_nothing_crosses,
    distances,
    is_closed_manifold,
    radii_ratios,
    read_stl,
    topology,
    volume,
    welded,
    write_off,
)
from scipy import ndimage
from scipy.spatial.transform import Rotation
from skimage.measure import marching_cubes

import voxelcut


def ball(radius=12, centre=(0, 0, 0)):
    depth = 12.3 - np.linalg.norm(np.indices((29, 29, 29)) - 14.1, axis=0)
    points, faces, _ = voxelcut.isosurface(depth, 0)
    return ((points - 14.1) * (radius / 12.3) + centre).astype(np.float32), faces


def blobs(seed, blur=1.5, size=(24, 26, 28)):
    values = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=size), blur)
    return np.round(values / values.std() * 20)


def together(*meshes):
    firsts = np.cumsum([0] + [len(points) for points, _ in meshes])
    faces = [mesh[1] + first for mesh, first in zip(meshes, firsts, strict=False)]
    return np.concatenate([points for points, _ in meshes]), np.concatenate(faces)


def inverted(mesh):
    return mesh[0], mesh[1][:, ::-1]


def sheet(size):
    points = np.insert(np.indices((size + 1,) * 2).reshape(2, -1).T, 2, 0, axis=1)
    first = np.arange(len(points)).reshape(size + 1, -1)[:-1, :-1].reshape(-1, 1)
    faces = np.concatenate([first + step for step in ([0, size + 1, 1], [1, size + 1, size + 2])])
    return points.astype(np.float32), faces


def bracket():
    """A cube of 16 less a bar of 8 by 8, with all its faces in unit squares."""
    solid = np.ones((16, 16, 16), bool)
    solid[8:, 8:] = False
    return voxelcut.label_surfaces(solid, smoothing=0)[1][:2]


def assert_valid(before, after, volume_within=0.01):
    (points, faces), corners = after[:2], after[0][after[1]]
    assert topology(faces) == topology(before[1]) and is_closed_manifold(welded(corners)[1])
    assert volume(corners) == pytest.approx(volume(before[0][before[1]]), rel=volume_within)
    assert_nothing_crosses(write_off("light.off", points, faces))


def farthest(before, after, density=1):
    one, other = before[0][before[1]], after[0][after[1]]
    return max(distances(one, other, density).max(), distances(other, one, 12 * density).max())


@pytest.mark.parametrize(
    ("name", "isovalue"), [("fuel", 10), ("neghip", 60), ("marschnerlobb", 127), ("engine", 155)]
)
def test_a_tenth_of_a_real_volume_is_valid(real_data, name, isovalue):
    words = "mesh", real_data / f"volumes/{name}.nrrd", "--median", 3, "--iso", isovalue
    tenth = report(*words, "-o", "full.stl")["triangles"] // 10
    figures = report(*words, "--triangles", tenth, "-o", "light.stl")
    light = read_stl("light.stl")
    assert tenth - 1 <= len(light) == figures["triangles"] <= tenth and figures["crossings"] == 0
    assert_valid(welded(read_stl("full.stl")), welded(light))
    assert np.mean(radii_ratios(light) < 0.3) <= 0.01
    assert figures["volume"] == pytest.approx(volume(light))


@pytest.mark.parametrize(("seed", "blur"), [(0, 0.6), (1, 1), (2, 1.5), (3, 3)])
def test_going_as_far_as_it_can_stays_valid_and_says_why(seed, blur, caplog):
    full = voxelcut.isosurface(blobs(seed, blur, (16, 17, 18)), 3, (2, 1, 1), close_surface=True)
    light = voxelcut.simplify(*full[:2], triangles=4)
    assert_valid(full, light, 0.03)
    assert f"stopped at {len(light.faces)} triangles, because" in caplog.text


@pytest.mark.parametrize("tolerance", [0.02, 0.15, 0.6])
def test_the_tolerance_holds_both_ways_and_is_used(tolerance):
    full = voxelcut.isosurface(blobs(4, 2.5), 0.5, close_surface=tolerance > 0.1)
    light = voxelcut.simplify(*full[:2], tolerance=tolerance)
    assert 0.8 * tolerance < farthest(full, light) <= tolerance
    assert len(light.faces) < len(full.faces) * {0.02: 0.9, 0.15: 0.3, 0.6: 0.1}[tolerance]


@pytest.mark.parametrize("axis", range(3))
def test_the_tolerance_holds_after_rounding_to_single_precision(axis):
    far = np.eye(3)[axis] * 2**19
    points, faces = ball(centre=far)
    light, kept, _ = voxelcut.simplify(points, faces, tolerance=0.05)
    assert len(kept) < 0.7 * len(faces)
    assert farthest((points - far, faces), (light - far, kept)) <= 0.05


@pytest.mark.parametrize("axis", range(3))
def test_stl_is_refused_where_it_would_round_triangles_flat(axis):
    points, faces = ball()
    with pytest.raises(ValueError, match="STL"):
        voxelcut.write("far.stl", (points + np.eye(3)[axis] * 2**23, faces))


def test_the_reported_distance_is_the_true_one(caplog):
    caplog.set_level(logging.INFO)
    full = voxelcut.isosurface(blobs(5, 2.5, (16, 17, 18)), 0.5, close_surface=True)
    light = voxelcut.simplify(*full[:2])
    reported = float(re.search(r"within (\S+)\.$", caplog.text.strip())[1])
    assert reported / 1.3 < farthest(full, light, 10) <= reported * 1.005
    assert len(light.faces) == pytest.approx(len(full.faces) / 10, abs=2)


def test_a_ball_keeps_its_radius_and_gets_normals():
    points, faces, normals = voxelcut.simplify(*ball(), triangles=500)
    radii = np.linalg.norm(points, axis=1)
    assert len(faces) == 500 and np.abs(radii - 12.05).max() < 0.1
    assert ((normals * points).sum(axis=1) / radii).min() > 0.995


def test_the_longest_edge_gives_even_sizes():
    points, faces, _ = voxelcut.simplify(*bracket(), longest_edge=4)
    lengths = np.linalg.norm(points[faces] - points[np.roll(faces, 1, axis=1)], axis=2)
    assert lengths.max() <= 4 and lengths.mean() > 2.5


@pytest.mark.parametrize("angles", [(0, 0, 0), (20, 35, 50)])
def test_creases_and_corners_stay_sharp(angles):
    points, faces = bracket()
    full = Rotation.from_euler("xyz", angles, degrees=True).apply(points).astype("f4"), faces
    light = voxelcut.simplify(*full, triangles=100)
    assert len(light.faces) == 100 and farthest(full, light) < 0.005


@pytest.mark.parametrize("angles", [(0, 0, 0), (20, 35, 50)])
def test_caps_stay_flat(angles):
    affine = np.eye(4)
    affine[:3, :3] = Rotation.from_euler("xyz", angles, degrees=True).as_matrix()
    full = voxelcut.isosurface(blobs(6, 3, (30, 30, 30)), -4, affine=affine, close_surface=True)

    def cap_areas(surface):
        corners = (surface.vertices @ affine[:3, :3])[surface.faces]
        assert corners.min() > -0.52 and corners.max() < 29.52
        flat = [np.abs(corners[..., axis] - at) < 1e-3 for axis in range(3) for at in (-0.5, 29.5)]
        return [area(corners[is_flat.all(axis=1)]) for is_flat in flat]

    assert cap_areas(voxelcut.simplify(*full[:2])) == pytest.approx(cap_areas(full), rel=0.15)


def test_an_open_border_keeps_its_edges():
    def border(points, faces, *_):
        sides = np.stack([faces, np.roll(faces, 1, axis=1)], axis=2).reshape(-1, 2)
        _, first, uses = np.unique(np.sort(sides), True, return_counts=True, axis=0)
        return np.unique(points[sides[first[uses == 1]]].reshape(-1, 6), axis=0)

    full = voxelcut.isosurface(blobs(7, 3), 0.5)
    light = voxelcut.simplify(*full[:2], triangles=len(full.faces) // 4)
    assert len(light.faces) <= len(full.faces) // 4 and topology(light[1]) == topology(full[1])
    assert np.array_equal(border(*light), border(*full))


def test_close_sheets_do_not_cross_and_specks_keep_their_sides():
    directions = Rotation.random(40, random_state=0).apply([1, 0, 0])
    speck = voxelcut.simplify(*ball(0.01), triangles=8)[:2]
    inside = [inverted((speck[0] + np.float32(11.92 * way), speck[1])) for way in directions]
    full = together(ball(), inverted(ball(11.8)), *inside)
    light = voxelcut.simplify(*full, triangles=1500)
    assert_valid(full, light, 0.05)
    figures = voxelcut.report(*light[:2])
    assert len(figures["cavities"]) == 41 and figures["volume"] > 0


def test_order_pieces_and_threads_leave_no_trace():
    points, faces, _ = voxelcut.isosurface(blobs(8), 0, close_surface=True)
    soup = np.random.default_rng(0).permutation(points[faces]).reshape(-1, 3)
    for limit in {}, {"tolerance": 0.2}:
        expected = voxelcut.simplify(points, faces, **limit)
        found = voxelcut.simplify(soup, np.arange(len(soup)).reshape(-1, 3), threads=1, **limit)
        assert [part.tobytes() for part in found] == [part.tobytes() for part in expected]


@pytest.mark.parametrize("limit", [{}, {"tolerance": 0.2}, {"triangles": 4}])
def test_the_gpu_gives_the_same_bytes(limit):
    full = voxelcut.isosurface(blobs(9), 0, close_surface=True)[:2]
    try:
        results = [voxelcut.simplify(*full, backend="cuda", **limit)]
    except RuntimeError as error:
        assert os.environ.get("VOXELCUT_REQUIRE_CUDA") != "1", error
        pytest.skip(str(error))
    results.append(voxelcut.simplify(*full, backend="cpu", **limit))
    labels = np.digitize(blobs(9), [-10, 0, 10])
    for backend in "cuda", "cpu":
        results.append(voxelcut.label_surfaces(labels, backend=backend, triangles=9000)[2])
    found = [[part.tobytes() for part in result] for result in results]
    assert found[0] == found[1] and found[2] == found[3]


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1e-3, 1e5)])
def test_any_size_and_place(scale, shift):
    points, faces = ball()
    light = voxelcut.simplify(points.astype(float) * scale + shift, faces, tolerance=0.1 * scale)
    assert light.vertices.dtype == float and len(light.faces) < len(faces) / 8
    assert farthest((points, faces), ((light.vertices - shift) / scale, light.faces)) <= 0.1


@pytest.mark.parametrize("smoothing", [0, 1])
def test_labels_keep_their_walls_volumes_and_topology(smoothing):
    labels = np.argmax([blobs(seed, 3) for seed in range(10, 15)], axis=0)
    full = voxelcut.label_surfaces(labels, smoothing=smoothing)
    light = voxelcut.label_surfaces(labels, smoothing=smoothing, triangles=2500)
    for label, surface in light.items():
        assert topology(surface.faces) == topology(full[label].faces)
        assert is_closed_manifold(welded(surface.vertices[surface.faces])[1])
        assert volume(surface.vertices[surface.faces]) == pytest.approx(
            (labels == label).sum(), 0.02
        )
    corners = np.concatenate([points[faces] for points, faces, _ in light.values()])
    points, faces = welded(corners)
    once = faces[np.unique(np.sort(faces), True, axis=0)[1]]
    assert 2490 < len(once) <= 2500 and len(once) < 0.8 * len(faces)
    assert_nothing_crosses(write_off("walls.off", points, once))


def test_the_tolerance_holds_for_each_label():
    labels = np.argmax([blobs(seed, 2, (6, 16, 16)) for seed in range(5)], axis=0)
    full = voxelcut.label_surfaces(labels, (3, 0.5, 0.5))
    light = voxelcut.label_surfaces(labels, (3, 0.5, 0.5), tolerance=0.2)
    assert 0.15 < max(farthest(full[label], light[label]) for label in full) <= 0.2


@pytest.mark.parametrize("sides", [(100, 1, 1), (100, 100, 1), (1, 1, 0.005)])
@pytest.mark.parametrize("limit", [{}, {"triangles": 200}, {"tolerance": 0.02}])
def test_rods_and_plates_of_slivers_keep_their_volume(sides, limit):
    full = voxelcut.label_surfaces(np.ones((8, 8, 8), bool), np.divide(sides, 8), smoothing=0)[1]
    light = voxelcut.simplify(*full[:2], **limit)
    assert_valid(full, light)
    assert len(light.faces) < 0.75 * len(full.faces)


def test_a_faulty_mesh_is_simplified_around_its_faults():
    points, faces = ball()
    fin = len(points), *faces[0, :2]
    faulty = np.concatenate([faces, [fin, faces[900], [5, 5, 9]]])
    faulty[2000] = faulty[2000, ::-1]
    extra = [1.2 * points[faces[0, 0]], [np.nan] * 3]
    light = voxelcut.simplify(np.concatenate([points, extra]), faulty, triangles=600)
    assert 598 <= len(light.faces) <= 600 and np.isfinite(light.vertices).all()
    assert (light.vertices == extra[0]).all(axis=1).any()
    assert volume(light.vertices[light.faces]) == pytest.approx(volume(points[faces]), rel=0.01)


def test_a_point_of_many_triangles_is_no_obstacle():
    turn = np.linspace(0, 2 * np.pi, 2000, endpoint=False)
    points = np.r_[np.c_[np.cos(turn), np.sin(turn), 0 * turn], [[0, 0, 1], [0, 0, -1]]]
    rim = np.c_[np.arange(2000), np.roll(np.arange(2000), -1)]
    faces = np.r_[np.insert(rim, 2, 2000, axis=1), np.insert(rim[:, ::-1], 2, 2001, axis=1)]
    light = voxelcut.simplify(points, faces, triangles=100)
    assert len(light.faces) == 100
    assert_valid((points, faces), light)


def test_nothing_to_do_changes_nothing():
    points, faces = ball()
    same = voxelcut.simplify(points, faces.astype(np.uint16), triangles=10**30)
    assert np.array_equal(np.unique(same.vertices, axis=0), np.unique(points, axis=0))
    assert len(same.faces) == len(faces)
    assert voxelcut.simplify(points[:0], faces[:0]).faces.shape == (0, 3)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda v, f: (np.where(v == v[7], np.nan, v), f, {}), "NaN"),
        (lambda v, f: (v, f + 1, {}), "does not have"),
        (lambda v, f: (v, f - 1, {}), "does not have"),
        (lambda v, f: (v, f * 0, {}), "two corners"),
        (lambda v, f: (v, np.c_[f, f[:, 0]], {}), "rows of three"),
        (lambda v, f: (v, f * 1.0, {}), "Convert"),
        (lambda v, f: (v, f, {"triangles": 0.1}), "whole number"),
        (lambda v, f: (v, f, {"tolerance": np.nan}), "more than 0"),
        (lambda v, f: (v, f, {"longest_edge": np.inf}), "Give a length"),
    ],
)
def test_bad_input_is_refused_with_its_cause(change, words):
    points, faces, options = change(*ball())
    with pytest.raises((ValueError, TypeError), match=words):
        voxelcut.simplify(points, faces, **options)


def test_the_command_heeds_its_memory_limit():
    voxelcut.write("a.nrrd", blobs(1, 1, (100, 100, 100)))
    words = "mesh", "a.nrrd", "--iso", 0.5, "--triangles", 1000, "-o", "a.3mf"
    result = run(*words, "--memory-limit", 150)
    assert result.returncode == 1 and "Simplifying this mesh needs" in result.stderr


def test_the_report_nests_shells_by_rays():
    nested = [
        ball(12),
        inverted(ball(9)),
        ball(6),
        inverted(ball(2, (1, 0, 0))),
        ball(3, (30, 0, 0)),
    ]
    points, faces = together(*nested)
    figures = voxelcut.report(points, np.random.default_rng(0).permutation(faces))
    unit = volume(nested[0][0][nested[0][1]]) / 12**3
    assert (figures["components"], figures["crossings"], figures["closed"]) == (5, 0, True)
    assert figures["volume"] == pytest.approx(unit * (12**3 - 9**3 + 6**3 - 2**3 + 3**3))
    expected = [[unit * (9**3 - 6**3), 0, 0, 0], [unit * 2**3, 1, 0, 0]]
    assert figures["cavities"] == pytest.approx(np.array(expected), abs=0.01)


def test_the_report_agrees_with_that_of_marching_cubes():
    voxelcut.write("a.nrrd", blobs(2, 0.8) // 10)
    expected = report("mesh", "a.nrrd", "--iso", -1, "-o", "a.stl")
    figures = voxelcut.report(*welded(read_stl("a.stl")))
    assert len(figures.pop("cavities")) == expected["cavities"] > 10 and not figures.pop(
        "crossings"
    )
    assert figures == pytest.approx({key: expected[key] for key in figures})


def test_the_report_stitches_triangles_and_gives_misplaced_shells_no_volume():
    points, faces = ball()
    apart = voxelcut.report(points[faces].reshape(-1, 3), np.arange(faces.size).reshape(-1, 3))
    assert (apart["closed"], apart["components"], apart["crossings"]) == (True, 1, 0)
    for other in ball(5), inverted(ball(5, (30, 0, 0))):
        assert np.isnan(voxelcut.report(*together(ball(), other))["volume"])


def test_triangles_without_area_leave_no_hole_in_the_report():
    points = np.array([[0, 0, 0], [6, 0, 0], [0, 6, 0], [0, 0, 6]], float)
    faces = np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3], [0, 0, 1], [2, 3, 3], [1, 1, 1]])
    for mesh in (points, faces), (points[faces].reshape(-1, 3), np.arange(21).reshape(-1, 3)):
        figures = voxelcut.report(*mesh)
        assert figures["closed"] and figures["manifold"] and figures["components"] == 1
        assert figures["volume"] == pytest.approx(36) and figures["crossings"] == 0
        assert figures["triangles"] == 7 and figures["worst_radii_ratio"] == 0
    assert voxelcut.report(points, faces[4:])["area"] == 0


def test_the_report_counts_crossings():
    flat, one = sheet(4), np.array([[0, 1, 2]])
    through = np.float32([[0.2, 0.2, -1], [0.3, 0.2, 1], [0.2, 0.3, 1]]), one
    above = np.float32([[0.2, 0.2, 1e-4], [0.3, 0.2, 1], [0.2, 0.3, 1]]), one
    within = np.float32([[0.1, 0.1, 0], [0.5, 0.1, 0], [0.1, 0.5, 0]]), one
    counts = [
        voxelcut.report(*together(flat, other))["crossings"] for other in (through, above, within)
    ]
    assert counts == [1, 0, 1] and not voxelcut.report(*flat)["closed"]
    folded = np.float32([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0.2, 0.2, 0]]), [[0, 1, 2], [1, 0, 3]]
    assert voxelcut.report(*folded)["crossings"] == 1


@pytest.mark.parametrize("limit", [{}, {"tolerance": 0.3}], ids=str)
def test_parts_that_lie_far_apart(limit):
    points, faces = ball()
    near = voxelcut.simplify(points.astype(float), faces, **limit)
    mesh = together((points.astype(float), faces), (points + np.array([1e6, 0, 0]), faces))
    light = voxelcut.simplify(*mesh, **limit)
    assert topology(light.faces) == topology(mesh[1])
    assert len(light.faces) == pytest.approx(2 * len(near.faces), rel=0.3)


def test_edges_without_length_go():
    squares = np.square(np.indices((29, 29, 29)) - 14).sum(0)
    points, faces, *_ = marching_cubes(squares.astype("f4"), 125)
    assert np.sum(points[faces[:, 0]] == points[faces[:, 1]], axis=1).max() == 3
    light = voxelcut.simplify(points, faces)
    assert len(light.faces) <= len(faces) / 10 + 1
    assert radii_ratios(light.vertices[light.faces]).min() > 0.3
    assert_valid((points, faces), light)
