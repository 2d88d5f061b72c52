"""Has the pair teacher label near neighbours and real edits that have no label yet. It resumes.

Usage: python models/recipe/teachers/judge_pairs.py WORK_DIR
"""

import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import torch
from pair_network import load_trained
from tables import LABELS, Row, read_data, read_own_labels, read_table, read_training_data

# The first model is seldom wrong about the pairs that it scores lower.
LOWEST_SCORE = 0.04
NEIGHBOURS = 90_000
EDITS = 60_000
# In characters, of both sentences together.
LONGEST_PAIR = 380
SHARD_SIZE = 5000

Pair = tuple[str, str]


def draw(rows: Iterable[Row], count: int, labelled: set[frozenset[str]]) -> list[Pair]:
    """The sources take turns, so that no site's templates dominate."""
    shuffler = random.Random(1)
    by_source: dict[str, list[Pair]] = defaultdict(list)
    for row in rows:
        if frozenset((row["a"], row["b"])) not in labelled and len(row["a"] + row["b"]) <= LONGEST_PAIR:
            by_source[row["source"]].append((row["a"], row["b"]))
    turns = [entry for pairs in by_source.values() for entry in enumerate(shuffler.sample(pairs, len(pairs)))]
    return [pair for _, pair in sorted(turns)[:count]]


def choose_pairs(work: Path) -> list[Pair]:
    rows = [*read_data("labelled/found-train"), *read_data("labelled/edits-train")]
    labelled = {frozenset((row["a"], row["b"])) for row in rows + read_own_labels("1") + read_own_labels("2")}
    neighbours = (row for row in read_table(work / "neighbours.tsv") if float(row["score"]) >= LOWEST_SCORE)
    pairs = draw(neighbours, NEIGHBOURS, labelled) + draw(read_training_data("docs/rewrites"), EDITS, labelled)
    random.Random(1).shuffle(pairs)
    return pairs


def main(work: Path) -> None:
    teacher = load_trained(work, in_8_bits=True)
    pairs = choose_pairs(work)
    shards = []
    for first in range(0, len(pairs), SHARD_SIZE):
        shard = work / f"taught-{first}.pt"
        if not shard.exists():
            torch.save(teacher.judge(pairs[first : first + SHARD_SIZE]), work / "partial.pt")
            (work / "partial.pt").replace(shard)
        shards.append(torch.load(shard))
        print(f"{time.strftime('%X')} {sum(map(len, shards))} of {len(pairs)} pairs", flush=True)
    verdicts = torch.cat(shards).tolist()
    lines = [[*pair, *(f"{value:.4f}" for value in verdict)] for pair, verdict in zip(pairs, verdicts, strict=True)]
    table = "".join("\t".join(cells) + "\n" for cells in [["a", "b", *LABELS, "stock"], *lines])
    (work / "taught.tsv").write_text(table, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
