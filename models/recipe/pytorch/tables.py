"""Reads the data's tables, and the project's own labels."""

import csv
import gzip
import hashlib
import json
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(os.environ.get("SAYONCE_DATA", "../shared/data"))
OWN_LABELS = Path(__file__).parent.with_name("labels")
# These sources tune thresholds, so the model must never see them.
DEVELOPMENT_SOURCES = {"react", "fastapi", "sqlalchemy", "govuk-developer-docs"}
LABELS = ["same", "overlap", "conflict", "parallel", "different"]
HASH_LENGTH = 12

Row = dict[str, str]


def read_table(path: Path) -> Iterator[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as table:
        yield from csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)


def read_lines(file: Path) -> list[Any]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def read_data(name: str) -> Iterator[Row]:
    return read_table(DATA / f"{name}.tsv.gz")


def read_training_data(name: str) -> Iterator[Row]:
    return (row for row in read_data(name) if row["source"] not in DEVELOPMENT_SOURCES)


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:HASH_LENGTH]


@cache
def texts_by_hash() -> dict[str, str]:
    texts = [row["text"] for row in read_training_data("docs/sentences")]
    texts += [row[side] for row in read_training_data("docs/rewrites") for side in "ab"]
    return {hash_of(text): text for text in texts}


def read_own_labels(name: str) -> list[Row]:
    texts = texts_by_hash()
    return [{**row, "a": texts[row["a"]], "b": texts[row["b"]]} for row in read_table(OWN_LABELS / f"{name}.tsv")]
