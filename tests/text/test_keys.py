import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import keyrank
from keyrank import key


# Users store keys, so these values may not change from one release to the next.
@pytest.mark.parametrize(
    ("expected", "variants"),
    [
        ("heat pump", ["Heat Pumps", "HEAT PUMP", "heat-pump", "heat\u2011pumps", "heat\npump"]),
        ("café", ["café", "cafe\u0301s", "CAFÉ"]),
        ("water filter", ["water \ufb01lter", "ｗａｔｅｒ ｆｉｌｔｅｒｓ", "water fil\u00adter"]),
        ("strasse", ["Straße", "STRASSE"]),
        ("US", ["U.S.", "US"]),
        ("crohn disease", ["Crohn's disease", "Crohn’s diseases", "Crohn disease"]),
        ("wifi", ["Wi-Fi", "wifi", "WiFi"]),
        ("email", ["e-mail", "E-mails", "email"]),
        ("nonlinear", ["non-linear", "nonlinear"]),
        ("long term", ["long-term", "long term", "longterm"]),
        ("health care", ["healthcare", "health-care", "health care"]),
        ("color printer", ["colour printers", "Color Printer"]),
        ("organization", ["organisations", "organization"]),
        ("pseudonymization", ["pseudonymisation", "pseudonymization"]),
        ("data center", ["data centres", "data center"]),
        ("advertising", ["advertising"]),
        ("dose response", ["dose–response", "dose-response"]),
        ("401(k)", ["401(k)", "401(K)"]),
        ("AIDS", ["AIDS"]),
        ("PET scan", ["PET scans", "PET Scan"]),
        ("Windows", ["Windows"]),
        ("window", ["windows", "Window"]),
        ("apple pie", ["Apple pie", "APPLE PIES"]),
        ("mW", ["mW"]),
        ("mw", ["MW"]),
        ("co2", ["CO₂", "CO2"]),
        ("node.js", ["Node.js", "node.JS"]),
        ("api", ["API", "APIs"]),
        ("city", ["cities"]),
        ("movie", ["movies"]),
        ("cache", ["caches"]),
        ("ash", ["ashes"]),
        ("hero", ["heroes"]),
        ("virus", ["virus", "viruses"]),
        ("analysis", ["analysis", "analyses"]),
        ("mouse", ["mice"]),
        ("child", ["children"]),
        ("matrix", ["matrices"]),
        ("chairman", ["chairmen"]),
        ("eigenvector", ["eigenvector", "eigenvectors"]),
        ("zorblax", ["zorblax", "zorblaxes"]),
        ("microtechnology", ["microtechnologies"]),
    ],
)
def test_variants_share_a_key(expected, variants):
    assert {key(variant) for variant in variants} == {expected}


@pytest.mark.parametrize(
    "words",
    [
        *("university universe", "organ organization", "news new", "physics physic", "policy police", "AIDS aid"),
        *("C C++ C#", "cool cooling cooler", "GPS GP", "résumé resume", "loss los", "status statue", "H5N1 H1N1"),
    ],
)
def test_other_words_stay_apart(words):
    assert len({key(word) for word in words.split()}) == len(words.split())


@given(
    st.text(
        st.characters(categories=["Ll", "Lu"], max_codepoint=0x52F, exclude_characters="İ"), min_size=1, max_size=12
    )
)
def test_a_key_ignores_the_unicode_form(word):
    assert key(unicodedata.normalize("NFD", word)) == key(unicodedata.normalize("NFC", word))


def test_a_word_with_a_meaning_in_capitals_is_its_own_phrase():
    found = keyrank.extract("I run Windows by the window. Clean windows help, and so does Windows.")
    assert {phrase.key: len(phrase.spans) for phrase in found if " " not in phrase.key}["Windows"] == 2
    assert [len(phrase.spans) for phrase in keyrank.extract("Windows are costly. We have windows.")] == [2]
    assert not keyrank.extract("We chose Apple.", exclude=["apple"])


WORDS = [
    "the",
    "AIDS",
    "vaccine",
    "Windows",
    "colour",
    "e-mails",
    "mW",
    "Procter & Gamble",
    "Crohn's",
    "of",
    "U.S.",
    ".",
]


@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join))
def test_a_results_key_is_that_of_its_text(text):
    found = keyrank.extract(text, language="en")
    assert [phrase.key for phrase in found] == [key(phrase.text) for phrase in found]


def test_keys_of_other_languages():
    assert key("réseaux neuronaux", language="French") == "réseau neuronal"
    with pytest.raises(ValueError, match="unknown language"):
        key("heat pump", language="Elvish")
