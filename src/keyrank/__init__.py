"""Fast, accurate keyphrase extraction that works offline.

>>> import keyrank
>>> keyrank.extract("Heat pumps need little power. A heat pump lasts for years.", top_k=1)[0].key
'heat pump'
"""

import importlib
from typing import TYPE_CHECKING, Any

from keyrank.keyphrase import Keyphrase, Statement

# Each name is imported on first use, because most of them bring Numba with them.
if TYPE_CHECKING:
    from keyrank.collection.records import Summary as Summary
    from keyrank.collection.records import Theme as Theme
    from keyrank.coreference.resolution import Resolution as Resolution
    from keyrank.coreference.resolution import resolve as resolve
    from keyrank.coreference.resolvers.outside import Resolver as Resolver
    from keyrank.corpus.frequencies import Corpus as Corpus
    from keyrank.evaluation import LabelledDocument as LabelledDocument
    from keyrank.evaluation import compare as compare
    from keyrank.evaluation import evaluate as evaluate
    from keyrank.evaluation import read_labelled as read_labelled
    from keyrank.extractor import Extractor as Extractor
    from keyrank.extractor import extract as extract
    from keyrank.integrations.arrow import ArrowExtractor as ArrowExtractor
    from keyrank.integrations.frames import extract_column as extract_column
    from keyrank.integrations.sklearn import KeyphraseVectorizer as KeyphraseVectorizer
    from keyrank.io import read as read
    from keyrank.io.vocabularies import read_vocabulary as read_vocabulary
    from keyrank.pipeline.explain import Explanation as Explanation
    from keyrank.rankers.collabrank import CollabRank as CollabRank
    from keyrank.rankers.embedrank import EmbedRank as EmbedRank
    from keyrank.rankers.expandrank import ExpandRank as ExpandRank
    from keyrank.rankers.fusion import Fusion as Fusion
    from keyrank.rankers.interleave import Interleave as Interleave
    from keyrank.rankers.kemeny import Kemeny as Kemeny
    from keyrank.rankers.key2vec import Key2Vec as Key2Vec
    from keyrank.rankers.multipartiterank import MultipartiteRank as MultipartiteRank
    from keyrank.rankers.neighborrank import NeighborRank as NeighborRank
    from keyrank.rankers.positionrank import PositionRank as PositionRank
    from keyrank.rankers.protocol import Ranker as Ranker
    from keyrank.rankers.rake import Rake as Rake
    from keyrank.rankers.singlerank import SingleRank as SingleRank
    from keyrank.rankers.textrank import TextRank as TextRank
    from keyrank.rankers.tfidf import TfIdf as TfIdf
    from keyrank.rankers.topicalpagerank import TopicalPageRank as TopicalPageRank
    from keyrank.rankers.topicrank import TopicRank as TopicRank
    from keyrank.rankers.wordattraction import WordAttraction as WordAttraction
    from keyrank.report import highlight as highlight
    from keyrank.report import write_report as write_report
    from keyrank.text.key import key as key
    from keyrank.topics import Topics as Topics
    from keyrank.training import train as train

_MODULES = {
    "Resolver": "coreference.resolvers.outside",
    "Resolution": "coreference.resolution",
    "resolve": "coreference.resolution",
    "Corpus": "corpus.frequencies",
    "LabelledDocument": "evaluation",
    "compare": "evaluation",
    "evaluate": "evaluation",
    "read_labelled": "evaluation",
    "Explanation": "pipeline.explain",
    "Extractor": "extractor",
    "extract": "extractor",
    "ArrowExtractor": "integrations.arrow",
    "extract_column": "integrations.frames",
    "KeyphraseVectorizer": "integrations.sklearn",
    "read": "io",
    "read_vocabulary": "io.vocabularies",
    "Ranker": "rankers.protocol",
    "CollabRank": "rankers.collabrank",
    "EmbedRank": "rankers.embedrank",
    "ExpandRank": "rankers.expandrank",
    "Fusion": "rankers.fusion",
    "Interleave": "rankers.interleave",
    "Kemeny": "rankers.kemeny",
    "MultipartiteRank": "rankers.multipartiterank",
    "NeighborRank": "rankers.neighborrank",
    "PositionRank": "rankers.positionrank",
    "Key2Vec": "rankers.key2vec",
    "TopicalPageRank": "rankers.topicalpagerank",
    "WordAttraction": "rankers.wordattraction",
    "Rake": "rankers.rake",
    "SingleRank": "rankers.singlerank",
    "TextRank": "rankers.textrank",
    "TfIdf": "rankers.tfidf",
    "TopicRank": "rankers.topicrank",
    "highlight": "report",
    "write_report": "report",
    "Summary": "collection.records",
    "Theme": "collection.records",
    "Topics": "topics",
    "key": "text.key",
    "train": "training",
}
_NEED_EXTRAS = {"ArrowExtractor"}
__all__ = ["Keyphrase", "Statement", *(name for name in _MODULES if name not in _NEED_EXTRAS)]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'keyrank' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"keyrank.{_MODULES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
