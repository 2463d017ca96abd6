"""Writes the network as the integers that Kernels/Segmentation/Prior runs.

The file holds the number of layers, and then each layer in the order of use: its inputs, outputs,
size and stride, a bias and a scale for each output, and its weights by output, z, y, x and input.
A weight is a signed byte. All else is a little-endian integer of 32 bits.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import torch
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

from prior.network import Network

_INPUT_UNIT = 1 / 127
_UNIT = 6 / 255
_SCALE_BITS = 24


def _convolutions(network: Network) -> Iterator[nn.Conv3d]:
    """In the order of use, with their batch norms folded in."""
    ascent = zip(network.narrow[::-1], network.up[::-1], strict=True)
    parts = network.first, network.down, network.bottom, *map(nn.ModuleList, ascent)
    modules = [module for part in parts for module in part.modules()]
    for module, following in pairwise(modules):
        if isinstance(module, nn.Conv3d):
            yield fuse_conv_bn_eval(module, following)
    yield network.last


def exported(network: Network) -> bytes:
    layers = list(_convolutions(network.eval()))
    arrays = [np.array(len(layers), "<i4")]
    for layer in layers:
        with torch.no_grad():
            weights = layer.weight.movedim(1, -1).flatten(1).double().cpu().numpy()
            biases = layer.bias.double().cpu().numpy()
        # The floor keeps the bias of an output that has hardly any weights within 32 bits.
        steps = np.maximum(np.abs(weights).max(1), 1e-3) / 127
        units = steps * (_INPUT_UNIT if layer is layers[0] else _UNIT)
        shape = layer.in_channels, layer.out_channels, layer.kernel_size[0], layer.stride[0]
        numbers = np.concatenate([shape, biases / units, units / _UNIT * 2**_SCALE_BITS])
        arrays += [numbers.round().astype("<i4"), (weights / steps[:, None]).round().astype("i1")]
    return b"".join(array.tobytes() for array in arrays)
