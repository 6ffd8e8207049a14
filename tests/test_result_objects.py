"""Results that compiled code makes, against the same objects made in Python."""

import gc
import pickle
import sys
import tracemalloc

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from keyrank import Keyphrase
from keyrank.pipeline.results import Formatted
from keyrank.records import Strings

LINES = st.text(st.characters(exclude_characters="\n\0"), max_size=6) | st.sampled_from(["pump", "\ud800"])
SPANS = st.lists(st.tuples(*[st.integers(0, 5000) | st.just(2**31 - 1)] * 2), max_size=3).map(tuple)
RESULTS = st.lists(st.lists(st.tuples(LINES, st.floats(0, 1), LINES, SPANS), max_size=4), max_size=4)


def formatted(documents):
    texts, scores, keys, spans = (
        zip(*flat, strict=True) if (flat := [row for own in documents for row in own]) else [()] * 4
    )
    return Formatted(
        np.cumsum([0, *map(len, documents)], dtype=np.int32),
        Strings.of([f"{text}\n" for text in texts]).chars,
        Strings.of([f"{key}\n" for key in keys]).chars,
        np.array(scores, float),
        np.cumsum([0, *map(len, spans)], dtype=np.int32),
        np.array([edge for own in spans for span in own for edge in span], np.int32),
    )


@given(RESULTS)
def test_objects_equal_those_that_python_makes(documents):
    expected = [[Keyphrase(text, text, score, key, spans) for text, score, key, spans in own] for own in documents]
    found = formatted(documents).lists()
    assert repr(found) == repr(expected)
    assert [list(map(hash, own)) for own in found] == [list(map(hash, own)) for own in expected]
    assert pickle.loads(pickle.dumps(found)) == expected
    assert len(set(map(id, found))) == len(found)


def test_a_concept_gives_its_label_key_and_uri():
    arrays = formatted([[("PV", 0.5, "pv", ((0, 2),))]])
    (found,) = arrays.lists(np.array([1], np.int32), ["Wind", "wind", None, "Solar", "solar", "urn:solar"])
    assert found == [Keyphrase("PV", "Solar", 0.5, "solar", ((0, 2),), "urn:solar")]


def test_results_leave_no_memory_and_no_references_behind():
    label = "".join(["heat", " pump"])
    arrays = formatted([[("pumps", 0.5, "pump", ((1, 9000),)), ("grid", 0.4, "grid", ())]] * 1000)
    ways = (), (np.zeros(2000, np.int32), [label, label, None])
    arrays.lists()
    gc.collect()
    tracemalloc.start()
    try:
        before = sys.getrefcount(Keyphrase), sys.getrefcount(label), sys.getrefcount(tuple.__new__)
        for way in ways * 3:
            arrays.lists(*way)
        gc.collect()
        after = sys.getrefcount(Keyphrase), sys.getrefcount(label), sys.getrefcount(tuple.__new__)
        assert after == before
        assert tracemalloc.get_traced_memory()[0] < 10_000
    finally:
        tracemalloc.stop()
