"""The threshold and the specimen that a measurement chooses, on made-up scans."""

import numpy as np
import pytest
from commands import report, run
from scipy import ndimage
from scipy.spatial.transform import Rotation

import voxelcut

Z, Y, X = np.indices((64, 64, 64)) - 31.5
RADIUS = np.hypot(Y, X)
ROD = (RADIUS < 24) & (abs(Z) < 28)
BUBBLES = (np.hypot(np.hypot(Y - 9, X), Z - 7) < 7) | (np.hypot(np.hypot(Y + 9, X), Z + 9) < 6)


def scanned(density, air=20000, solid=35000, noise=0.03):
    blurred = ndimage.gaussian_filter(density.astype(float), 0.7)
    return air + (solid - air) * np.random.default_rng(0).normal(blurred, noise)


def measured(grey, **settings):
    return voxelcut.measure(grey, thickness=False, **settings)


def porous(shape):
    holes = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=shape.shape), 1.5)
    return shape & (holes < np.quantile(holes, 0.92))


def test_the_envelope_follows_the_shape_whatever_air_is_around_it():
    z, y, x = np.indices((60, 90, 90)) - 44.5
    rod = np.hypot(y, x) < 40
    shapes = {
        "core": rod,
        "tube": rod & (np.hypot(y, x) > 20),
        "ball": np.hypot(np.hypot(y, x), z + 15) < 28,
        "bracket": (abs(z + 15) < 25) & (np.maximum(abs(y), abs(x)) < 40) & ((x < 0) | (y < 0)),
    }
    for name, shape in shapes.items():
        result = voxelcut.measure(porous(shape), thickness=False)
        assert result["specimen"] == "envelope", name
        assert result["specimen_voxels"] == pytest.approx(shape.sum(), rel=0.025), name
        roomy = voxelcut.measure(np.pad(porous(shape), ((0, 0), (31, 4), (0, 50))), thickness=False)
        for key in "specimen_voxels", "total_porosity", "closed_porosity":
            assert roomy[key] == result[key], name


@pytest.mark.parametrize("angles", [(0, 0, 0), (7, 12, 20), (35, 20, 45)])
def test_the_inside_corners_of_a_sound_part_are_no_pores(angles):
    turn = Rotation.from_euler("xyz", angles, degrees=True).as_matrix()
    z, y, x = np.tensordot(turn, [Z, Y, X], 1)
    plate = (abs(z) < 14) & (np.maximum(abs(x), abs(y)) < 20)
    for name, part in {
        "shaft": (abs(z) < 23) & (np.hypot(y, x) < np.where(z > 0, 9, 18)),
        "bracket": plate & (np.minimum(x, y) < -8),
        "ribs": plate & (np.minimum(abs(x), abs(y)) < 4),
    }.items():
        assert measured(part)["total_porosity"] < (0.006 if name == "shaft" else 0.001), name


def test_a_blind_hole_beside_a_step_is_an_open_pore():
    step = (np.maximum(abs(Y), abs(X)) < 28) & (Z > -28) & (np.where(X < 0, 0, 28) > Z)
    hole = step & (np.hypot(Y, X + 4) < 2.5) & (Z > -20)
    result = measured(step & ~hole)
    assert result["open_porosity"] == pytest.approx(hole.sum() / step.sum(), rel=0.06)


def test_few_pores_are_found_in_a_noisy_scan():
    solid = np.ones((60, 60, 60), bool)
    solid[np.linalg.norm(np.indices(solid.shape).T - (20, 30, 35), axis=-1) < 5] = False
    grey = np.random.default_rng(0).normal(100 + 900 * solid, 60)
    assert voxelcut.measure(grey, thickness=False)["total_porosity"] == np.mean(~solid)
    assert voxelcut.measure(-grey, level=-550, invert=True)["total_porosity"] == np.mean(~solid)


def test_filler_beyond_the_field_of_view_does_not_move_the_threshold():
    solid = porous(np.ones((30, 80, 80), bool))
    grey = np.random.default_rng(0).normal(20000 + 9000 * solid, 900).astype("u2")
    in_view = np.hypot(*np.indices(solid.shape)[1:] - 39.5) < 40
    for kept in in_view, np.indices(solid.shape)[0] > 2:
        result = voxelcut.measure(grey * kept, thickness=False)
        assert 23500 < result["threshold"] < 25500
        assert result["total_porosity"] == pytest.approx(0.08, abs=0.01)
    whole = np.random.default_rng(0).normal(29000, 900, solid.shape).astype("u2")
    assert voxelcut.measure(whole * in_view, thickness=False)["total_porosity"] == 0


