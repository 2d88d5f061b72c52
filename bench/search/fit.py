"""Fits the weights of relevance to what `npm run bench:search -- --choices WORK_DIR` wrote, in a few seconds.

A query chooses among its shortlist and "nothing", whose logit is 0. So the sigmoid of a logit is a place's chance
against nothing. It first prints how it does on sites that it has not learned from.

Usage: python bench/search/fit.py WORK_DIR
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

SHIPPED = Path(__file__).parents[2] / "server/src/engine/search/weights.json"
UNITS = 16
EPOCHS, BATCH_SIZE, RATE, DECAY = 16, 128, 0.04, 0.03
FOLDS = 4
# A query's "nothing" counts this much, since the sites are asked more of their own queries than of strangers'.
STRANGER_WEIGHT = 3.5
NEVER = -1e4

Json = dict[str, Any]
Weights = dict[str, Tensor]


def padded(rows: list[Json], name: str) -> Tensor:
    arrays = [np.array(row[name], np.float32) for row in rows]
    result = np.zeros((len(rows), *np.max([array.shape for array in arrays], 0)), np.float32)
    for at, array in enumerate(arrays):
        result[at][tuple(slice(size) for size in array.shape)] = array
    return torch.from_numpy(result)


class Choices:
    """[queries, places, terms, inputs], as far as each applies."""

    def __init__(self, rows: list[Json]) -> None:
        self.rows = rows
        self.signals, self.traits, self.matches = (padded(rows, name) for name in ("signals", "traits", "matches"))
        self.is_right = padded(rows, "isRight") > 0
        self.is_own = torch.tensor([row["isOwn"] for row in rows])
        self.places, self.terms = (torch.tensor([len(row[name]) for row in rows]) for name in ("isRight", "traits"))
        self.is_place = torch.arange(self.signals.shape[1]) < self.places[:, None]
        self.mean, self.spread = self.signals[self.is_place].mean(0), self.signals[self.is_place].std(0).clamp(min=0.2)
        self.signals = (self.signals - self.mean) / self.spread

    def logits(self, weights: Weights, queries: Tensor) -> Tensor:
        """As `logitOf` in server/src/engine/search/relevance.ts."""
        most = int(self.terms[queries].max())
        is_term, matches = torch.arange(most) < self.terms[queries, None], self.matches[queries, :, :most]
        shares = (self.traits[queries, :most] @ weights["traits"]).masked_fill(~is_term, NEVER).softmax(1)
        units = (matches @ weights["inputs"].T + weights["biases"]).relu()
        ratings = matches @ weights["match"] + units @ weights["outputs"]
        logits = weights["bias"] + self.signals[queries] @ weights["signals"] + (ratings * shares[:, None]).sum(2)
        return logits.masked_fill(~self.is_place[queries], NEVER)


def fit(choices: Choices, queries: Tensor) -> Weights:
    torch.manual_seed(1)
    queries = queries[choices.is_right[queries].any(1) | ~choices.is_own[queries]]
    inputs = choices.matches.shape[3]
    weights = {
        "bias": torch.tensor(-6.0),
        "signals": torch.zeros(choices.signals.shape[2]),
        # The first trait is the logarithm of the rarity, so the shares start as BM25's.
        "traits": torch.eye(choices.traits.shape[2])[0].clone(),
        "match": torch.ones(inputs),
        "inputs": torch.randn(UNITS, inputs) / inputs**0.5,
        "biases": torch.zeros(UNITS),
        "outputs": torch.randn(UNITS) / UNITS**0.5,
    }
    optimiser = torch.optim.AdamW([part.requires_grad_() for part in weights.values()], RATE, weight_decay=DECAY)
    batches = [batch for _ in range(EPOCHS) for batch in queries[torch.randperm(len(queries))].split(BATCH_SIZE)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in batches:
        logits, is_own = choices.logits(weights, batch), choices.is_own[batch]
        total = torch.nn.functional.softplus(logits.logsumexp(1))
        right = logits.masked_fill(~choices.is_right[batch], NEVER).logsumexp(1)
        optimiser.zero_grad()
        torch.where(is_own, total - right, STRANGER_WEIGHT * total).mean().backward()
        optimiser.step()
        schedule.step()
    return {name: part.detach() for name, part in weights.items()}


def rank_of(row: Json, logits: list[float]) -> int:
    """Of the first right paragraph, or 0."""
    seen = set()
    for place in sorted(range(len(row["isRight"])), key=lambda place: -logits[place]):
        seen.add(row["paragraphs"][place])
        if row["isRight"][place]:
            return len(seen)
    return 0


def print_held_out(choices: Choices) -> None:
    rows = choices.rows
    sites = sorted({row["site"] for row in rows})
    folds = torch.tensor([sites.index(row["site"]) % FOLDS for row in rows])
    ranks: dict[str, list[int]] = {"all": []}
    for fold in range(FOLDS):
        held = torch.where(folds == fold)[0]
        logits = choices.logits(fit(choices, torch.where(folds != fold)[0]), held)
        for at, own in zip(held.tolist(), logits.tolist(), strict=True):
            if rows[at]["isOwn"] and not rows[at]["isSmall"]:
                for kind in ("all", rows[at]["kind"]):
                    ranks.setdefault(kind, []).append(rank_of(rows[at], own))
    for kind, found in ranks.items():
        shares = (f"first {most}: {sum(0 < rank <= most for rank in found) / len(found):.1%}" for most in (1, 3, 10))
        print(f"{kind} ({len(found)})", *shares, sep=", ")


def exported(weights: Weights, choices: Choices) -> Json:
    def rounded(values: Tensor) -> Any:  # noqa: ANN401
        return values.double().round(decimals=3).tolist()

    def named(names: list[str], values: Tensor) -> Json:
        return dict(zip(names, rounded(values), strict=True))

    signals, traits, matches = choices.rows[0]["names"]
    units = zip(weights["inputs"], rounded(weights["biases"]), rounded(weights["outputs"]), strict=True)
    return {
        "bias": rounded(weights["bias"] - weights["signals"] @ (choices.mean / choices.spread)),
        "signals": named(signals, weights["signals"] / choices.spread),
        "traits": named(traits, weights["traits"]),
        "match": named(matches, weights["match"]),
        "units": [{"inputs": named(matches, inputs), "bias": bias, "output": output} for inputs, bias, output in units],
    }


def main(work: Path) -> None:
    rows = [json.loads(line) for line in (work / "choices.jsonl").read_text().splitlines()]
    choices = Choices([row for row in rows if row["signals"] and row["traits"]])
    print_held_out(choices)
    weights = fit(choices, torch.arange(len(choices.rows)))
    SHIPPED.write_text(json.dumps(exported(weights, choices), indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
