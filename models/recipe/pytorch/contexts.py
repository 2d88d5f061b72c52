"""The context of any training sentence, as near as the data tells it."""

import re
from functools import cache
from pathlib import Path, PurePosixPath

from pieces import Side
from tables import read_lines, read_training_data

POINTS_BACK = re.compile(r"(?:It|They|This|These|That|Those|Otherwise|Instead|However)\b")


@cache
def contexts_by_text(work: Path) -> dict[str, Side]:
    """Where a sentence's headings are not known, its path stands in for them."""
    contexts, file, before = {}, "", ""
    for row in read_training_data("docs/sentences"):
        path, text = PurePosixPath(row["file"]), row["text"]
        names = [re.sub(r"[-_]+", " ", name).capitalize() for name in (path.parent.name, path.stem)]
        heading = " > ".join(name for name in names if name.strip().lower() not in ("", "index", "readme"))
        leans = row["file"] == file and POINTS_BACK.match(text)
        contexts[text] = Side(text, heading, before if leans else "")
        file, before = row["file"], text
    sides = [side for row in read_lines(work / "choices.jsonl") for side in row["sides"]]
    sides += [row[key] for row in read_lines(work / "in-place.jsonl") if row for key in "ab"]
    return contexts | {side["text"]: Side(side["text"], side["heading"], side["before"]) for side in sides}


def context_of(text: str, work: Path) -> Side:
    return contexts_by_text(work).get(text) or Side(text)