@pytest.mark.parametrize("filler", [0, 40000])
def test_a_specimen_in_air_is_found_whatever_fills_the_rest(filler):
    grey = scanned(ROD & ~BUBBLES)
    in_view = np.where(RADIUS < 31, grey, filler)
    for name, scan in {
        "a blank slice": np.where(Z > -31, grey, filler),
        "a round field": in_view,
        "a small field": np.pad(in_view, ((0, 0), (9, 4), (8, 8)), constant_values=filler),
        "turned": ndimage.rotate(grey, 15, (1, 2), order=0, cval=filler),
    }.items():
        result = measured(scan.astype("u2"))
        assert result["threshold"] == pytest.approx(27500, abs=600), name
        assert result["specimen_voxels"] == pytest.approx(ROD.sum(), rel=0.01), name
        assert result["total_porosity"] == pytest.approx(BUBBLES.sum() / ROD.sum(), rel=0.06), name


def test_dead_voxels_and_streaks_do_not_move_the_threshold():
    dead = np.random.default_rng(1).random(ROD.shape) < 4e-4
    streak = (abs(Y) < 1) & (abs(X) > 24) & (abs(Z) < 4)
    within = porous(np.ones_like(ROD))
    for solid, dark in (ROD & ~BUBBLES, dead), (ROD & ~BUBBLES, streak), (within, dead):
        clean = measured(scanned(solid))["threshold"]
        assert measured(scanned(solid) * ~dark)["threshold"] == pytest.approx(clean, abs=300)


def test_beam_hardening_within_a_chosen_shape_is_no_pore():
    grey = scanned(ROD * (0.8 + 0.2 * (RADIUS / 24) ** 2), noise=0.01)[8:-8]
    assert measured(grey, cylinder=(31.5, 31.5, 22))["total_porosity"] == 0


def test_a_third_kind_of_grey_is_named_with_its_threshold(caplog):
    measured(scanned(ROD & ~BUBBLES))
    assert "histogram" not in caplog.text
    measured(scanned(ROD * (1 + 5 * (np.hypot(Y, X - 8) < 5)), 0, 5000))
    advised = caplog.text.split("three kinds of grey")[1].split("give ")[1].split()[0]
    assert float(advised) == pytest.approx(2500, abs=200)


def test_what_lies_on_a_few_slices_is_not_overlooked():
    solid = np.ones((400, 48, 48), bool)
    solid[195:203, 8:40, 8:40] = False
    assert measured(scanned(solid))["total_porosity"] == pytest.approx(np.mean(~solid), rel=0.02)
    labels = np.pad(np.where(solid, 200, 3).astype("u1"), 2)
    assert measured(labels)["total_porosity"] == 0


@pytest.mark.parametrize("bore", [14, 20, 25])
def test_a_plain_tube_has_no_pores(bore):
    assert measured((bore < RADIUS) & (RADIUS < 28) & (abs(Z) < 28))["pores"] == 0


def test_a_box_that_holds_air_is_pointed_out(caplog):
    measured(ROD, specimen=ROD)
    assert "does not fill" not in caplog.text
    measured(ROD, box=(10, 50, 0, 63, 0, 63))
    assert "does not fill" in caplog.text


def test_a_mask_must_lie_on_its_scan():
    moved = np.eye(4)
    moved[0, 3] = 5
    voxelcut.write("scan.nii", ROD & ~BUBBLES)
    words = "measure", "scan.nii", "--no-thickness", "--mask", "mask.nrrd"
    for place in {"affine": moved[:, [2, 1, 0, 3]]}, {"spacing": (2, 2, 2)}:
        voxelcut.write("mask.nrrd", ROD, **place)
        assert "Resample" in run(*words).stderr
    voxelcut.write("mask.nrrd", ROD)
    assert report(*words)["total_porosity"] == BUBBLES.sum() / ROD.sum()
