"""Has the verifier label near neighbours and real edits that have no label yet, in labels/taught.tsv. It resumes.

Usage: python models/recipe/pytorch/judge_pairs.py WORK_DIR
"""

import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from multiprocessing import Pool
from pathlib import Path

import torch
from pieces import Side
from tables import LABELS, OWN_LABELS, Row, hash_of, read_data, read_own_labels, read_table, read_training_data
from verifier import Verifier, load_trained, probabilities_of

# The first model is seldom wrong about the pairs that it scores lower.
LOWEST_SCORE = 0.04
NEIGHBOURS = 90_000
EDITS = 60_000
# In characters, of both sentences together.
LONGEST_PAIR = 380
SHARD_SIZE = 2000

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


@cache
def verifier_in(work: Path) -> Verifier:
    # A process for each core is faster than threads.
    torch.set_num_threads(1)
    return load_trained(work)


def judge_shard(work: Path, number: int, pairs: list[Pair]) -> str:
    """Its lines of the table, with the probabilities in thousandths."""
    shard = work / f"taught-{number}.tsv"
    if not shard.exists():
        logits = verifier_in(work).logits([(Side(a), Side(b)) for a, b in pairs])
        verdicts = (1000 * probabilities_of(logits)[:, : len(LABELS) + 1]).round().int().tolist()
        rows = ([*map(hash_of, pair), *map(str, verdict)] for pair, verdict in zip(pairs, verdicts, strict=True))
        shard.with_suffix(".partial").write_text("".join("\t".join(cells) + "\n" for cells in rows))
        shard.with_suffix(".partial").replace(shard)
        print(f"{time.strftime('%X')} shard {number}", flush=True)
    return shard.read_text()


def main(work: Path) -> None:
    pairs = choose_pairs(work)
    jobs = [
        (work, first // SHARD_SIZE, pairs[first : first + SHARD_SIZE]) for first in range(0, len(pairs), SHARD_SIZE)
    ]
    with Pool() as pool:
        shards = pool.starmap(judge_shard, jobs, chunksize=1)
    (OWN_LABELS / "taught.tsv").write_text("\t".join(["a", "b", *LABELS, "stock"]) + "\n" + "".join(shards))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
