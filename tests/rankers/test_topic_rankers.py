import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

import networkx as nx
import pytest
from ranker_oracles import assert_agrees, extracted, walk

from keyrank.graph.topics import MOST_PHRASES
from keyrank.rankers.multipartiterank import MultipartiteRank
from keyrank.rankers.topicrank import TopicRank


def leaders(text, overlap):
    """For each phrase, the first of its topic."""

    def closeness(pair):
        sets = [(set(a.split()), set(b.split())) for a, b in product(*pair)]
        return sum(Fraction(len(a & b), len(a | b)) for a, b in sets) / len(sets)

    topics = [[phrase] for phrase in text.phrases]
    while len(topics) > 1 and closeness(pair := max(combinations(topics, 2), key=closeness)) >= overlap:
        topics.remove(pair[1])
        pair[0].extend(pair[1])
    return {phrase: topic[0] for topic in topics for phrase in topic}


@pytest.mark.parametrize("overlap", [0.25, 0.5])
def test_topicrank(overlap):
    def oracle(text):
        leader, weights = leaders(text, overlap), Counter()
        for (i, a), (j, b) in combinations(text.mentions, 2):
            if leader[a] != leader[b]:
                weights[tuple(sorted((leader[a], leader[b])))] += 1 / (j - i)
        return walk(set(leader.values()), weights)

    assert_agrees(TopicRank(overlap=overlap), oracle)


@pytest.mark.parametrize("alpha", [0, 1.1])
def test_multipartiterank(alpha):
    def oracle(text):
        leader, weights = leaders(text, 0.25), Counter()
        position = {key: place + 1 for place, key in reversed(text.mentions)}
        for (i, a), (j, b) in permutations(text.mentions, 2):
            if leader[a] != leader[b]:
                weights[a, b] += 1 / abs(j - i)
                if b != leader[b]:
                    weights[a, leader[b]] += alpha * math.exp(1 / position[leader[b]]) / abs(j - i)
        return walk(text.phrases, weights, kind=nx.DiGraph)

    assert_agrees(MultipartiteRank(alpha=alpha), oracle)


def test_a_topic_gives_its_first_phrase_that_may_be_returned():
    text = "The pump is in the garden. The large pump is near the old pump."
    assert set(extracted("topicrank", [text], min_words=2)[0]) == {"large pump"}


@pytest.mark.parametrize("method", ["topicrank", "multipartiterank"])
def test_the_shortlist_keeps_frequent_phrases_and_those_of_a_vocabulary(method):
    text = " ".join(f"The X{number} is good." for number in range(2 * MOST_PHRASES))
    text += " The pump is in the garden. The pump is near the pump."
    [found] = extracted(method, [text])
    assert len(found) == MOST_PHRASES
    assert "pump" in found
    assert list(extracted(method, [text], vocabulary=["garden"])[0]) == ["garden"]
