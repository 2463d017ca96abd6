"""The network as the integers that Kernels/Segmentation/Prior runs, and back.

The file holds the number of layers, and then each layer in the order of use: its inputs, outputs,
size and stride, a bias and a scale for each output, and its weights by output, z, y, x and input.
A weight is a signed byte. All else is a little-endian integer of 32 bits.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import pairwise, starmap

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval

from prior.network import Network

_INPUT_UNIT = 1 / 127
_UNIT = 6 / 255
_SCALE_BITS = 24
_TRAINED_NORM = 3
"""Of an output's weights, about where the optimiser's steps and its decay balance."""


def _normed_layers(network: Network) -> list[tuple[nn.Conv3d, nn.BatchNorm3d]]:
    """All but the last, in the order of use."""
    ascent = zip(network.narrow[::-1], network.up[::-1], strict=True)
    parts = network.first, network.down, network.bottom, *map(nn.ModuleList, ascent)
    modules = [module for part in parts for module in part.modules()]
    return [pair for pair in pairwise(modules) if isinstance(pair[0], nn.Conv3d)]


def exported(network: Network) -> bytes:
    layers = [*starmap(fuse_conv_bn_eval, _normed_layers(network.eval())), network.last]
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


def _read_layers(data: bytes) -> Iterator[tuple[Tensor, Tensor]]:
    """Each one's weights and biases."""
    at = 4
    for layer in range(np.frombuffer(data, "<i4", 1)[0]):
        inputs, outputs, size, _ = np.frombuffer(data, "<i4", 4, at).tolist()
        biases, scales = np.frombuffer(data, "<i4", 2 * outputs, at + 16).reshape(2, -1)
        at += 16 + 8 * outputs
        whole = np.frombuffer(data, "i1", outputs * size**3 * inputs, at).reshape(outputs, -1)
        at += whole.size
        units = scales / 2**_SCALE_BITS * _UNIT
        weights = torch.tensor(whole * units[:, None] / (_UNIT if layer else _INPUT_UNIT))
        yield (
            weights.view(-1, size, size, size, inputs).movedim(-1, 1),
            torch.tensor(biases * units),
        )


def _unfold(gains: Tensor, biases: Tensor, norm: nn.BatchNorm3d, inputs: tuple[Tensor]) -> None:
    """Sets a batch norm so that on these inputs it only applies the gains and the biases."""
    variance, mean = torch.var_mean(inputs[0].float(), (0, 2, 3, 4))
    norm.running_mean.copy_(mean)
    norm.running_var.copy_(variance)
    norm.weight.copy_(gains.to(mean) * (variance + norm.eps).sqrt())
    norm.bias.copy_(gains.to(mean) * mean + biases.to(mean))


def restore(network: Network, data: bytes, seen: Tensor) -> None:
    """From what `exported` wrote. The batch norms are measured again, on the batch `seen`."""
    *inner, last = _read_layers(data)
    with torch.no_grad(), ExitStack() as hooks:
        for (layer, norm), (weights, biases) in zip(_normed_layers(network), inner, strict=True):
            gains = weights.flatten(1).norm(dim=1).clamp(min=1e-9) / _TRAINED_NORM
            layer.weight.copy_(weights / gains.view(-1, 1, 1, 1, 1))
            hooks.enter_context(norm.register_forward_pre_hook(partial(_unfold, gains, biases)))
        network.last.weight.copy_(last[0])
        network.last.bias.copy_(last[1])
        network.train()(seen)
