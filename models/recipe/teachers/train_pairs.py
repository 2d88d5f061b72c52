"""Fine-tunes the pair teacher, a round of labels at a time. It resumes.

Usage: python models/recipe/teachers/train_pairs.py WORK_DIR [ROUNDS]
"""

import random
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from pair_network import CHECKPOINT, PairTeacher, batches_by_length
from sklearn.metrics import average_precision_score
from tables import LABELS, Row, read_data, read_own_labels
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

BATCH_SIZE = 32
BATCHES_SORTED_TOGETHER = 100
FROZEN_LAYERS = 3
WARM_UP_STEPS = 40
STEPS_PER_CHECKPOINT = 200
# Unrelated pairs are many and easy, so one stands for two.
DIFFERENT_SHARE = 0.5


@dataclass(frozen=True)
class Round:
    data: list[str]
    own_labels: str
    share: float
    first_rate: float
    last_rate: float


ROUNDS = [
    Round(["found-train", "edits-train", "written-train"], "1", 1, 1e-4, 6e-5),
    Round([], "2", 0.5, 6e-5, 0),
]


def batches_of(teacher: PairTeacher, stage: Round) -> list[list[tuple[list[int], Row]]]:
    shuffler = random.Random(stage.own_labels)
    rows = [row for name in stage.data for row in read_data(f"labelled/{name}")] + read_own_labels(stage.own_labels)
    rows = [row for row in rows if row["label"] != "different" or shuffler.random() < DIFFERENT_SHARE]
    shuffler.shuffle(rows)
    rows = rows[: round(stage.share * len(rows))]
    ids = teacher.tokenize([(row["a"], row["b"]) if shuffler.random() < 0.5 else (row["b"], row["a"]) for row in rows])
    pool = BATCH_SIZE * BATCHES_SORTED_TOGETHER
    batches = [
        [(ids[first + row], rows[first + row]) for row in batch]
        for first in range(0, len(rows), pool)
        for batch in batches_by_length(ids[first : first + pool], BATCH_SIZE)
    ]
    shuffler.shuffle(batches)
    return batches


def loss_of(logits: Tensor, rows: tuple[Row, ...]) -> Tensor:
    weights = torch.tensor([1 / DIFFERENT_SHARE if row["label"] == "different" else 1 for row in rows])
    labels = cross_entropy(logits[:, :-1], torch.tensor([LABELS.index(row["label"]) for row in rows]), reduction="none")
    stock = binary_cross_entropy_with_logits(
        logits[:, -1],
        torch.tensor([float(row.get("stock", 0)) for row in rows]),
        weight=torch.tensor([0.3 * ("stock" in row) for row in rows]),
        reduction="none",
    )
    return (weights * (labels + stock)).sum() / BATCH_SIZE


def report(teacher: PairTeacher) -> None:
    for name in ("found-dev", "written-dev"):
        rows = [row for row in read_data(f"labelled/{name}") if row["label"] != "overlap"]
        scores = teacher.judge([(row["a"], row["b"]) for row in rows])[:, 0]
        print(f"{name}: {average_precision_score([row['label'] == 'same' for row in rows], scores):.3f}", flush=True)


def main(work: Path, rounds: int) -> None:
    torch.manual_seed(1)
    teacher = PairTeacher()
    teacher.layers[:FROZEN_LAYERS].requires_grad_(False)
    trained = {name: weight for name, weight in teacher.named_parameters() if weight.requires_grad}
    optimiser = torch.optim.AdamW(trained.values(), betas=(0.9, 0.98), eps=1e-6, weight_decay=0.01, fused=True)
    file, done, step = work / CHECKPOINT, 0, 0
    if file.exists():
        saved = torch.load(file)
        teacher.load_state_dict(saved["weights"], strict=False)
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["steps"]

    for stage in ROUNDS[:rounds]:
        batches = batches_of(teacher, stage)
        losses = []
        for index, batch in enumerate(batches):
            step += 1
            if step <= done:
                continue
            rate = stage.first_rate + (stage.last_rate - stage.first_rate) * index / len(batches)
            optimiser.param_groups[0]["lr"] = rate * min(1, step / WARM_UP_STEPS)
            ids, rows = zip(*batch, strict=True)
            loss = loss_of(teacher(ids), rows)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(trained.values(), 1, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
            if step % STEPS_PER_CHECKPOINT == 0 or index == len(batches) - 1:
                torch.save(
                    {"weights": trained, "optimiser": optimiser.state_dict(), "steps": step}, work / "partial.pt"
                )
                (work / "partial.pt").replace(file)
                print(
                    f"{time.strftime('%X')} {index + 1} of {len(batches)}, loss {sum(losses) / len(losses):.3f}",
                    flush=True,
                )
                losses = []
    report(teacher)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else len(ROUNDS))
