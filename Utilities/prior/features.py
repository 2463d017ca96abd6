"""What the network sees of an image and of its seeds. Every channel lies between -1 and 1."""

import torch
from torch import Tensor
from torch.nn.functional import pad

from prior.grid import INSIDE, MARGIN, REACH, SIDE, along_axes, box_mask, lattice, spread

CHANNELS = 8
_KNOTS = 64
_BINS = 32
_QUARTER = MARGIN + (SIDE - 2 * MARGIN) // 4
_MIDDLE = (..., *(slice(_QUARTER, -_QUARTER),) * 3)


def _sorted(samples: Tensor) -> Tensor:
    return samples.flatten(1).sort(1).values


def _quantile(ordered: Tensor, share: float) -> Tensor:
    return spread(ordered[:, int(share * ordered.shape[1]), None])


def features(image: Tensor, valid: Tensor) -> Tensor:
    """Three views of the greys that no linear rescaling changes, and the place in the box.

    One spans all greys of the box, one ranks them, and one stretches those of its middle.
    """
    everywhere, middle = _sorted(image[INSIDE]), _sorted(image[_MIDDLE])
    whole = everywhere[:, -1:] - everywhere[:, :1]
    span = _quantile(everywhere, 0.99) - _quantile(everywhere, 0.01)
    span = span.maximum(spread(whole) / 8) + 1e-20
    wide = ((image - _quantile(everywhere, 0.5)) / span).clamp(-1, 1)
    step = everywhere.shape[1] // _KNOTS
    knots, flat = everywhere[:, step // 2 :: step].contiguous(), image.flatten(1)
    below, through = (
        torch.searchsorted(knots, flat, right=right, out_int32=True) for right in (False, True)
    )
    rank = ((below + through) / _KNOTS - 1).view_as(image)
    width = 2 * (_quantile(middle, 0.75) - _quantile(middle, 0.25)) + 0.02 * span
    narrow = torch.tanh((image - _quantile(middle, 0.5)) / width)
    # The middle is made the brighter, so that a dark object is no new lesson.
    sign = torch.where(rank[_MIDDLE].sum((2, 3, 4), keepdim=True) < 0, -1, 1)
    squares = (REACH * lattice(SIDE, image.device)).square().sum(1, keepdim=True)
    place = torch.where(box_mask(image.device) > 0, 1 - squares / 6, 0.25).expand_as(image)
    return torch.cat([sign * wide, sign * rank, sign * narrow, place], 1) * valid


def first_input(seen: Tensor) -> Tensor:
    return pad(seen, (0, 0) * 3 + (0, CHANNELS - seen.shape[1]))


def _likeness(rank: Tensor, marks: Tensor) -> Tensor:
    """How much more each sample's rank is like the object's seeds than like the background's."""
    bins = ((rank + 1) * _BINS / 2).long().clamp(max=_BINS - 1).flatten(2).expand(-1, 2, -1)
    counts = marks.new_zeros(len(marks), 2, _BINS).scatter_add(2, bins, marks.flatten(2))
    line = torch.arange(_BINS, device=rank.device)
    counts = counts @ (5 - (line[:, None] - line).abs()).clamp(min=0).to(counts.dtype)
    shares = counts / counts.amax(2, keepdim=True).clamp(min=1)
    return (shares[:, :1] - shares[:, 1:]).gather(2, bins[:, :1]).view_as(rank)


def second_input(seen: Tensor, odds: Tensor, seeds: Tensor) -> Tensor:
    """With the first answer, and the samples that the object's and the background's seeds touch."""
    marks = seeds.to(seen.dtype)
    halos = marks
    for reach in 1, 3:
        band = torch.ones(1, SIDE, SIDE, device=seen.device).triu(-reach).tril(reach)
        halos = halos + (along_axes(marks, band, band, band) > 0)
    answer = torch.tanh(odds / 2) * box_mask(seen.device)
    return torch.cat([seen, answer, halos / 3, _likeness(seen[:, 1:2], marks)], 1)
