import math
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency, fisher_exact

from keyrank import Extractor, Keyphrase
from keyrank.collection.contrast import chance, distinction
from keyrank.collection.entries import find_aliases
from keyrank.collection.listing import Listing
from keyrank.collection.tally import EXCERPT, Entry, Tally, excerpt

TERMS = Extractor(vocabulary=["battery life", "charging port", "customer service", "red light"])


def phrase(key, score=1.0, label=None):
    return Entry(key, label or key, score, (0, 1))


def test_variants_merge_under_the_commonest_spelling():
    texts = ["Charging ports break.", "The charging port broke.", "A loose charging port.", "The red light is dim."]
    first, second = TERMS.summarize(texts).phrases
    assert (first.key, first.documents, first.share) == ("charging port", 3, 0.75)
    assert sorted(first.examples) == list(enumerate(texts[:3]))
    assert (second.label, second.documents) == ("red light", 1)

    tally = Tally()
    for label in ("Heat Pumps", "heat pump", "heat pumps", "heat pumps"):
        tally.add(0, "text", [phrase("heat pump", label=label)])
    assert [(theme.label, theme.documents) for theme in Listing(5).summary(tally, False).phrases] == [("heat pumps", 4)]


@given(st.lists(st.dictionaries(st.sampled_from("abcdef"), st.sampled_from([0.25, 0.5, 1.0])), max_size=30))
def test_counts_and_examples_against_a_plain_count(documents):
    tally = Tally()
    for index, scores in enumerate(documents):
        tally.add(index, "text", [phrase(key, score, key * (1 + index % 2)) for key, score in scores.items()])
    themes = Listing(10).summary(tally, False).phrases
    assert {theme.key: theme.documents for theme in themes} == Counter(key for keys in documents for key in keys)
    assert [theme.documents for theme in themes] == sorted((theme.documents for theme in themes), reverse=True)
    for theme in themes:
        having = [index for index, scores in enumerate(documents) if theme.key in scores]
        assert [e.id for e in theme.examples] == sorted(having, key=lambda index: -documents[index][theme.key])[:3]


@given(st.integers(1, 10**6), st.integers(0, 10**6), st.integers(0, 10**6), st.integers(1, 10**6))
def test_distinction_is_the_root_of_the_likelihood_ratio(a, b, c, d):
    expected = chi2_contingency([[a, b], [c, d]], correction=False, lambda_="log-likelihood").statistic
    assert distinction(a, a + c, a + b, a + b + c + d) == pytest.approx(math.sqrt(abs(expected)), rel=1e-6, abs=1e-3)


def test_a_group_is_set_apart_by_what_is_its_own_and_not_by_what_is_common():
    low = ["Battery life and customer service."] * 8 + ["Battery life and the charging port."] * 2
    high = ["Battery life and the red light."] * 9 + ["Battery life and customer service."]
    summary = TERMS.summarize(low + high, by=[1] * 10 + [5] * 10)
    assert summary.phrases[0].key == "battery life"
    assert [theme.key for theme in summary.groups[1].phrases] == ["customer service"]  # The port is chance.
    assert [theme.key for theme in summary.groups[5].phrases] == ["red light"]
    service = summary.groups[1].phrases[0]
    assert (service.documents, service.share, service.share_elsewhere) == (8, 0.8, 0.1)


def test_empty_texts_do_not_make_every_phrase_of_the_other_group_distinctive():
    summary = TERMS.summarize(["Battery life."] * 10 + ["", None, math.nan] * 5, by=["a"] * 5 + ["b"] * 20)
    assert (summary.documents, summary.empty, summary.groups["b"].empty) == (25, 15, 15)
    assert summary.groups["a"].phrases == summary.groups["b"].phrases == []


def test_groups_come_in_natural_order_and_missing_ones_are_one():
    groups = ["10", math.nan, "b", "9", None, "a", pd.NA, float("nan")]
    summary = TERMS.summarize(["Battery life."] * len(groups), by=groups)
    assert [(name, group.documents) for name, group in summary.groups.items()][-2:] == [("b", 1), (None, 4)]
    assert list(summary.groups)[:3] == ["9", "10", "a"]


def test_a_stream_on_two_workers_gives_the_same():
    texts = [f"The {term} is number {n}." for n in range(1500) for term in ("battery life", "red light")[: 1 + n % 2]]
    groups = [len(text) % 3 for text in texts]
    assert TERMS.summarize(iter(texts), by=iter(groups), workers=2) == TERMS.summarize(texts, by=groups)


