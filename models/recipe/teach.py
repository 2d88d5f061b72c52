"""Writes what the encoder learns from: the teacher's vocabulary, embedding table and sentence vectors.

Usage: python models/recipe/teach.py OUT_DIR
"""

import csv
import gzip
import hashlib
import os
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
DATA = Path(os.environ.get("SAYONCE_DATA", "../shared/data"))
# These sources tune thresholds, so the model must never see them.
DEVELOPMENT_SOURCES = {"react", "fastapi", "sqlalchemy", "govuk-developer-docs"}
SENTENCES_PER_SOURCE = 2400
# Everyday words, which documentation seldom uses.
GENERAL_SENTENCES = {"snli": 20_000, "multinli": 15_000}
MINED_LABELS = Path(__file__).with_name("mined-labels.tsv")
HASH_LENGTH = 12
WIDTH = 256
SHARD_SIZE = 8192
BATCH_SIZE = 64

Matrix = NDArray[np.float32]


def read_rows(name: str) -> Iterator[dict[str, str]]:
    with gzip.open(DATA / name, "rt", encoding="utf-8", newline="\n") as table:
        yield from csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)


def sentences_of(pairs: str) -> set[str]:
    return {row[side] for row in read_rows(pairs) for side in "ab"}


def choose_sentences() -> list[str]:
    """Every sentence of the training pairs, and a sample in which no source dominates."""
    shuffler = random.Random(1)
    by_source: dict[str, list[str]] = {}
    for row in read_rows("docs/sentences.tsv.gz"):
        if row["source"] not in DEVELOPMENT_SOURCES:
            by_source.setdefault(row["source"], []).append(row["text"])
    mined = set(MINED_LABELS.read_text(encoding="utf-8").split())
    chosen: set[str] = set()
    for texts in by_source.values():
        chosen.update(shuffler.sample(texts, min(len(texts), SENTENCES_PER_SOURCE)))
        chosen.update(text for text in texts if hashlib.sha256(text.encode()).hexdigest()[:HASH_LENGTH] in mined)
    # STS-B measures the model, and borrows some sentences from SNLI.
    held_out = sentences_of("public/stsb/dev.tsv.gz") | sentences_of("public/stsb/test.tsv.gz")
    for name, count in GENERAL_SENTENCES.items():
        general = sentences_of(f"public/{name}/train.tsv.gz") - held_out
        chosen.update(shuffler.sample(sorted(general), count))
    for name in ("found", "edits", "written"):
        chosen.update(sentences_of(f"labelled/{name}-train.tsv.gz"))
    sentences = sorted(chosen)
    shuffler.shuffle(sentences)
    return sentences


def embed(texts: list[str], tokenizer: PreTrainedTokenizerBase, model: PreTrainedModel) -> Matrix:
    plain = [text.replace("`", "") for text in texts]
    pieces = tokenizer(plain, truncation=True, max_length=96)["input_ids"]
    by_length = sorted(range(len(plain)), key=lambda row: len(pieces[row]))
    vectors = np.zeros((len(plain), model.config.hidden_size), dtype=np.float32)
    for first in range(0, len(by_length), BATCH_SIZE):
        rows = by_length[first : first + BATCH_SIZE]
        batch = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
        with torch.inference_mode():
            states = model(**batch).last_hidden_state
        vectors[rows] = (states * batch["attention_mask"].unsqueeze(-1)).sum(1).numpy()
    return unit_rows(vectors)


def unit_rows(matrix: Matrix) -> Matrix:
    scaled: Matrix = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    return scaled


def narrow(matrix: Matrix) -> Matrix:
    """Centres, keeps the principal components, and rotates so that each sign bit carries an equal share."""
    centred = matrix - matrix.mean(axis=0)
    components = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -WIDTH:]
    rotation = np.linalg.qr(np.random.default_rng(1).standard_normal((WIDTH, WIDTH))).Q
    narrowed: Matrix = centred @ (components @ rotation).astype(np.float32)
    return narrowed


def main(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    model = AutoModel.from_pretrained(TEACHER).eval()

    pieces = tokenizer.convert_ids_to_tokens(list(range(tokenizer.vocab_size)))
    kept = [row for row, piece in enumerate(pieces) if not piece.startswith("[unused")]
    (out / "vocabulary.txt").write_text("\n".join(pieces[row] for row in kept), encoding="utf-8")
    narrow(model.get_input_embeddings().weight.detach().numpy()[kept]).tofile(out / "table.f32")

    sentences = choose_sentences()
    shards = []
    for first in range(0, len(sentences), SHARD_SIZE):
        shard = out / f"shard-{first}.npy"
        if not shard.exists():
            partial = out / "partial.npy"
            np.save(partial, embed(sentences[first : first + SHARD_SIZE], tokenizer, model))
            partial.replace(shard)
        shards.append(np.load(shard))
        print(f"{sum(map(len, shards))} of {len(sentences)} sentences", flush=True)
    (out / "sentences.txt").write_text("\n".join(sentences), encoding="utf-8")
    unit_rows(narrow(np.concatenate(shards))).tofile(out / "vectors.f32")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
