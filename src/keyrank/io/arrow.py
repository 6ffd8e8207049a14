"""Keyphrases as Arrow data, for Parquet files, data frames and Spark alike."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from keyrank._util.errors import require
from keyrank.io.cells import encodable
from keyrank.keyphrase import Keyphrase
from keyrank.pipeline.results import Deferred, Formatted
from keyrank.records import Chars, decode

pa = require("pyarrow", "frames")

_SPAN = pa.list_(pa.int32())
_FIELDS = [
    ("text", pa.string()),
    ("label", pa.string()),
    ("score", pa.float64()),
    ("key", pa.string()),
    ("spans", pa.list_(_SPAN)),
    ("uri", pa.string()),
]
_OPINIONS = pa.list_(pa.struct([("aspect", _SPAN), ("opinion", _SPAN)]))
KEYPHRASES = pa.list_(pa.struct(_FIELDS))
STATEMENTS = pa.list_(
    pa.struct([*_FIELDS, ("polarity", pa.string()), ("aspect", pa.string()), ("opinions", _OPINIONS)])
)


def results_type(has_opinions: bool) -> Any:
    return STATEMENTS if has_opinions else KEYPHRASES


def keyphrase_array(results: Sequence[list[Keyphrase] | Deferred | None], kind: Any) -> Any:
    """Give an array of a `results_type`, with an element for each document."""
    parts, rows = [], np.empty(len(results), np.int64)
    made = [index for index, own in enumerate(results) if type(own) is not Deferred]
    if made or not results:
        parts.append(_from_objects([results[index] for index in made], kind))
        rows[made] = np.arange(len(made))
    starts: dict[int, int] = {}
    for index, own in enumerate(results):
        if type(own) is Deferred:
            if id(own.batch) not in starts:
                starts[id(own.batch)] = sum(map(len, parts))
                parts.append(_from_arrays(own.batch))
            rows[index] = starts[id(own.batch)] + own.document
    whole = parts[0] if len(parts) == 1 else pa.concat_arrays(parts)
    return whole if np.array_equal(rows, np.arange(len(whole))) else whole.take(rows)


def label_array(results: Any) -> Any:
    """Give the labels of a `keyphrase_array`."""
    return pa.ListArray.from_arrays(results.offsets, results.values.field("label"), mask=results.is_null())


def _from_arrays(batch: Formatted) -> Any:
    pairs = pa.ListArray.from_arrays(np.arange(0, len(batch.edges) + 1, 2, dtype=np.int32), batch.edges)
    texts, spans = _lines(batch.texts), pa.ListArray.from_arrays(batch.span_offsets, pairs)
    columns = [texts, texts, pa.array(batch.scores), _lines(batch.keys), spans, pa.nulls(len(texts), pa.string())]
    phrases = pa.StructArray.from_arrays(columns, fields=list(KEYPHRASES.value_type))
    return pa.ListArray.from_arrays(batch.offsets, phrases)


def _lines(chars: Chars) -> Any:
    encoded = encodable(decode(chars)).encode()
    ends = np.flatnonzero(np.frombuffer(encoded, np.uint8) == ord("\n"))
    offsets = np.append(0, ends - np.arange(len(ends))).astype(np.int32)
    return pa.StringArray.from_buffers(len(ends), pa.py_buffer(offsets), pa.py_buffer(encoded.replace(b"\n", b"")))


def _from_objects(results: list[Any], kind: Any) -> Any:
    try:
        return pa.array(results, kind)
    except UnicodeEncodeError:
        return pa.array([None if own is None else list(map(_encodable_fields, own)) for own in results], kind)


def _encodable_fields(phrase: Keyphrase) -> tuple[Any, ...]:
    return tuple(encodable(value) if isinstance(value, str) else value for value in phrase)
