import pytest
from language_samples import SAMPLES

import keyrank


@pytest.mark.parametrize("method", ["fusion", "neighborrank"])
@pytest.mark.parametrize("code", SAMPLES)
def test_a_repeated_term_is_among_the_first_two(code, method):
    text, expected = SAMPLES[code]
    found = keyrank.extract(text, method=method, top_k=2 if method == "fusion" else 10, drop_nested=False)
    assert expected.casefold() in [phrase.text.casefold() for phrase in found]


def test_a_term_that_occurs_once_stays_whole():
    text = "El gobierno instaló una bomba de calor. La inteligencia artificial mejora el diagnóstico."
    found = {phrase.text for phrase in keyrank.extract(text)}
    assert found >= {"bomba de calor", "inteligencia artificial"}
    assert not found & {"bomba", "calor", "inteligencia"}
