"""The surfaces of label maps, against their voxels, analytic shapes, SciPy and TetGen."""

import itertools
import logging

import numpy as np
import pytest
from commands import report
from meshes import (
    area,
    assert_nothing_crosses,
    is_closed_manifold,
    radii_ratios,
    read_stl,
    volume,
    welded,
)
from scipy import ndimage
from scipy.sparse import coo_matrix, csgraph
from scipy.spatial import cKDTree

import voxelcut


def corners_of(labels, *place, **options):
    surfaces = voxelcut.label_surfaces(labels, *place, **options)
    return {label: vertices[faces] for label, (vertices, faces, _) in surfaces.items()}


def assert_valid(labels, **options):
    surfaces = corners_of(labels, **options)
    values, counts = np.unique(labels[labels != 0], return_counts=True)
    assert list(surfaces) == values.tolist()
    for corners, count in zip(surfaces.values(), counts, strict=True):
        assert is_closed_manifold(welded(corners)[1])
        assert (corners >= -0.5).all() and (corners <= np.subtract(labels.shape, 0.5)).all()
        assert volume(corners) == pytest.approx(count, rel=0.02 if count > 1000 else 0.3)
    assert np.mean(radii_ratios(np.concatenate([*surfaces.values()])) < 0.3) < 0.01


def assert_uncrossed(labels, *flags):
    voxelcut.write("labels.nrrd", labels)
    report("mesh", "labels.nrrd", "--labels", "all", "-o", "all.smesh", *flags)
    assert_nothing_crosses("all.smesh")


def ball(thickness=1):
    i, j, k = np.mgrid[-24:24:thickness, -24:24, -24:24]
    return (i - 0.4) ** 2 + (j - 0.2) ** 2 + (k - 0.3) ** 2 < 20**2


@pytest.mark.parametrize("count", [2, 3, 4, 9])
def test_noise(count):
    labels = np.random.default_rng(count).integers(0, count, (13, 14, 15), np.uint8)
    assert_valid(labels)
    assert_uncrossed(labels)
    assert_uncrossed(labels, "--smoothing", 0)


def test_every_pattern_of_four_labels_in_a_cell():
    # The order of the labels decides where two cross, so each pattern comes in two orders.
    patterns = np.array([*itertools.product(range(4), repeat=8)], np.uint8)
    is_first = (
        patterns <= np.maximum.accumulate(np.roll(patterns, 1, 1) * (np.arange(8) > 0), 1) + 1
    ).all(1)
    patterns = patterns[is_first & (patterns[:, 0] == 0)]
    assert len(patterns) == 1 + 127 + 966 + 1701
    cells = np.concatenate([patterns + 1, 3 - patterns]).reshape(-1, 2, 2, 2)
    labels = np.pad(cells, [(0, 0)] + [(0, 1)] * 3).reshape(2, -1, 3, 3, 3).swapaxes(0, 1)
    labels = labels.swapaxes(1, 2).reshape(-1, 6, 3)
    assert_valid(labels)
    assert_uncrossed(labels[1200:1800])


@pytest.mark.parametrize("name", ["spl_knee", "synthseg_01", "totalseg_ct"])
def test_atlases_through_stl(real_data, name):
    path = real_data / "training" / name / "labels.nii.gz"
    scan, figures = voxelcut.read(path), report("mesh", path, "-o", "{label}.stl")
    values, counts = np.unique(scan.array[scan.array != 0], return_counts=True)
    voxel = abs(np.linalg.det(scan.affine))
    assert [row["label"] for row in figures["labels"]] == values.tolist()
    for row, count in zip(figures["labels"], counts, strict=True):
        corners = read_stl(row["file"])
        assert is_closed_manifold(welded(corners)[1]) and row["closed"] and row["manifold"]
        assert volume(corners) == pytest.approx(count * voxel, rel=0.02 if count > 1000 else 0.2)
        measured = count, count * voxel, volume(corners), area(corners), len(corners)
        keys = "voxels", "voxel_volume", "volume", "area", "triangles"
        assert [row[key] for key in keys] == pytest.approx(measured, rel=1e-4)
    faces = sum(np.count_nonzero(np.diff(np.pad(scan.array, 1), axis=axis)) for axis in range(3))
    assert figures["triangles"] < 1.1 * 2 * faces
    assert_uncrossed(scan.array[40:70, 40:80, 40:90])


