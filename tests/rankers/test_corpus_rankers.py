import math
from collections import Counter

import numpy as np
import pytest
from ranker_oracles import TEXTS, analysed, assert_agrees, counts, extracted, idf, invented, summed, walk

import keyrank
from keyrank.corpus.documents import KEPT_WORDS, LINKS
from keyrank.corpus.frequencies import Corpus, document_frequencies
from keyrank.corpus.nearest import POSTINGS, inverted, nearest, unit_vectors
from keyrank.rankers import joint_graph
from keyrank.rankers.collabrank import CollabRank
from keyrank.rankers.expandrank import ExpandRank

NEW = [*map(invented, range(50, 54)), "The volcano has hot lava.", "The pump is near the volcano."]


@pytest.fixture(scope="module")
def fitted():
    return [analysed(text) for text in TEXTS]


def neighbours(text, fitted):
    """The cosine and number of each other fitted text that shares a word, nearest first."""
    weight = idf(fitted)

    def vector(each):
        weights = {word: n * weight(word) for word, n in Counter(key for _, key in each.words).items()}
        return {word: value / math.hypot(*weights.values()) for word, value in weights.items()}

    own = vector(text)
    cosines = [sum(value * own.get(word, 0) for word, value in vector(other).items()) for other in fitted]
    return sorted(((c, n) for n, c in enumerate(cosines) if c > 0 and fitted[n].keys != text.keys), reverse=True)


def walk_together(text, weighted):
    weights, parts = Counter(), [(1, text), *weighted]
    for weight, each in parts:
        weights.update({pair: weight * count for pair, count in counts(each.words, 10).items()})
    return summed(text, walk({key for _, each in parts for _, key in each.words}, weights))


@pytest.mark.parametrize("k", [0, 2, 5])
def test_expandrank(fitted, k):
    def oracle(text):
        return walk_together(text, [(cosine, fitted[number]) for cosine, number in neighbours(text, fitted)[:k]])

    assert_agrees(ExpandRank(neighbors=k), oracle, TEXTS + NEW, TEXTS)


@pytest.mark.parametrize(("size", "least"), [(10, 0.2), (3, 0.2), (10, 0.7)])
def test_collabrank(fitted, size, least):
    links = [(c, a, b) for a, text in enumerate(fitted) for c, b in neighbours(text, fitted)[:LINKS] if c >= least]
    cluster = {number: {number} for number in range(len(fitted))}
    for _, a, b in sorted(links, reverse=True):
        if len(joined := cluster[a] | cluster[b]) <= size:
            cluster |= dict.fromkeys(joined, joined)
    assert len(max(cluster.values(), key=len)) > 2

    def oracle(text):
        itself = [number for number, other in enumerate(fitted) if other.keys == text.keys]
        anchors = itself or [number for cosine, number in neighbours(text, fitted)[:1] if cosine >= least]
        return walk_together(text, [(1, fitted[n]) for anchor in anchors for n in cluster[anchor] - set(itself)])

    assert_agrees(CollabRank(cluster_size=size, min_similarity=least), oracle, TEXTS + NEW, TEXTS)


@pytest.mark.parametrize("method", ["expandrank", "collabrank"])
def test_neither_a_text_nor_its_copy_is_its_neighbour(method):
    text = TEXTS[-1]
    assert extracted(method, [text], [text, text, text.replace(". ", ".  ")]) == extracted("singlerank", [text])


@pytest.mark.parametrize("method", ["expandrank", "collabrank"])
def test_results_owe_nothing_to_the_order_of_fitting_or_the_size_of_a_step(method, monkeypatch):
    expected = extracted(method, TEXTS + NEW, TEXTS)
    monkeypatch.setattr(joint_graph, "STEP", 150)
    monkeypatch.setattr("keyrank._util.streams.BATCH_CHARACTERS", 2000)
    assert extracted(method, TEXTS + NEW, TEXTS[::-1]) == expected


@pytest.mark.parametrize("method", ["expandrank", "collabrank"])
def test_a_corpus_is_asked_for_and_may_be_blank(method):
    extractor = keyrank.Extractor(method=method)
    with pytest.raises(ValueError, match="call fit"):
        extractor.extract("The pump.")
    assert [phrase.text for phrase in extractor.fit([""]).extract("The pump.")] == ["pump"]
    extractor.corpus = Corpus(1, {})
    with pytest.raises(ValueError, match="fit again with this method"):
        extractor.extract("The pump.")


def test_which_of_two_copies_is_kept_owes_nothing_to_their_order():
    copies = ["The pump was near the WHO today.", "The pump was near the who today."]
    first, second = (analysed(text) for text in copies)
    assert first.keys == second.keys
    assert first.words != second.words
    assert extracted("expandrank", NEW, copies) == extracted("expandrank", NEW, copies[::-1])


def test_only_what_the_method_needs_is_kept():
    def collection(method):
        return keyrank.Extractor(method=method).fit(["The pump. " * 2 * KEPT_WORDS]).corpus.index

    assert collection("tfidf") is None
    assert collection("expandrank").known_links is None
    assert collection("collabrank").known_links is not None
    assert collection("expandrank").documents.length.tolist() == [KEPT_WORDS]


def test_frequencies_may_be_added_up_elsewhere():
    extractor, frequencies = keyrank.Extractor(method="tfidf"), Counter()
    for text in TEXTS:
        for _, batch in extractor.pipeline.batches([text], None):
            frequencies.update(document_frequencies(batch))
    extractor.corpus = Corpus(len(TEXTS), frequencies)
    assert extractor.extract(NEW[0]) == keyrank.Extractor(method="tfidf").fit(TEXTS).extract(NEW[0])


def test_a_common_word_still_counts_in_the_cosine():
    # All documents hold word 0, and each two in a row share a word of their own that weighs ever more.
    size = 2 * POSTINGS
    rare = np.arange(size) // 2 + 1
    words, weights = np.stack([0 * rare, rare], 1).ravel(), np.stack([0 * rare + 1.0, 1 + rare / 100], 1).ravel()
    vectors = unit_vectors(size, np.arange(size).repeat(2), words, weights)
    index = inverted(vectors, size)
    found = nearest(vectors, np.arange(size, dtype=np.int32), vectors, index, 1)
    assert index.column[: index.offsets[1]].tolist() == list(range(POSTINGS))
    assert found.column.tolist() == [number ^ 1 for number in range(size)]
    assert found.weight == pytest.approx(1, abs=1e-5)
