import dataclasses
import pickle

import pytest
from ranker_oracles import TEXTS

import keyrank
from keyrank.rankers.registry import METHODS, ranker_named

AWKWARD = ["pump " * 2000, "pump, " * 2000, "\0 \ud800 x" * 20, "a" * 5000, "Heat pumps (HP) work. The HP is good."]
RANKERS = [*METHODS, keyrank.TextRank(top_third=True)]


@pytest.mark.parametrize("preset", [None, "paper"])
@pytest.mark.parametrize("method", RANKERS, ids=str)
def test_results_owe_nothing_to_the_batch(method, preset):
    texts = TEXTS + AWKWARD
    extractor = keyrank.Extractor(method=method, preset=preset).fit(texts)
    alone = [extractor.extract(text) for text in texts]
    assert all(alone[3 : len(TEXTS)])
    assert list(extractor.extract_many(texts)) == alone
    assert list(pickle.loads(pickle.dumps(extractor)).extract_many(texts[::-1], workers=2)) == alone[::-1]


@pytest.mark.parametrize("method", RANKERS, ids=str)
def test_a_vocabularys_overlapping_terms_are_ranked(method):
    extractor = keyrank.Extractor(method=method, vocabulary=["heat pump", "pump of the year"]).fit(TEXTS)
    found = extractor.extract("The heat pump of the year is here. It is a heat pump.")
    assert "heat pump" in {phrase.label for phrase in found} <= {"heat pump", "pump of the year"}


@pytest.mark.parametrize("method", METHODS)
def test_each_parameter_is_checked(method):
    ranker = ranker_named(method)
    for field in dataclasses.fields(ranker):
        for value in (-1, "many", float("nan")):
            with pytest.raises((TypeError, ValueError), match=field.name):
                dataclasses.replace(ranker, **{field.name: value})
