"""What the pruned verifier learns on its own: pairs that the whole one never saw, and two outputs that it lacks."""

import random
from dataclasses import replace
from pathlib import Path

from examples import (
    Example,
    bare_pairs,
    example_of,
    from_family,
    in_place_pairs,
    rows_to_learn,
    split_sentences,
    turned_pairs,
)
from pieces import Side
from tables import DEVELOPMENT_SOURCES, OWN_LABELS, read_data, read_lines, read_own_labels, read_table

BARE_PAIRS = 20_000
# Of each query's shortlist, some of the first places that are wrong.
WRONG_PLACES, HARD_PLACES = 4, 10


def as_edit(example: Example) -> Example:
    return replace(example, changes=float(example.label != "same"))


def look_alikes() -> list[Example]:
    """Sentences that only seem opposed, each beside one that is."""
    return [
        Example(Side(row["original"]), Side(row[column]), label)
        for row in rows_to_learn("look-alikes")
        for column, label in (("compatible", row["label"]), ("conflict", "conflict"))
    ]


def edits(shuffler: random.Random) -> list[Example]:
    rows = [*read_data("labelled/edits-train"), *read_data("labelled/written-train")]
    families = list(read_table(OWN_LABELS / "written.tsv"))
    examples = [example_of(row) for row in rows] + [from_family(row, shuffler) for row in families * 2]
    examples += look_alikes() * 2
    # These were labelled as edits, where a new subject is a changed fact. So they teach no verdict.
    own = [replace(as_edit(example_of(row)), label=None) for row in read_own_labels("edits")]
    return [as_edit(one) for one in examples] + own * 2


def searches(work: Path, shuffler: random.Random) -> list[Example]:
    """From what `npm run bench:search -- --choices WORK` wrote."""
    examples = []
    for row in read_lines(work / "choices.jsonl"):
        if row["site"] in DEVELOPMENT_SOURCES:
            continue
        places = [(Side(**side), is_right) for side, is_right in zip(row["sides"], row["isRight"], strict=True)]
        right = [side for side, _ in places if side.text == row["drawn"]][:1]
        wrong = [side for side, is_right in places if not is_right][:HARD_PLACES]
        if right or not row["isOwn"]:
            chosen = shuffler.sample(wrong, min(WRONG_PLACES, len(wrong))) + right * 2
            examples += [Example(Side(row["query"]), side, None, answers=float(side in right)) for side in chosen]
    return examples


def further_pairs(work: Path, seed: int) -> list[Example]:
    shuffler = random.Random(seed)
    examples = edits(shuffler) + searches(work, shuffler) + shuffler.sample(bare_pairs(), BARE_PAIRS)
    examples += in_place_pairs(work, shuffler) + turned_pairs(shuffler) + split_sentences(shuffler)
    shuffler.shuffle(examples)
    return examples
