"""python -m prior CHECKPOINT [--train FOLDER] [--start FILE] [--score FOLDER] [--export FILE]"""

import argparse
import logging
import time
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import torch

from prior.features import first_input
from prior.scans import read_scan
from prior.scenes import SceneMaker
from prior.scoring import score_cases
from prior.training import Plan, Trainer
from prior.weights import exported, restore


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m prior")
    parser.add_argument("checkpoint", type=Path, help="It is resumed if it exists.")
    parser.add_argument("--train", type=Path, metavar="FOLDER", help="The scans to learn from.")
    parser.add_argument("--start", type=Path, metavar="FILE", help="A new run's first weights.")
    parser.add_argument("--score", type=Path, metavar="FOLDER", help="Those to print the Dice of.")
    parser.add_argument("--export", type=Path, metavar="FILE", help="Write the weights there.")
    parser.add_argument("--minutes", type=float, default=np.inf, help="Stop early, and save.")
    for field in fields(Plan):
        parser.add_argument(f"--{field.name}", type=int, help=f"At first {field.default}.")
    arguments = parser.parse_args()
    if not arguments.train and not arguments.checkpoint.exists():
        parser.error("Give --train, or a checkpoint that exists.")
    if arguments.batch is not None and arguments.batch < 6:
        parser.error("A batch needs at least 6 scenes, to have some of each kind.")
    return arguments


def _train(trainer: Trainer, scenes: SceneMaker, minutes: float, checkpoint: Path) -> None:
    start = time.monotonic()
    scores, reported = [], start
    for batch in trainer.batches(scenes):
        if time.monotonic() > start + 60 * minutes:
            break
        scores.append(trainer.advance(*batch))
        if time.monotonic() > reported + 30:
            dice, each = torch.stack(scores).mean(), (time.monotonic() - reported) / len(scores)
            print(f"Step {trainer.step}: soft Dice {dice:.3f}, {1000 * each:.0f} ms", flush=True)
            trainer.save(checkpoint)
            scores, reported = [], time.monotonic()
    trainer.save(checkpoint)


def main() -> None:
    arguments = _parse()
    logging.getLogger("voxelcut").setLevel(logging.ERROR)
    torch.backends.cudnn.benchmark = True
    torch.set_flush_denormal(True)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    given = {f.name: value for f in fields(Plan) if (value := vars(arguments)[f.name]) is not None}
    trainer = Trainer(Plan(**given), device)
    if arguments.checkpoint.exists():
        trainer.plan = replace(trainer.resume(arguments.checkpoint), **given)
    if arguments.train:
        paths = sorted(arguments.train.glob("*/labels.nii.gz"))
        scans = [read_scan(path.parent) for path in paths]
        if all(scan.image is None for scan in scans):
            raise SystemExit(f'"{arguments.train}" has no folder with an image and its labels.')
        scenes = SceneMaker(scans, device)
        if arguments.start and trainer.step == 0:
            seen = first_input(scenes.batch(128)[0])
            restore(trainer.network, arguments.start.read_bytes(), seen)
        _train(trainer, scenes, arguments.minutes, arguments.checkpoint)
    if arguments.export:
        arguments.export.write_bytes(exported(trainer.network))
    if arguments.score:
        with torch.no_grad():
            rows = dict(score_cases(trainer.network.eval(), arguments.score))
        for name, scores in (rows | {"Mean": np.mean([*rows.values()], 0)}).items():
            print(f"{name}: {scores[0]:.3f} from the box, {scores[-1]:.3f} with five seeds")


if __name__ == "__main__":
    main()
