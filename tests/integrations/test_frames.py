import json
import pickle
from unittest import mock

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyrank import Extractor
from keyrank._util import streams
from keyrank.integrations.arrow import ROWS, ArrowExtractor
from keyrank.integrations.frames import extract_column

EXTRACTOR = Extractor(top_k=3)
TEXTS = ["😀 Solar panels feed the home battery.", None, "", "The heat pump replaced a gas boiler."]


def plain(value):
    return json.loads(json.dumps(value, default=lambda array: array.tolist()))


def expected(texts=TEXTS):
    return plain([None if text is None else [p._asdict() for p in EXTRACTOR.extract(text)] for text in texts])


@pytest.mark.parametrize("dtype", [object, "str", "string", "category", pd.ArrowDtype(pa.string())])
def test_pandas_keeps_nulls_and_the_index(dtype):
    column = pd.Series(TEXTS, index=["d", "a", "a", "b"], dtype=dtype)
    result = extract_column(column, EXTRACTOR)
    assert list(result.index) == ["d", "a", "a", "b"]
    assert plain(result.tolist()) == expected()


def test_a_pandas_result_survives_parquet(tmp_path):
    extract_column(pd.Series(TEXTS), EXTRACTOR).to_frame().to_parquet(tmp_path / "out.parquet")
    assert plain(pd.read_parquet(tmp_path / "out.parquet")["keyphrases"].tolist()) == expected()


def test_a_pandas_column_with_nothing_in_it():
    assert extract_column(pd.Series([float("nan")] * 2)).tolist() == [None, None]
    assert extract_column(pd.Series([], dtype=object)).tolist() == []


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_polars_series_and_lazy_expressions(dtype):
    frame = pl.DataFrame({"text": pl.Series(TEXTS, dtype=dtype)})
    assert extract_column(frame["text"], EXTRACTOR).to_list() == expected()
    lazy = frame.lazy().with_columns(extract_column(pl.col("text"), EXTRACTOR))
    assert lazy.collect()["keyphrases"].to_list() == expected()
    assert extract_column(frame["text"].clear()).to_list() == []


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.string_view()])
def test_arrow_arrays(kind):
    result = extract_column(pa.array(TEXTS, kind), EXTRACTOR)
    assert isinstance(result, pa.Array)
    assert result.to_pylist() == expected()


def test_the_callable_pickles_and_takes_chunks_slices_and_nothing():
    function = pickle.loads(pickle.dumps(ArrowExtractor(EXTRACTOR, workers=2)))
    chunks = [pa.array(TEXTS * ROWS).slice(1), pa.array([], pa.string()), pa.array(TEXTS)]
    assert function(pa.chunked_array(chunks)).to_pylist() == (expected() * (ROWS + 1))[1:]
    assert function(pa.array([], pa.string())).type == function.type
    assert function(pa.nulls(2)).to_pylist() == [None, None]


@pytest.mark.parametrize("make", [pd.Series, pl.Series, pa.array])
def test_labels_and_errors(make, monkeypatch):
    def cells(**options):
        result = extract_column(make(TEXTS), EXTRACTOR, labels=True, **options)
        return result.to_pylist() if make is pa.array else result.to_list()

    labels = [found and [phrase["label"] for phrase in found] for found in expected()]
    assert cells() == labels
    monkeypatch.setattr("keyrank.text.inputs.MAX_CHARACTERS", 10)
    with pytest.raises(ValueError, match="past the limit"):
        cells()
    assert cells(skip_errors=True) == [None, None, [], None]


@pytest.mark.parametrize(
    ("column", "extractor", "message"),
    [
        (pd.DataFrame({"text": TEXTS}), None, "one column"),
        (TEXTS, None, "one column"),
        (pa.array([1]), None, "must hold strings, not int64"),
        (pd.Series([1]), None, "must be a string"),
        (pd.Series(TEXTS), "tfidf", "must be a keyrank.Extractor"),
        (pa.array(TEXTS), Extractor(method="expandrank"), "fit the extractor first"),
    ],
)
def test_refusals(column, extractor, message):
    with pytest.raises((TypeError, ValueError), match=message):
        extract_column(column, extractor)


MIXED = [
    *TEXTS,
    "Too slow",
    "Die Wärmepumpe heizt das Haus mit wenig Strom, und sie senkt die Kosten.",
    "A café in Łódź.",
]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(MIXED), max_size=12), st.sampled_from([1, 300, 10**6]), st.booleans())
def test_arrow_from_arrays_equals_the_objects_however_batches_fall(texts, batch, labels):
    with mock.patch.object(streams, "BATCH_CHARACTERS", batch):
        found = ArrowExtractor(EXTRACTOR, labels=labels)(pa.array(texts, pa.string()))
    found.validate(full=True)
    wanted = [own and [phrase["label"] for phrase in own] if labels else own for own in expected(texts)]
    assert found.to_pylist() == wanted
