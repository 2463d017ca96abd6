"""Gives label maps the greys of a scan, and real scans other greys than their own."""

import torch
from torch import Tensor

from prior.grid import INSIDE, SIDE, Dice, along_axes, centres, tents

_LABELS = 64
"""Label 0 is the object, and label 1 what lies between things."""


def _look_up(table: Tensor, labels: Tensor) -> Tensor:
    return table.gather(1, labels.flatten(1)).view_as(labels)


def numbered(labels: Tensor, mask: Tensor) -> Tensor:
    """A real label map in the form that `paint` takes."""
    return torch.where(mask > 0.5, 0, 1 + labels % (_LABELS - 1))


def surroundings(dice: Dice, depth: Tensor, material: Tensor) -> Tensor:
    """Labels for the object and for neighbours that touch it, or keep a gap."""
    coarse, fine = dice.field(4, 5), dice.field(3, 12) * dice.each(0.2, 1)
    rivals = torch.cat([coarse, fine], 1)
    best, winner = rivals.max(1, keepdim=True)
    second = rivals.scatter(1, winner, -torch.inf).amax(1, keepdim=True)
    gap = dice.each(-0.02, 0.05) * (1 + 1.5 * coarse[:, :1]).clamp(min=0)
    gap = torch.where(dice.chance(0.2), dice.each(0, 0.5), gap)
    is_between = (best - second < dice.each(-0.15, 0.25)) | (depth > -gap)
    labels = torch.where(is_between, 1, winner + 2)
    # A cavity is empty, or has a filling of its own.
    labels = torch.where((depth > 0) & dice.chance(0.6), _LABELS - 1, labels)
    return torch.where(material, 0, labels)


def paint(dice: Dice, labels: Tensor) -> Tensor:
    """There are only a few tissues, so neighbours are often alike. Some are streaked or spotted."""
    tissues = dice.uniform(0, 1, 5) ** dice.uniform(1, 3, 1)
    tissues = tissues * (1 + 6 * (dice.uniform(0, 1, 5) < 0.05))
    means = tissues.gather(1, dice.whole(5, _LABELS))
    means = means + dice.uniform(0.02, 0.2, 1) * dice.normal(_LABELS)
    grain = _look_up(dice.uniform(0, 1, _LABELS) ** 2, labels) * dice.each(0, 0.13)
    spots = (dice.field(1, 16) > dice.each(1, 3)) * _look_up(
        dice.uniform(-0.5, 0.5, _LABELS), labels
    )
    patches = (dice.field(1, 8) > dice.each(0.5, 3)) * (labels == 0) * dice.each(-0.3, 0.3)
    shading = dice.each(0, 0.06) * dice.field(1, 4)
    return (
        _look_up(means, labels) + grain * dice.field(1, SIDE * 3 // 4) + spots + patches + shading
    )


def core(dice: Dice, depth: Tensor) -> Tensor:
    """To add to an object's greys. Many have a rim that differs from their inside."""
    is_core = depth > dice.each(0.03, 0.25) * (1 + 0.4 * dice.field(1, 6))
    return is_core * dice.each(-0.45, 0.45) * dice.chance(0.35)


def scanned(dice: Dice, image: Tensor, noise: Tensor) -> Tensor:
    """As a scanner gives it: blurred, in fewer voxels, perhaps in thick slices, and noisy."""
    line = centres(SIDE, dice.device)
    voxels = 16 * 5 ** dice.uniform(0, 1, 1, 1) * dice.uniform(0.7, 1.3, 3, 1)
    is_thick = dice.whole(10, 1, 1) == torch.arange(3, device=dice.device)[:, None]
    step = 2 / torch.where(is_thick, dice.uniform(6, 24, 3, 1), voxels).clamp(max=SIDE)
    knots = line * step * SIDE / 2
    down = tents(knots, line, (step * dice.uniform(0.6, 1.6, 1, 1))[..., None])
    image = along_axes(image, *down.unbind(1))
    image = image + noise * torch.randn_like(image)
    return along_axes(image, *tents(line, knots, step[..., None]).unbind(1))


def standardised(image: Tensor) -> Tensor:
    deviation, mean = torch.std_mean(image[INSIDE], (2, 3, 4), keepdim=True)
    return (image - mean) / (deviation + 1e-4)


def restyled(dice: Dice, image: Tensor, labels: Tensor) -> Tensor:
    """The same anatomy as another contrast agent or sequence might show it."""
    image = standardised(image) / 4
    image = torch.lerp(image, torch.tanh(6 * image) / 3, dice.each(0, 1) * dice.chance(0.5))
    shifts = _look_up(dice.normal(_LABELS), labels) * dice.each(0, 0.12) * dice.chance(0.4)
    image = image + shifts + dice.each(0, 0.06) * dice.field(1, 4)
    return torch.where(dice.chance(0.15), (image - dice.each(-0.3, 0.3)).abs(), image)
