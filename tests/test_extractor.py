import itertools
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import keyrank
from keyrank._util import streams

ARTICLE = (Path(__file__).parent.parent / "examples" / "heat-pumps.txt").read_text(encoding="utf-8")
TEXTS = [*ARTICLE.split("\n\n"), "", "Lighthouse", "La bomba de calor consume poca electricidad en la vivienda."]
METHODS = ["fusion", "neighborrank", "positionrank"]
WORDS = [
    *("the", "of", "and", "is", "solar", "heat", "Pump", "pumps", "grid", "Bank", "England", "uses", "'s", "42"),
    *("support vector machine (SVM)", "SVM", ".", ",", "\n", "\n\n", "-\n", "C++", "café", "🎉", "\0", "\ud83d"),
]
PROSE = st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join)


def shown(text, **options):
    return [phrase.text for phrase in keyrank.extract(text, **options)]


def test_a_result_has_its_text_key_and_every_span():
    text = "Heat pumps need little power. The heat\npump lasts years, and a heat-pump is quiet."
    best = keyrank.extract(text)[0]
    assert (best.text, best.label, best.key) == ("heat pump", "heat pump", "heat pump")
    assert [text[start:end] for start, end in best.spans] == ["Heat pumps", "heat\npump", "heat-pump"]
    with pytest.raises(AttributeError):
        best.text = "other"


def test_spans_index_code_points():
    text = "🌋🌋 The cafe\u0301 sells coffee."
    assert {text[slice(*phrase.spans[0])] for phrase in keyrank.extract(text)} == {"cafe\u0301", "coffee"}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("The team ports F# code to .NET. The F# code calls C++.", {"F# code", ".NET", "C++"}, {"C", "NET"}),
        ("THE FUEL PUMP LEAKED. REPLACE THE FUEL PUMP.", {"FUEL PUMP"}, {"THE FUEL PUMP", "FUEL PUMP LEAKED"}),
        ("Ask the WHO. Doctors who trust the WHO order vaccines.", {"WHO", "vaccines"}, {"who"}),
        ("The clerk can't find the receipt. She didn’t ask.", {"clerk", "receipt"}, {"t", "didn", "She"}),
        ("The potter glazes the bowl at night.", {"potter", "bowl"}, {"potter glazes", "bowl night"}),
        ("They closed the harbour. Fishing resumed later.", {"harbour"}, {"harbour Fishing"}),
        ("Packing\n* wool socks\n* rain jacket", {"wool socks", "rain jacket"}, {"wool socks rain jacket"}),
        ("We study the thermo-\ndynamics of steam\nengines.", {"thermodynamics", "steam engines"}, {"dynamics"}),
        ("See www.example.org/a 🎉 for the bus route.", {"bus route"}, {"www.example.org/a", "🎉"}),
        ("Other such pumps and various valves failed.", {"pumps", "valves"}, {"such pumps", "various valves"}),
    ],
)
def test_phrases_are_whole_and_real(text, wanted, unwanted, method):
    found = set(shown(text, method=method))
    assert found >= wanted
    assert not found & unwanted


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", ["", " \n\t", "and of the ?!", "🎉", "12 34"])
def test_a_text_without_phrases_gives_an_empty_list(text, method):
    assert keyrank.extract(text, method=method) == []


@pytest.mark.parametrize("word", ["pump", "network", "Paris"])
@pytest.mark.parametrize("method", METHODS)
def test_one_word_repeated_is_still_found(word, method):
    assert set(keyrank.extract(f"{word} " * 300, method=method)[0].text.split()) == {word}


@pytest.mark.parametrize("method", METHODS)
@given(text=PROSE)
def test_results_keep_their_contract(text, method):
    found = keyrank.extract(text, method=method, top_k=30, language="en")
    scores = [phrase.score for phrase in found]
    assert scores == sorted(scores, reverse=True)
    assert all(0 < score <= 1 for score in scores)
    assert len({phrase.key for phrase in found}) == len(found)
    for phrase in found:
        edges = [0, *itertools.chain(*phrase.spans), len(text)]
        assert edges == sorted(edges)
        assert phrase.text == " ".join(phrase.text.split())
    assert keyrank.extract(text, method=method, top_k=3, language="en") == found[:3]


@pytest.mark.parametrize("method", METHODS)
@given(texts=st.lists(PROSE, max_size=5))
def test_a_result_does_not_depend_on_its_batch(texts, method):
    extractor = keyrank.Extractor(method=method)
    assert list(extractor.extract_many(texts)) == [extractor.extract(text) for text in texts]


@pytest.mark.parametrize("method", ["fusion", "embedrank"])
def test_a_word_outside_phrases_has_its_vector_whatever_the_batch(method):
    extractor, texts = keyrank.Extractor(method=method), ["The pump and the valve are quiet.", "A quiet pump."]
    assert next(extractor.extract_many(texts)) == extractor.extract(texts[0])


