"""The loop. A step's scenes depend only on the seed and on its number, so a run can be resumed."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.utils.data import DataLoader

from prior.features import first_input, second_input
from prior.grid import INSIDE, Dice, fused
from prior.muon import Muon
from prior.network import Network
from prior.scenes import SceneMaker
from prior.seeds import place_seeds

Batch = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class Plan:
    seed: int = 0
    steps: int = 25_000
    batch: int = 256

    def pace(self, step: int) -> float:
        """The share of the full learning rate."""
        return min((step + 1) / 100, 1 - step / self.steps)


@fused
def _judged(network: Network, seen: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The loss, the log odds, and each scene's soft Dice."""
    odds = network(seen)
    inside, truth = odds[INSIDE].flatten(1), mask[INSIDE].flatten(1)
    share = inside.sigmoid()
    dice = (2 * (share * truth).sum(1) + 1) / ((share + truth).sum(1) + 1)
    # The Dice of a small object has a steep gradient, which would drown the others.
    missed = (1 - dice) * (truth.mean(1) / 0.1).clamp(max=1)
    loss = binary_cross_entropy_with_logits(inside, truth) + missed.mean()
    return loss, odds.detach(), dice.detach()


@fused
def _with_seeds(seen: Tensor, mask: Tensor, odds: Tensor) -> Batch:
    """The same scenes for a second look, turned."""
    dice = Dice(len(seen), seen.device)
    again = second_input(seen, odds, place_seeds(dice, mask, odds > 0) & dice.chance(0.85))
    return again.flip(2).transpose(3, 4), mask.flip(2).transpose(3, 4)


class Trainer:
    def __init__(self, plan: Plan, device: torch.device) -> None:
        torch.manual_seed(plan.seed)
        self.plan, self.step, self._device = plan, 0, device
        self.network = Network().to(device, memory_format=torch.channels_last_3d)
        self._again: Batch | None = None
        weights = list(self.network.parameters())
        _, *hidden, _ = kernels = [w for w in weights if w.ndim > 1]
        others = [kernels[0], kernels[-1], *(w for w in weights if w.ndim == 1)]
        self._optimisers = (
            Muon(hidden),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        )

    def batches(self, scenes: SceneMaker) -> Iterator[Batch]:
        """For the steps that are left.

        A GPU makes those of several steps at once, or it would wait for Python. Without a GPU,
        another process makes them meanwhile.
        """
        is_cpu = self._device.type == "cpu"
        steps, together = range(self.step, self.plan.steps), 1 if is_cpu else 8

        def make(group: int) -> Batch:
            torch.manual_seed(self.plan.seed << 24 | 2 * group)
            return scenes.batch(together * self.plan.batch)

        groups = sorted({step // together for step in steps})
        made = DataLoader(groups, None, num_workers=int(is_cpu), collate_fn=make)
        for group, (seen, mask) in zip(groups, made, strict=True):
            for turn in range(together):
                if group * together + turn in steps:
                    yield seen[turn::together], mask[turn::together]

    def _learn(self, seen: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Return the log odds, and each scene's soft Dice."""
        self.network.zero_grad()
        loss, odds, dice = _judged(self.network, seen, mask)
        loss.backward()
        for optimiser, rate in zip(self._optimisers, (0.02, 3e-3), strict=True):
            optimiser.param_groups[0]["lr"] = rate * self.plan.pace(self.step)
            optimiser.step()
        return odds, dice

    def advance(self, seen: Tensor, mask: Tensor) -> Tensor:
        """Learn from new boxes, and return their mean soft Dice.

        Half of the last step's scenes come again with their answers and seeds. Both looks share a
        batch, because they must share the batch norms.
        """
        torch.manual_seed(self.plan.seed << 24 | 2 * self.step + 1)
        new, half = (first_input(seen), mask), slice(self.step % 2, len(seen) // 2 * 2, 2)
        # A batch of another size would be compiled anew.
        again = self._again or (new[0][half], mask[half])
        looks = (torch.cat(both).contiguous() for both in zip(new, again, strict=True))
        odds, scores = self._learn(*looks)
        self._again = _with_seeds(seen[half], mask[half], odds[half])
        self.step += 1
        return scores[: len(seen)].mean()

    def save(self, path: Path) -> None:
        """A run that is killed meanwhile leaves the old checkpoint, and so does one gone wrong."""
        if not all(weights.isfinite().all() for weights in self.network.parameters()):
            raise SystemExit(
                f'The weights are not finite at step {self.step}, so "{path}" was left as it was. '
                "Resume it with another --seed."
            )
        state = {
            "plan": asdict(self.plan),
            "step": self.step,
            "again": self._again,
            "network": self.network.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
        }
        torch.save(state, unfinished := path.with_name(f"{path.name}.part"))
        unfinished.replace(path)

    def resume(self, path: Path) -> Plan:
        """Return the plan that the checkpoint was made with."""
        state = torch.load(path, self._device, weights_only=True)
        self.step, self._again = state["step"], state["again"]
        self.network.load_state_dict(state["network"])
        for optimiser, saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        return Plan(**state["plan"])
