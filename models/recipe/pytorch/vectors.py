"""Writes what the encoder learns from: the teacher's vocabulary, embedding table and sentence vectors.

Usage: python models/recipe/pytorch/vectors.py WORK_DIR [first|final]
"""

import random
import sys
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from tables import read_data, read_own_labels, read_training_data
from transformers import AutoModel, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
# For each model, how many sentences come from each site, and from sets with everyday words that docs seldom use.
SENTENCES_PER_SOURCE = {"first": 2400, "final": 600}
GENERAL_SENTENCES = {
    "first": {"snli": 20_000, "multinli": 15_000},
    "final": {"snli": 24_000, "multinli": 20_000, "wanli": 8000, "nli-new-protocols": 14_000, "onestopenglish": 4000},
}
WIDTH = 256
SHARD_SIZE = 8192
BATCH_SIZE = 32
# Several times faster, where the processor has it.
IN_16_BITS = bool(torch.cpu.get_capabilities().get("avx512_bf16"))

Matrix = NDArray[np.float32]


def sentences_of(pairs: str) -> set[str]:
    return {row[side] for row in read_data(pairs) for side in "ab"}


def choose_sentences(model: str) -> list[str]:
    """A sample in which no source dominates. The first model also gets every sentence of its training pairs."""
    shuffler = random.Random(1 if model == "first" else 2)
    by_source: dict[str, list[str]] = {}
    for row in read_training_data("docs/sentences"):
        by_source.setdefault(row["source"], []).append(row["text"])
    chosen: set[str] = set()
    for texts in by_source.values():
        chosen.update(shuffler.sample(texts, min(len(texts), SENTENCES_PER_SOURCE[model])))
    # STS-B measures the model, and borrows some sentences from SNLI.
    held_out = sentences_of("public/stsb/dev") | sentences_of("public/stsb/test")
    for name, count in GENERAL_SENTENCES[model].items():
        general = sentences_of(f"public/{name}/train") - held_out
        chosen.update(shuffler.sample(sorted(general), count))
    if model == "first":
        chosen.update(row[side] for row in read_own_labels("1") for side in "ab")
        for name in ("found", "edits", "written"):
            chosen.update(sentences_of(f"labelled/{name}-train"))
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
        with torch.inference_mode(), torch.autocast("cpu", enabled=IN_16_BITS):
            states = model(**batch).last_hidden_state.float()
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


def teach(out: Path, sentences: list[str]) -> None:
    out.mkdir(parents=True, exist_ok=True)
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    model = AutoModel.from_pretrained(TEACHER).eval()

    pieces = tokenizer.convert_ids_to_tokens(list(range(tokenizer.vocab_size)))
    kept = [row for row, piece in enumerate(pieces) if not piece.startswith("[unused")]
    (out / "vocabulary.txt").write_text("\n".join(pieces[row] for row in kept), encoding="utf-8")
    narrow(model.get_input_embeddings().weight.detach().numpy()[kept]).tofile(out / "table.f32")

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
    for name in sys.argv[2:] or GENERAL_SENTENCES:
        teach(Path(sys.argv[1]) / f"{name}-vectors", choose_sentences(name))
