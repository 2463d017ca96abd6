"""A batch to learn from: real scans, painted label maps, and made-up objects."""

import torch
from torch import Tensor

from prior.features import features
from prior.grid import Dice, box_mask
from prior.looks import core, numbered, paint, restyled, scanned, standardised, surroundings
from prior.scans import Library, Scan
from prior.shapes import made_up_object

Scenes = tuple[Tensor, Tensor, Tensor]
"""The image, the object's share of each sample, and where the scan has samples."""


class SceneMaker:
    def __init__(self, scans: list[Scan], device: torch.device) -> None:
        self._device = device
        self._pictured = Library([scan for scan in scans if scan.image is not None], device)
        self._labelled = Library(scans, device)

    def _real(self, dice: Dice) -> Scenes:
        crop = self._pictured.crop(dice)
        image = restyled(dice, crop.image, numbered(crop.labels, crop.mask))
        rescanned = scanned(dice, image, 0.08 * dice.each(0, 1) ** 2)
        return torch.where(dice.chance(0.25), rescanned, image), crop.mask, crop.valid

    def _painted(self, dice: Dice) -> Scenes:
        crop = self._labelled.crop(dice)
        image = paint(dice, numbered(crop.labels, crop.mask))
        return scanned(dice, image, 0.12 * dice.each(0, 1) ** 2), crop.mask, crop.valid

    def _lesion(self, dice: Dice) -> Scenes:
        """A made-up object among real surroundings."""
        depth, material, valid = made_up_object(dice)
        around = standardised(self._pictured.crop(dice, wander=0.6).image) / 4
        own = paint(dice, (~material).long()) + core(dice, depth)
        own = own - (own * material).sum((2, 3, 4), keepdim=True) / (
            material.sum((2, 3, 4), keepdim=True) + 1
        )
        contrast = dice.each(0.08, 0.6) * (2 * dice.chance(0.5) - 1)
        image = torch.where(material, contrast + own + around * dice.each(0, 0.4), around)
        return scanned(dice, image, 0.13 * dice.each(0, 1) ** 2), material.float(), valid

    def _made_up(self, dice: Dice) -> Scenes:
        depth, material, valid = made_up_object(dice)
        painted = paint(dice, surroundings(dice, depth, material)) + core(dice, depth) * material
        plain = material + dice.each(0, 0.04) * dice.field(1, 4)
        image = torch.where(dice.chance(0.22), plain, painted)
        return scanned(dice, image, 0.13 * dice.each(0, 1) ** 2), material.float(), valid

    def batch(self, size: int) -> tuple[Tensor, Tensor]:
        """What the network sees, and the object's share of each sample in the box."""
        counts = {self._painted: size // 5, self._lesion: size // 6, self._made_up: size // 4}
        parts = (self._real, size - sum(counts.values())), *counts.items()
        made = (make(Dice(count, self._device)) for make, count in parts)
        image, mask, valid = map(torch.cat, zip(*made, strict=True))
        return features(image, valid), mask * valid * box_mask(self._device)
