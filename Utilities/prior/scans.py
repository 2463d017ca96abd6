"""Real scans and label maps, and boxes around their structures."""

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

_POINTS = 1024
_LEAST_VOXELS = 100


@dataclass(frozen=True)
class Scan:
    labels: NDArray[Any]
    spacing: NDArray[np.float64]
    image: NDArray[Any] | None


def read_scan(folder: Path) -> Scan:
    labels, image = voxelcut.read(folder / "labels.nii.gz"), folder / "image.nii.gz"
    spacing = np.linalg.norm(labels.affine[:3, :3], axis=0)
    return Scan(labels.array, spacing, voxelcut.read(image).array if image.exists() else None)


@dataclass(frozen=True)
class Crop:
    image: Tensor
    labels: Tensor
    mask: Tensor
    valid: Tensor


class Library:
    """All its scans lie end to end in one tensor, so that one gather serves a whole batch."""

    def __init__(self, scans: list[Scan], device: torch.device) -> None:
        random = np.random.default_rng(0)
        labels, images, rows, points, weights, start = [], [], [], [], [], 0
        for scan in scans:
            flat = scan.labels.ravel().astype(np.int16)
            half = np.array(scan.labels.shape) * scan.spacing / 2
            order, counts = np.argsort(flat, kind="stable"), np.bincount(flat)
            structures = [n for n in range(1, len(counts)) if counts[n] >= _LEAST_VOXELS]
            for label in structures:
                own = counts[:label].sum() + random.integers(counts[label], size=_POINTS)
                voxels = np.stack(np.unravel_index(order[own], scan.labels.shape))
                points.append((voxels + 0.5) * scan.spacing[:, None] - half[:, None])
                rows.append((start, label, *scan.labels.shape, *scan.spacing))
                # A map of many structures counts for more than a map of one, but not for all.
                # What hardly fills its box is mostly too thin for the samples.
                fill = counts[label] / np.prod(np.ptp(voxels, axis=1) + 1)
                weights.append(len(structures) ** -0.6 * min(1, fill / 0.2))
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
        start, label, shape = row[:, :1].long(), row[:, 1:2].short(), row[:, 2:5].float()
        spacing = row[:, 5:].float()
        turn = dice.turn(0.25 * (dice.uniform(0, 1, 1) < 0.6))
        points = turn @ self._points[drawn]
        voxel, limit = (
            (turn.abs() @ side[..., None])[..., 0] for side in (spacing, shape * spacing)
        )
        low, high = points.amin(2) - voxel / 2, points.amax(2) + voxel / 2
        at = draw_box(dice, low, high, limit / 2)
        size = spread(high - low)
        is_flat = at[..., :1, :1, :1] == at[..., -1:, -1:, -1:]
        warp = dice.each(0, 0.035) * dice.field(3, 6) * ~is_flat.any(1, keepdim=True)
        at = at + size * (warp + wander * spread(dice.normal(3)))
        index = applied(turn.mT / spacing[..., None], at) + spread(shape / 2 - 0.5)
        valid = ((index >= -0.5) & (index <= spread(shape - 0.5))).all(1, keepdim=True)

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
            mask = mask + weight * (self._labels[voxels] == spread(label))
        nearest = spread(start) + (index.round().long() * steps).sum(1, keepdim=True)
        return Crop(image, self._labels[nearest].long(), mask, valid)
