"""The verifier: a DeBERTa that reads both sentences at once.

The forward pass is spelled out because the library's attends to 512 relative positions whatever the length, which
on a CPU costs more than the rest of the layer.
"""

import math
from collections.abc import Sequence
from pathlib import Path

import torch
from pieces import MARK_COUNT, PRETRAINED, Input, Reader, Side
from tables import LABELS
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification
from transformers.models.deberta_v2.modeling_deberta_v2 import DisentangledSelfAttention

# DeBERTa gives each distance up to this one its own embedding. Longer ones share the last.
MAX_DISTANCE = 128
# The marks join the states above these, so that no gradient need go further down.
FROZEN_LAYERS = 3
HEAD_WIDTH = 64
VERDICT_OUTPUTS = [*LABELS, "stock", "worth"]
# Only the pruned verifier learns the last two.
OUTPUTS = [*VERDICT_OUTPUTS, "changes", "answers"]
CHECKPOINT = "verifier.pt"
JUDGED_TOGETHER = 24
# The row of the pretrained classifier from which each label starts.
STARTING_LABELS = ["entailment", "neutral", "contradiction", "contradiction", "neutral"]


def by_distance(scores: Tensor) -> Tensor:
    """[..., n, 2n] -> [..., n, n], where out[i, j] = scores[i, n + j - i]."""
    n = scores.shape[-2]
    return scores.flatten(-2)[..., n:].unflatten(-1, (n, 2 * n - 1))[..., :n]


def batches_by_length(inputs: Sequence[Input], size: int) -> list[list[int]]:
    rows = sorted(range(len(inputs)), key=lambda row: len(inputs[row]))
    return [rows[first : first + size] for first in range(0, len(rows), size)]


def probabilities_of(logits: Tensor) -> Tensor:
    """Of the VERDICT_OUTPUTS."""
    flags = logits[..., len(LABELS) : len(VERDICT_OUTPUTS)]
    return torch.cat([logits[..., : len(LABELS)].softmax(-1), flags.sigmoid()], -1)


class Verifier(nn.Module):
    def __init__(self, work: Path) -> None:
        super().__init__()
        pretrained = AutoModelForSequenceClassification.from_pretrained(PRETRAINED)
        width = pretrained.config.hidden_size
        self.reader = Reader(work)
        with torch.no_grad():
            kept = torch.tensor([[piece.pretrained_id] for piece in self.reader.vocabulary])
            self.embeddings = pretrained.deberta.embeddings(kept)[:, 0]
            distances = pretrained.deberta.encoder.get_rel_embedding()
            self.distances = distances[len(distances) // 2 - MAX_DISTANCE :][: 2 * MAX_DISTANCE + 1]
            self.marks = nn.Parameter(torch.zeros(MARK_COUNT, width))
            self.layers = pretrained.deberta.encoder.layer
            self.layers[:FROZEN_LAYERS].requires_grad_(False)
            self.hidden = pretrained.pooler.dense
            self.output = nn.Linear(width, len(OUTPUTS))
            rows = [pretrained.config.label2id[label] for label in STARTING_LABELS]
            self.output.weight[: len(LABELS)] = 0.25 * pretrained.classifier.weight[rows]
        # Twice as fast, where the processor has it.
        self.in_16_bits = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        # No dropout: it sees each pair about once.
        self.eval()

    def attend(self, projections: DisentangledSelfAttention, states: Tensor, padding: Tensor) -> Tensor:
        batch, n, _ = states.shape
        distances = self.distances[torch.arange(-n, n + 1).clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE]

        def split(x: Tensor) -> Tensor:
            return x.reshape(-1, x.shape[-1] // HEAD_WIDTH, HEAD_WIDTH).transpose(0, 1).contiguous()

        def against(tokens: Tensor, positions: Tensor) -> Tensor:
            return by_distance(torch.bmm(tokens, split(positions).mT).unflatten(1, (batch, n)))

        query, key, value = (
            split(project(states)) for project in (projections.query_proj, projections.key_proj, projections.value_proj)
        )
        scores = query.unflatten(1, (batch, n)) @ key.unflatten(1, (batch, n)).mT
        scores += against(query, projections.key_proj(distances[1:].flip(0)))
        scores += against(key, projections.query_proj(distances[:-1])).mT
        weights = torch.add(padding, scores, alpha=1 / math.sqrt(3 * query.shape[-1])).softmax(-1)
        return (weights @ value.unflatten(1, (batch, n))).permute(1, 2, 0, 3).flatten(2)

    def forward(self, inputs: Sequence[Input]) -> Tensor:
        """[pairs, OUTPUTS] logits."""
        return self.trace(inputs)[-1]

    def trace(self, inputs: Sequence[Input]) -> list[Tensor]:
        """The states after each layer, and then the logits."""
        ids, marks = nn.utils.rnn.pad_sequence([torch.tensor(one) for one in inputs], batch_first=True).unbind(-1)
        padding = torch.where(ids == 0, -1e4, 0.0)[None, :, None, :]
        states, trace = self.embeddings[ids], []
        with torch.autocast("cpu", enabled=self.in_16_bits):
            for number, layer in enumerate(self.layers):
                if number == FROZEN_LAYERS:
                    states = states + (marks[..., None] >> torch.arange(MARK_COUNT) & 1).float() @ self.marks
                found = self.attend(layer.attention.self, states, padding)
                if layer is self.layers[-1]:
                    found, states = found[:, :1], states[:, :1]
                states = layer.attention.output(found, states)
                states = layer.output(layer.intermediate(states), states)
                trace.append(states)
            return [*trace, self.output(nn.functional.gelu(self.hidden(states[:, 0]))).float()]

    def logits(self, pairs: Sequence[tuple[Side, Side]]) -> Tensor:
        inputs = [self.reader.read(*pair) for pair in pairs]
        logits = torch.zeros(len(inputs), len(OUTPUTS))
        with torch.no_grad():
            for rows in batches_by_length(inputs, JUDGED_TOGETHER):
                logits[rows] = self([inputs[row] for row in rows])
        return logits


def load_trained(work: Path, checkpoint: str = CHECKPOINT) -> Verifier:
    """The weights bring their own sizes, since a pruned layer is narrower."""
    verifier = Verifier(work)
    for name, weight in torch.load(work / checkpoint)["weights"].items():
        verifier.get_parameter(name).data = weight.data
    return verifier
