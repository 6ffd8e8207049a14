import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import keyrank
from keyrank.text.languages.loading import load_language
from keyrank.text.terms.matching import Terms
from keyrank.vocabulary.concepts import Concept, Vocabulary

WORDS = st.sampled_from(["oak", "elm", "pine", "fir"])


def labels(text, terms, **options):
    return sorted(each.label for each in keyrank.extract(text, vocabulary=terms, **options))


def concepts(*names, **links):
    return Vocabulary([Concept(f"urn:{n}", {"en": name}, {}, links.get(name, ())) for n, name in enumerate(names)])


@pytest.mark.parametrize(
    ("text", "terms", "expected"),
    [
        ("It crashed, and the screen was broken.", ["crash", "break", "delay"], ["break", "crash"]),
        ("The marketing of the new building is done.", ["market", "build", "building"], ["building"]),
        ("I logged in twice.", ["log in"], ["log in"]),
        ("糖尿病人需要控制血糖。", ["糖尿病", "血糖", "病"], ["糖尿病", "血糖"]),
        ("我们的产品和服务都很好。", ["和服", "服务"], ["服务"]),
        ("The ferry leaves I\u0307zmir for a cafe\u0301.", ["İzmir", "café"], ["café", "İzmir"]),
        ("Farmers wear a cap, and the WHO knows who.", ["CAP", "WHO", "farmer", "crop", "soil"], ["WHO", "farmer"]),
        ("Farmers wear a cap.", ["CAP", "FARMER"], ["CAP", "FARMER"]),
        ("She teaches flamenco.", ["flamenco (dance)"], ["flamenco (dance)"]),
    ],
)
def test_forms(text, terms, expected):
    assert labels(text, terms) == expected


def test_inflected_forms_that_have_other_stems():
    text = "Tehtaan uudet tuotteet valmistetaan keväällä."
    assert labels(text, ["tuote", "tehdas", "talvi"], language="fi") == ["tehdas", "tuote"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mercury is closest to the sun, and its orbit takes 88 days.", "Mercury (planet)"),
        ("Mercury is toxic, like lead and cadmium, and it is a liquid.", "mercury (metal)"),
    ],
)
def test_context_decides_between_concepts_with_one_label(text, expected):
    assert labels(text, concepts("Mercury (planet)", "mercury (metal)")) == [expected]


def test_concepts_with_the_same_label_have_their_own_keys():
    extractor = keyrank.Extractor(vocabulary=concepts("art", "arts", "art (school)"))
    assert len(set(extractor.pipeline.filters(load_language("en")).vocabulary.keys)) == 3


def test_neighbours_in_the_hierarchy_support_each_other():
    def scores(**links):
        found = keyrank.extract(
            "We saw boats, pumps and energy.", vocabulary=concepts("energy", "pump", "boat", **links)
        )
        return {each.label: each.score for each in found}

    alone, linked = scores(), scores(pump=[0])
    assert (linked["pump"] > alone["pump"], linked["energy"] > alone["energy"]) == (True, True)
    assert linked["boat"] == alone["boat"]


@given(st.lists(WORDS, max_size=12), st.sets(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), max_size=20))
def test_against_a_plain_search(words, terms):
    text = " ".join(words)
    expected = sorted(term for term in terms if f" {term} " in f" {text} ")
    assert labels(text, sorted(terms), drop_nested=False, top_k=100, language="en") == expected


TOKENS = st.sampled_from(["heat", "pump", "owner's", "grid", "of", ","])


@given(
    st.lists(st.lists(TOKENS, min_size=1, max_size=4), min_size=1, max_size=5), st.lists(TOKENS, max_size=25), st.data()
)
def test_a_search_near_some_tokens_misses_no_mention_that_holds_one(terms, words, data):
    english = load_language("en")
    listed, analysis = Terms.of(english.analyze(list(map(" ".join, terms)))), english.analyze([" ".join(words)])
    size = len(analysis.tokens.tag)
    near = np.array(data.draw(st.lists(st.booleans(), min_size=size, max_size=size)), np.bool_)

    def runs(found):
        return [(start, end) for start, end in zip(found.start, found.end, strict=True) if near[start:end].any()]

    assert runs(listed.find(analysis, near=near)) == runs(listed.find(analysis))