def test_no_texts():
    summary = TERMS.summarize([], by=[])
    assert (summary.documents, summary.phrases, summary.groups) == (0, [], {})


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        ("one text", {}, "texts must be a list"),
        (pd.DataFrame({"text": ["a"]}), {}, "not a whole table"),
        (["a", "b"], {"by": "xy"}, "by must be a list"),
        (["a", "b"], {"by": [1]}, "one group for each text"),
        (["a"], {"by": [1, 2]}, "one group for each text"),
        (["a"], {"top_k": 0}, "top_k must be at least 1"),
        ([3], {}, "must be a string"),
    ],
)
def test_bad_arguments(texts, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        TERMS.summarize(texts, **options)


@given(st.integers(0, 400), st.integers(0, 400), st.sampled_from(["word ", "字"]))
def test_an_excerpt_holds_the_mention_and_whole_words(before, after, word):
    passage = excerpt(word * before + "HERE " + word * after, (len(word) * before, len(word) * before + 4))
    assert "HERE" in passage
    assert len(passage) <= EXCERPT + 2
    assert word == "字" or set(passage.strip("…").split()) <= {"word", "HERE"}


@given(st.integers(1, 60), st.integers(0, 60), st.integers(0, 60), st.integers(1, 60))
def test_chance_is_fishers_exact_test(a, b, c, d):
    expected = fisher_exact([[a, b], [c, d]], alternative="greater").pvalue
    assert chance(a, a + c, a + b, a + b + c + d) == pytest.approx(expected, rel=1e-5)


def test_a_text_without_keyphrases_counts_in_a_share_and_an_empty_one_does_not():
    summary = TERMS.summarize(["Battery life.", "It is.", "So what?", "Well.", " "])
    assert (summary.documents, summary.empty, summary.phrases[0].share) == (5, 1, 0.25)


def test_means_and_duplicates():
    texts, stars = ["Battery life.", "Battery life.", "Battery life, a red light.", "Red light."], [1, 1, "4,5", None]
    summary = TERMS.summarize(texts, values=stars)
    assert {theme.key: theme.mean for theme in summary.phrases} == {"battery life": 6.5 / 3, "red light": 4.5}
    assert TERMS.summarize(texts, values=stars, distinct=True).phrases[0][2] == 2


def test_a_summary_counts_tags_unless_a_style_is_chosen():
    assert Extractor().for_counting().style == "tags"
    assert Extractor(style="phrases").for_counting().style == "phrases"
    assert Extractor(method="textrank").for_counting().style == "phrases"


def listed(documents, top_k=10):
    tally = Tally()
    for index, keys in enumerate(documents):
        tally.add(index, "text", [phrase(key) for key in keys])
    return Listing(top_k).summary(tally, False)


def test_a_phrase_is_not_listed_beside_its_part():
    summary = listed([["battery"]] * 6 + [["battery life"]] * 4 + [["strap"]] * 9 + [["head strap"]])
    assert [theme.key for theme in summary.phrases] == ["strap", "battery life"]


def test_a_word_that_the_collection_shares_is_set_aside():
    summary = listed([["game", f"word{n}", f"kind{n % 30}"] for n in range(300)])
    assert [theme.key for theme in summary.shared] == ["game"]
    assert all(theme.key.startswith("kind") for theme in summary.phrases)


def test_an_acronym_counts_with_its_long_form_in_other_documents():
    texts = ["A support vector machine (SVM) sorts the mail.", "The SVM is fast.", "We trained an SVM."]
    first = Extractor(style="phrases").summarize(texts).phrases[0]
    assert (first.label, first.documents) == ("support vector machine", 3)


def test_an_acronym_with_two_long_forms_stays_apart():
    def found(text):
        return text, [Keyphrase(text, text, 1.0, text.lower(), ((0, len(text)),))]

    texts = ["ATM", *["automated teller machine"] * 2]
    assert find_aliases(map(found, texts)) == {"atm": ("automated teller machine",) * 2}
    assert find_aliases(map(found, [*texts, *["asynchronous transfer mode"] * 2])) == {}


def test_a_group_that_nothing_sets_apart_still_has_its_commonest():
    groups = Extractor().summarize(["Solar power", "Solar power", "Wind farms"], by=list("aab")).groups
    assert [(own.phrases, own.commonest[0].label) for own in groups.values()] == [
        ([], "Solar power"),
        ([], "Wind farms"),
    ]
