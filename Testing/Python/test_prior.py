"""The scenes, the seeds and the loop that train GrabCut's prior."""

import sys
from pathlib import Path

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="PyTorch is not installed.")
ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "Utilities"))

from prior.features import features, first_input  # noqa: E402
from prior.grid import INSIDE, Dice  # noqa: E402
from prior.network import Network  # noqa: E402
from prior.scans import Library, Scan  # noqa: E402
from prior.scenes import SceneMaker  # noqa: E402
from prior.scoring import dice_scores  # noqa: E402
from prior.seeds import place_seeds  # noqa: E402
from prior.training import Plan, Trainer  # noqa: E402
from prior.weights import exported, restore  # noqa: E402

CPU = torch.device("cpu")


def ball(shape, radius):
    distance = np.linalg.norm(np.indices(shape).T - np.array(shape) / 2, axis=-1).T
    inside = distance < radius
    return Scan(inside.astype("u1"), np.array([2.0, 1, 1]), 100.0 * inside)


def test_a_crop_has_its_own_scans_structure():
    torch.manual_seed(0)
    crop = Library([ball((20, 30, 40), 7), ball((31, 25, 22), 9)], CPU).crop(Dice(6, CPU))
    for image, mask in zip(crop.image, crop.mask, strict=True):
        assert torch.allclose((image - image.min()) / (image.max() - image.min()), mask, atol=1e-3)
        assert 0.05 < mask[INSIDE].mean() < 0.9


def test_two_labels_that_touch_are_also_drawn_as_one_structure():
    torch.manual_seed(0)
    whole = ball((30, 30, 30), 10)
    halves = Scan(whole.labels * (1 + (np.arange(30) >= 15)), whole.spacing, whole.image)
    crop = Library([halves], CPU).crop(Dice(40, CPU))
    found = [
        set(labels[mask > 0.99].tolist())
        for labels, mask in zip(crop.labels, crop.mask, strict=True)
    ]
    assert {1} in found and {2} in found and {1, 2} in found


def test_the_shipped_weights_are_restored_and_find_a_ball():
    torch.manual_seed(0)
    scan, network = ball((20, 30, 40), 7), Network()
    shipped = (ROOT / "Kernels/Segmentation/Prior/weights.bin").read_bytes()
    restore(network, shipped, first_input(SceneMaker([scan], CPU).batch(6)[0]))
    image, truth = torch.from_numpy(scan.image).float(), torch.from_numpy(scan.labels > 0)
    assert dice_scores(network.eval(), image, truth, clicks=0)[0] > 0.95
    assert np.mean(np.frombuffer(exported(network), "i1") == np.frombuffer(shipped, "i1")) > 0.99


def test_features_ignore_a_linear_rescaling():
    torch.manual_seed(0)
    image, valid = Dice(2, CPU).field(1, 9), torch.tensor(True)
    assert (features(image, valid) - features(500 * image - 70, valid)).abs().mean() < 1e-4


def test_seeds_are_right_and_mostly_on_the_errors():
    torch.manual_seed(0)
    mask = torch.zeros(8, 1, 32, 32, 32)
    mask[..., 8:24, 8:24, 8:24] = 1
    seeds = place_seeds(Dice(8, CPU), mask, mask.roll(4, 2) > 0)
    inside, outside = seeds.split(1, 1)
    assert mask[inside].all() and not mask[outside].any()
    assert inside[:, :, :12].sum() + outside[:, :, 24:].sum() > 0.5 * seeds.sum() > 0


def test_a_threshold_in_the_networks_place_scores_nearly_one():
    truth = torch.from_numpy(ball((40, 50, 60), 15).labels > 0)
    scores = dice_scores(lambda seen: seen[:, :1] - 0.5, truth.float(), truth, clicks=0)
    assert scores[0] > 0.97


def test_a_resumed_run_equals_an_unbroken_one():
    scenes = SceneMaker([ball((20, 30, 40), 7)], CPU)
    unbroken, resumed = Trainer(Plan(seed=3, batch=6), CPU), Trainer(Plan(), CPU)
    unbroken.advance(*next(iter(unbroken.batches(scenes))))
    unbroken.save(Path("a.pt"))
    resumed.plan = resumed.resume(Path("a.pt"))
    scores = [each.advance(*next(iter(each.batches(scenes)))) for each in (unbroken, resumed)]
    assert scores[0] == scores[1]
    assert exported(unbroken.network) == exported(resumed.network)


def test_weights_that_are_not_finite_never_replace_a_checkpoint(tmp_path):
    trainer, checkpoint = Trainer(Plan(), CPU), tmp_path / "a.pt"
    checkpoint.write_text("the last good one")
    trainer.network.last.bias.data[0] = np.nan
    with pytest.raises(SystemExit, match="not finite"):
        trainer.save(checkpoint)
    assert checkpoint.read_text() == "the last good one"
