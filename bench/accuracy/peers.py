"""Scores the benchmark's pairs with one peer, and keeps the scores by row, since some peers take an hour.

Usage: python bench/accuracy/peers.py PEER [SET...]
"""

import csv
import gzip
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

DATA = Path(os.environ.get("SAYONCE_DATA", "../shared/data"))
SCORES = Path(__file__).with_name("scores")
TABLES = {
    "found-test": "labelled/found-test",
    "written-test": "labelled/written-test",
    "pool-test": "labelled/pool-test",
    "pool-dev": "labelled/pool-dev",
    "stsb": "public/stsb/test",
    "mrpc": "public/mrpc/test",
    "paws": "public/paws-wiki/test",
}
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
NLI = "facebook/bart-large-mnli"
NLI_PUBLIC_ROWS = 500
BATCH_SIZE = 32

Floats = NDArray[np.float32]
Scorer = Callable[[list[str], list[str]], Floats]


def batches_by_length(lengths: list[int]) -> Iterator[list[int]]:
    rows = sorted(range(len(lengths)), key=lengths.__getitem__)
    return (rows[first : first + BATCH_SIZE] for first in range(0, len(rows), BATCH_SIZE))


def cosines(embed: Callable[[list[str]], Floats]) -> Scorer:
    def score(a: list[str], b: list[str]) -> Floats:
        row_of = {text: row for row, text in enumerate(dict.fromkeys(a + b))}
        vectors = embed(list(row_of))
        units = vectors / np.maximum(1e-9, np.linalg.norm(vectors, axis=1, keepdims=True))
        scores: Floats = (units[[row_of[text] for text in a]] * units[[row_of[text] for text in b]]).sum(1)
        return scores

    return score


def sentence_transformer(name: str) -> Scorer:
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()

    def embed(texts: list[str]) -> Floats:
        vectors = np.zeros((len(texts), model.config.hidden_size), dtype=np.float32)
        for rows in batches_by_length([len(ids) for ids in tokenizer(texts)["input_ids"]]):
            batch = tokenizer([texts[row] for row in rows], padding=True, truncation=True, return_tensors="pt")
            states = model(**batch).last_hidden_state.float()
            vectors[rows] = (states * batch["attention_mask"].unsqueeze(-1)).sum(1).numpy()
        return vectors

    return cosines(embed)


def static_embedding() -> Scorer:
    """Model2Vec is the method behind potion-base-8M, less its further training."""
    from model2vec.distill import distill

    return cosines(distill(MINILM, pca_dims=256, quantize_to="float32").encode)


def entailment_both_ways() -> Scorer:
    tokenizer = AutoTokenizer.from_pretrained(NLI)
    model = AutoModelForSequenceClassification.from_pretrained(NLI).eval()

    def entailment(premises: list[str], hypotheses: list[str]) -> Floats:
        scores = np.zeros(len(premises), dtype=np.float32)
        for rows in batches_by_length([len(ids) for ids in tokenizer(premises, hypotheses)["input_ids"]]):
            sides = ([texts[row] for row in rows] for texts in (premises, hypotheses))
            logits = model(**tokenizer(*sides, padding=True, truncation=True, return_tensors="pt")).logits
            scores[rows] = logits.float().softmax(1)[:, model.config.label2id["entailment"]].numpy()
        return scores

    return lambda a, b: np.minimum(entailment(a, b), entailment(b, a))


PEERS: dict[str, Callable[[], Scorer]] = {
    "minilm": lambda: sentence_transformer(MINILM),
    "mpnet": lambda: sentence_transformer("sentence-transformers/all-mpnet-base-v2"),
    "static": static_embedding,
    "nli": entailment_both_ways,
    "tfidf": lambda: cosines(lambda texts: TfidfVectorizer(dtype=np.float32).fit_transform(texts).toarray()),
}


def main(peer: str, names: list[str]) -> None:
    score = PEERS[peer]()
    # Several times faster, where the processor has it.
    in_16_bits = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    (SCORES / peer).mkdir(parents=True, exist_ok=True)
    for name in names:
        with gzip.open(DATA / f"{TABLES[name]}.tsv.gz", "rt", encoding="utf-8", newline="\n") as file:
            table = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        rows = [row for row, pair in enumerate(table) if pair["label"] != "overlap" or name.startswith("pool")]
        if peer == "nli" and TABLES[name].startswith("public"):
            rows = sorted(random.Random(1).sample(rows, NLI_PUBLIC_ROWS))
        start = time.process_time()
        with torch.inference_mode(), torch.autocast("cpu", enabled=in_16_bits):
            scores = score([table[row]["a"] for row in rows], [table[row]["b"] for row in rows])
        lines = (f"{row}\t{value:.5g}\n" for row, value in zip(rows, scores, strict=True))
        (SCORES / peer / f"{name}.tsv").write_text("".join(lines))
        print(
            f"{peer}: {len(rows)} rows of {name}, {len(rows) / (time.process_time() - start):.1f} a CPU-second",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:] or [name for name in TABLES if not name.startswith("pool")])
