"""Boxes as hands draw them: tight or loose, uneven, and sometimes through the object."""

import torch
from torch import Tensor

from prior.grid import REACH, SIDE, Dice, lattice, spread


def draw_box(dice: Dice, low: Tensor, high: Tensor, limit: Tensor) -> tuple[Tensor, Tensor]:
    """For objects with bounds [scene, 3]: the network's sample places, and which the scan has.

    The scan reaches from -limit to limit, and no box goes beyond it.
    """
    # Were very tight boxes common, any rind that happened to fit would pass for the object.
    usual = dice.uniform(0.02, 0.28, 2, 1).mean(1, keepdim=True)
    usual = torch.where(dice.uniform(0, 1, 1, 1) < 0.06, 0.3, usual)
    unsteadiness = dice.uniform(0.2, 1.5, 1, 1).clamp(max=1)
    margins = usual * (1 + unsteadiness * dice.uniform(-1, 1, 2, 3))
    cuts = (dice.uniform(0, 1, 1, 1) < 0.22) & (dice.uniform(0, 1, 1, 3) < 0.35)
    cuts = cuts & (dice.uniform(0, 1, 2, 3) < 0.7)
    margins = torch.where(cuts, dice.uniform(-0.35, 0, 2, 3), margins) * (high - low)[:, None]
    low, high = (low - margins[:, 0]).maximum(-limit), (high + margins[:, 1]).minimum(limit)
    # In a scan of one slice, all samples along an axis are the same.
    is_flat = (dice.uniform(0, 1, 1) < 0.03) & (
        dice.whole(3, 1) == torch.arange(3, device=low.device)
    )
    places = lattice(SIDE, dice.device) * REACH
    at = spread((low + high) / 2) + places * spread((high - low) / 2 * ~is_flat)
    # Often it is the end of the scan that cuts through the object, or that stops the box.
    stops = (dice.uniform(0, 1, 1, 1) < 0.15) & (dice.uniform(0, 1, 2, 3) < 0.3)
    ends = spread(cuts & (dice.uniform(0, 1, 1, 1) < 0.65) | stops & ~cuts)
    is_past = (ends[:, 0] & (places < -1)) | (ends[:, 1] & (places > 1))
    return at, ~is_past.any(1, keepdim=True)
