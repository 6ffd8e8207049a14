import numpy as np
import pytest

import keyrank
from keyrank.text.languages.loading import load_language

pytestmark = pytest.mark.parametrize("method", ["fusion", "neighborrank", "positionrank", "rake"])
GARDEN = (
    "The vegetable garden needs compost. A kitchen garden needs rain. The herb garden is near the tool shed. "
    "We bought a bicycle for the vegetable garden, and a low fence for the kitchen garden."
)


def shown(text, method, **options):
    return [phrase.text for phrase in keyrank.extract(text, method=method, **options)]


def test_exclude_takes_whole_phrases_in_any_variant(method):
    found = shown(
        "The annual report is about a hotel. It is a boutique hotel.", method, exclude=["Annual-Reports", "hotels"]
    )
    assert found == ["boutique hotel"]


def test_no_phrase_holds_a_stop_word(method):
    found = shown("These are Acme drills. The drills are cheap for an Acme.", method, stop_words=["ACME", "cheap"])
    assert found == ["drills"]


@pytest.mark.parametrize(("least", "most"), [(1, 1), (2, 2), (3, 5)])
def test_limits_on_words(method, least, most):
    found = shown(f"{GARDEN} It is a raised cedar planter box.", method, min_words=least, max_words=most)
    assert found
    assert all(least <= len(phrase.split()) <= most for phrase in found)


def test_a_long_form_counts_all_its_words(method):
    text = "The Food and Drug Administration (FDA) has a new chief."
    assert "Food and Drug Administration" not in shown(text, method, max_words=2)
    assert shown(text, method, min_words=4) == ["Food and Drug Administration"]


def test_a_vocabulary_gives_its_terms_whatever_their_tags_and_length(method):
    terms = ["Oslo", "north seas", "Bergen", "state of the art", "IT", "Ministry of Trade and Industry of Norway"]
    text = f"Ferries link Oslo with the North Sea ports. It is state-of-the-art, says the {terms[-1]}."
    found = keyrank.extract(text, method=method, vocabulary=terms)
    assert {(phrase.text, phrase.label) for phrase in found} == {
        ("Oslo", "Oslo"),
        ("North Sea", "north seas"),
        ("state-of-the-art", "state of the art"),
        (terms[-1], terms[-1]),
    }


@pytest.mark.parametrize(
    "vocabulary", [{"New York": ["NYC", "Big Apple"]}, {"NYC": "New York", "Big Apple": "New York"}]
)
def test_aliases_make_one_phrase_with_the_preferred_label(method, vocabulary):
    (found,) = keyrank.extract("We love NYC. The Big Apple is loud.", method=method, vocabulary=vocabulary)
    assert (found.text, found.label, found.key, found.spans) == ("NYC", "New York", "new york", ((8, 11), (17, 26)))


def test_excluding_a_term_or_an_alias_of_a_vocabulary(method):
    options = {"vocabulary": {"New York": ["NYC"], "Boston": []}}
    assert shown("We love NYC and Boston.", method, exclude=["New York"], **options) == ["Boston"]
    assert shown("We love NYC and Boston.", method, exclude=["NYC"], **options) == ["Boston"]


def test_an_empty_vocabulary_gives_nothing(method):
    assert shown(GARDEN, method, vocabulary=[]) == []


def test_a_listed_acronym_is_found_though_the_text_defines_it(method):
    assert shown("A support vector machine (SVM) is fast. We like the SVM.", method, vocabulary=["SVM"]) == ["SVM"]


def test_seeds_steer_by_meaning_for_each_document(method):
    text = "It is a tent with a strong frame and a low price."
    assert shown(text, method, seeds=["cost"], top_k=1) == ["low price"]
    extractor = keyrank.Extractor(method=method, top_k=1)
    found = list(extractor.extract_many([text] * 3, seeds=[["cost"], ["camping"], []]))
    assert [each[0].text for each in found[:2]] == ["low price", "tent"]
    assert found[2] == extractor.extract(text)
    with pytest.raises(ValueError, match="one list for each text"):
        list(extractor.extract_many([text] * 2, seeds=[["cost"]]))


def test_diversity_is_maximal_marginal_relevance(method):
    pool = keyrank.extract(GARDEN, method=method, top_k=25)
    language = load_language("en")

    def vector(phrase):
        read = language.analyze([GARDEN[slice(*phrase.spans[0])]])
        total = language.vectors.embed(read.words, np.ones(len(read.words.entry), bool))[read.tokens.word].sum(axis=0)
        return total / np.linalg.norm(total)

    def margin(phrase):
        likeness = max([0, *(vector(phrase) @ vector(other) for other in chosen)])
        return 0.4 * phrase.score / pool[0].score + 0.6 * (1 - likeness)

    chosen = []
    for _ in range(5):
        chosen.append(max((phrase for phrase in pool if phrase not in chosen), key=margin))
    found = keyrank.extract(GARDEN, method=method, top_k=5, diversity=0.6)
    assert [phrase.key for phrase in found] == [phrase.key for phrase in chosen]
    assert [phrase.score for phrase in found] == sorted((phrase.score for phrase in found), reverse=True)


def test_min_score_cuts_the_list(method):
    found = keyrank.extract(GARDEN, method=method)
    least = found[2].score
    assert keyrank.extract(GARDEN, method=method, min_score=least) == [each for each in found if each.score >= least]


def test_explain_names_signals_and_neighbours(method):
    extractor = keyrank.Extractor(method=method)
    explained = extractor.explain(GARDEN)
    assert [each.keyphrase for each in explained] == extractor.extract(GARDEN)
    garden = next(each for each in explained if each.keyphrase.key.startswith("vegetable garden"))
    assert garden.signals["mentions"] == np.log2(len(garden.keyphrase.spans))
    assert "garden" in garden.similar[0].key
    assert any("kitchen garden" in neighbour.key for neighbour in garden.cooccurring)
    assert extractor.explain("") == []
