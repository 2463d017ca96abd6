"""Where the object is obvious, GrabCut is never wrong, and right seeds do it no harm."""

from pathlib import Path

import numpy as np
import pytest

import voxelcut

DATA = Path(__file__).resolve().parents[2] / "Data"
KINDS = "ball", "rod", "shell", "parts", "brick"


def dice(a, b):
    return 2 * (a & b).sum() / (a.sum() + b.sum())


def shape_of(kind, random, size):
    turn = np.linalg.qr(random.normal(size=(3, 3)))[0]
    at = (np.moveaxis(np.indices(size), 0, -1) - np.array(size) / 2) @ turn
    reach = random.uniform(0.2, 0.36) * min(size)
    radius = np.linalg.norm(at, axis=-1)
    if kind == "rod":
        return (np.hypot(at[..., 0], at[..., 1]) < random.uniform(1.5, 6)) & (radius < 1.2 * reach)
    if kind == "shell":
        return (radius < reach) & (radius > reach - random.uniform(1.5, 4))
    if kind == "brick":
        return (np.abs(at) < random.uniform(0.15, 0.75, 3) * reach).all(-1)
    if kind == "parts":
        centres = random.uniform(-0.7, 0.7, (random.integers(2, 7), 3)) * reach
        balls = [np.linalg.norm(at - c, axis=-1) < random.uniform(2.5, 7) for c in centres]
        return np.any(balls, 0)
    return radius < reach


def scene(seed):
    """The scan, a box, and the object's part in it. Every third box cuts through the object."""
    random = np.random.default_rng(seed)
    inside = shape_of(KINDS[seed % len(KINDS)], random, random.integers(40, 72, 3))
    share, blur = inside.astype(float), random.uniform(0, 0.17) * (seed % 2)
    for axis in range(3):
        share += blur * (np.roll(share, 1, axis) + np.roll(share, -1, axis) - 2 * share)
    scan = random.normal(500 + random.choice([-100, 100]) * share, 5).astype("i2")
    voxels = np.argwhere(inside)
    low, high = voxels.min(0), voxels.max(0) + 1
    margins = random.uniform(0, 0.3, (2, 3))
    if seed % 3 == 0:
        margins[random.integers(2), random.integers(3)] = -random.uniform(0.1, 0.5)
    low, high = (low - margins[0] * (high - low)).clip(0), high + margins[1] * (high - low)
    box = tuple(map(slice, low.round().astype(int), high.round().astype(int)))
    truth = np.zeros_like(inside)
    truth[box] = inside[box]
    return scan, box, truth


def balls(*centres_and_radii):
    at = np.moveaxis(np.indices((48, 48, 72)), 0, -1)
    parts = [np.linalg.norm(at - centre, axis=-1) < radius for *centre, radius in centres_and_radii]
    return np.random.default_rng(0).normal(50 + 100 * np.any(parts, 0), 5), *parts


@pytest.mark.parametrize("seed", range(30))
def test_the_object_is_found_and_right_seeds_keep_it(seed):
    scan, box, truth = scene(seed)
    segmenter, random = voxelcut.Segmenter(scan), np.random.default_rng(seed)
    mask = segmenter.grabcut(box)
    assert dice(mask, truth) > 0.9

    def some(voxels):
        return random.permutation(np.argwhere(voxels))[:3]

    seeded = segmenter.grabcut(
        box,
        object_seeds=np.concatenate([some(truth), some(truth & ~mask)]),
        background_seeds=np.concatenate([some(~truth), some(mask & ~truth)]),
    )
    assert dice(seeded, truth) > dice(mask, truth) - 0.02


@pytest.mark.parametrize("noise", [0, 5])
def test_a_box_across_a_rod_gives_that_stretch(noise):
    rod = np.hypot(*np.indices((64,) * 3)[1:] - 32) < 10
    box = np.s_[19:46, 19:46, 19:46]
    mask = voxelcut.grabcut(np.random.default_rng(0).normal(50 + 100 * rod, noise), box)
    assert np.array_equal(mask[box], rod[box])


def test_a_small_part_stays_until_a_seed_takes_it_out():
    scan, large, small = balls((24, 24, 24, 15), (24, 24, 46, 4))
    box = np.s_[7:42, 7:42, 6:54]
    assert np.array_equal(voxelcut.grabcut(scan, box), large | small)
    assert np.array_equal(voxelcut.grabcut(scan, box, background_seeds=[(24, 24, 46)]), large)


def test_parts_in_the_corners_of_the_box_are_found():
    scan, first, second = balls((8, 8, 8, 4), (40, 40, 62, 3))
    assert np.array_equal(voxelcut.grabcut(scan, np.s_[3:45, 3:45, 3:67]), first | second)


def test_the_crown_of_a_tree_in_a_pot_comes_without_the_air_between_its_twigs():
    random, scan = np.random.default_rng(0), np.zeros((150, 170, 170))
    along = np.linspace(0, 1, 200)[:, None]
    for _ in range(700):
        way = random.normal(size=(2, 3))
        first, last = (85, 85, 85) + (52, 68, 68) * way / np.linalg.norm(way, axis=1, keepdims=True)
        scan[tuple((first + along * (last - first)).astype(int).T)] = random.uniform(400, 900)
    scan[10:85, 83:86, 83:86] = 900
    for axis in range(3):
        scan = np.maximum(scan, np.roll(scan, 1, axis))
    tree = scan > 0
    scan[:20, 30:140, 30:140] = 1500
    mask = voxelcut.grabcut(random.normal(scan, 5), np.s_[20:150, 5:165, 5:165])
    assert dice(mask, tree) > 0.9


def test_one_seed_takes_the_muscle_off_the_tutorials_kidney():
    scan, kidney = voxelcut.read(DATA / "abdomen.nii.gz"), voxelcut.read(DATA / "organs.seg.nrrd")
    box, muscle = (5, 42, 24, 66, 14, 50), [(23, 62, 41, 4)]
    mask = voxelcut.grabcut(scan.array, box, background_seeds=muscle, affine=scan.affine)
    assert dice(mask, kidney.array == 4) > 0.97


def test_a_neighbour_that_reaches_into_the_box_is_left_out():
    scan, ball, _ = balls((24, 24, 24, 14), (24, 24, 54, 14))
    assert np.array_equal(voxelcut.grabcut(scan, np.s_[7:42, 7:42, 7:44]), ball)


def test_a_seed_that_pokes_out_of_the_box_adds_itself_and_no_more():
    scan, ball = balls((24, 24, 24, 14))
    scan, box = scan + np.random.default_rng(1).normal(0, 80, scan.shape), np.s_[8:41, 8:41, 8:41]
    _, seed = balls((24, 24, 35, 7.5))
    mask = voxelcut.grabcut(scan, box)
    seeded = voxelcut.grabcut(scan, box, object_seeds=[(24, 24, 35, 7.49)])
    assert dice(mask, ball) > 0.9 and seeded[seed].all() and seed[..., 41:].any()
    assert np.array_equal(seeded[..., :24], mask[..., :24])


@pytest.mark.parametrize("around", [-1000, -3024, np.nan])
@pytest.mark.parametrize("grey", [-40, 100])
def test_nan_and_filler_are_as_air(around, grey):
    _, ball = balls((24, 24, 24, 14))
    scan = np.where(ball, np.random.default_rng(0).normal(grey, 20, ball.shape), around)
    assert dice(voxelcut.grabcut(scan, np.s_[7:42, 7:42, 7:42]), ball) > 0.99
