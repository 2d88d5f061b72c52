"""Trains the ranker's two networks on what inPlace.ts wrote and on the verifier's outputs, in about a minute.

Usage: python models/recipe/pytorch/train_ranker.py WORK_DIR
"""

import hashlib
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from examples import IN_PLACE_DIFFERENT_SHARE
from export_verifier import SHIPPED
from tables import read_lines
from torch import Tensor, nn
from verifier import probabilities_of

# Chosen on the development pool. The model's card says how.
LEVELS = {
    "low": {"same": 0.7, "overlap": 0.9, "gate": 0.25, "worth": 0.82, "overlapWorth": 0.92, "copyWorth": 0.5},
    "normal": {"same": 0.5, "overlap": 0.8, "gate": 0.15, "worth": 0.675, "overlapWorth": 0.775, "copyWorth": 0.3},
    "high": {"same": 0.4, "overlap": 0.5, "gate": 0.08, "worth": 0.35, "overlapWorth": 0.5, "copyWorth": 0.15},
}
# Several small networks, side by side in one layer, vary less than one large one.
MEMBERS, UNITS = 4, 16
EPOCHS, BATCH_SIZE, RATE, DECAY = 20, 256, 5e-3, 0.1
INPUT_DROPOUT = 0.1
PLANTED_WEIGHT, NOTES_WEIGHT = 0.3, 0.3
# The verifier's first outputs come before it has learned `worth`.
SKIPPED_FIRST_SIGHTS = 2500
PROBABILITY_FLOOR = 1e-3

Json = dict[str, Any]
# The inputs, the target and the weight.
Example = tuple[list[float], float, float]


def inputs_of(logits: Tensor) -> Tensor:
    """As `inputsOf` in server/src/model/ranker.ts."""
    shares = probabilities_of(logits)
    return torch.cat([shares, (shares + PROBABILITY_FLOOR).log()], -1)


def examples_of(row: Json, weight: float, verdict: Sequence[float] = ()) -> list[Example]:
    """The pair where it stands, and as notes.ts moved it."""
    places = [(row, weight), *((moved, weight * NOTES_WEIGHT) for moved in row["inNotes"])]
    return [([*place["inputs"], *verdict], float(place["worth"]), own) for place, own in places]


def fit(examples: Sequence[Example]) -> Json:
    torch.manual_seed(1)
    inputs, targets, weights = (torch.tensor(column) for column in zip(*examples, strict=True))
    mean, spread = inputs.mean(0), inputs.std(0).clamp(min=0.1)
    inputs = (inputs - mean) / spread
    hidden, output = nn.Linear(inputs.shape[1], MEMBERS * UNITS), nn.Linear(MEMBERS * UNITS, 1)
    optimiser = torch.optim.AdamW([*hidden.parameters(), *output.parameters()], weight_decay=DECAY)
    batches = [rows for _ in range(EPOCHS) for rows in torch.randperm(len(inputs)).split(BATCH_SIZE)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=len(batches))
    for rows in batches:
        units = hidden(nn.functional.dropout(inputs[rows], INPUT_DROPOUT)).relu() * output.weight
        logits = units.unflatten(1, (MEMBERS, UNITS)).sum(2) + output.bias
        wanted, weight = targets[rows, None].expand_as(logits), weights[rows, None]
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(logits, wanted, weight).backward()
        optimiser.step()
        schedule.step()
    parts = {
        "hidden": hidden.weight / spread,
        "hiddenBias": hidden.bias - hidden.weight @ (mean / spread),
        "output": output.weight[0] / MEMBERS,
        "outputBias": output.bias[0],
    }
    return {name: part.double().round(decimals=4).tolist() for name, part in parts.items()}


def fit_gate(rows: list[Json], planted: list[Json]) -> Json:
    weighted = [(row, 1.0) for row in rows] + [(row, PLANTED_WEIGHT) for row in planted]
    return fit([one for row, weight in weighted for one in examples_of(row, weight)])


def fit_final(rows: list[Json], logits: Tensor) -> Json:
    examples = []
    for row, verdict in zip(rows, inputs_of(logits).tolist(), strict=True):
        examples += examples_of(row, 1 / IN_PLACE_DIFFERENT_SHARE if row["label"] == "different" else 1.0, verdict)
    return fit(examples)


def main(work: Path) -> None:
    rows = read_lines(work / "in-place.jsonl")
    sights = {
        number: own for number, own in read_lines(work / "first-sight.jsonl")[SKIPPED_FIRST_SIGHTS:] if rows[number]
    }
    ranker = {
        "verifier": hashlib.sha256(SHIPPED.read_bytes()).hexdigest(),
        "levels": LEVELS,
        "features": json.loads((work / "features.json").read_text()),
        "gate": fit_gate([row for row in rows if row], read_lines(work / "planted.jsonl")),
        "final": fit_final([rows[number] for number in sights], torch.tensor(list(sights.values()))),
    }
    lines = (f"{json.dumps(name)}:{json.dumps(part, separators=(',', ':'))}" for name, part in ranker.items())
    SHIPPED.with_name("ranker.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
