import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyrank.text.keys.singulars import composed
from keyrank.text.languages.loading import load_language


def key(phrase):
    analysis = load_language("en").analyze([phrase])
    return composed("".join(analysis.keys.text.tolist()[word] for word in analysis.tokens.word).strip())


# Users store keys, so these values may not change from one release to the next.
@pytest.mark.parametrize(
    ("expected", "variants"),
    [
        ("heat pump", ["Heat Pumps", "HEAT PUMP", "heat-pump", "heat\u2011pumps", "heat\npump"]),
        ("café", ["café", "cafe\u0301s", "CAFÉ"]),
        ("water filter", ["water \ufb01lter", "ｗａｔｅｒ ｆｉｌｔｅｒｓ", "water fil\u00adter"]),
        ("strasse", ["Straße", "STRASSE"]),
        ("us", ["U.S.", "US"]),
        ("crohn disease", ["Crohn's disease", "Crohn’s diseases", "Crohn disease"]),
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
