"""Slow, plain versions of the methods' parts, over lists of strings, and invented texts to try them on."""

import math
import random
from collections import Counter
from itertools import combinations
from typing import NamedTuple

import networkx as nx
import numpy as np
import pytest

import keyrank
from keyrank.graph.consensus import ABSENT
from keyrank.graph.consensus import consensus as consensus_of_ranks
from keyrank.records import ADJ, NOUN, PROPN

SUBJECTS = (
    "pump pumps boiler heat radiator radiators pipe furnace winter house",
    "bee bees honey hive flower flowers pollen queen garden house",
    "network networks router packet server servers cable protocol signal winter",
)
ADJECTIVES = ["old", "large", "small", "cold", "efficient", "new"]
JOINTS = ["needs the", "is in the", "has a", "was near the", "and the", "is not always as good as the"]


def invented(seed, sentences=None):
    rng = random.Random(seed)
    nouns = SUBJECTS[seed % len(SUBJECTS)].split()

    def phrase():
        return " ".join(rng.sample(ADJECTIVES, rng.choice([0, 0, 1])) + rng.choices(nouns, k=rng.choice([1, 1, 2, 3])))

    count = sentences or rng.randint(1, 14)
    return " ".join(f"The {phrase()} {rng.choice(JOINTS)} {phrase()}." for _ in range(count))


TEXTS = ["", "It is.", "The pump.", *map(invented, range(18))]


class Text(NamedTuple):
    keys: list[str]
    """Of each token, as are `sentences` and `vectors`."""
    sentences: list[int]
    vectors: np.ndarray
    words: list[tuple[int, str]]
    """The position and key of each noun and adjective."""
    mentions: list[tuple[int, str]]
    """... and of each mention of a candidate."""

    @property
    def phrases(self):
        return list(dict.fromkeys(key for _, key in self.mentions))

    def vector(self, phrase):
        start = next(start for start, key in self.mentions if key == phrase)
        return unit(self.vectors[start : start + len(phrase.split())].sum(axis=0))


def analysed(text):
    [(_, batch)] = keyrank.Extractor(method="tfidf", language="en").pipeline.batches([text], None)
    tokens, mentions = batch.tokens, batch.candidates.mentions
    keys = [batch.keys.text.tolist()[word].strip() for word in tokens.word]
    vectors = batch.vectors.embed(batch.words, np.ones(len(batch.words.entry), bool))[tokens.word].astype(float)
    words = [(place, key) for place, key in enumerate(keys) if tokens.tag[place] in (NOUN, PROPN, ADJ)]
    spans = zip(mentions.start.tolist(), mentions.end.tolist(), strict=True)
    return Text(keys, tokens.sentence.tolist(), vectors, words, [(a, " ".join(keys[a:b])) for a, b in spans])


def unit(vector):
    return vector / (np.linalg.norm(vector) or 1)


def counts(items, window):
    """How often each two different items stand within a window."""
    return Counter(tuple(sorted((a, b))) for (i, a), (j, b) in combinations(items, 2) if a != b and j - i < window)


def walk(vertices, weights, restart=None, damping=0.85, kind=nx.Graph):
    graph = kind()
    graph.add_nodes_from(vertices)
    graph.add_weighted_edges_from((a, b, weight) for (a, b), weight in weights.items() if weight)
    return nx.pagerank(graph, damping, restart, max_iter=1000, tol=1e-10)


def summed(text, word_scores):
    return {phrase: sum(word_scores[word] for word in phrase.split()) for phrase in text.phrases}


def idf(collection):
    frequency = Counter(key for text in collection for key in set(text.keys))
    return lambda word: math.log((len(collection) + 1) / (frequency[word] + 0.5))


def extracted(method, texts=TEXTS, fitted=None, **options):
    """Each text's scores by key, best first."""
    options = {"top_k": 1000, "language": "en", "drop_nested": False, **options}
    extractor = keyrank.Extractor(method=method, **options)
    results = (extractor.fit(fitted) if fitted else extractor).extract_many(texts)
    return [{phrase.key: phrase.score for phrase in found} for found in results]


def assert_agrees(method, oracle, texts=TEXTS, fitted=None, tolerance=2e-3):
    for text, found in zip(texts, extracted(method, texts, fitted), strict=True):
        scores = oracle(analysed(text))
        expected = {key: score / max(scores.values()) for key, score in scores.items()}
        assert found == pytest.approx(expected, abs=tolerance), text


def consensus(lists):
    """keyrank's, for the lists of one document."""
    ranks = np.full((max(max(listed, default=0) for listed in lists) + 1, len(lists)), ABSENT, np.int32)
    for column, listed in zip(ranks.T, lists, strict=True):
        column[listed] = np.arange(len(listed))
    return consensus_of_ranks(np.array([0, len(ranks)], np.int32), ranks)[1]
