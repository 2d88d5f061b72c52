"""What the verifier learns from, stage by stage."""

import random
import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from pieces import Side
from tables import OWN_LABELS, Row, read_data, read_lines, read_own_labels, read_table, texts_by_hash

# Unrelated pairs are many and easy, and the judge rules most of them out.
DIFFERENT_SHARE = 0.4
IN_PLACE_DIFFERENT_SHARE = 0.6
FULL_CONTEXT_SHARE, NO_CONTEXT_SHARE = 0.5, 0.08
SPLIT_SENTENCES, MAX_SPLIT_LENGTH = 400, 180
FAMILIES = 14_000
FIRST_STAGE_PAIRS = 57_600
SECOND_STAGE_BARE_PAIRS = 22_000
THIRD_STAGE_BARE_PAIRS, THIRD_STAGE_IN_PLACE_PAIRS = 4000, 3000
HELD_OUT_EVERY = 10


@dataclass(frozen=True)
class Example:
    a: Side
    b: Side
    label: str | None
    stock: float | None = None
    worth: float | None = None
    # One is an edit of the other, and that changed what it says.
    changes: float | None = None
    # `a` is a query, and `b` what it seeks.
    answers: float | None = None
    # Its line of in-place.jsonl.
    number: int | None = None
    # It was chosen because the whole verifier is likely to get it wrong.
    is_hard: bool = False


def example_of(row: Row) -> Example:
    return Example(Side(row["a"]), Side(row["b"]), row["label"], float(row["stock"]) if "stock" in row else None)


def changed(text: str, change: str) -> tuple[str, str] | None:
    """The text after a change such as `conflict:12:15:new words`, and its label."""
    found = re.match(r"(\w+):(\d+):(\d+):(.*)", change)
    return (" ".join((text[: int(found[2])] + found[4] + text[int(found[3]) :]).split()), found[1]) if found else None


def from_family(row: Row, shuffler: random.Random) -> Example:
    """Matches and misses come both in the same words and in others, so that shared words give nothing away."""
    original, paraphrase = texts_by_hash()[row["original"]], row["paraphrase"]
    options = [(original, paraphrase, "same")] * 2
    for column, text, others in [
        ("changeToParaphrase", paraphrase, [original]),
        ("changeToOriginal", original, [original, paraphrase]),
        ("rewordingOfOriginal", original, [original]),
    ]:
        if edit := changed(text, row[column]):
            options += [(other, *edit) for other in others]
    a, b, label = shuffler.choice(options)
    return Example(Side(a), Side(b), label)


@cache
def bare_pairs() -> list[Example]:
    """Pairs without their context, shuffled."""
    shuffler = random.Random(1)
    rows = [row for name in ("found", "edits", "written") for row in read_data(f"labelled/{name}-train")]
    rows += read_own_labels("1") + read_own_labels("2")
    examples = [example_of(row) for row in rows if row["label"] != "different" or shuffler.random() < DIFFERENT_SHARE]
    families = shuffler.sample(list(read_table(OWN_LABELS / "written.tsv")), FAMILIES)
    examples += [from_family(row, shuffler) for row in families]
    shuffler.shuffle(examples)
    return examples


def sides_of(row: dict[str, Any], shuffler: random.Random) -> list[Side]:
    """With both contexts, with those that are leant on, or with none."""
    draw = shuffler.random()
    return [
        Side(side["text"], side["heading"], side["before"])
        if draw < FULL_CONTEXT_SHARE or (side["leans"] and draw > NO_CONTEXT_SHARE + FULL_CONTEXT_SHARE)
        else Side(side["text"])
        for side in (row["a"], row["b"])
    ]


def in_place_pairs(work: Path, shuffler: random.Random) -> list[Example]:
    """The pairs that inPlace.ts wrote."""
    examples = []
    for number, row in enumerate(read_lines(work / "in-place.jsonl")):
        if row is None:
            continue
        a, b = sides_of(row, shuffler)
        worth = None if row["label"] in ("parallel", "different") else row["worth"]
        # The ranker alone judges verbatim copies.
        if a.text != b.text and (row["label"] != "different" or shuffler.random() < IN_PLACE_DIFFERENT_SHARE):
            examples.append(Example(a, b, row["label"], row["stock"], worth, number=number))
    return examples


def split_sentences(shuffler: random.Random) -> list[Example]:
    """A sentence says the same as both its halves, and more than one of them."""
    examples = []
    for row in read_data("public/wikisplit/tune"):
        whole, split = (re.sub(r" ([.,;:)]|'s\b)|(\() ", r"\1\2", row[side]) for side in "ab")
        halves = re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", split)
        # Many editors added a fact as they split.
        is_faithful = len(set(re.findall(r"\w+", whole.lower())) ^ set(re.findall(r"\w+", split.lower()))) <= 3
        if len(halves) == 2 and is_faithful and len(whole) < MAX_SPLIT_LENGTH and "'" not in whole:
            other, label = shuffler.choice([(split, "same"), (split, "same"), (shuffler.choice(halves), "overlap")])
            examples.append(Example(Side(whole), Side(other), label))
    return shuffler.sample(examples, SPLIT_SENTENCES)


def first_stage(_work: Path) -> list[Example]:
    return bare_pairs()[:FIRST_STAGE_PAIRS]


def second_stage(work: Path) -> list[Example]:
    shuffler = random.Random(2)
    examples = in_place_pairs(work, shuffler) + split_sentences(shuffler)
    examples += bare_pairs()[FIRST_STAGE_PAIRS:][:SECOND_STAGE_BARE_PAIRS]
    shuffler.shuffle(examples)
    return examples


def rows_to_learn(name: str) -> list[Row]:
    return [row for number, row in enumerate(read_table(OWN_LABELS / f"{name}.tsv")) if number % HELD_OUT_EVERY]


def turned_pairs(shuffler: random.Random) -> list[Example]:
    """Facts said from the other side, which real pairs seldom show."""
    return [
        Example(Side(row["original"]), Side(row[column]), "same" if column == "paraphrase" else column)
        for row in rows_to_learn("turned")
        for column in ("paraphrase", "paraphrase", "conflict", shuffler.choice(["conflict", "parallel"]))
    ]


def third_stage(work: Path) -> list[Example]:
    shuffler = random.Random(3)
    examples = turned_pairs(shuffler)
    again = shuffler.sample(in_place_pairs(work, shuffler), THIRD_STAGE_IN_PLACE_PAIRS)
    examples += [replace(one, number=None) for one in again] + bare_pairs()[-THIRD_STAGE_BARE_PAIRS:]
    shuffler.shuffle(examples)
    return examples


def all_kinds(work: Path, seed: int) -> list[Example]:
    """Every kind of pair, shuffled. Another seed gives other contexts too."""
    shuffler = random.Random(seed)
    examples = bare_pairs() + split_sentences(shuffler)
    for _ in range(2):
        examples += in_place_pairs(work, shuffler) + turned_pairs(shuffler)
    shuffler.shuffle(examples)
    return examples
