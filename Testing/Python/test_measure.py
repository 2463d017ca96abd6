"""Porosity, the table and the thickness, against SciPy, a brute-force search and known shapes."""

import logging
import os

import numpy as np
import pytest
from meshes import area, topology
from scipy import ndimage

import voxelcut

ACROSS_EDGES = ndimage.generate_binary_structure(3, 2)
SPACINGS = [(1, 1, 1), (2.5, 0.7, 0.7), (0.31, 1.0, 0.57), (np.pi, 1, np.sqrt(2))]


def blobs(seed, shape=None):
    random = np.random.default_rng(seed)
    noise = random.normal(size=shape or random.integers(1, 40, 3))
    smooth = ndimage.gaussian_filter(noise, random.choice([0, 0.7, 2]))
    return smooth > np.quantile(smooth, random.uniform(0.05, 0.7))


def radii(shape, centre, spacing=(1, 1, 1)):
    offsets = np.moveaxis(np.indices(shape), 0, -1) - centre
    return np.linalg.norm(offsets * spacing, axis=-1)


def scan(real_data, name):
    file = {"cement": "cement_128x128x128.tif", "bone": "trabecular_slices"}[name]
    return voxelcut.read(real_data / "formats" / file).array


def assert_like_scipy(result, solid, inside=None):
    inside = np.ones_like(solid) if inside is None else inside
    pores, count = ndimage.label(inside & ~solid, ACROSS_EDGES)
    sizes = np.bincount(pores.ravel())[1:]
    rim = ~ndimage.binary_erosion(inside, ACROSS_EDGES)
    is_open = np.bincount(pores[rim], minlength=count + 1)[1:] > 0
    assert (result["pores"], result["closed_pores"]) == (count, np.sum(~is_open))
    assert result["specimen_voxels"] == inside.sum()
    for kind, chosen in ("total", slice(None)), ("open", is_open), ("closed", ~is_open):
        assert result[f"{kind}_porosity"] == sizes[chosen].sum() / inside.sum()
    order = np.argsort(-sizes, kind="stable")
    assert np.array_equal(result["table"]["voxels"], sizes[order])
    assert np.array_equal(result["table"]["touches_border"], is_open[order])
    assert np.array_equal(result["numbers"], np.append(0, np.argsort(order) + 1)[pores])


