"""The network's own Dice on scans that it has not learnt from, with no cut after it."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import avg_pool3d, interpolate

from prior.features import features, first_input, second_input
from prior.grid import INSIDE, REACH, SIDE, along_axes, box_mask, centres, tents
from prior.network import Network
from prior.scans import read_scan
from prior.seeds import no_seeds


def _box_around(truth: Tensor) -> list[slice]:
    """Its bounds, grown by a tenth on each side."""
    box = []
    for indices, size in zip(truth.nonzero().T, truth.shape, strict=True):
        first, end = int(indices.min()), int(indices.max()) + 1
        margin = max(1, round((end - first) / 10))
        box.append(slice(max(0, first - margin), min(size, end + margin)))
    return box


def _sampled(volumes: Tensor, box: list[slice]) -> tuple[Tensor, Tensor]:
    """Volumes [1, channel, z, y, x] at the network's samples, and which of those the scan has."""
    matrices, inside = [], []
    for span, size in zip(box, volumes.shape[2:], strict=True):
        half = (span.stop - span.start) / 2
        at = span.start + half + centres(SIDE, volumes.device) * half * REACH
        voxels = torch.arange(size, device=volumes.device) + 0.5
        width = max(1, 2 * half * REACH / SIDE)
        matrices.append(tents(at.clamp(0.5, size - 0.5), voxels, width)[None])
        inside.append((at >= 0) & (at <= size))
    valid = inside[0][:, None, None] & inside[1][:, None] & inside[2]
    return along_axes(volumes, *matrices), valid[None, None]


def _corrected(seeds: Tensor, mask: Tensor, found: Tensor) -> Tensor:
    """With one more click, at the deepest place of the errors."""
    errors = torch.cat([(mask > 0.5) & ~found, (mask <= 0.5) & found], 1) * box_mask(mask.device)
    depth = avg_pool3d(avg_pool3d(errors, 3, 1, 1), 3, 1, 1) * errors * ~seeds
    click = torch.zeros_like(depth, dtype=torch.bool).flatten()
    click[depth.argmax()] = depth.max() > 0
    return seeds | click.view_as(seeds)


def dice_scores(network: Network, image: Tensor, truth: Tensor, clicks: int = 5) -> list[float]:
    """From the box alone, and after each click."""
    box = _box_around(truth)
    sampled, valid = _sampled(torch.stack([image, truth.float()])[None], box)
    seen, mask = features(sampled[:, :1], valid), sampled[:, 1:]
    seeds, inside, scores = no_seeds(mask), truth[tuple(box)], []
    first = network(first_input(seen))
    for _ in range(clicks + 1):
        odds = network(second_input(seen, first, seeds))
        found = interpolate(odds[INSIDE], inside.shape, mode="trilinear")[0, 0] > 0
        scores.append(float(2 * (found & inside).sum() / (found.sum() + inside.sum())))
        seeds = _corrected(seeds, mask, odds > 0)
    return scores


def score_cases(network: Network, folder: Path) -> Iterator[tuple[str, list[float]]]:
    """Of the structures that the folder's cases.tsv lists, by `folder` and `label`."""
    device = next(network.parameters()).device
    with (folder / "cases.tsv").open(encoding="utf-8-sig", newline="") as table:
        for case in csv.DictReader(table, delimiter="\t"):
            scan = read_scan(folder / case["folder"])
            image = torch.from_numpy(np.array(scan.image, np.float32)).to(device)
            truth = torch.from_numpy(scan.labels == int(case["label"])).to(device)
            yield f"{case['folder']} {case['label']}", dice_scores(network, image, truth)
