"""Gives label maps the greys of a scan, and real scans other greys than their own."""

import torch
from torch import Tensor

from prior.grid import INSIDE, REACH, SIDE, Dice, along_axes, centres, lattice, spread, tents
from prior.shapes import Shape

_LABELS = 64
"""Label 0 is the object, and label 1 what lies between things."""


def _look_up(table: Tensor, labels: Tensor) -> Tensor:
    return table.gather(1, labels.flatten(1)).view_as(labels)


def numbered(labels: Tensor, mask: Tensor) -> Tensor:
    """A real label map in the form that `paint` takes."""
    return torch.where(mask > 0.5, 0, 1 + labels % (_LABELS - 1))


def vessels(dice: Dice) -> Tensor:
    """Tubes that wind through a few of the scenes."""
    distance = dice.field(2, 9).square().sum(1, keepdim=True).sqrt()
    return dice.chance(0.15) & (distance < dice.each(0.15, 0.45))


def surroundings(dice: Dice, shape: Shape) -> Tensor:
    """Labels for the object and for neighbours that touch it, or keep a gap. Some look like it."""
    coarse, fine = dice.field(4, 5), dice.field(3, 12) * dice.each(0.2, 1)
    rivals = torch.cat([coarse, fine], 1)
    best, winner = rivals.max(1, keepdim=True)
    second = rivals.scatter(1, winner, -torch.inf).amax(1, keepdim=True)
    gap = dice.each(-0.02, 0.05) * (1 + 1.5 * coarse[:, :1]).clamp(min=0)
    gap = torch.where(dice.chance(0.2), dice.each(0, 0.5), gap)
    is_between = (best - second < dice.each(-0.15, 0.25)) | (shape.depth.maximum(shape.twin) > -gap)
    # Some objects lie in one tissue alone.
    labels = torch.where(is_between, 1, torch.where(dice.chance(0.15), 2, winner + 2))
    # A neighbour of the same look has no border with the object, as the chest wall with a tumour.
    labels = torch.where((dice.field(1, 4) > dice.each(-0.2, 1.2)) & dice.chance(0.12), 0, labels)
    labels = torch.where(vessels(dice), dice.chance(0.5) * (_LABELS - 2), labels)
    labels = torch.where((shape.twin > 0) & (shape.depth < -dice.each(0, 0.05)), 0, labels)
    # A hole is empty, or has a filling of its own.
    labels = torch.where(shape.hole, torch.where(dice.chance(0.65), _LABELS - 1, 1), labels)
    return torch.where((strayed(dice, shape) > 0) & ~shape.hole, 0, labels)


