"""Prunes the trained verifier in rounds. After each, it learns to answer as the whole one does. It resumes.

Usage: python models/recipe/pytorch/shrink_verifier.py WORK_DIR [ROUNDS]
"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from examples import Example, all_kinds
from pieces import Input
from pruning import prune, time_of
from tables import LABELS
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from training import BATCH_SIZE, Training, label_loss
from verifier import Verifier, load_trained


@dataclass(frozen=True)
class Round:
    # Of the whole verifier's time.
    share: float
    pairs: int
    rates: tuple[float, float]
    # Matching the teacher's inner states mends a cut quickly, but takes room that the verdicts need in the end.
    states_weight: float = 2.0


ROUNDS = [
    Round(0.62, 6400, (1e-4, 5e-5)),
    Round(0.48, 9600, (1e-4, 5e-5)),
    Round(0.38, 90_000, (1.2e-4, 0.0)),
    Round(0.38, 25_000, (6e-5, 0.0), states_weight=0.2),
]
PAIRS_TO_PRUNE_BY = 900
LABEL_WEIGHT = 0.25


def checkpoint_after(rounds: int) -> str:
    return f"pruned-{rounds}.pt"


def loss_of(student: Verifier, teacher: Verifier, states_weight: float, inputs: Sequence[Input], examples: Sequence[Example]) -> Tensor:
    with torch.no_grad():
        *wanted_states, wanted = teacher.trace(inputs)
    *states, logits = student.trace(inputs)
    count = len(LABELS)
    verdicts = cross_entropy(logits[:, :count], wanted[:, :count].softmax(-1), reduction="sum")
    verdicts += binary_cross_entropy_with_logits(logits[:, count:], wanted[:, count:].sigmoid(), reduction="sum") / 2
    # Past the shortest input, some tokens are padding.
    length = min(map(len, inputs))
    gaps = [
        (own[:, :length] - other[:, :length]).square().mean() / other[:, :length].var((0, 1), correction=0).mean()
        for own, other in list(zip(states, wanted_states, strict=True))[2::3]
    ]
    learnt = (1 - LABEL_WEIGHT) * verdicts / BATCH_SIZE + LABEL_WEIGHT * label_loss(logits, examples)
    return learnt + states_weight * torch.stack(gaps).mean() * len(inputs) / BATCH_SIZE


def main(work: Path, rounds: int) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    teacher, student = load_trained(work), load_trained(work)
    examples = all_kinds(work, 4)
    for number, own in enumerate(ROUNDS[:rounds], 1):
        checkpoint, drawn, examples = work / checkpoint_after(number), examples[: own.pairs], examples[own.pairs :]
        time = own.share * time_of(teacher)
        if checkpoint.exists():
            student = load_trained(work, checkpoint.name)
        elif time_of(student) > time:
            inputs = [student.reader.read(one.a, one.b) for one in drawn[-PAIRS_TO_PRUNE_BY:]]
            prune(student.requires_grad_(), inputs, time)
        loss = partial(loss_of, student, teacher, own.states_weight)
        Training(student.requires_grad_(), checkpoint, loss).run(drawn, own.rates)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else len(ROUNDS))
