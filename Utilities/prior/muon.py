"""Muon (K. Jordan and others, 2024), which learns from far fewer scenes than Adam does.

It steps along the momentum with all its singular values set to about 1, so that rare directions
are learnt as fast as common ones.
"""

from collections.abc import Iterable

import torch
from torch import Tensor


def _whitened(matrix: Tensor) -> Tensor:
    """By Newton-Schulz steps. The matrix must be no taller than it is wide."""
    x = (matrix / (matrix.norm() + 1e-12)).bfloat16()
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Muon(torch.optim.Optimizer):  # type: ignore[misc]
    def __init__(self, kernels: Iterable[Tensor]) -> None:
        super().__init__(kernels, {"lr": 0.0, "decay": 0.02, "momentum": 0.9})

    def step(self) -> None:
        (group,) = self.param_groups
        for kernel in group["params"]:
            state = self.state[kernel]
            if not state:
                state["mean"] = torch.zeros_like(kernel)
            mean = state["mean"].lerp_(kernel.grad, 1 - group["momentum"])
            ahead = kernel.grad.lerp(mean, group["momentum"]).movedim(1, -1)
            change = _whitened(ahead.flatten(1)).view(ahead.shape).movedim(-1, 1)
            kernel.data.mul_(1 - group["lr"] * group["decay"]).add_(change, alpha=-group["lr"])
