"""The samples that the network sees, and random numbers and fields for a whole batch at once.

A batch is a tensor of [scene, channel, z, y, x]. Nothing here waits for the GPU, or loops over the
scenes, so making a batch costs less than learning from it.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import torch
from torch import Tensor

SIDE = 32
MARGIN = SIDE // 8
"""The samples on each side of the box."""
REACH = SIDE / (SIDE - 2 * MARGIN)
INSIDE = (..., *(slice(MARGIN, -MARGIN),) * 3)


_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def fused(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """On a GPU it is compiled, since its many small passes would each wait for memory."""
    compiled = torch.compile(function, dynamic=False, disable=not torch.cuda.is_available())
    return cast(Callable[_Arguments, _Result], compiled)


def centres(side: int, device: torch.device) -> Tensor:
    """Of `side` cells from -1 to 1."""
    return (torch.arange(side, device=device) + 0.5) * 2 / side - 1


def lattice(side: int, device: torch.device) -> Tensor:
    """[1, 3, z, y, x]"""
    return torch.stack(torch.meshgrid(*[centres(side, device)] * 3, indexing="ij"))[None]


def box_mask(device: torch.device) -> Tensor:
    return (lattice(SIDE, device).abs().amax(1, keepdim=True) < 1 / REACH).float()


def tents(to: Tensor, knots: Tensor, width: Tensor | float) -> Tensor:
    """Weights [..., to, knot] that fall linearly over `width`, and add up to 1 for each place."""
    weights = (1 - (to[..., :, None] - knots[..., None, :]).abs() / width).clamp(min=1e-9)
    return weights / weights.sum(-1, keepdim=True)


def along_axes(volume: Tensor, z: Tensor, y: Tensor, x: Tensor) -> Tensor:
    """Applies a matrix [scene or 1, new, old] along each axis."""
    scenes, channels, depth, height, _ = volume.shape
    volume = volume.flatten(1, 3) @ x.mT
    volume = y[:, None] @ volume.view(scenes, channels * depth, height, -1)
    plane = volume.shape[2:]
    return (z[:, None] @ volume.view(scenes, channels, depth, -1)).unflatten(3, plane)


def applied(matrices: Tensor, points: Tensor) -> Tensor:
    """Matrices [scene, row, 3] times points [scene or 1, 3, z, y, x]."""
    return (matrices @ points.flatten(2)).unflatten(2, points.shape[2:])


def spread(values: Tensor) -> Tensor:
    """From [scene, channel] to something that broadcasts over a batch."""
    return values[..., None, None, None]


class Dice:
    """Draws for `scenes` scenes, from PyTorch's own generator."""

    def __init__(self, scenes: int, device: torch.device) -> None:
        self.scenes, self.device = scenes, device

    def uniform(self, low: float, high: float, *shape: int) -> Tensor:
        return torch.empty(self.scenes, *shape, device=self.device).uniform_(low, high)

    def normal(self, *shape: int) -> Tensor:
        return torch.randn(self.scenes, *shape, device=self.device)

    def whole(self, below: int, *shape: int) -> Tensor:
        return torch.randint(below, (self.scenes, *shape), device=self.device)

    def each(self, low: float, high: float) -> Tensor:
        """One number for each scene, that broadcasts over it."""
        return self.uniform(low, high, 1, 1, 1, 1)

    def chance(self, share: float) -> Tensor:
        return self.each(0, 1) < share

    def field(self, channels: int, cells: int, side: int = SIDE) -> Tensor:
        """Smooth noise of about unit size, with up to `cells` bumps along each axis."""
        knots = centres(cells, self.device)
        zoomed = (
            self.uniform(0.4, 1, 1, 1) * self.uniform(0.7, 1, 3, 1) * centres(side, self.device)
        )
        weights = tents(zoomed, knots, 3 / cells)
        weights = weights / weights.norm(dim=-1, keepdim=True)
        return along_axes(self.normal(channels, cells, cells, cells), *weights.unbind(1))

    def turn(self, radians: Tensor) -> Tensor:
        """Rotations [scene, 3, 3] by about these angles, with the axes swapped and mirrored."""
        w, (x, y, z) = 1, (self.normal(3) * radians / 2).unbind(1)
        rows = (
            (w + x * x - y * y - z * z, 2 * (x * y - z), 2 * (x * z + y)),
            (2 * (x * y + z), w - x * x + y * y - z * z, 2 * (y * z - x)),
            (2 * (x * z - y), 2 * (y * z + x), w - x * x - y * y + z * z),
        )
        rotation = torch.stack([torch.stack(row, 1) for row in rows], 1)
        rotation = rotation / (w + x * x + y * y + z * z)[:, None, None]
        order = self.uniform(0, 1, 3).argsort(1)[..., None].expand(-1, -1, 3)
        return rotation.gather(1, order) * (2 * self.whole(2, 3, 1) - 1)