def test_points_stay_near_the_voxels_faces_and_walls_are_shared():
    labels = ndimage.median_filter(np.random.default_rng(0).integers(0, 5, (24, 24, 24)), 3)
    surfaces, padded = voxelcut.label_surfaces(labels, smoothing=10), np.pad(labels, 1)
    for label, (vertices, _, _) in surfaces.items():
        steps = [np.argwhere(np.diff(padded == label, axis=axis)) for axis in range(3)]
        centres = np.vstack([step - 1 + np.eye(3)[axis] / 2 for axis, step in enumerate(steps)])
        assert cKDTree(centres).query(vertices, p=np.inf)[0].max() < 1
    faces = np.sort(welded(np.concatenate([v[f] for v, f, _ in surfaces.values()]))[1])
    assert set(np.unique(faces, axis=0, return_counts=True)[1]) == {1, 2}


@pytest.mark.parametrize(("thickness", "degrees"), [(1, 2.5), (3, 5.5)])
def test_a_ball_loses_its_stairs(thickness, degrees):
    vertices, faces, normals = voxelcut.label_surfaces(ball(thickness), (thickness, 1, 1))[1]
    assert area(vertices[faces]) == pytest.approx(4 * np.pi * 20**2, rel=0.02)
    outward = vertices - (24.4, 24.2, 24.3)
    cosines = np.einsum("ij,ij->i", normals, outward) / np.linalg.norm(outward, axis=1)
    assert np.degrees(np.arccos(cosines.clip(max=1))).mean() < degrees


def test_thin_parts_keep_their_volume_also_beside_a_large_part_of_their_label():
    labels, diagonal = np.zeros((30, 40, 40), np.uint8), np.arange(8, 33)
    labels[2, 3, 3] = labels[5, 5, 3:35] = labels[8, 3:37, 3:37] = 1
    labels[2, diagonal, diagonal] = labels[12:28, 3:37, 3:37] = 1
    corners = corners_of(labels)[1]
    for layer, near in (2, True), (2, False), (5, None), (8, None):
        middle = corners.mean(1)
        own = (abs(middle[:, 0] - layer) < 1.4) & (near is None or (middle[:, 1] < 5) == near)
        voxels = labels[layer].sum() if near is None else 1 if near else len(diagonal)
        assert volume(corners[own]) == pytest.approx(voxels, rel=0.1)


@pytest.mark.parametrize("smoothing", [0, 1])
def test_diagonal_sheets_and_a_stack_of_discs(smoothing):
    i, j, k = np.indices((40, 40, 40))
    for labels in i == j, i + j + k == 58:
        found = volume(corners_of(labels, smoothing=smoothing)[1])
        assert found == pytest.approx(labels.sum(), rel=0.02)
    assert_valid((k + 1) * (np.hypot(i - 20, j - 20) < 9), smoothing=smoothing)


def test_unsmoothed_faces_and_caps_are_exact_on_any_grid():
    affine = np.array([[0, 2, 0.5, 7], [1, 0, 0, -3], [0, 0, 3, 1], [0, 0, 0, 1]])
    assert np.linalg.det(affine) < 0
    for options in {"smoothing": 0}, {}:
        corners = corners_of(np.ones((3, 4, 5), bool), affine=affine, **options)[1]
        assert volume(corners) == pytest.approx(60 * 6, rel=1e-6)


