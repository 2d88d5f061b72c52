"""Cuts heads and inner units out of the verifier, those first whose loss moves its verdicts least for the time saved.

This is the optimal brain surgeon on whole units (Hassibi and Stork 1993; Kurtic et al. 2023): the units that stay are
refitted to stand in for those that go.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from pieces import Input
from tables import LABELS
from torch import Tensor, nn
from verifier import HEAD_WIDTH, JUDGED_TOGETHER, VERDICT_OUTPUTS, Verifier, batches_by_length

UNITS_PER_CUT = 32
# In the kernels, a head takes as long as this many inner units.
UNITS_PER_HEAD = 210
DAMPING = 0.003


@dataclass(frozen=True)
class Part:
    """A layer's attention or its inner units: the dense layers that make the units, and the one that reads them."""

    makers: list[nn.Linear]
    reader: nn.Linear
    # How many neighbouring units can only go together, how many such groups go in one cut, and the time that it saves.
    group: int
    groups_per_cut: int
    saving: int

    @property
    def cuts_left(self) -> int:
        return int(self.reader.weight.shape[1]) // (self.group * self.groups_per_cut)


def parts_of(verifier: Verifier) -> list[Part]:
    parts = []
    for layer in verifier.layers:
        own = layer.attention.self
        makers = [own.query_proj, own.key_proj, own.value_proj]
        parts.append(Part(makers, layer.attention.output.dense, HEAD_WIDTH, 1, UNITS_PER_HEAD))
        parts.append(Part([layer.intermediate.dense], layer.output.dense, 1, UNITS_PER_CUT, UNITS_PER_CUT))
    return parts


def time_of(verifier: Verifier) -> int:
    """In inner units. The last layer works on one token, and takes next to none."""
    return sum(part.saving * part.cuts_left for part in parts_of(verifier)[:-2])


def moments_of(verifier: Verifier, parts: Sequence[Part], inputs: Sequence[Input]) -> list[tuple[Tensor, Tensor]]:
    """The second moments of each part's units, with a 1 for the bias, and of the gradients of its output."""
    seen: dict[nn.Module, tuple[Tensor, Tensor]] = {}
    hooks = [part.reader.register_forward_hook(lambda at, x, y: seen.update({at: (x[0], y)})) for part in parts]
    moments = [
        (torch.zeros(2 * [part.reader.weight.shape[1] + 1]), torch.zeros(2 * [part.reader.out_features]))
        for part in parts
    ]
    for rows in batches_by_length(inputs, JUDGED_TOGETHER):
        logits = verifier([inputs[row] for row in rows])
        # A random direction, scaled so that the gradients' moments are the Fisher information.
        shares, flags = logits[:, : len(LABELS)].log_softmax(-1), logits[:, len(LABELS) : len(VERDICT_OUTPUTS)]
        scales = torch.cat([shares.exp(), flags.sigmoid() * (-flags).sigmoid()], -1).sqrt().detach()
        probe = (torch.cat([shares, flags], -1) * scales * torch.randn_like(scales).sign()).sum()
        gradients = torch.autograd.grad(probe, [seen[part.reader][1] for part in parts])
        for part, gradient, (of_units, of_gradients) in zip(parts, gradients, moments, strict=True):
            units, slopes = seen[part.reader][0].detach().flatten(0, 1), gradient.flatten(0, 1)
            # A token counts as much as the verdict rests on it.
            weighted = (
                nn.functional.pad(units, (0, 1), value=1).float() * slopes.float().norm(dim=1, keepdim=True).sqrt()
            )
            of_units += weighted.mT @ weighted
            of_gradients += slopes.mT @ slopes
    for hook in hooks:
        hook.remove()
    return moments


class Surgery:
    """The cuts of one part, in the order of their harm."""

    def __init__(self, part: Part, of_units: Tensor, of_gradients: Tensor) -> None:
        self.part, self.of_gradients = part, of_gradients.double()
        moments = (of_units / of_units[-1, -1]).double()
        self.inverse = (moments + DAMPING * moments.diagonal().mean() * torch.eye(len(moments))).inverse()
        self.weights = torch.cat([part.reader.weight, part.reader.bias[:, None]], 1).double()
        self.kept = torch.arange(len(moments) - 1)
        self.plan()

    def harm_of(self, groups: Tensor) -> Tensor:
        columns = self.weights.mT[groups]
        inverses = self.inverse[groups[:, :, None], groups[:, None, :]]
        return (torch.linalg.solve(inverses, columns) * (columns @ self.of_gradients)).sum((1, 2))

    def plan(self) -> None:
        groups = torch.arange(len(self.kept)).view(-1, self.part.group)
        self.next = groups[self.harm_of(groups).argsort()[: self.part.groups_per_cut]].flatten()
        is_last = len(self.next) == len(self.kept)
        self.price = torch.inf if is_last else float(self.harm_of(self.next[None])) / self.part.saving

    def cut(self) -> None:
        stays = torch.ones(len(self.inverse), dtype=torch.bool).index_fill(0, self.next, False)
        shift = torch.linalg.solve(self.inverse[self.next][:, self.next], self.inverse[self.next])
        self.weights = (self.weights - self.weights[:, self.next] @ shift)[:, stays]
        self.inverse = (self.inverse - self.inverse[:, self.next] @ shift)[stays][:, stays]
        self.kept = self.kept[stays[:-1]]
        self.plan()

    def apply(self) -> None:
        for maker in self.part.makers:
            maker.weight, maker.bias = nn.Parameter(maker.weight[self.kept]), nn.Parameter(maker.bias[self.kept])
        reader, weights = self.part.reader, self.weights.float()
        reader.weight, reader.bias = nn.Parameter(weights[:, :-1].clone()), nn.Parameter(weights[:, -1].clone())


def prune(verifier: Verifier, inputs: Sequence[Input], time: float) -> None:
    parts, excess = parts_of(verifier)[:-2], time_of(verifier) - time
    moments = moments_of(verifier, parts, inputs)
    with torch.no_grad():
        surgeries = [Surgery(part, *own) for part, own in zip(parts, moments, strict=True)]
        while excess > 0:
            cheapest = min(surgeries, key=lambda surgery: surgery.price)
            cheapest.cut()
            excess -= cheapest.part.saving
        for surgery in surgeries:
            surgery.apply()
