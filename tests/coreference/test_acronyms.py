import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import keyrank
from keyrank.coreference.linking import link_mentions
from keyrank.text.languages.loading import load_language
from keyrank.text.terms.matching import Terms


def mentions(text, **options):
    found = keyrank.extract(text, top_k=50, **{"method": "tfidf", **options})
    return {phrase.text: [text[start:end] for start, end in phrase.spans] for phrase in found}


@pytest.mark.parametrize("method", ["neighborrank", "textrank", "tfidf", "positionrank"])
def test_an_acronym_counts_for_its_long_form(method):
    text = "A support vector machine (SVM) separates the classes. The SVM needs a kernel, and SVMs are slow."
    found = mentions(text, method=method)
    assert found["support vector machine"] == ["support vector machine", "SVM", "SVM", "SVMs"]
    assert "SVM" not in found


@pytest.mark.parametrize(
    ("form", "acronym"),
    [
        ("Food and Drug Administration", "FDA"),
        ("American Academy of Arts and Sciences", "AAAS"),
        ("Centers for Disease Control and Prevention", "CDC"),
        ("Department of Defense", "DoD"),
        ("social security system", "SSS"),
        ("whole genome sequencing", "WGS"),
        ("polypropylene", "PP"),
        ("deoxyribonucleic acid", "DNA"),
        ("Extensible Markup Language", "XML"),
        ("graphics processing units", "GPUs"),
        ("Alzheimer's disease", "AD"),
        ("research & development", "R&D"),
        ("United Nations", "U.N."),
    ],
)
@pytest.mark.parametrize("pattern", ["{0} ({1})", "{1} ({0})", '{0} ("{1}")', "{0} ({1}; see below)"])
def test_definitions(form, acronym, pattern):
    found = mentions(f"We looked at the {pattern.format(form, acronym)} again. Nobody likes the {acronym} now.")
    assert sorted(found[form]) == sorted([form, acronym, acronym])


@pytest.mark.parametrize(
    "text",
    [
        "She visited the old harbour (NYC) and liked NYC.",
        "They ran a nice long and very cold year (NYC) in NYC.",
        "It is in New York. City (NYC) life is what NYC offers.",
    ],
)
def test_brackets_that_define_nothing(text):
    assert mentions(text) == mentions(text, merge_acronyms=False)


def test_an_acronym_that_is_also_a_word():
    text = "WHO IS AT RISK?\n\nThe World Health Organization (WHO) asked who is ill. The WHO knows."
    assert mentions(text)["World Health Organization"] == ["World Health Organization", "WHO", "WHO"]


def test_a_longer_phrase_keeps_its_acronym():
    text = "We use a new artificial neural network (ANN). The ANN classifier is slow, like any kernel ANN."
    found = mentions(text)
    assert found["artificial neural network"] == ["artificial neural network", "ANN"]
    assert {"ANN classifier", "kernel ANN"} <= set(found)


def test_the_long_form_counts_wherever_it_stands():
    text = "The Food and Drug Administration has a plan. The Food and Drug Administration (FDA) agreed."
    assert len(mentions(text)["Food and Drug Administration"]) == 3


def test_a_second_definition_takes_over():
    text = "We like ML. Take machine learning (ML), as ML is new. Or take maximum likelihood (ML), as ML is old."
    found = mentions(text)
    assert (len(found["machine learning"]), len(found["maximum likelihood"])) == (4, 3)


def test_a_long_form_that_holds_an_acronym():
    text = "Take a support vector machine (SVM). A kernel SVM (KSVM) is better, and we like the KSVM."
    assert mentions(text)["kernel SVM"] == ["kernel SVM", "KSVM", "KSVM"]


@pytest.mark.parametrize("options", [{"merge_acronyms": False}, {"max_words": 1}])
def test_the_acronym_is_shown_where_the_long_form_cannot_be(options):
    assert mentions("A support vector machine (SVM) is slow. We like the SVM.", **options)["SVM"] == ["SVM", "SVM"]


def test_the_users_terms_stay_as_written():
    english, texts = load_language("en"), ["A support vector machine (SVM) is slow. We like the SVM classifier."]
    terms = Terms.of(english.analyze(["SVM classifier"]))
    linked = link_mentions(english.analyze(texts), texts, None, True, [terms])
    assert len(terms.find(linked).start) == 1
    assert len(linked.tokens.tag) == len(english.analyze(texts).tokens.tag) + 2


PIECES = [
    "support vector machine",
    "SVM",
    "SVMs",
    "(SVM)",
    "(",
    ")",
    "Food and Drug",
    "(FD)",
    "FD",
    ".",
    "'s",
    '"',
    "\n",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), max_size=4))
def test_a_definition_holds_in_its_own_document_only(texts):
    extractor = keyrank.Extractor(method="tfidf")
    assert list(extractor.extract_many(texts)) == [extractor.extract(text) for text in texts]
