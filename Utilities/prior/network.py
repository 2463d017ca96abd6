"""A 3D U-Net that lends itself to integers.

All its layers are convolutions, into which the batch norms fold. Every activation lies between 0
and 6, so one scale turns them all into bytes.
"""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import relu6

from prior.features import CHANNELS
from prior.grid import SIDE

_WIDTHS = (48, 96, 160)


def _normed(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv3d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm3d(outputs))


def _layer(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(*_normed(inputs, outputs, size, stride), nn.ReLU6(inplace=True))


def _plus_doubled(fine: Tensor, coarse: Tensor) -> Tensor:
    """Unlike interpolate, this keeps the type and the order in memory."""
    scenes, channels, side = coarse.shape[:3]
    cells = fine.movedim(1, -1).reshape(scenes, side, 2, side, 2, side, 2, channels)
    cells = cells + coarse.movedim(1, -1)[:, :, None, :, None, :, None]
    return cells.reshape(scenes, *fine.shape[2:], channels).movedim(-1, 1)


class _Residual(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        super().__init__()
        self.inner = nn.Sequential(*_layer(width, width), *_normed(width, width))
        nn.init.constant_(self.inner[-1].weight, 0.2)

    def forward(self, x: Tensor) -> Tensor:
        return relu6(x + self.inner(x))


class Network(nn.Module):  # type: ignore[misc]
    """From the features and seeds to the log odds of the object, at each sample."""

    def __init__(self) -> None:
        super().__init__()
        pairs = list(pairwise(_WIDTHS))
        self.first = nn.Sequential(
            _layer(CHANNELS, _WIDTHS[0], 2, 2), _layer(_WIDTHS[0], _WIDTHS[0])
        )
        self.down = nn.ModuleList(nn.Sequential(_layer(a, b, 3, 2), _Residual(b)) for a, b in pairs)
        self.bottom = _Residual(_WIDTHS[-1])
        self.narrow = nn.ModuleList(_layer(b, a, 1) for a, b in pairs)
        finest, middle = _WIDTHS[:2]
        self.up = nn.ModuleList(
            [_layer(finest, finest), nn.Sequential(_layer(middle, middle), _Residual(middle))]
        )
        self.last = nn.Conv3d(_WIDTHS[0], 8, 3, padding=1)

    def forward(self, seen: Tensor) -> Tensor:
        with torch.autocast(seen.device.type, torch.bfloat16, enabled=self.training):
            levels = [self.first(seen.contiguous(memory_format=torch.channels_last_3d))]
            for down in self.down:
                levels.append(down(levels[-1]))
            x = self.bottom(levels.pop())
            for narrow, up in zip(self.narrow[::-1], self.up[::-1], strict=True):
                x = up(relu6(_plus_doubled(levels.pop(), narrow(x))))
            x = self.last(x).float()
        # The eight channels are the corners of each cell.
        corners = x.unflatten(1, (2, 2, 2)).permute(0, 4, 1, 5, 2, 6, 3)
        return corners.reshape(-1, 1, SIDE, SIDE, SIDE)
