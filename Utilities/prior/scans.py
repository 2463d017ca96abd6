"""Real scans and label maps, and boxes around their structures."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

import voxelcut
from prior.boxes import draw_box
from prior.grid import Dice, applied, spread

_LEAST_VOXELS = 100
_DIRECTIONS = np.concatenate([np.eye(3), np.random.default_rng(0).normal(size=(61, 3))])


@dataclass(frozen=True)
class Scan:
    labels: NDArray[Any]
    spacing: NDArray[np.float64]
    image: NDArray[Any] | None


def read_scan(folder: Path) -> Scan:
    labels, image = voxelcut.read(folder / "labels.nii.gz"), folder / "image.nii.gz"
    spacing = np.linalg.norm(labels.affine[:3, :3], axis=0)
    return Scan(labels.array, spacing, voxelcut.read(image).array if image.exists() else None)


def _groups(labels: NDArray[Any], among: list[int]) -> dict[tuple[int, ...], float]:
    """Sets of those labels that someone might want as one object, and how often to draw each.

    They are a label with the one or two that it touches most, as a tumour and its core are, and a
    label with the one of most nearly its size, as the two kidneys are.
    """
    contacts = np.zeros((int(labels.max()) + 1,) * 2)
    for axis in range(3):
        slices = np.moveaxis(labels, axis, 0)
        differs = slices[1:] != slices[:-1]
        np.add.at(contacts, (slices[1:][differs], slices[:-1][differs]), 1)
    sizes = np.log(np.bincount(labels.ravel())[among])
    groups: dict[tuple[int, ...], float] = {}
    for own, row in enumerate((contacts + contacts.T)[np.ix_(among, among)]):
        touched = [among[other] for other in np.argsort(-row, kind="stable")[:2] if row[other]]
        for other in np.argsort(abs(sizes - sizes[own]), kind="stable")[1:2]:
            if abs(sizes[other] - sizes[own]) < 0.2:
                groups[tuple(sorted({among[own], among[other]}))] = 0.05
        groups[tuple(sorted([among[own], *touched]))] = 0.08
        groups[tuple(sorted([among[own], *touched[:1]]))] = 0.3
        groups[(among[own],)] = 1
    return groups


def _structures(scan: Scan) -> Iterator[tuple[tuple[int, ...], NDArray[Any], float]]:
    """Each one's labels, its outermost points from the scan's centre, and how often to draw it."""
    counts = np.bincount(scan.labels.ravel())
    voxels = np.split(np.argsort(scan.labels, None, kind="stable"), counts.cumsum())
    singles = [n for n in range(1, len(counts)) if counts[n] >= _LEAST_VOXELS]
    for own, weight in _groups(scan.labels, singles).items():
        every = np.concatenate([voxels[label] for label in own])
        indices = np.stack(np.unravel_index(every[:: 1 + len(every) // 10_000], scan.labels.shape))
        points = (indices.T + 0.5 - np.array(scan.labels.shape) / 2) * scan.spacing
        extents = np.ptp(indices, axis=1) + 1
        along = _DIRECTIONS @ (points / (extents * scan.spacing)).T
        # A map of many structures counts for more than a map of one, but not for all.
        weight *= len(singles) ** -0.55
        # What hardly fills its box, or is all folds, is too thin for the samples.
        mean_run = len(every) / (1 + np.count_nonzero(np.diff(np.sort(every)) > 1))
        weight *= min(1, len(every) / np.prod(extents) / 0.25) * min(1, 4 * mean_run / extents[2])
        # A few voxels are only a blur.
        weight *= min(1, len(every) / 500) ** 0.5
        outline = points[np.concatenate([along.argmin(1), along.argmax(1)])].T
        yield (own * 3)[:3], outline, weight


@dataclass(frozen=True)
class Crop:
    image: Tensor
    labels: Tensor
    mask: Tensor
    valid: Tensor


class Library:
    """All its scans lie end to end in one tensor, so that one gather serves a whole batch."""

    def __init__(self, scans: list[Scan], device: torch.device) -> None:
        labels, images, rows, points, weights, start = [], [], [], [], [], 0
        for scan in scans:
            flat = scan.labels.ravel().astype(np.int16)
            for own, outline, weight in _structures(scan):
                rows.append((start, *own, *scan.labels.shape, *scan.spacing))
                points.append(outline)
                weights.append(weight)
            image = np.zeros(len(flat)) if scan.image is None else scan.image.ravel().astype(float)
            images.append(((image - image.mean()) / (image.std() or 1)).astype(np.float32))
            labels.append(flat)
            start += len(flat)
        self._labels, self._images, self._rows, self._points, self._weights = (
            torch.from_numpy(array).to(device)
            for array in (
                np.concatenate(labels),
                np.concatenate(images),
                np.array(rows),
                np.array(points, np.float32),
                np.cumsum(weights) / np.sum(weights),
            )
        )

    def crop(self, dice: Dice, wander: float = 0) -> Crop:
        """With `wander`, the box lies about that many of its sizes from the structure."""
        drawn = torch.searchsorted(self._weights, dice.uniform(0, 0.999999).double())
        row = self._rows[drawn]
        start, own = row[:, :1].long(), spread(row[:, 1:4].short())
        shape, spacing = row[:, 4:7].float(), row[:, 7:].float()
        turn = dice.turn(dice.uniform(-0.3, 0.7, 1).clamp(min=0))
        points = turn @ self._points[drawn]
        voxel, limit = (
            (turn.abs() @ side[..., None])[..., 0] for side in (spacing, shape * spacing)
        )
        low, high = points.amin(2) - voxel / 2, points.amax(2) + voxel / 2
        at, valid = draw_box(dice, low, high, limit / 2)
        size = spread(high - low)
        is_flat = at[..., :1, :1, :1] == at[..., -1:, -1:, -1:]
        warp = dice.each(0, 0.05) * dice.field(3, 6) * ~is_flat.any(1, keepdim=True)
        at = at + size * (warp + wander * spread(dice.normal(3)))
        index = applied(turn.mT / spacing[..., None], at) + spread(shape / 2 - 0.5)
        valid = valid & ((index >= -0.5) & (index <= spread(shape - 0.5))).all(1, keepdim=True)

        index = index.clamp(min=0).minimum(spread(shape - 1))
        below, share = index.floor(), index.frac()
        steps = spread(
            torch.stack([shape[:, 1] * shape[:, 2], shape[:, 2], shape[:, 2] ** 0], 1)
        ).long()
        ends = below.long() * steps, index.ceil().long() * steps
        shares = 1 - share, share
        image = mask = torch.zeros_like(share[:, :1])
        for z, y, x in product((0, 1), repeat=3):
            voxels = spread(start) + ends[z][:, :1] + ends[y][:, 1:2] + ends[x][:, 2:]
            weight = shares[z][:, :1] * shares[y][:, 1:2] * shares[x][:, 2:]
            image = image.addcmul(weight, self._images[voxels])
            mask = mask + weight * (self._labels[voxels] == own).any(1, keepdim=True)
        nearest = spread(start) + (index.round().long() * steps).sum(1, keepdim=True)
        return Crop(image, self._labels[nearest].long(), mask, valid)
