"""Trains the whole verifier, a stage at a time. It resumes.

Usage: python models/recipe/pytorch/train_verifier.py WORK_DIR
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import torch
from examples import Example, first_stage, second_stage, third_stage
from pieces import Input
from torch import Tensor
from training import Training, label_loss
from verifier import CHECKPOINT, Verifier

# The examples, and the first and last learning rates.
STAGES = [(first_stage, (1e-4, 7.6e-5)), (second_stage, (7.6e-5, 0.0)), (third_stage, (3.5e-5, 0.0))]


def note_first_sight(work: Path, examples: Sequence[Example], logits: Tensor) -> None:
    """The ranker learns from these outputs, which are of pairs that the verifier has yet to learn."""
    with (work / "first-sight.jsonl").open("a") as file:
        rows = zip(examples, logits.tolist(), strict=True)
        file.write("".join(f"{json.dumps([one.number, own])}\n" for one, own in rows if one.number is not None))


def main(work: Path) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    verifier = Verifier(work)

    def loss_of(inputs: Sequence[Input], examples: Sequence[Example]) -> Tensor:
        logits = verifier(inputs)
        note_first_sight(work, examples, logits)
        return label_loss(logits, examples)

    training, step = Training(verifier, work / CHECKPOINT, loss_of), 0
    for examples_in, rates in STAGES:
        step = training.run(examples_in(work), rates, step)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