def brute_thickness(phase, spacing):
    """Paints every ball."""
    reach = ndimage.distance_transform_edt(phase, spacing)
    thickness = np.zeros(phase.shape)
    for centre in np.argwhere(phase):
        radius = reach[tuple(centre)]
        first = np.maximum(centre - radius // spacing, 0).astype(int)
        part = thickness[tuple(map(slice, first, (centre + radius // spacing + 1).astype(int)))]
        held = radii(part.shape, centre - first, spacing) < radius * (1 - 1e-9)
        part[held] = np.maximum(part[held], 2 * radius)
    return thickness


@pytest.mark.parametrize("seed", range(30))
def test_random_pores_are_scipys(seed):
    solid = blobs(seed)
    result = voxelcut.measure(solid, specimen="whole", numbers=True, thickness=False)
    assert_like_scipy(result, solid)
    pores = ndimage.label(~solid, ACROSS_EDGES)[0]
    for axis, name in enumerate("zyx"):
        layers = np.moveaxis(pores, axis, 0)
        assert np.allclose(result["curves"][f"porosity_{name}"], (layers > 0).mean((1, 2)))
        assert result[f"connects_{name}"] == np.intersect1d(layers[0], layers[-1]).any()


@pytest.mark.parametrize("seed", range(6))
def test_a_box_a_cylinder_and_a_mask_confine_the_specimen(seed):
    solid = blobs(seed, (20, 31, 27))
    z, y, x = np.indices(solid.shape)
    mask = radii(solid.shape, (9, 14, 12)) < 13
    shapes = {
        "box": (np.s_[2:15, 3:, :20], (z >= 2) & (z < 15) & (y >= 3) & (x < 20)),
        "cylinder": ((14.5, 11, 10.2), np.hypot(y - 14.5, x - 11) <= 10.2),
        "specimen": (mask, mask),
    }
    for names in *([name] for name in shapes), shapes:
        result = voxelcut.measure(solid, numbers=True, **{n: shapes[n][0] for n in names})
        assert_like_scipy(result, solid, np.all([shapes[n][1] for n in names], 0))
    result = voxelcut.measure(solid, numbers=True, cylinder=(9, 12, 8), cylinder_axis=1)
    assert_like_scipy(result, solid, np.hypot(z - 9, x - 12) <= 8)
    with_gaps = np.where(mask, solid, np.nan)
    assert_like_scipy(voxelcut.measure(with_gaps, numbers=True, specimen="whole"), solid, mask)


@pytest.mark.parametrize("name", ["cement", "bone"])
def test_a_scan_from_within_the_material_is_measured_whole(real_data, name):
    grey = scan(real_data, name)
    result = voxelcut.measure(grey, numbers=True, thickness=False)
    otsu = pytest.importorskip("skimage.filters").threshold_otsu(grey)
    assert result["specimen"] == "whole" and result["threshold"] == pytest.approx(otsu, abs=2)
    solid = grey >= result["threshold"]
    assert_like_scipy(result, solid)
    part = solid[:100]
    assert np.array_equal(
        voxelcut.distances(part), ndimage.distance_transform_edt(part).astype("f")
    )


@pytest.mark.parametrize("table", ["pores", "particles", "labels"])
def test_the_columns_of_the_table(table):
    solid, random = blobs(3, (24, 20, 22)), np.random.default_rng(0)
    solid &= random.random(solid.shape) < 0.5
    grey = random.integers(-900, 900, solid.shape).astype("i2")
    affine = np.array([[0, 0.4, 0.1, 7], [-2, 0, 0, 8], [0, 0.3, 1.5, 9], [0, 0, 0, 1]])
    labels = solid * random.choice([3, 70000, 9], solid.shape)
    volume = {"pores": ~solid | blobs(4, solid.shape), "labels": labels}.get(table, solid)
    settings = {"grey": grey, "min_voxels": 3, "numbers": True, "thickness": False}
    result = voxelcut.measure(volume, affine=affine, table=table, specimen="whole", **settings)
    rows, numbers = result["table"], result["numbers"]
    expected = {
        "pores": ndimage.label(volume == 0, ACROSS_EDGES)[0],
        "particles": ndimage.label(solid)[0],
        "labels": labels,
    }[table]
    sizes = np.bincount(expected.ravel())[1:]
    assert sorted(rows["voxels"]) == sorted(sizes[sizes >= 3]) and result["objects"] > 2
    assert np.allclose(rows["volume"], rows["voxels"] * abs(np.linalg.det(affine)))
    assert np.allclose(np.pi / 6 * rows["equivalent_diameter"] ** 3, rows["volume"])
    assert np.allclose(rows["mean_grey"], ndimage.mean(grey, numbers, rows["number"]))
    centres = ndimage.center_of_mass(numbers > 0, numbers, rows["number"])
    assert np.allclose(rows["center"], centres @ affine[:3, :3].T + affine[:3, 3])
    if table == "labels":
        assert rows["label"].tolist() == [3, 9, 70000]
    diameters = rows["equivalent_diameter"]
    for by, each in ("number", diameters), ("volume", np.repeat(diameters, rows["voxels"])):
        for share in 10, 50, 90:
            assert result[f"d{share}_by_{by}"] == np.percentile(each, share, method="inverted_cdf")


@pytest.mark.parametrize("spacing", [(1, 1, 1), (1.5, 0.5, 0.5)])
def test_a_ball_has_its_area(spacing):
    shape = (26 / np.array(spacing)).astype(int)
    ball = radii(shape, shape / 2 + (0.1, 0.3, -0.2), spacing) < 10
    for volume, table in (ball, "particles"), (~ball, "pores"):
        result = voxelcut.measure(volume, spacing, table=table)
        assert result["table"]["area"] == pytest.approx([400 * np.pi], rel=0.02)
        assert result["table"]["sphericity"] == pytest.approx([1], rel=0.02)
        solid = result["bv_tv"] * result["specimen_volume"]
        assert result["bs_bv"] * solid == pytest.approx(400 * np.pi, rel=0.02)


def test_an_ellipsoid_has_its_axes():
    turn = np.linalg.qr(np.random.default_rng(2).normal(size=(3, 3)))[0]
    places = (np.moveaxis(np.indices((50,) * 3), 0, -1) - 24.3) @ turn
    rows = voxelcut.measure(np.linalg.norm(places / (20, 12, 7), axis=-1) > 1)["table"]
    lengths = [rows[f"{name}_length"][0] for name in ("major", "middle", "minor")]
    assert lengths == pytest.approx([40, 24, 14], rel=0.01)
    assert abs(rows["major_axis"][0] @ turn[:, 0]) > 0.999 < abs(rows["minor_axis"][0] @ turn[:, 2])


def test_a_lattice_of_rods_has_its_loops_and_no_cut_faces():
    z, y, x = np.indices((80, 80, 80)) % 20 - 9.6
    distance = np.min([np.hypot(z, y), np.hypot(y, x), np.hypot(x, z)], 0)
    result = voxelcut.measure(distance < 4, (0.5,) * 3, specimen="whole")
    # Each of the 64 crossings brings three rods, and so two loops.
    assert result["connectivity_density"] == pytest.approx(2 / 10**3, rel=0.05)
    vertices, faces, _ = voxelcut.isosurface(-distance, -4, (0.5,) * 3)
    solid = result["bv_tv"] * result["specimen_volume"]
    assert result["bs_bv"] * solid == pytest.approx(area(vertices[faces]), rel=0.03)


@pytest.mark.parametrize("seed", range(8))
def test_the_loops_are_those_of_the_mesh(seed):
    solid = np.pad(blobs(seed, (18, 20, 22)), 2)
    result = voxelcut.measure(solid, specimen="whole", thickness=False)
    euler, surfaces = topology(voxelcut.isosurface(solid, 0.5).faces)
    assert result["connectivity_density"] * solid.size == pytest.approx(surfaces - euler / 2)


@pytest.mark.parametrize("seed", range(24))
def test_distances_are_scipys_and_thickness_is_that_of_every_ball(seed):
    spacing, phase = np.array(SPACINGS[seed % 4]), ("solid", "pores")[seed % 3 == 0]
    solid = blobs(seed, tuple(np.random.default_rng(seed).integers(1, 20, 3) + np.array([0, 1, 2])))
    inside = solid == (phase == "solid")
    settings = {"phase": phase, "specimen": "whole"}
    exact = ndimage.distance_transform_edt(inside, spacing)
    assert np.allclose(voxelcut.distances(solid, spacing, **settings), exact, 2e-7, 0)
    expected = brute_thickness(inside, spacing)
    assert np.allclose(voxelcut.thickness(solid, spacing, **settings), expected, 2e-7, 0)
    key = {"solid": "tb_th", "pores": "tb_sp"}[phase]
    result = voxelcut.measure(solid, spacing, specimen="whole")
    figures = [result[key + end] for end in ("", "_deviation", "_max")]
    values = expected[inside]
    assert figures == pytest.approx([values.mean(), values.std(), values.max()], 1e-5, 1e-5)


def test_a_chosen_shape_only_picks_from_the_thickness_of_the_whole_scan():
    solid, chosen = blobs(3, (20, 22, 24)), blobs(4, (20, 22, 24))
    for phase, inside in ("solid", solid), ("pores", ~solid):
        found = voxelcut.thickness(solid, phase=phase, specimen=chosen)
        assert np.allclose(found, brute_thickness(inside, np.ones(3)) * chosen, 2e-7, 0)


def test_a_crop_of_the_bone_has_the_thickness_of_every_ball(real_data):
    solid = scan(real_data, "bone")[70:110, 70:110, 70:110] >= 84
    assert np.allclose(voxelcut.thickness(solid), brute_thickness(solid, np.ones(3)), 2e-7, 0)


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("voxels", [1, 2, 7, 12])
def test_a_plate_is_right_to_a_voxel(axis, voxels):
    plate = np.abs(np.indices((20, 20, 20))[axis] - 3.5 - voxels / 2) < voxels / 2
    spacing = (0.5, 1, 2)
    found = voxelcut.thickness(plate, spacing)[plate] / spacing[axis]
    assert np.all(found == voxels + voxels % 2)


def test_no_pores_no_solid_and_one_slice():
    full = voxelcut.measure(np.ones((5, 6, 7), bool))
    assert (full["total_porosity"], full["pores"], full["bs_bv"]) == (0, 0, 0)
    assert np.isnan(full["d50_by_volume"]) and not len(full["table"]["volume"])
    empty = voxelcut.measure(np.zeros((5, 6, 7), bool))
    assert (empty["open_porosity"], empty["pores"], empty["connects_z"]) == (1, 1, True)
    assert np.isnan(empty["tb_th"]) and np.isinf(empty["tb_sp"])
    flat = blobs(1, (1, 50, 60))
    assert_like_scipy(voxelcut.measure(flat, specimen="whole", numbers=True), flat)


def test_a_million_pores():
    solid = np.ones((201, 201, 201), bool)
    solid[1::2, 1::2, 1::2] = False
    result = voxelcut.measure(solid, thickness=False)
    assert result["closed_pores"] == len(result["table"]["voxels"]) == 10**6
    assert np.array_equal(result["table"]["center"], np.argwhere(~solid))


def test_a_sheared_grid_has_a_porosity_but_no_thickness(caplog):
    solid, affine = blobs(0, (9, 9, 9)), np.eye(4)
    affine[1, 0] = 0.3
    with pytest.raises(ValueError, match="sheared"):
        voxelcut.thickness(solid, affine=affine)
    with caplog.at_level(logging.WARNING, "voxelcut"):
        result = voxelcut.measure(solid, affine=affine, specimen="whole")
    assert "sheared" in caplog.text and "tb_th" not in result
    assert result["total_porosity"] == np.mean(~solid)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"level": np.nan}, "finite"),
        ({"cylinder": (90, 90, 3)}, "holds no voxel"),
        ({"cylinder": (4, 4, -1)}, "radius"),
        ({"specimen": np.ones((9, 9, 8))}, "same grid"),
        ({"specimen": np.zeros((9, 9, 9))}, "no voxel"),
        ({"envelope_radius": -1}, "radius"),
        ({"table": "holes"}, "pores"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        voxelcut.measure(blobs(0, (9, 9, 9)), **settings)


def everything(volume, spacing, **settings):
    result = voxelcut.measure(volume, spacing, numbers=True, **settings)
    result |= result.pop("table") | result.pop("curves")
    result["map"] = voxelcut.thickness(volume, spacing, **settings)
    return {key: np.asarray(value).tobytes() for key, value in result.items()}


@pytest.mark.parametrize(
    "settings", [{"backend": "cpu", "threads": 3}, {"backend": "cuda"}], ids=str
)
def test_threads_and_the_gpu_give_the_same_bytes(settings):
    try:
        voxelcut.median(np.zeros((3, 3, 3)), **settings)
    except RuntimeError as error:
        assert os.environ.get("VOXELCUT_REQUIRE_CUDA") != "1", error
        pytest.skip(str(error))
    for seed, spacing in enumerate(SPACINGS):
        volume = np.pad(blobs(seed, (50, 70, 90)), seed % 2 * 9)
        expected = everything(volume, spacing, backend="cpu", threads=1)
        assert everything(volume, spacing, **settings) == expected