def _membranes(dice: Dice, labels: Tensor) -> Tensor:
    """To add to the greys. Cells and capsules show by their borders alone."""
    borders = sum((labels != labels.roll(step, axis)) for axis in (2, 3, 4) for step in (-1, 1))
    strength = dice.each(-0.25, 0.25) * dice.chance(0.12) * (1 + 0.4 * dice.field(1, 8))
    return strength * torch.as_tensor(borders).clamp(max=2)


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
    mottles = _look_up(dice.uniform(0, 1, _LABELS) ** 3, labels) * dice.each(0, 0.12)
    texture = grain * dice.field(1, SIDE * 5 // 4) + mottles * dice.field(1, 16)
    return _look_up(means, labels) + texture + spots + patches + shading + _membranes(dice, labels)


def core(dice: Dice, depth: Tensor) -> Tensor:
    """To add to an object's greys. Many have a rim that differs from their inside."""
    is_core = depth > dice.each(0.03, 0.25) * (1 + 0.4 * dice.field(1, 6))
    return is_core * dice.each(-0.45, 0.45) * dice.chance(0.35)


def mean_within(image: Tensor, mask: Tensor) -> Tensor:
    return (image * mask).sum((2, 3, 4), keepdim=True) / (mask.sum((2, 3, 4), keepdim=True) + 1)


def _blurred(mask: Tensor, width: Tensor) -> Tensor:
    line = centres(SIDE, mask.device)
    blur = tents(line, line, width)
    return along_axes(mask, blur, blur, blur)


def _deviation(image: Tensor) -> Tensor:
    return image.std((2, 3, 4), keepdim=True)


def wrapped(dice: Dice, image: Tensor, mask: Tensor) -> Tensor:
    """Some objects get a rind that is no part of them: a wall, a capsule, or a ragged halo."""
    fine = dice.field(1, 16)
    unevenness = dice.each(0, 1) * dice.field(1, 6) + dice.each(-0.5, 1.2).clamp(min=0) * fine
    nearness = _blurred(mask, dice.uniform(0.18, 0.55, 1, 1))
    is_rind = (nearness > dice.each(0.03, 0.25) * unevenness.exp()) & dice.chance(0.07)
    is_rind = is_rind & (dice.field(1, 4) > dice.each(-2.5, 0.7))
    own, spread_of_greys = mean_within(image, mask), _deviation(image)
    halo = torch.lerp(image, own, dice.each(0.25, 0.7) + dice.each(0, 0.25) * fine)
    wall = torch.lerp(image, own + dice.each(-3, 3) * spread_of_greys, dice.each(0.7, 1))
    return torch.lerp(image, torch.where(dice.chance(0.65), halo, wall), is_rind * (1 - mask))


def strayed(dice: Dice, shape: Shape) -> Tensor:
    """The object's depth as the scan shows it. People draw a border smoother, wider or closer."""
    wobble = dice.each(0, 0.02) * dice.field(1, 6) + dice.each(0, 0.03) * dice.field(1, 16)
    room = shape.depth.amax((2, 3, 4), keepdim=True).clamp(max=0.25) / 0.25
    strays = dice.chance(0.4) & ~(shape.hole & (shape.depth > 0)).amax((2, 3, 4), keepdim=True)
    return shape.depth + (dice.each(-0.05, 0.03) + wobble) * room * strays


def in_air(dice: Dice, image: Tensor, mask: Tensor) -> Tensor:
    """A few scenes become a body not much larger than the object, as the chest is for the lungs."""
    radii = dice.uniform(0.8, 1.25, 3) + 2 * (dice.uniform(0, 1, 3) < 0.3)
    at = (REACH * lattice(SIDE, dice.device) + spread(0.1 * dice.normal(3))) / spread(radii)
    reach = (at.abs() ** dice.each(2, 4)).sum(1, keepdim=True) + 0.1 * dice.field(1, 5)
    is_air = (reach > 1) & (_blurred(mask, dice.uniform(0.1, 0.4, 1, 1)) < 0.02) & dice.chance(0.1)
    own = mean_within(image, mask)
    other = image.mean((2, 3, 4), keepdim=True) + dice.each(-5, 5) * _deviation(image)
    return torch.where(is_air, torch.where(dice.chance(0.4), own, other), image)


def scanned(dice: Dice, image: Tensor, noise: Tensor) -> Tensor:
    """As a scanner gives it: blurred, in fewer voxels, perhaps in thick slices, and noisy."""
    line = centres(SIDE, dice.device)
    voxels = 13 * 7 ** dice.uniform(0, 1, 1, 1) * dice.uniform(0.7, 1.3, 3, 1)
    is_thick = dice.whole(10, 1, 1) == torch.arange(3, device=dice.device)[:, None]
    step = 2 / torch.where(is_thick, dice.uniform(6, 24, 3, 1), voxels).clamp(max=SIDE)
    knots = line * step * SIDE / 2
    down = tents(knots, line, (step * dice.uniform(0.6, 1.6, 1, 1))[..., None])
    image = along_axes(image, *down.unbind(1))
    # Some scanners are noisier where the image is brighter.
    noise = (
        noise * (dice.each(-0.5, 0.5) * standardised(image).clamp(-2, 2) * dice.chance(0.3)).exp()
    )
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
