import pytest

import keyrank


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't log in.", ["can't log in"]),
        ("Too slow", ["Too slow"]),
        ("It does not work", ["does not work"]),
        ("It logs me out!", ["logs me out"]),
        ("Not very helpful", ["Not very helpful"]),
        ("Unable to connect today", ["Unable to connect"]),
        ("Cheap but noisy.", ["Cheap", "noisy"]),
        ("It is what it is.", []),
        ("Thanks!", []),
    ],
)
def test_a_short_text_without_a_noun_phrase_gives_its_predicates(text, expected):
    found = keyrank.extract(text)
    assert [phrase.text for phrase in found] == [text[slice(*phrase.spans[0])] for phrase in found] == expected


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Too slow", {"min_score": 0.5}),
        ("Too slow", {"stop_words": ["slow"]}),
        ("Too slow", {"vocabulary": ["battery"]}),
        ("Too slow", {"method": "textrank"}),
        ("The hotel closed.", {"exclude": ["hotel"]}),
    ],
)
def test_options_hold_for_predicates(text, options):
    assert keyrank.extract(text, **options) == []
