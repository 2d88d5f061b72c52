"""The pair teacher: a DeBERTa that reads both sentences at once.

The forward pass is spelled out because the library's attends to 512 relative positions whatever the length, which
on a CPU costs more than the rest of the layer.
"""

import math
from collections.abc import Sequence
from pathlib import Path

import torch
from tables import LABELS
from torch import Tensor, nn
from torch.ao import quantization
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.models.deberta_v2.modeling_deberta_v2 import DisentangledSelfAttention

PRETRAINED = "cross-encoder/nli-deberta-v3-xsmall"
# DeBERTa gives each distance up to this one its own embedding.
MOST_TOKENS = 128
CHECKPOINT = "pair-teacher.pt"
JUDGED_TOGETHER = 16
# The row of the pretrained classifier from which each label starts.
STARTING_LABELS = ["entailment", "neutral", "contradiction", "contradiction", "neutral"]


def by_distance(scores: Tensor) -> Tensor:
    """[..., n, 2n] -> [..., n, n], where out[i, j] = scores[i, n + j - i]."""
    n = scores.shape[-2]
    return scores.flatten(-2)[..., n:].unflatten(-1, (n, 2 * n - 1))[..., :n]


def batches_by_length(ids: Sequence[list[int]], size: int) -> list[list[int]]:
    rows = sorted(range(len(ids)), key=lambda row: len(ids[row]))
    return [rows[first : first + size] for first in range(0, len(rows), size)]


class PairTeacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        pretrained = AutoModelForSequenceClassification.from_pretrained(PRETRAINED)
        self.tokenizer = AutoTokenizer.from_pretrained(PRETRAINED)
        self.heads = pretrained.config.num_attention_heads
        self.embeddings = pretrained.deberta.embeddings.requires_grad_(False)
        self.distances = pretrained.deberta.encoder.get_rel_embedding().detach()
        self.layers = pretrained.deberta.encoder.layer
        self.pooler = pretrained.pooler
        self.output = nn.Linear(pretrained.config.hidden_size, len(LABELS) + 1)
        with torch.no_grad():
            rows = [pretrained.config.label2id[label] for label in STARTING_LABELS]
            self.output.weight[: len(LABELS)] = 0.25 * pretrained.classifier.weight[rows]
        # Several times faster, where the processor has it.
        self.in_16_bits = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        # No dropout: it sees each pair about once.
        self.eval()

    def tokenize(self, pairs: Sequence[tuple[str, str]]) -> list[list[int]]:
        # A backtick would split the word that it touches into rarer pieces.
        sides = ([text.replace("`", "") for text in side] for side in zip(*pairs, strict=True))
        ids: list[list[int]] = self.tokenizer(*sides, truncation=True, max_length=MOST_TOKENS)["input_ids"]
        return ids

    def attend(self, projections: DisentangledSelfAttention, states: Tensor, padding: Tensor) -> Tensor:
        batch, n, _ = states.shape
        middle = len(self.distances) // 2
        distances = self.distances[middle - n : middle + n + 1]

        def split(x: Tensor) -> Tensor:
            return x.reshape(-1, self.heads, x.shape[-1] // self.heads).transpose(0, 1).contiguous()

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

    def forward(self, pairs: Sequence[list[int]]) -> Tensor:
        """The logits of the labels, then of `stock`."""
        ids = nn.utils.rnn.pad_sequence([torch.tensor(pair) for pair in pairs], batch_first=True)
        padding = torch.where(ids == 0, -1e4, 0.0)[None, :, None, :]
        with torch.autocast("cpu", enabled=self.in_16_bits):
            return self.read(self.embeddings(ids), padding).float()

    def read(self, states: Tensor, padding: Tensor) -> Tensor:
        for layer in self.layers:
            found = self.attend(layer.attention.self, states, padding)
            if layer is self.layers[-1]:
                found, states = found[:, :1], states[:, :1]
            states = layer.attention.output(found, states)
            states = layer.output(layer.intermediate(states), states)
        logits: Tensor = self.output(self.pooler(states))
        return logits

    def judge(self, pairs: Sequence[tuple[str, str]]) -> Tensor:
        """The probabilities of the labels, then of `stock`."""
        ids = self.tokenize(pairs)
        logits = torch.zeros(len(ids), len(LABELS) + 1)
        with torch.no_grad():
            for rows in batches_by_length(ids, JUDGED_TOGETHER):
                logits[rows] = self([ids[row] for row in rows])
        return torch.cat([logits[:, :-1].softmax(1), logits[:, -1:].sigmoid()], 1)


def load_trained(work: Path, in_8_bits: bool = False) -> PairTeacher:
    teacher = PairTeacher()
    teacher.load_state_dict(torch.load(work / CHECKPOINT)["weights"], strict=False)
    if in_8_bits:
        teacher.in_16_bits = False
        layers = {nn.Linear: quantization.per_channel_dynamic_qconfig}
        quantization.quantize_dynamic(teacher.layers, layers, inplace=True)
    return teacher
