"""Boxes as hands draw them: tight or loose, uneven, and sometimes through the object."""

import torch
from torch import Tensor

from prior.grid import REACH, SIDE, Dice, lattice, spread


def draw_box(dice: Dice, low: Tensor, high: Tensor, limit: Tensor) -> Tensor:
    """The places of the network's samples, for objects with bounds [scene, 3].

    The scan reaches from -limit to limit, and no box goes beyond it.
    """
    looseness = torch.where(dice.uniform(0, 1, 1, 1) < 0.1, 0.6, dice.uniform(0.1, 0.35, 1, 1))
    margins = dice.uniform(0, 1, 2, 3) * looseness
    cuts = (dice.uniform(0, 1, 1, 1) < 0.15) & (dice.uniform(0, 1, 2, 3) < 0.25)
    margins = torch.where(cuts, dice.uniform(-0.35, 0, 2, 3), margins) * (high - low)[:, None]
    low, high = (low - margins[:, 0]).maximum(-limit), (high + margins[:, 1]).minimum(limit)
    # In a scan of one slice, all samples along an axis are the same.
    is_flat = (dice.uniform(0, 1, 1) < 0.03) & (
        dice.whole(3, 1) == torch.arange(3, device=low.device)
    )
    half = (high - low) / 2 * ~is_flat
    return spread((low + high) / 2) + lattice(SIDE, dice.device) * spread(half * REACH)
