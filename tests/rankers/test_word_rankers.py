import math
from collections import Counter
from itertools import groupby

import networkx as nx
import numpy as np
import pytest
from ranker_oracles import TEXTS, analysed, assert_agrees, counts, extracted, idf, summed, unit, walk

from keyrank import NeighborRank, PositionRank, SingleRank, TextRank
from keyrank.graph.pagerank import pagerank
from keyrank.records import Graph


def vertices(text):
    return list(dict.fromkeys(key for _, key in text.words))


@pytest.mark.parametrize("directed", [False, True])
def test_pagerank_agrees_with_networkx(directed):
    rng = np.random.default_rng(0)
    pairs = {tuple(pair) for pair in rng.integers(30, size=(40, 2)).tolist() if pair[0] != pair[1]}
    weights = {pair: rng.random() for pair in sorted(pairs) if directed or pair[0] < pair[1]}
    source, target = np.array(list(weights), np.uint32).T.copy()
    graph = Graph(np.array([0, len(weights)], np.int32), source, target, np.array([*weights.values()], np.float32))
    restart = rng.random(30)
    found = pagerank(np.array([0, 30], np.int32), graph, restart, 0.7, directed=directed, tolerance=1e-10)
    expected = walk(range(30), weights, dict(enumerate(restart)), 0.7, nx.DiGraph if directed else nx.Graph)
    assert found == pytest.approx(list(expected.values()), abs=1e-6)


@pytest.mark.parametrize("window", [2, 10])
def test_textrank(window):
    def oracle(text):
        return summed(text, walk(vertices(text), dict.fromkeys(counts(text.words, window), 1)))

    assert_agrees(TextRank(window=window), oracle)


def scores_of_2004(text, rounds):
    """The paper's own iteration, on its scale, with what a word without edges would lose spread over all."""
    graph = nx.Graph(list(counts(text.words, 2)))
    graph.add_nodes_from(words := vertices(text))
    scores = dict.fromkeys(words, 1.0)
    for _ in range(rounds if words else 0):
        lost = sum(scores[word] for word in nx.isolates(graph)) / len(words)
        old = scores
        scores = {a: 0.15 + 0.85 * (lost + sum(old[b] / graph.degree(b) for b in graph[a])) for a in words}
        if max(abs(scores[word] - old[word]) for word in words) < 1e-4:
            break
    return scores


@pytest.mark.parametrize("rounds", [2, 30, 500])
def test_the_top_third_rule_and_the_stop_per_vertex(rounds):
    def oracle(text):
        scores = scores_of_2004(text, rounds)
        best = sorted(scores, key=lambda word: -round(scores[word], 9))[: math.ceil(len(scores) / 3)]
        tokens = [key if (place, key) in text.words and key in best else None for place, key in enumerate(text.keys)]
        runs = [list(run) for is_kept, run in groupby(tokens, bool) if is_kept]
        return {" ".join(run): sum(map(scores.get, run)) for run in runs}

    assert_agrees(TextRank(window=2, rounds=rounds, per_vertex=True, top_third=True), oracle, tolerance=1e-9)


@pytest.mark.parametrize(("window", "damping"), [(10, 0.85), (3, 0.5)])
def test_singlerank(window, damping):
    def oracle(text):
        return summed(text, walk(vertices(text), counts(text.words, window), damping=damping))

    assert_agrees(SingleRank(window=window, damping=damping), oracle)


def test_positionrank():
    def oracle(text):
        restart = {word: sum(1 / (place + 1) for place, key in text.words if key == word) for word in vertices(text)}
        return summed(text, walk(vertices(text), counts(text.words, 10), restart))

    assert_agrees(PositionRank(), oracle)


def test_tfidf_after_fit():
    weight = idf([analysed(text) for text in TEXTS[:5]])

    def oracle(text):
        return summed(text, {word: n * weight(word) for word, n in Counter(key for _, key in text.words).items()})

    assert_agrees("tfidf", oracle, fitted=TEXTS[:5], tolerance=1e-9)


def test_tfidf_without_fit_knows_which_words_are_rare():
    assert list(extracted("tfidf", ["The house has a radiator and a thermocouple."])[0]) == [
        *("thermocouple", "radiator", "house")
    ]


@pytest.mark.parametrize(("t1", "t2"), [(0.7, 0.7), (0.5, 0.8), (None, 0.6), (0.6, None), (None, 1), (None, None)])
def test_neighborrank(t1, t2):
    def oracle(text):
        phrases = text.phrases
        if not phrases:
            return {}
        vectors = np.array([text.vector(phrase) for phrase in phrases])

        def similar(t):
            cosines = vectors @ vectors.T
            return np.where(np.eye(len(phrases)), 1, cosines * (cosines >= t) * (t < 1))

        near = counts(text.mentions, 10)
        c = np.array([[near[min(a, b), max(a, b)] for b in phrases] for a in phrases])
        w = c if t1 is None else c @ similar(t1) + similar(t1) @ c
        p = [sum({1 / (text.sentences[at] + 1) for at, key in text.mentions if key == each}) for each in phrases]
        restart = None if t2 is None else dict(zip(phrases, similar(t2) @ p, strict=True))
        weights = {(a, b): w[i, j] for i, a in enumerate(phrases) for j, b in enumerate(phrases)}
        return walk(phrases, weights, restart, kind=nx.DiGraph)

    assert_agrees(NeighborRank(t1=t1, t2=t2), oracle)


def test_embedrank():
    def oracle(text):
        whole = unit(text.vectors[[place for place, _ in text.words]].sum(axis=0))
        return {phrase: (1 + text.vector(phrase) @ whole) / 2 for phrase in text.phrases}

    assert_agrees("embedrank", oracle, tolerance=1e-5)


def test_rake_worked_by_hand():
    # Degree over frequency: heat 7/3, pump 5/2, large 3, 1 for the others.
    text = "Large heat pumps are for 12 houses, and a heat pump is for the heat loss of (radiators)."
    scores = {"large heat pump": 47 / 6, "heat pump": 29 / 6, "heat loss": 13 / 3, "house": 1, "radiator": 1}
    assert extracted("rake", ["The heat.", text])[1] == pytest.approx({k: v / (47 / 6) for k, v in scores.items()})


def test_rake_splits_at_the_users_stop_words_and_keeps_verbs():
    assert list(extracted("rake", ["Bees make wild honey."])[0]) == ["bee make wild honey"]
    assert list(extracted("rake", ["Bees make wild honey."], stop_words=["make"])[0]) == ["wild honey", "bee"]
