"""Trains the verifier, a stage at a time. It resumes.

Usage: python models/recipe/pytorch/train_verifier.py WORK_DIR [STAGES]
"""

import json
import os
import random
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path

import torch
from examples import Example, first_stage, second_stage, third_stage
from pieces import Input
from tables import LABELS
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from verifier import CHECKPOINT, Verifier, batches_by_length

BATCH_SIZE = 32
BATCHES_SORTED_TOGETHER = 60
WARM_UP_STEPS = 40
STEPS_PER_CHECKPOINT = 100
FLAG_WEIGHTS = {"stock": 0.3, "worth": 1.0}
# Weights that start from nothing learn faster than the pretrained ones.
NEW_WEIGHTS, NEW_WEIGHTS_RATE = ("marks", "output"), 10

Batch = list[tuple[Input, Example]]


@dataclass(frozen=True)
class Stage:
    examples: Callable[[Path], list[Example]]
    first_rate: float
    last_rate: float


STAGES = [Stage(first_stage, 1e-4, 7.6e-5), Stage(second_stage, 7.6e-5, 0), Stage(third_stage, 3.5e-5, 0)]


def batches_of(verifier: Verifier, examples: Sequence[Example]) -> list[Batch]:
    shuffler = random.Random(1)
    batches: list[Batch] = []
    for first in range(0, len(examples), BATCH_SIZE * BATCHES_SORTED_TOGETHER):
        own = examples[first : first + BATCH_SIZE * BATCHES_SORTED_TOGETHER]
        inputs = [verifier.reader.read(*shuffler.sample([one.a, one.b], 2)) for one in own]
        by_length = [[(inputs[row], own[row]) for row in rows] for rows in batches_by_length(inputs, BATCH_SIZE)]
        batches += shuffler.sample(by_length, len(by_length))
    return batches


def loss_of(logits: Tensor, examples: Sequence[Example]) -> Tensor:
    labels = torch.tensor([LABELS.index(one.label) for one in examples])
    loss = cross_entropy(logits[:, : len(LABELS)], labels, reduction="sum")
    for column, (flag, weight) in enumerate(FLAG_WEIGHTS.items(), len(LABELS)):
        values = [getattr(one, flag) for one in examples]
        targets, known = torch.tensor([[value or 0.0, value is not None] for value in values]).T
        loss = loss + binary_cross_entropy_with_logits(logits[:, column], targets, weight * known, reduction="sum")
    return loss / BATCH_SIZE


class Training:
    """One process a core steps the same weights, with no lock. Unlike threads, none waits for a busy core."""

    def __init__(self, work: Path) -> None:
        self.work = work
        self.verifier = Verifier(work)
        self.weights = {name: weight for name, weight in self.verifier.named_parameters() if weight.requires_grad}
        groups = [
            {"params": [weight for name, weight in self.weights.items() if name.startswith(NEW_WEIGHTS) == is_new]}
            for is_new in (False, True)
        ]
        self.optimiser = torch.optim.AdamW(groups, lr=0, betas=(0.9, 0.98), eps=1e-6, weight_decay=0.01, fused=True)
        self.steps = get_context("fork").Value("i", 0)
        # An empty step makes the optimiser's state, which must exist before it can be shared.
        for weight in self.weights.values():
            weight.grad = torch.zeros_like(weight)
        self.optimiser.step()
        self.optimiser.zero_grad()
        if (work / CHECKPOINT).exists():
            saved = torch.load(work / CHECKPOINT)
            self.verifier.load_state_dict(saved["weights"], strict=False)
            self.optimiser.load_state_dict(saved["optimiser"])
            self.steps.value = saved["steps"]
        for weight in self.weights.values():
            for tensor in (weight, *self.optimiser.state[weight].values()):
                tensor.share_memory_()

    def save(self) -> None:
        state = {"weights": self.weights, "optimiser": self.optimiser.state_dict(), "steps": self.steps.value}
        partial = self.work / f"partial-{os.getpid()}.pt"
        torch.save(state, partial)
        partial.replace(self.work / CHECKPOINT)

    def note_first_sight(self, examples: Sequence[Example], logits: Tensor) -> None:
        """The ranker learns from these outputs, which are of pairs that the verifier has yet to learn."""
        with (self.work / "first-sight.jsonl").open("a") as file:
            rows = zip(examples, logits.tolist(), strict=True)
            file.write("".join(f"{json.dumps([one.number, own])}\n" for one, own in rows if one.number is not None))

    def step_through(self, stage: Stage, batches: Sequence[Batch], first_step: int) -> None:
        losses = []
        while True:
            with self.steps.get_lock():
                step = self.steps.value
                if step >= first_step + len(batches):
                    return
                self.steps.value += 1
            inputs, examples = zip(*batches[step - first_step], strict=True)
            logits = self.verifier(inputs)
            self.note_first_sight(examples, logits)
            loss = loss_of(logits, examples)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.weights.values(), 1, foreach=True)
            rate = stage.first_rate + (stage.last_rate - stage.first_rate) * (step - first_step) / len(batches)
            for group, factor in zip(self.optimiser.param_groups, (1, NEW_WEIGHTS_RATE), strict=True):
                group["lr"] = factor * rate * min(1, (step + 1) / WARM_UP_STEPS)
            self.optimiser.step()
            self.optimiser.zero_grad()
            losses.append(loss.item())
            if step % STEPS_PER_CHECKPOINT == 0:
                self.save()
                mean = sum(losses) / len(losses)
                print(f"{time.strftime('%X')} {step - first_step} of {len(batches)}, loss {mean:.3f}", flush=True)
                losses = []


def main(work: Path, stages: int) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    training, first_step = Training(work), 0
    for stage in STAGES[:stages]:
        batches = batches_of(training.verifier, stage.examples(work))
        processes = [
            get_context("fork").Process(target=training.step_through, args=(stage, batches, first_step))
            for _ in range(os.cpu_count() or 1)
        ]
        for process in processes:
            process.start()
        for process in processes:
            process.join()
            if process.exitcode:
                sys.exit("A training process failed.")
        training.save()
        first_step += len(batches)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else len(STAGES))
