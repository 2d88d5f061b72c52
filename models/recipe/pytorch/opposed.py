"""What the pruned verifier learns last: to tell sentences that disagree from real ones that only look opposed."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from contexts import context_of
from examples import FULL_CONTEXT_SHARE, Example, changed, example_of, from_family, sides_of
from further import as_edit, further_pairs
from tables import OWN_LABELS, hash_of, read_lines, read_own_labels, read_table

EARLIER_PAIRS = 88_000


def opposed_pairs(work: Path, shuffler: random.Random) -> Iterator[Example]:
    """Real neighbours that an earlier verifier took for conflicts. Few are."""
    for row in read_own_labels("opposed"):
        example = replace(example_of(row), is_hard=True)
        if row["needsContext"] == "1" or shuffler.random() < FULL_CONTEXT_SHARE:
            example = replace(example, a=context_of(row["a"], work), b=context_of(row["b"], work))
        yield example


def drifted_pairs(work: Path, shuffler: random.Random) -> Iterator[Example]:
    """Real repeats, after one side has come to disagree, or to speak of another case."""
    drifts = {(row["a"], row["b"]): row for row in read_table(OWN_LABELS / "drifts.tsv")}
    for row in filter(None, read_lines(work / "in-place.jsonl")):
        a, b = sides_of(row, shuffler)
        if drift := drifts.get((hash_of(a.text), hash_of(b.text))):
            for text, label in filter(None, (changed(b.text, drift[key]) for key in ("conflict", "compatible"))):
                yield Example(a, replace(b, text=text), label, is_hard=True)


def closing_pairs(work: Path) -> list[Example]:
    shuffler = random.Random(6)
    examples = shuffler.sample(further_pairs(work, 6), EARLIER_PAIRS)
    for _ in range(2):
        examples += [*opposed_pairs(work, shuffler), *drifted_pairs(work, shuffler)]
    examples += [as_edit(from_family(row, shuffler)) for row in [*read_table(OWN_LABELS / "free.tsv")] * 5]
    shuffler.shuffle(examples)
    return examples
