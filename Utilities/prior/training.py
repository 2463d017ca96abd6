"""The loop. A step's scenes depend only on the seed and on its number, so a run can be resumed."""

from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from prior.features import with_seeds
from prior.grid import INSIDE, Dice
from prior.network import Network
from prior.scenes import SceneMaker
from prior.seeds import no_seeds, place_seeds


@dataclass(frozen=True)
class Plan:
    seed: int = 0
    steps: int = 100_000
    batch: int = 32

    def rate(self, step: int) -> float:
        """It is level for most of the run, so `steps` can be changed until the last third."""
        return 2e-3 * min(1, (step + 1) / 100, 3 * (1 - step / self.steps))


class Trainer:
    def __init__(self, plan: Plan, device: torch.device) -> None:
        torch.manual_seed(plan.seed)
        self.plan, self.step, self._device = plan, 0, device
        self.network = Network().to(device, memory_format=torch.channels_last_3d)
        weights = list(self.network.parameters())
        groups = [
            {"params": [w for w in weights if w.ndim > 1], "weight_decay": 0.05},
            {"params": [w for w in weights if w.ndim == 1], "weight_decay": 0},
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=device.type == "cuda")

    def _learn(self, seen: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Return the log odds, and their mean soft Dice."""
        odds = self.network(seen)
        inside, truth = odds[INSIDE].flatten(1), mask[INSIDE].flatten(1)
        share = inside.sigmoid()
        dice = ((2 * (share * truth).sum(1) + 1) / ((share + truth).sum(1) + 1)).mean()
        self._optimiser.zero_grad()
        (binary_cross_entropy_with_logits(inside, truth) + 1 - dice).backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1)
        self._optimiser.step()
        return odds.detach(), dice.detach()

    def advance(self, scenes: SceneMaker) -> Tensor:
        """Learn from a new batch, and again with seeds on most of it. Return the first Dice."""
        torch.manual_seed(self.plan.seed << 32 | self.step)
        for group in self._optimiser.param_groups:
            group["lr"] = self.plan.rate(self.step)
        seen, mask = scenes.batch(self.plan.batch)
        odds, score = self._learn(with_seeds(seen, no_seeds(mask)), mask)
        dice = Dice(self.plan.batch, self._device)
        seeds = place_seeds(dice, mask, odds > 0) & dice.chance(0.75)
        self._learn(with_seeds(seen, seeds).flip(2).transpose(3, 4), mask.flip(2).transpose(3, 4))
        self.step += 1
        return score

    def save(self, path: Path) -> None:
        """A run that is killed meanwhile leaves the old checkpoint."""
        state = {
            "plan": asdict(self.plan),
            "step": self.step,
            "network": self.network.state_dict(),
            "optimiser": self._optimiser.state_dict(),
        }
        torch.save(state, unfinished := path.with_name(f"{path.name}.part"))
        unfinished.replace(path)

    def resume(self, path: Path) -> Plan:
        """Return the plan that the checkpoint was made with."""
        state = torch.load(path, self._device, weights_only=True)
        self.step = state["step"]
        self.network.load_state_dict(state["network"])
        self._optimiser.load_state_dict(state["optimiser"])
        return Plan(**state["plan"])
