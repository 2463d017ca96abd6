"""Made-up objects: blobs, several parts, tubes, rods, shells, crescents, castings and foams."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import grid_sample

from prior.boxes import draw_box
from prior.grid import Dice, applied, centres, lattice, spread

_PARTS = 12
_SIDE = 24


def _layout(dice: Dice, kind: Tensor) -> tuple[Tensor, Tensor]:
    """The centres and radii of the parts, as [scene, part, 3]. `kind` is [scene, 1, 1]."""
    centre, radius = 0.16 * dice.normal(_PARTS, 3), dice.uniform(0.15, 0.45, _PARTS, 3)
    number = torch.arange(_PARTS, device=dice.device)[:, None]
    along = number / (_PARTS - 1)
    a, b, c = (dice.uniform(-0.6, 0.6, 1, 3) for _ in range(3))
    curve = (1 - along) ** 2 * a + 2 * along * (1 - along) * b * 1.5 + along**2 * c
    thickness = torch.lerp(dice.uniform(0.08, 0.24, 1, 1), dice.uniform(0.08, 0.24, 1, 1), along)
    long_axis = 1 + 7 * (torch.arange(3, device=dice.device) == 0)
    is_apart, is_tube, is_rod = (
        kind < 0.1,
        (kind >= 0.1) & (kind < 0.24),
        (kind >= 0.24) & (kind < 0.3),
    )
    centre = torch.where(is_apart, dice.uniform(-0.5, 0.5, _PARTS, 3), centre)
    radius = torch.where(is_apart, radius * dice.uniform(0.3, 0.8, _PARTS, 1), radius)
    centre, radius = torch.where(is_tube, curve, centre), torch.where(is_tube, thickness, radius)
    radius = torch.where(is_rod, radius * long_axis, radius)
    count = torch.where(is_tube, _PARTS, torch.where(is_rod, 1, 1 + dice.whole(5, 1, 1) + is_apart))
    unused = number >= count
    return torch.where(unused, centre[:, :1], centre), torch.where(unused, radius[:, :1], radius)


def _solid(dice: Dice, is_machined: Tensor) -> Tensor:
    """About the distance to the surface, positive inside, from -1 to 1 along each axis."""
    centre, radius = _layout(dice, dice.uniform(0, 1, 1, 1))
    bends = dice.each(0, 0.1) * dice.field(3, 5, _SIDE) + dice.each(0, 0.03) * dice.field(
        3, 11, _SIDE
    )
    turn = dice.turn((dice.uniform(0, 1, 1) > 0.3) * 1.5)
    at = applied(turn, lattice(_SIDE, dice.device) + bends * ~is_machined)
    squares = ((at[:, None] - spread(centre)) / spread(radius)).square()
    has_corners = is_machined & spread(dice.uniform(0, 1, _PARTS) < 0.7)
    reach = torch.where(has_corners, squares.amax(2), squares.sum(2)).sqrt()
    field = ((1 - reach) * spread(radius.amin(2))).amax(1, keepdim=True)
    field = field + dice.each(0, 1) ** 3 * 0.05 * dice.field(1, 13, _SIDE) * ~is_machined
    # Each bore runs along one of the part's own axes.
    offsets = (at - spread(centre[:, 0] + 0.15 * dice.normal(3))).square()
    bores = (offsets.roll(1, 1) + offsets.roll(2, 1)).sqrt() - spread(dice.uniform(-0.08, 0.11, 3))
    return torch.where(is_machined, field.minimum(bores.amin(1, keepdim=True)), field)


def _kept(dice: Dice, field: Tensor, is_hollow: Tensor) -> Tensor:
    """Positive where the object stays. A bite makes a crescent, and a slice a cup or a sheet."""
    at = lattice(_SIDE, dice.device) + dice.each(0, 0.08) * dice.field(3, 5, _SIDE)
    towards = dice.normal(3)
    towards = spread(towards / towards.norm(dim=1, keepdim=True))
    reach = ((at - towards * dice.each(0.15, 0.45)) / spread(dice.uniform(0.25, 0.55, 3))).square()
    bitten = 0.4 * (reach.sum(1, keepdim=True).sqrt() - 1)
    sliced = (at * towards).sum(1, keepdim=True) + dice.each(-0.15, 0.3)
    kept = torch.where(dice.chance(0.08), bitten, 1)
    kept = torch.where(is_hollow & dice.chance(0.6), sliced, kept)
    most = torch.where(field > 0.03, kept, -1).amax((2, 3, 4), keepdim=True)
    return kept + (0.12 - most).clamp(min=0)


@dataclass(frozen=True)
class Shape:
    """At the samples of a box around it."""

    depth: Tensor
    """Within its outline, in its own sizes."""
    material: Tensor
    hole: Tensor
    """Its cavities and pores, and what has bitten into it."""
    twin: Tensor
    """The depth within copies of it that lie beside it."""
    valid: Tensor


def made_up_object(dice: Dice) -> Shape:
    field = _solid(dice, dice.chance(0.12))
    field = field + (0.05 - field.amax((2, 3, 4), keepdim=True)).clamp(min=0)
    has_cavity = dice.chance(0.16)
    fields = torch.cat([field, _kept(dice, field, has_cavity)], 1)
    inside, line = fields.amin(1) > 0, centres(_SIDE, dice.device)
    extents = torch.stack([inside.amax(others) for others in ((2, 3), (1, 3), (1, 2))], 1)
    low = torch.where(extents, line, 1).amin(2) - 0.5 / _SIDE
    high = torch.where(extents, line, -1).amax(2) + 0.5 / _SIDE
    at, valid = draw_box(dice, low, high, torch.ones_like(low))

    def sampled(volume: Tensor, places: Tensor) -> Tensor:
        values = grid_sample(volume, places.flip(1).movedim(1, -1), "bilinear", "border", False)
        return values / spread((high - low).amax(1, keepdim=True))

    def twin() -> Tensor:
        away = dice.normal(3)
        away = away / away.norm(dim=1, keepdim=True) * dice.uniform(0.85, 1.2, 1) * (high - low)
        middle = spread(low + high) / 2
        return sampled(field, middle + applied(dice.turn(0.4), at - middle - spread(away)))

    depth, kept = sampled(fields, at).split(1, 1)
    wall = dice.each(0.03, 0.16) * (1 + 0.25 * dice.field(1, 5))
    cells = dice.field(1, 14)
    is_pore = dice.chance(0.07) & (
        torch.where(dice.chance(0.5), cells.abs(), cells) > dice.each(0.4, 1.3)
    )
    hole = (depth > 0) & (has_cavity & (depth > wall) | is_pore)
    hole = hole | (kept < 0) & ((depth > 0) | ~has_cavity)
    twins = torch.where(dice.chance(0.15), twin().maximum(twin()), -1)
    valid = valid & (at.abs().amax(1, keepdim=True) <= 1)
    return Shape(depth, (depth > 0) & ~hole, hole, twins, valid)
