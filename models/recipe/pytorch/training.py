"""Steps the verifier's weights through batches of examples, on every core. It resumes."""

import os
import random
import sys
import time
from collections.abc import Callable, Sequence
from multiprocessing import get_context
from pathlib import Path

import torch
from examples import Example
from pieces import Input
from tables import LABELS
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from verifier import Verifier, batches_by_length

BATCH_SIZE = 32
BATCHES_SORTED_TOGETHER = 60
WARM_UP_STEPS = 40
STEPS_PER_CHECKPOINT = 100
FLAG_WEIGHTS = {"stock": 0.3, "worth": 1.0, "changes": 1.0, "answers": 1.0}
# Weights that start from nothing learn faster than the pretrained ones.
NEW_WEIGHTS, NEW_WEIGHTS_RATE = ("marks", "output"), 10

Batch = list[tuple[Input, Example]]
Loss = Callable[[Sequence[Input], Sequence[Example]], Tensor]


def batches_of(verifier: Verifier, examples: Sequence[Example]) -> list[Batch]:
    shuffler = random.Random(1)
    batches: list[Batch] = []
    for first in range(0, len(examples), BATCH_SIZE * BATCHES_SORTED_TOGETHER):
        own = examples[first : first + BATCH_SIZE * BATCHES_SORTED_TOGETHER]
        sides = [[one.a, one.b] if one.answers is not None else shuffler.sample([one.a, one.b], 2) for one in own]
        inputs = [verifier.reader.read(*pair) for pair in sides]
        by_length = [[(inputs[row], own[row]) for row in rows] for rows in batches_by_length(inputs, BATCH_SIZE)]
        batches += shuffler.sample(by_length, len(by_length))
    return batches


def label_loss(logits: Tensor, examples: Sequence[Example]) -> Tensor:
    labels = torch.tensor([LABELS.index(one.label) if one.label else -1 for one in examples])
    loss = cross_entropy(logits[:, : len(LABELS)], labels, ignore_index=-1, reduction="sum")
    for column, (flag, weight) in enumerate(FLAG_WEIGHTS.items(), len(LABELS)):
        values = [getattr(one, flag) for one in examples]
        targets, known = torch.tensor([[value or 0, value is not None] for value in values]).float().T
        loss = loss + binary_cross_entropy_with_logits(logits[:, column], targets, weight * known, reduction="sum")
    return loss / BATCH_SIZE


class Training:
    """One process a core steps the same weights, with no lock. Unlike threads, none waits for a busy core."""

    def __init__(self, verifier: Verifier, checkpoint: Path, loss_of: Loss) -> None:
        self.verifier, self.checkpoint, self.loss_of = verifier, checkpoint, loss_of
        self.weights = {name: weight for name, weight in verifier.named_parameters() if weight.requires_grad}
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
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            self.verifier.load_state_dict(saved["weights"], strict=False)
            self.optimiser.load_state_dict(saved["optimiser"])
            self.steps.value = saved["steps"]
        for weight in self.weights.values():
            for tensor in (weight, *self.optimiser.state[weight].values()):
                tensor.share_memory_()

    def save(self) -> None:
        state = {"weights": self.weights, "optimiser": self.optimiser.state_dict(), "steps": self.steps.value}
        partial = self.checkpoint.with_name(f"partial-{os.getpid()}.pt")
        torch.save(state, partial)
        partial.replace(self.checkpoint)

    def run(self, examples: Sequence[Example], rates: tuple[float, float], first_step: int = 0) -> int:
        """The rate goes from the first to the last in a straight line. Gives the step that comes next."""
        batches = batches_of(self.verifier, examples)
        processes = [
            get_context("fork").Process(target=self.step_through, args=(batches, rates, first_step))
            for _ in range(len(os.sched_getaffinity(0)))
        ]
        for process in processes:
            process.start()
        for process in processes:
            process.join()
            if process.exitcode:
                sys.exit("A training process failed.")
        self.save()
        return first_step + len(batches)

    def step_through(self, batches: Sequence[Batch], rates: tuple[float, float], first_step: int) -> None:
        # A fork forgets it.
        torch.set_num_threads(1)
        losses = []
        while True:
            with self.steps.get_lock():
                step = self.steps.value
                if step >= first_step + len(batches):
                    return
                self.steps.value += 1
            loss = self.loss_of(*zip(*batches[step - first_step], strict=True))
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.weights.values(), 1, foreach=True)
            rate = rates[0] + (rates[1] - rates[0]) * (step - first_step) / len(batches)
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
