"""Keyphrases as Arrow data, for Parquet files, data frames and Spark alike."""

from collections.abc import Sequence
from typing import Any

from keyrank._util.errors import require
from keyrank.io.cells import encodable
from keyrank.keyphrase import Keyphrase

pa = require("pyarrow", "frames")

KEYPHRASES = pa.list_(
    pa.struct(
        [
            ("text", pa.string()),
            ("label", pa.string()),
            ("score", pa.float64()),
            ("key", pa.string()),
            ("spans", pa.list_(pa.list_(pa.int32()))),
        ]
    )
)


def keyphrase_array(results: Sequence[list[Keyphrase] | None]) -> Any:
    """Give an array of the type `KEYPHRASES`, with an element for each document."""
    try:
        return pa.array(results, KEYPHRASES)
    except UnicodeEncodeError:
        return pa.array([found and list(map(_encodable_phrase, found)) for found in results], KEYPHRASES)


def _encodable_phrase(phrase: Keyphrase) -> Keyphrase:
    return phrase._replace(text=encodable(phrase.text), label=encodable(phrase.label), key=encodable(phrase.key))
