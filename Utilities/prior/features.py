"""What the network sees of an image and of its seeds. Every channel lies between -1 and 1."""

import torch
from torch import Tensor
from torch.nn.functional import max_pool3d

from prior.grid import INSIDE, box_mask, spread

CHANNELS = 6


def _sorted(samples: Tensor) -> Tensor:
    return samples.flatten(1).sort(1).values


def _quantile(ordered: Tensor, share: float) -> Tensor:
    return spread(ordered[:, int(share * ordered.shape[1]), None])


def features(image: Tensor, valid: Tensor) -> Tensor:
    """Three views of the greys that no linear rescaling changes, and the box.

    One spans all greys of the box, one ranks them, and one stretches those of its middle.
    """
    box = image[INSIDE]
    everywhere, middle = (
        _sorted(box[..., 1::3, 1::3, 1::3]),
        _sorted(box[..., 12:36:2, 12:36:2, 12:36:2]),
    )
    whole = _quantile(everywhere, 0.9999) - _quantile(everywhere, 0)
    span = (_quantile(everywhere, 0.99) - _quantile(everywhere, 0.01)).maximum(whole / 8) + 1e-20
    wide = ((image - _quantile(everywhere, 0.5)) / span).clamp(-1, 1)
    knots, flat = everywhere[:, 32::64].contiguous(), image.flatten(1)
    ranks = sum(
        torch.searchsorted(knots, flat, right=right, out_int32=True) for right in (False, True)
    )
    rank = (ranks / knots.shape[1] - 1).view_as(image)
    width = 2 * (_quantile(middle, 0.75) - _quantile(middle, 0.25)) + 0.02 * span
    narrow = torch.tanh((image - _quantile(middle, 0.5)) / width)
    place = (0.5 + box_mask(image.device) / 2).expand_as(image)
    return torch.cat([wide, rank, narrow, place], 1) * valid


def with_seeds(seen: Tensor, seeds: Tensor) -> Tensor:
    """`seeds` marks the samples that the object's and the background's touch, in two channels."""
    return torch.cat([seen, max_pool3d(seeds.to(seen.dtype), 3, 1, 1)], 1)
