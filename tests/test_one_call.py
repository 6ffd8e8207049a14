"""The one-call path against the same options taken step by step."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import keyrank
from keyrank.extractor import OPTION_NAMES

SENTENCES = [
    "Marta Okafor runs a bakery in Oslo.",
    "She trains a support vector machine (SVM).",
    "It sorts her rye bread, and the SVM is fast.",
    "Okafor thanks the Bank of England.",
    "Heat pumps\n\n",
    "An air-source heat pump is not a reliable heat source.",
    "The cost of living rose on 12 June 2019.",
    "Die Wärmepumpe heizt das Haus mit wenig Strom, und sie senkt die Kosten.",
    "",
]
TEXTS = st.lists(st.lists(st.sampled_from(SENTENCES), max_size=6).map(" ".join), max_size=3)
VALUES = {
    "method": ["fusion", keyrank.Fusion()],
    "style": ["tags"],
    "top_k": [1, 3, 50],
    "language": ["en", "de"],
    "coreference": [True, "fast"],
    "exclude": [["heat pump"]],
    "stop_words": [["bread"]],
    "vocabulary": [["bakery", "Oslo"]],
    "seeds": [["food"]],
    "diversity": [0.5],
    "min_score": [0.01, 0.2],
    "min_words": [2],
    "max_words": [2, 7],
    "merge_acronyms": [False],
    "drop_nested": [False],
    "skip_boilerplate": [False],
    "vectors": [None],
    "preset": ["paper"],
    "analyzer": [None],
}
OPTIONS = st.lists(st.sampled_from(sorted(VALUES)), max_size=3).flatmap(
    lambda names: st.fixed_dictionaries({name: st.sampled_from(VALUES[name]) for name in names})
)


def test_every_option_is_generated():
    assert set(VALUES) == set(OPTION_NAMES)


@pytest.mark.parametrize("coreference", [False, True])
@given(texts=TEXTS, options=OPTIONS)
def test_both_paths_give_the_same(coreference, texts, options):
    chosen, steps = (keyrank.Extractor(**{"coreference": coreference} | options) for _ in range(2))
    steps.pipeline.one_call = None
    assert list(chosen.extract_many(texts, on_error=repr)) == list(steps.extract_many(texts, on_error=repr))


@pytest.mark.parametrize(
    ("options", "expected"), [({}, True), ({"coreference": True}, True), ({"min_words": 2}, False)]
)
def test_which_options_take_one_call(options, expected):
    assert (keyrank.Extractor(**options).pipeline.one_call is not None) == expected
