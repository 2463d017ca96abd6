"""Clicks and strokes as a user places them. Every one is right."""

import torch
from torch import Tensor

from prior.grid import SIDE, Dice, along_axes, box_mask, centres, spread, tents

_MOST = 6
_CELLS = 16


def _coarse(volume: Tensor) -> Tensor:
    """Blurred, and with fewer samples."""
    weights = tents(centres(_CELLS, volume.device), centres(SIDE, volume.device), 2 / _CELLS)[None]
    return along_axes(volume, weights, weights, weights)


def no_seeds(mask: Tensor) -> Tensor:
    return torch.zeros_like(mask, dtype=torch.bool).expand(-1, 2, -1, -1, -1)


def place_seeds(dice: Dice, mask: Tensor, found: Tensor) -> Tensor:
    """Most lie deep in the errors of `found`. Others agree with it, and must then change little."""
    box = box_mask(dice.device)
    sides = torch.cat([mask > 0.7, (mask < 0.3) & (box > 0)], 1)
    errors = _coarse((sides & torch.cat([~found, found], 1)).float()).flatten(1)
    areas = _coarse(sides.float()).flatten(2) ** 2
    anywhere = (areas / (areas.sum(2, keepdim=True) + 1e-6)).flatten(1)
    odds = torch.where(dice.uniform(0, 1, _MOST, 1) < 0.2, anywhere[:, None], errors[:, None] ** 4)
    cell = torch.multinomial(odds.flatten(0, 1) + 1e-20, 1, replacement=True).view(-1, _MOST)
    side = cell // _CELLS**3
    centre = torch.stack([cell // _CELLS**power % _CELLS for power in (2, 1, 0)], 2)
    centre = (centre + dice.uniform(0.25, 0.75, _MOST, 3)) * SIDE / _CELLS - 0.5

    in_plane = dice.whole(3, _MOST, 1) != torch.arange(3, device=dice.device)
    is_stroke = dice.uniform(0, 1, _MOST, 1) < 0.35
    reach = dice.normal(_MOST, 3) * dice.uniform(0.03, 0.14, _MOST, 1) * SIDE * in_plane * is_stroke
    radius = 0.9 + 0.06 * SIDE * dice.uniform(0, 1, _MOST) ** 3
    is_used = torch.arange(_MOST, device=dice.device) <= dice.whole(_MOST, 1)
    offsets = torch.arange(SIDE, device=dice.device) - centre[..., None]

    def summed(terms: Tensor) -> Tensor:
        z, y, x = terms.unbind(2)
        return z[..., :, None, None] + y[..., None, :, None] + x[..., None, None, :]

    projected = summed(offsets * reach[..., None])
    length = spread(reach.square().sum(2) + 1e-6)
    along = (projected / length).clamp(-1, 1)
    covered = summed(offsets.square()) + along * (along * length - 2 * projected) < spread(
        radius**2
    )
    marks = [(covered & spread(is_used & (side == n))).any(1) for n in range(2)]
    return torch.stack(marks, 1) & sides
