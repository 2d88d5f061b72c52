"""Prunes the trained verifier in rounds. After each, it learns to answer as the whole one does. It resumes.

Usage: python models/recipe/pytorch/shrink_verifier.py WORK_DIR
"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from examples import Example, all_kinds
from further import further_pairs
from opposed import closing_pairs
from pieces import Input
from pruning import prune, time_of
from tables import LABELS
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from training import BATCH_SIZE, Training, label_loss
from verifier import VERDICT_OUTPUTS, Verifier, load_trained


@dataclass(frozen=True)
class Round:
    # Of the whole verifier's time.
    share: float
    pairs: int
    rates: tuple[float, float]


ROUNDS = [Round(0.62, 6400, (1e-4, 5e-5)), Round(0.48, 9600, (1e-4, 5e-5)), Round(0.48, 70_400, (1.2e-4, 6.7e-5))]
FURTHER_RATES, CLOSING_RATES = (1e-4, 0.0), (7e-5, 0.0)
SHRUNK = "shrunk.pt"
PAIRS_TO_PRUNE_BY = 900
LABEL_WEIGHT, STATES_WEIGHT = 0.25, 2.0


def verdict_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    labels, flags = slice(len(LABELS)), slice(len(LABELS), len(VERDICT_OUTPUTS))
    loss = cross_entropy(logits[:, labels], wanted[:, labels].softmax(-1), reduction="sum")
    loss += binary_cross_entropy_with_logits(logits[:, flags], wanted[:, flags].sigmoid(), reduction="sum") / 2
    return loss / BATCH_SIZE


def mending_loss(student: Verifier, teacher: Verifier, inputs: Sequence[Input], examples: Sequence[Example]) -> Tensor:
    """To match the teacher's inner states mends a cut quickly."""
    with torch.no_grad():
        *wanted_states, wanted = teacher.trace(inputs)
    *states, logits = student.trace(inputs)
    # Past the shortest input, some tokens are padding.
    length = min(map(len, inputs))
    gaps = [
        (own[:, :length] - other[:, :length]).square().mean() / other[:, :length].var((0, 1), correction=0).mean()
        for own, other in list(zip(states, wanted_states, strict=True))[2::3]
    ]
    learnt = (1 - LABEL_WEIGHT) * verdict_loss(logits, wanted) + LABEL_WEIGHT * label_loss(logits, examples)
    return learnt + STATES_WEIGHT * torch.stack(gaps).mean() * len(inputs) / BATCH_SIZE


def own_loss(student: Verifier, teacher: Verifier, inputs: Sequence[Input], examples: Sequence[Example]) -> Tensor:
    """The labels of pairs found in docs are the least sure, so the teacher has half the say on those."""
    logits = student(inputs)
    found = [row for row, one in enumerate(examples) if one.label and one.changes is None and not one.is_hard]
    if not found:
        return label_loss(logits, examples)
    with torch.no_grad():
        wanted = teacher([inputs[row] for row in found])
    own = label_loss(logits[found], [examples[row] for row in found])
    return label_loss(logits, examples) + (verdict_loss(logits[found], wanted) - own) / 2


def main(work: Path) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    teacher, student = load_trained(work), load_trained(work)
    examples = all_kinds(work, 4)
    for number, own in enumerate(ROUNDS, 1):
        checkpoint, drawn, examples = work / f"pruned-{number}.pt", examples[: own.pairs], examples[own.pairs :]
        time = own.share * time_of(teacher)
        if checkpoint.exists():
            student = load_trained(work, checkpoint.name)
        elif time_of(student) > time:
            inputs = [student.reader.read(one.a, one.b) for one in drawn[-PAIRS_TO_PRUNE_BY:]]
            prune(student.requires_grad_(), inputs, time)
        Training(student.requires_grad_(), checkpoint, partial(mending_loss, student, teacher)).run(drawn, own.rates)
    loss_of = partial(own_loss, student, teacher)
    Training(student, work / "further.pt", loss_of).run(further_pairs(work, 5), FURTHER_RATES)
    Training(student, work / "closing.pt", loss_of).run(closing_pairs(work), CLOSING_RATES)
    # On the development sites the mean of the two tells conflicts better than either (Wortsman et al. 2022).
    before, after = (torch.load(work / name)["weights"] for name in ("further.pt", "closing.pt"))
    torch.save({"weights": {name: (before[name] + after[name]) / 2 for name in after}}, work / SHRUNK)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
