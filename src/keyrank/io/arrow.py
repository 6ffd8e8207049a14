"""Keyphrases as Arrow data, for Parquet files, data frames and Spark alike."""

from collections.abc import Sequence
from typing import Any

from keyrank._util.errors import require
from keyrank.io.cells import encodable
from keyrank.keyphrase import Keyphrase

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


def keyphrase_array(results: Sequence[list[Keyphrase] | None], kind: Any) -> Any:
    """Give an array of a `results_type`, with an element for each document."""
    try:
        return pa.array(results, kind)
    except UnicodeEncodeError:
        return pa.array([None if own is None else list(map(_encodable_fields, own)) for own in results], kind)


def _encodable_fields(phrase: Keyphrase) -> tuple[Any, ...]:
    return tuple(encodable(value) if isinstance(value, str) else value for value in phrase)