def test_ties_go_to_the_earlier_phrase():
    assert shown("zebras, apples, and mangoes", method="textrank") == ["zebras", "apples", "mangoes"]


def test_workers_and_threads_give_the_same_results(monkeypatch):
    monkeypatch.setattr(streams, "BATCH_CHARACTERS", 700)
    extractor, texts = keyrank.Extractor(), TEXTS * 20
    expected = [extractor.extract(text) for text in texts]
    assert list(extractor.extract_many(texts, workers=3)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(extractor.extract, texts)) == expected


@pytest.mark.parametrize("workers", [1, 2])
def test_extract_many_is_lazy(workers):
    results = keyrank.Extractor().extract_many(itertools.repeat("A solar panel."), workers=workers)
    assert next(results)[0].text == "solar panel"


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bad_text_fails_in_its_turn(workers):
    texts = ["A solar panel.", None, "A wind farm."]
    results = keyrank.Extractor().extract_many(texts, workers=workers)
    assert next(results)[0].text == "solar panel"
    with pytest.raises(TypeError, match="must be a string, not None"):
        next(results)
    handled = keyrank.Extractor().extract_many(texts, workers=workers, on_error=lambda error: [])
    assert [len(found) for found in handled] == [1, 0, 1]


@pytest.mark.parametrize("workers", [1, 2])
def test_what_was_read_before_a_source_failed_is_not_lost(workers):
    def source():
        yield "A solar panel."
        raise OSError("gone")

    results = keyrank.Extractor().extract_many(source(), workers=workers)
    assert next(results)[0].text == "solar panel"
    with pytest.raises(OSError, match="gone"):
        next(results)


def test_extractors_and_results_pickle():
    extractor = keyrank.Extractor(method="tfidf", exclude=["heat pump"], top_k=4).fit(TEXTS)
    found = extractor.extract(ARTICLE)
    assert pickle.loads(pickle.dumps(extractor)).extract(ARTICLE) == found == pickle.loads(pickle.dumps(found))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"topk": 3}, TypeError, "unknown option 'topk'; did you mean 'top_k'"),
        ({"method": "textrnk"}, ValueError, "did you mean 'textrank'"),
        ({"method": 3}, TypeError, "method must be a name or a ranker object"),
        ({"preset": "papr"}, ValueError, "did you mean 'paper'"),
        ({"top_k": 0}, ValueError, "top_k must be at least 1"),
        ({"top_k": "3"}, TypeError, "top_k must be a whole number"),
        ({"top_k": True}, TypeError, "top_k must be a whole number"),
        ({"diversity": float("nan")}, ValueError, "diversity must be from 0 to 1"),
        ({"min_words": 3, "max_words": 2}, ValueError, "min_words"),
        ({"drop_nested": "no"}, TypeError, "True or False"),
        ({"vectors": 3}, TypeError, "vectors must be the path"),
        *(({name: "word"}, TypeError, f"{name} must be a list") for name in ("exclude", "stop_words", "seeds")),
        ({"keyphrase_ngram_range": (1, 2)}, TypeError, "pass min_words and max_words"),
        ({"vocabulary": "word"}, TypeError, "vocabulary must be a list"),
    ],
)
def test_a_wrong_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        keyrank.extract("A text.", **options)


def test_a_wrong_text_is_refused(monkeypatch):
    extractor = keyrank.Extractor()
    with pytest.raises(TypeError, match="not bytes"):
        extractor.extract(b"A text.")
    for call in (extractor.extract_many, extractor.fit):
        with pytest.raises(TypeError, match="texts must be a list"):
            call("A text.")
    monkeypatch.setattr("keyrank.text.inputs.MAX_CHARACTERS", 5)
    with pytest.raises(ValueError, match="past the limit of 5"):
        extractor.extract("A text.")


def test_a_table_is_not_taken_for_its_column_names():
    with pytest.raises(TypeError, match="texts must be a list of strings, not dict"):
        keyrank.Extractor().extract_many({"id": "A text."})


def test_importing_keyrank_loads_nothing_heavy():
    code = "import sys, keyrank; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"


def test_every_exported_name_exists():
    assert all(getattr(keyrank, name).__name__ == name for name in keyrank.__all__)


@pytest.mark.parametrize("method", METHODS)
def test_a_document_in_sections_keeps_every_mention(method, monkeypatch):
    text = (
        "A heat pump warms the house. The heat pump is quiet.\n\n" * 60 + "Glaciers feed rivers, and not a heat pump."
    )
    (whole,) = [phrase for phrase in keyrank.extract(text, method=method) if phrase.key == "heat pump"]
    for module in ("steps", "sections"):
        monkeypatch.setattr(f"keyrank.pipeline.{module}.SECTION_CHARACTERS", 1200)
    short, found = keyrank.Extractor(method=method, top_k=1).extract_many(["It is a wind farm.", text])
    assert [(phrase.key, phrase.spans) for phrase in found] == [("heat pump", whole.spans)]
    assert 0 < found[0].score <= 1
    assert short[0].text == "wind farm"
