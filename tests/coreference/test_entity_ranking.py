import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import keyrank
from keyrank.coreference.resolution import resolve
from keyrank.rankers.registry import METHODS

BAKERY = (
    "The baker Marta Okafor runs a shop. She opens early. Her bread sells, and people trust her. All is up to Okafor."
)
PRONOUNS = {"she", "her", "he", "him", "his", "it", "its", "they", "them", "their"}


def mentions(text, **options):
    extractor = keyrank.Extractor(**{"top_k": 50, "method": "tfidf", "coreference": True, "language": "en", **options})
    found = extractor.fit([text]).extract(text)
    return {phrase.text: [text[start:end] for start, end in phrase.spans] for phrase in found}


class Listed:
    """A resolver that is told the words of each cluster."""

    def __init__(self, *clusters):
        self.patterns = [rf"\b({'|'.join(cluster)})\b" for cluster in clusters]

    def clusters(self, text):
        return [[match.span() for match in re.finditer(pattern, text)] for pattern in self.patterns]


class Fixed:
    def __init__(self, clusters):
        self.clusters = lambda text: clusters


@pytest.mark.parametrize("method", METHODS)
def test_every_method_counts_resolved_mentions(method):
    found = mentions(BAKERY, method=method)
    assert found["Marta Okafor"] == ["Marta Okafor", "She", "Her", "her", "Okafor"]
    assert not PRONOUNS & {word for phrase in found for word in phrase.lower().split()}


def test_resolved_mentions_raise_their_entity():
    text = "Rye bread needs time. Rye bread keeps. Anna Berg agrees. She bakes. She sells. She sings. She reads."
    best = [keyrank.extract(text, method="tfidf", coreference=option)[0].text for option in (False, True)]
    assert best == ["Rye bread", "Anna Berg"]


def test_a_pronoun_counts_for_the_long_form_of_an_acronym():
    text = "We like the support vector machine (SVM). The SVM is old. It needs a kernel."
    assert mentions(text)["support vector machine"] == ["support vector machine", "SVM", "SVM", "It"]


def test_a_pronoun_counts_for_a_long_form_that_the_grammar_would_cut():
    text = "The Food and Drug Administration (FDA) has a plan. It is slow."
    found = mentions(text, coreference=Listed(["Drug Administration", "It"]))
    assert found["Food and Drug Administration"] == ["Food and Drug Administration", "FDA", "It"]


def test_a_list_counts_for_each_member():
    found = mentions("Anna Berg met Tom Lind. Berg and Lind bought a house. They love gardens.")
    assert (found["Anna Berg"], found["Tom Lind"]) == (["Anna Berg", "Berg", "They"], ["Tom Lind", "Lind", "They"])


@pytest.mark.parametrize("options", [{"max_words": 1}, {"stop_words": ["Marta"]}, {"exclude": ["Marta Okafor"]}])
def test_a_pronoun_is_not_shown_when_its_entity_cannot_be(options):
    assert not PRONOUNS & {phrase.lower() for phrase in mentions(BAKERY, **options)}


def test_an_extractor_survives_pickling_and_saving(tmp_path):
    extractor = keyrank.Extractor(coreference=True)
    extractor.save(tmp_path / "saved")
    copies = pickle.loads(pickle.dumps(extractor)), keyrank.Extractor.load(tmp_path / "saved")
    assert [copy.extract(BAKERY) for copy in copies] == [extractor.extract(BAKERY)] * 2


WORDS = [
    "Marta",
    "Okafor",
    "She",
    "her",
    "it",
    "they",
    "the oven",
    "ovens",
    "and",
    ",",
    ".",
    "bakes",
    "rye bread (RB)",
    "RB",
    "x",
    "'s",
    "Dr.",
    "of",
    "\n\n",
]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join)


@settings(max_examples=150)
@given(st.lists(TEXTS, max_size=4), st.sampled_from(["tfidf", "rake", keyrank.TextRank(top_third=True)]))
def test_batches_change_nothing_and_no_pronoun_is_shown(texts, method):
    extractor = keyrank.Extractor(method=method, coreference=True, language="en")
    found = list(extractor.extract_many(texts))
    assert found == [extractor.extract(text) for text in texts]
    assert not PRONOUNS & {phrase.text.lower() for phrases in found for phrase in phrases}


def test_an_outside_resolver():
    text = "She is early. The baker sings, and Marta Okafor's oven is hot. We thank her."
    resolver = Listed(["She", "The baker", "Marta Okafor", "her"])
    assert mentions(text, coreference=resolver)["Marta Okafor"] == ["She", "baker", "Marta Okafor", "her"]
    assert resolve(text, resolver).text == (
        "Marta Okafor is early. Marta Okafor sings, and Marta Okafor's oven is hot. We thank Marta Okafor."
    )


def test_a_mention_that_holds_another_keeps_its_words():
    resolver = Listed(["Anna", "her", "She"], ["Rex", "her dog"])
    assert resolve("Anna has Rex. She walks her dog.", resolver).text == "Anna has Rex. Anna walks Anna's dog."


SPANS = st.tuples(st.integers(0, len(BAKERY) - 1), st.integers(1, 25)).map(lambda s: (s[0], min(sum(s), len(BAKERY))))


@settings(max_examples=200)
@given(st.lists(st.lists(SPANS, max_size=5), max_size=4))
def test_any_clusters_give_sound_spans(clusters):
    for phrase in keyrank.extract(BAKERY, method="tfidf", coreference=Fixed(clusters)):
        edges = [0, *(edge for span in phrase.spans for edge in span), len(BAKERY)]
        assert edges == sorted(edges)
        assert phrase.text.lower() not in PRONOUNS
    assert resolve(BAKERY, Fixed(clusters)).text


@pytest.mark.parametrize(
    ("clusters", "error"), [([[(0, 3), (5, 999)]], ValueError), ([(0, 3)], TypeError), ([[("a", "b")]], TypeError)]
)
def test_bad_clusters(clusters, error):
    with pytest.raises(error, match="resolver"):
        keyrank.extract(BAKERY, coreference=Fixed(clusters))
