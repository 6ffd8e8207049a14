"""Which of a document's keyphrases are close in meaning. The page itself works out which occur together."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from keyrank.compiled.matrix import unit_rows
from keyrank.pipeline.steps import Pipeline
from keyrank.text.detection.routing import route

NODES = 20
"""How many of a document's keyphrases its graph has."""
LEAST_COSINE = 0.4


def nearest_in_meaning(pipeline: Pipeline, texts: Sequence[str], results: Sequence[Sequence[Any]]) -> list[list[int]]:
    """For each keyphrase of each text, the rank of the nearest other one, or -1. Without vectors, a list is empty."""
    nearest: list[list[int]] = [[] for _ in texts]
    for language, indices in route(texts, pipeline.language):
        rows: dict[str, int] = {}
        ranked = [[rows.setdefault(each.label, len(rows)) for each in results[index][:NODES]] for index in indices]
        if not rows or not (pipeline.vectors or language.meaning_width):
            continue
        read = language.analyze(list(rows))
        everything = np.ones(len(read.words.entry), np.bool_)
        vectors = pipeline.vectors.embed(read.words, everything) if pipeline.vectors else language.meanings(read.words)
        words = np.asarray(vectors)[read.tokens.word]
        sums = np.add.reduceat(np.pad(words, ((0, 1), (0, 0))), read.tokens.offsets)
        table, width = unit_rows(sums), max(map(len, ranked))  # Its last row is zeros, and pads the shorter lists.
        stacked = table[np.array([own + [-1] * (width - len(own)) for own in ranked])]
        cosines = (stacked @ stacked.transpose(0, 2, 1)) * (1 - np.eye(width))
        found = np.where(cosines.max(2) >= LEAST_COSINE, cosines.argmax(2), -1).tolist()
        for index, own, near in zip(indices, ranked, found, strict=True):
            nearest[index] = near[: len(own)]
    return nearest
