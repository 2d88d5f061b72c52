"""The verifier's input. server/src/model/verifier/input.ts does the same, and a test holds the two together."""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from tables import read_data, read_training_data
from transformers import AutoTokenizer

PRETRAINED = "cross-encoder/nli-deberta-v3-xsmall"
VOCABULARY_SIZE = 21_400
START, SEPARATOR, UNKNOWN = 1, 2, 3
WORD_START = "▁"
MAX_PIECE_LENGTH = 16
UNKNOWN_SCORE = -30.0
MAX_PIECES = {"heading": 14, "before": 24, "text": 116}
CODE, CONTEXT, IN_OTHER_TEXT, IN_OTHER_CONTEXT = 1, 2, 4, 8
MARK_COUNT = 4


@dataclass(frozen=True)
class Side:
    text: str
    heading: str = ""
    before: str = ""


@dataclass(frozen=True)
class Piece:
    spelling: str
    score: float
    pretrained_id: int


Input = list[tuple[int, int]]


def choose_vocabulary() -> list[Piece]:
    """The pieces that docs and everyday English use most, with every Latin character."""
    tokenizer = AutoTokenizer.from_pretrained(PRETRAINED).backend_tokenizer
    entries = json.loads(tokenizer.to_str())["model"]["vocab"]
    pieces = [Piece(spelling, score, i) for i, (spelling, score) in enumerate(entries)]
    by_source: dict[str, list[str]] = {}
    for row in read_training_data("docs/sentences"):
        by_source.setdefault(row["source"], []).append(row["text"].replace("`", ""))
    by_source["everyday"] = [row["a"] for row in islice(read_data("public/multinli/train"), 0, None, 3)]
    use = [0.0] * tokenizer.get_vocab_size()
    for texts in by_source.values():
        sample = texts[:: len(texts) // 6000 + 1]
        counts = Counter(i for encoding in tokenizer.encode_batch(sample) for i in encoding.ids)
        # The root favours a piece that many sites use over one site's jargon.
        for i, count in counts.items():
            use[i] += math.sqrt(count)

    def rank(piece: Piece) -> float:
        letters = piece.spelling.removeprefix(WORD_START)
        is_needed = piece.pretrained_id <= UNKNOWN or (len(letters) <= 1 and letters < "\u0180")
        return -math.inf if is_needed else -use[piece.pretrained_id] - 3e5 * math.exp(piece.score)

    usable = (piece for piece in pieces if not piece.spelling.startswith("<0x"))
    return sorted(sorted(usable, key=rank)[:VOCABULARY_SIZE], key=lambda piece: piece.pretrained_id)


def core_of(word: str) -> str:
    return re.sub("[^A-Za-z0-9]", "", word).lower()


class Reader:
    def __init__(self, work: Path) -> None:
        file = work / "vocabulary.json"
        if not file.exists():
            file.write_text(json.dumps([vars(piece) for piece in choose_vocabulary()]))
        self.vocabulary = [Piece(**piece) for piece in json.loads(file.read_text())]
        self.id_of = {piece.spelling: i for i, piece in enumerate(self.vocabulary) if i > UNKNOWN}
        self.split = cache(self.likeliest_split)

    def likeliest_split(self, word: str) -> list[int]:
        text = WORD_START + word
        best: list[tuple[float, list[int]]] = [(0, [])]
        for end in range(1, len(text) + 1):
            options = [(best[-1][0] + UNKNOWN_SCORE, end - 1, UNKNOWN)]
            for start in range(max(0, end - MAX_PIECE_LENGTH), end):
                if i := self.id_of.get(text[start:end]):
                    options.append((best[start][0] + self.vocabulary[i].score, start, i))
            score, start, i = max(options, key=lambda option: option[0])
            best.append((score, [*best[start][1], i]))
        return best[-1][1]

    def read_side(self, side: Side, other: Side) -> Input:
        in_text = {core_of(word) for word in other.text.split(" ")} - {""}
        in_context = {core_of(word) for word in f"{other.heading} {other.before}".split(" ")} - {""}

        def read(text: str, marks: int) -> Input:
            pieces: Input = []
            in_code = False
            for word in text.split(" "):
                own = marks | CODE * (in_code or "`" in word)
                own |= IN_OTHER_TEXT * (core_of(word) in in_text) | IN_OTHER_CONTEXT * (core_of(word) in in_context)
                in_code ^= word.count("`") % 2 == 1
                if bare := word.replace("`", ""):
                    pieces += [(i, own) for i in self.split(bare)]
            return pieces

        context = [read(side.heading, CONTEXT)[: MAX_PIECES["heading"]]]
        if side.before:
            context += [read(":", CONTEXT), read(side.before, CONTEXT)[: MAX_PIECES["before"]]]
        if any(context):
            context = [read("[", CONTEXT), *context, read("]", CONTEXT)]
        return [piece for part in context for piece in part] + read(side.text, 0)[: MAX_PIECES["text"]]

    def read(self, a: Side, b: Side) -> Input:
        """Each piece's id and marks, for `[heading: before] text` of each side."""
        return [(START, 0), *self.read_side(a, b), (SEPARATOR, 0), *self.read_side(b, a), (SEPARATOR, 0)]
