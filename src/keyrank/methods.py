"""The methods by name. Listing them compiles and loads nothing."""

import importlib
from typing import TYPE_CHECKING, NamedTuple

from keyrank.errors import unknown

if TYPE_CHECKING:
    from keyrank.rankers import Ranker


class Method(NamedTuple):
    module: str
    """In `keyrank.rankers`."""
    factory: str
    """What to call there, without arguments, for the ranker."""
    summary: str


METHODS = {
    "neighborrank": Method("neighborrank", "NeighborRank", "PageRank over phrases and their neighbours in meaning"),
    "tfidf": Method("tfidf", "TfIdf", "Words that are frequent here and rare elsewhere"),
    "textrank": Method("textrank", "TextRank", "PageRank over words that stand near each other"),
    "singlerank": Method("singlerank", "SingleRank", "TextRank with edges weighted by counts"),
    "positionrank": Method("positionrank", "PositionRank", "SingleRank that favours early and frequent words"),
}


def ranker_named(name: str) -> "Ranker":
    if name.lower() not in METHODS:
        raise ValueError(unknown("method", name, METHODS))
    method = METHODS[name.lower()]
    ranker: Ranker = getattr(importlib.import_module(f"keyrank.rankers.{method.module}"), method.factory)()
    return ranker
