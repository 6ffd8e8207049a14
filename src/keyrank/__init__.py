"""Fast, accurate keyphrase extraction that works offline.

>>> import keyrank
>>> keyrank.extract("Heat pumps need little power. A heat pump lasts for years.", top_k=1)[0].key
'heat pump'
"""

import importlib
from typing import TYPE_CHECKING, Any

from keyrank.keyphrase import Keyphrase

# Each name is imported on first use, because most of them bring Numba with them.
if TYPE_CHECKING:
    from keyrank.extractor import Extractor as Extractor
    from keyrank.extractor import extract as extract
    from keyrank.io import read as read
    from keyrank.rankers import Ranker as Ranker
    from keyrank.rankers.neighborrank import NeighborRank as NeighborRank
    from keyrank.rankers.positionrank import PositionRank as PositionRank
    from keyrank.rankers.singlerank import SingleRank as SingleRank
    from keyrank.rankers.textrank import TextRank as TextRank
    from keyrank.rankers.tfidf import TfIdf as TfIdf

_MODULES = {
    "Extractor": "extractor",
    "extract": "extractor",
    "read": "io",
    "Ranker": "rankers",
    "NeighborRank": "rankers.neighborrank",
    "PositionRank": "rankers.positionrank",
    "SingleRank": "rankers.singlerank",
    "TextRank": "rankers.textrank",
    "TfIdf": "rankers.tfidf",
}
__all__ = ["Keyphrase", *_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'keyrank' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"keyrank.{_MODULES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
