from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyrank import Keyphrase
from keyrank.report import highlight
from keyrank.report.highlighting import pieces


def phrase(label, *spans):
    return Keyphrase(label, label, 0.5, label, spans)


class Reader(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes).get("title")))

    def handle_data(self, data):
        self.texts.append(data)


@given(st.lists(st.sets(st.integers(0, 12), max_size=6).map(sorted), max_size=5))
def test_each_character_is_covered_by_the_phrases_whose_spans_hold_it(edges):
    text = "😀bcdefghijkl"
    phrases = [phrase("x", *zip(own[::2], own[1::2], strict=False)) for own in edges]
    found = [(character, list(ranks)) for piece, ranks in pieces(text, phrases) for character in piece]
    assert found == [
        (character, [rank for rank, p in enumerate(phrases) if any(start <= index < end for start, end in p.spans)])
        for index, character in enumerate(text)
    ]


def test_a_notebook_gets_marks_and_no_markup_of_the_users():
    text = '😀 <b>"R&D"</b> costs'
    reader = Reader(highlight(text, [phrase('"><i>', (5, 10))])._repr_html_())
    assert reader.tags == [("div", None), ("mark", '"><i> (0.50)')]
    assert reader.texts == ["😀 <b>", '"R&D"', "</b> costs"]


def test_a_terminal_gets_brackets():
    assert repr(highlight("a heat pump\x1b[2J", [phrase("heat pump", (2, 11))])) == "a [heat pump]\\u001b[2J"


def test_refusals():
    with pytest.raises(ValueError, match="another text"):
        highlight("short", [phrase("x", (2, 11))])
    with pytest.raises(TypeError, match="what extract gave"):
        highlight("short", ["short"])
