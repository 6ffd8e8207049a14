import numpy as np
import pytest

from keyrank.text.languages.loading import load_language


def cosine(first, second):
    language = load_language("en")
    words = language.analyze([f"{first} {second}"]).words
    one, other = language.vectors.embed(words, np.ones(2, np.bool_))
    return one @ other / np.linalg.norm(one) / np.linalg.norm(other)


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("car", "automobile", "banana"),
        ("price", "cost", "frame"),
        ("hydrogeochemistry", "geochemistry", "guitar"),
        ("microservice", "service", "volcano"),
        ("solar-powered", "solar", "cheese"),
    ],
)
def test_known_and_unknown_words_lie_near_their_kin(word, near, far):
    assert cosine(word, near) > max(0.4, cosine(word, far) + 0.2)


def test_unknown_words_are_not_each_others_twins():
    assert abs(cosine("xqzvk", "qqjxw")) < 0.5
    assert abs(cosine("part1734", "part1735")) < 0.7
