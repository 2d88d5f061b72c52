"""Finds the duplicates among some sentences with one peer, on all cores, and prints how many there are.

Usage: python bench/speed/mining.py minilm SENTENCES_FILE
       python bench/speed/mining.py distil MODEL_FOLDER
       python bench/speed/mining.py semhash SENTENCES_FILE MODEL_FOLDER
"""

import os
import sys
from pathlib import Path

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
THRESHOLD = 0.9
NEIGHBOURS = 3


def sentences_in(file: str) -> list[str]:
    return Path(file).read_text(encoding="utf-8").split("\n")


def minilm(file: str) -> None:
    import torch
    from sentence_transformers import SentenceTransformer, util

    torch.set_num_threads(os.cpu_count() or 1)
    # A sentence is its own nearest neighbour.
    pairs = util.paraphrase_mining(SentenceTransformer(MINILM), sentences_in(file), top_k=NEIGHBOURS + 1)
    print(sum(score >= THRESHOLD for score, _, _ in pairs))


def distil(folder: str) -> None:
    """SemHash's own potion-base-8M is made this way, and trained further. The two are of one size."""
    from model2vec.distill import distill

    distill(MINILM, pca_dims=256, quantize_to="float32").save_pretrained(folder)


def semhash(file: str, folder: str) -> None:
    from model2vec import StaticModel
    from semhash import SemHash

    index = SemHash.from_records(sentences_in(file), model=StaticModel.from_pretrained(folder))
    print(len(index.self_deduplicate(threshold=THRESHOLD).filtered))


if __name__ == "__main__":
    if sys.argv[1] == "minilm":
        minilm(sys.argv[2])
    elif sys.argv[1] == "distil":
        distil(sys.argv[2])
    else:
        semhash(sys.argv[2], sys.argv[3])
