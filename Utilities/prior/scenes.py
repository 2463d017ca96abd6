"""A batch to learn from: real scans, painted label maps, and made-up objects."""

import torch
from torch import Tensor

from prior.features import features
from prior.grid import Dice, box_mask, fused
from prior.looks import (
    core,
    in_air,
    mean_within,
    numbered,
    paint,
    restyled,
    scanned,
    standardised,
    strayed,
    surroundings,
    vessels,
    wrapped,
)
from prior.scans import Library, Scan
from prior.shapes import made_up_object

Scenes = tuple[Tensor, Tensor, Tensor]
"""The image, the object's share of each sample, and where the scan has samples."""
_features = fused(features)


class SceneMaker:
    def __init__(self, scans: list[Scan], device: torch.device) -> None:
        self._device = device
        self._pictured = Library([scan for scan in scans if scan.image is not None], device)
        self._labelled = Library(scans, device)

    @fused
    def _real(self, dice: Dice) -> Scenes:
        crop = self._pictured.crop(dice)
        image = restyled(dice, crop.image, numbered(crop.labels, crop.mask))
        # A trace of another scan makes these few harder to learn by heart.
        image = image + image.roll(1, 0).flip(2) * dice.each(-0.3, 0.3) * dice.chance(0.25)
        image = in_air(dice, wrapped(dice, image, crop.mask), crop.mask)
        rescanned = scanned(dice, image, 0.08 * dice.each(0, 1) ** 2)
        return torch.where(dice.chance(0.35), rescanned, image), crop.mask, crop.valid

    @fused
    def _painted(self, dice: Dice) -> Scenes:
        crop = self._labelled.crop(dice)
        image = paint(dice, numbered(crop.labels, crop.mask))
        image = in_air(dice, wrapped(dice, image, crop.mask), crop.mask)
        return scanned(dice, image, 0.12 * dice.each(0, 1) ** 2), crop.mask, crop.valid

    @fused
    def _lesion(self, dice: Dice) -> Scenes:
        """A made-up object among real surroundings."""
        shape = made_up_object(dice)
        mask = shape.material.float()
        around = standardised(self._pictured.crop(dice, wander=0.6).image) / 4
        own = paint(dice, torch.zeros_like(mask, dtype=torch.long)) + core(dice, shape.depth)
        contrast = dice.each(0.08, 0.6) * (2 * dice.chance(0.5) - 1)
        own = contrast + own - mean_within(own, mask) + around * dice.each(0, 0.4)
        # Some fade into what lies around them.
        fading = dice.each(-0.08, 0.06).clamp(min=1e-3)
        shown = ((strayed(dice, shape) / fading).sigmoid() * ~shape.hole).maximum(vessels(dice))
        image = in_air(dice, wrapped(dice, torch.lerp(around, own, shown), mask), mask)
        return scanned(dice, image, 0.13 * dice.each(0, 1) ** 2), mask, shape.valid

    @fused
    def _made_up(self, dice: Dice) -> Scenes:
        shape = made_up_object(dice)
        mask, labels = shape.material.float(), surroundings(dice, shape)
        painted = paint(dice, labels) + core(dice, shape.depth.maximum(shape.twin)) * (labels == 0)
        plain = mask + dice.each(0, 0.04) * dice.field(1, 4)
        painted = in_air(dice, wrapped(dice, painted, mask), mask)
        image = torch.where(dice.chance(0.12), plain, painted)
        return scanned(dice, image, 0.13 * dice.each(0, 1) ** 2), mask, shape.valid

    def batch(self, size: int) -> tuple[Tensor, Tensor]:
        """What the network sees, and the object's share of each sample in the box."""
        counts = {self._painted: size // 4, self._lesion: size // 6, self._made_up: size // 4}
        parts = (self._real, size - sum(counts.values())), *counts.items()
        made = (make(Dice(count, self._device)) for make, count in parts)
        image, mask, valid = map(torch.cat, zip(*made, strict=True))
        return _features(image, valid), mask * valid * box_mask(self._device)
