"""Keeps the rank at which each peer puts each query's right place, or 0 if that is not among its first 100.

Usage: python bench/search/rank_peers.py EXPORT.json > bench/search/ranks-test.tsv
"""

import json
import sys
from functools import cache
from pathlib import Path
from typing import TypedDict

import numpy as np
import snowballstemmer
import torch
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from transformers import AutoModel, AutoTokenizer

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
K1, B = 1.2, 0.75
BATCH_SIZE = 64
DEPTH = 100

Floats = NDArray[np.float32]


class Unit(TypedDict):
    text: str
    headings: list[str]
    paragraph: str
    identity: str


def bm25(queries: list[str], texts: list[str]) -> Floats:
    words, stem = (
        CountVectorizer(stop_words="english").build_analyzer(),
        cache(snowballstemmer.stemmer("english").stemWord),
    )
    counter = CountVectorizer(analyzer=lambda text: [stem(word) for word in words(text)], dtype=np.float32)
    counts = counter.fit_transform(texts).tocoo()
    lengths, spread = np.asarray(counts.sum(1)).ravel(), np.bincount(counts.col)
    rarity = np.log(1 + (len(texts) - spread + 0.5) / (spread + 0.5))
    damping = K1 * (1 - B + B * lengths[counts.row] / lengths.mean())
    counts.data = rarity[counts.col] * counts.data * (K1 + 1) / (counts.data + damping)
    scores: Floats = (counter.transform(queries) @ counts.T).toarray()
    return scores


def minilm(queries: list[str], texts: list[str]) -> Floats:
    tokenizer, model = AutoTokenizer.from_pretrained(MINILM), AutoModel.from_pretrained(MINILM).eval()
    distinct = list(dict.fromkeys(queries + texts))
    by_length = [text for _, text in sorted(zip(map(len, tokenizer(distinct)["input_ids"]), distinct, strict=True))]
    vector_of: dict[str, Floats] = {}
    in_16_bits = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    with torch.inference_mode(), torch.autocast("cpu", enabled=in_16_bits):
        for first in range(0, len(by_length), BATCH_SIZE):
            some = by_length[first : first + BATCH_SIZE]
            batch = tokenizer(some, padding=True, truncation=True, return_tensors="pt")
            sums = (model(**batch).last_hidden_state.float() * batch["attention_mask"].unsqueeze(-1)).sum(1)
            vector_of.update(zip(some, torch.nn.functional.normalize(sums).numpy(), strict=True))
    scores: Floats = np.stack([vector_of[text] for text in queries]) @ np.stack([vector_of[text] for text in texts]).T
    return scores


def rank_of(scores: Floats, units: list[Unit], right: set[int]) -> int:
    seen: set[str] = set()
    rank = 0
    for at in np.argsort(-scores, kind="stable"):
        keys = {units[at]["paragraph"], units[at]["identity"]}
        if keys & seen:
            continue
        seen |= keys
        rank += 1
        if at in right:
            return rank
        if rank == DEPTH:
            break
    return 0


def main(export: Path) -> None:
    print("BM25", "BM25 with headings", "MiniLM", sep="\t")
    for site in json.loads(export.read_text(encoding="utf-8")):
        units: list[Unit] = site["units"]
        queries, texts = [query["text"] for query in site["queries"]], [unit["text"] for unit in units]
        with_headings = [" ".join([*unit["headings"], unit["text"]]) for unit in units]
        peers = [bm25(queries, texts), bm25(queries, with_headings), minilm(queries, texts)]
        for at, query in enumerate(site["queries"]):
            print(*(rank_of(scores[at], units, set(query["right"])) for scores in peers), sep="\t", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