def test_any_type_value_and_thread_count_gives_the_same_surface():
    labels = np.digitize(np.indices((20, 21, 22)).sum(0) % 19, [5, 9, 14])
    expected = [part.tobytes() for part in corners_of(labels).values()]
    for values, kind in (
        ([0, 1, 2, 3], "u1"),
        ([0, -7, -1, 300], ">i2"),
        ([0, 5, 2**32, 2**32 + 1], "u8"),
        ([np.nan, 1, 2, 1e7], "f4"),
    ):
        found = corners_of(np.array(values, kind)[labels], threads=1)
        assert list(found) == values[1:] and [*map(np.ndarray.tobytes, found.values())] == expected


def test_ten_thousand_labels():
    labels = np.kron(np.arange(1, 10001).reshape(20, 20, 25) * 400_000, np.ones((2, 2, 2), "i8"))
    surfaces = corners_of(labels)
    assert len(surfaces) == 10000
    assert [*map(volume, surfaces.values())] == pytest.approx([8] * 10000, rel=0.05)


def test_labels_are_chosen_and_merged(caplog):
    labels = np.digitize(np.indices((9, 10, 11)).sum(0), [5, 10, 15, 20])
    expected = corners_of(np.array([0, 0, 2, 2, 4])[labels])
    with caplog.at_level(logging.WARNING):
        found = corners_of(labels, select=[2, 4, 77], merge={3: 9, 9: 2})
    assert found.keys() == expected.keys() and "label 77" in caplog.text
    assert all(np.array_equal(found[label], expected[label]) for label in found)
    with pytest.raises(ValueError, match="merged into"):
        voxelcut.label_surfaces(labels, merge={1: 2, 2: 1})


def test_specks_go_to_the_label_around_them():
    clean = np.zeros((14, 16, 30), np.uint8)
    clean[1:13, 1:15, 1:12], clean[1:13, 1:15, 12:22] = 1, 2
    clean[3, np.arange(2, 7), np.arange(24, 29)] = 4  # Its voxels meet only at their edges.
    labels = clean.copy()
    labels[5, 5, 5], labels[8, 8, 4:7], labels[4:6, 4:6, 16], labels[9, 9, 26] = 2, 0, 3, 1
    labels[9, 10, 10:13] = 5
    clean[9, 10, 12] = 1
    found, expected = corners_of(labels, (1, 1, 2), speck_volume=10), corners_of(clean, (1, 1, 2))
    assert found.keys() == expected.keys()
    assert all(np.array_equal(found[label], expected[label]) for label in found)


def test_no_speck_is_left_in_noise():
    labels = np.random.default_rng(1).choice(4, (16, 16, 16), p=(0.55, 0.15, 0.15, 0.15))
    for vertices, faces, _ in voxelcut.label_surfaces(labels, speck_volume=6, smoothing=0).values():
        sides = (np.ones(faces.size), (faces.ravel(), np.roll(faces, 1, 1).ravel()))
        count, parts = csgraph.connected_components(coo_matrix(sides), directed=False)
        volumes = np.array([volume(vertices[faces[parts[faces[:, 0]] == i]]) for i in range(count)])
        assert not ((volumes > 0) & (volumes < 4.8)).any()


def test_improving_leaves_no_sliver():
    labels = ndimage.median_filter(np.random.default_rng(2).integers(0, 3, (30, 30, 30)), 5)
    for corners in corners_of(labels, improve_triangles=True).values():
        assert radii_ratios(corners).min() > 0.3


def test_what_is_no_label_map_is_refused():
    random = np.random.default_rng(0)
    grey = (ball() * 900 + random.normal(100, 12, ball().shape)).astype(np.int16)
    for samples, cause in (
        (grey, "grey scan"),
        (random.integers(0, 2**16, (160, 160, 160), np.uint16), "grey scan"),
        (ball() / 2, "not a whole number"),
        (ball() * np.uint64(2**63), "2.53"),
    ):
        with pytest.raises(ValueError, match=cause):
            voxelcut.label_surfaces(samples)
    with pytest.raises(ValueError, match="0 to 10"):
        voxelcut.label_surfaces(ball(), smoothing=np.nan)
