"""Columns of pandas, Polars and Arrow."""

import sys
from typing import TYPE_CHECKING, Any

from keyrank._util import checks
from keyrank.integrations import ready_extractor
from keyrank.integrations.nullable import extract_nullable, labels_of
from keyrank.keyphrase import Keyphrase, Statement, as_record

if TYPE_CHECKING:
    from keyrank.extractor import Extractor

NAME = "keyphrases"


def extract_column(
    column: Any,
    extractor: "Extractor | None" = None,
    *,
    labels: bool = False,
    workers: int = 1,
    skip_errors: bool = False,
) -> Any:
    """The keyphrases of a pandas or Polars `Series`, a Polars expression or an Arrow array, as one of the same kind.

    A null stays null. With `labels`, a cell is a list of strings. With `skip_errors`, a text that cannot be processed
    gives a null.
    """
    if _is(column, "pandas", "Series"):
        return _pandas(column, ready_extractor(extractor), labels, workers, skip_errors)
    if not _is(column, "polars", "Series", "Expr") and not _is(column, "pyarrow", "Array", "ChunkedArray"):
        raise TypeError(f"column must be one column of pandas, Polars or Arrow, not {checks.shown(column)}")
    from keyrank.integrations.arrow import ArrowExtractor

    function = ArrowExtractor(extractor, labels=labels, workers=workers, skip_errors=skip_errors)
    return function(column) if _is(column, "pyarrow", "Array", "ChunkedArray") else _polars(column, function)


def _is(value: object, library: str, *kinds: str) -> bool:
    """A library that has not been imported has made no value, so it need not be installed."""
    return library in sys.modules and any(isinstance(value, getattr(sys.modules[library], kind)) for kind in kinds)


def _pandas(column: Any, extractor: "Extractor", labels: bool, workers: int, skip_errors: bool) -> Any:
    """Plain lists and dicts: pandas cannot read back a Parquet file that it wrote from a nested Arrow column."""
    import pandas as pd

    texts = column.astype(object).to_numpy(na_value=None)
    cells = map(labels_of if labels else _records, extract_nullable(extractor, texts, workers, skip_errors))
    return pd.Series(list(cells), index=column.index, name=NAME, dtype=object)


def _records(found: list[Keyphrase] | None) -> list[dict[str, Any]] | None:
    if not found or isinstance(found[0], Statement):
        return found and list(map(as_record, found))  # type: ignore[return-value]
    return [  # Three times as fast as `as_record`.
        {"text": text, "label": label, "score": score, "key": key, "spans": spans, "uri": uri}
        for text, label, score, key, spans, uri in found
    ]


def _polars(column: Any, function: Any) -> Any:
    import polars as pl
    import pyarrow as pa

    def convert(series: Any) -> Any:
        return pl.Series(NAME, function(pa.chunked_array([series.to_arrow()])))

    if isinstance(column, pl.Series):
        return convert(column)
    kind = pl.Series(pa.array([], function.type)).dtype
    return column.map_batches(convert, return_dtype=kind, is_elementwise=True).alias(NAME)
