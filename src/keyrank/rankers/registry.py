"""The methods by name. Listing them compiles and loads nothing."""

import importlib
from typing import NamedTuple

from keyrank._util.errors import unknown


class Method(NamedTuple):
    module: str
    """In `keyrank.rankers`."""
    factory: str
    """What to call there, without arguments, for the ranker."""
    summary: str


METHODS = {
    "fusion": Method("fusion", "Fusion", "The default: the other methods' signals, weighed by a trained model"),
    "fusion-open": Method("fusion", "with_open_data", "The default method, trained on openly licensed data alone"),
    "neighborrank": Method("neighborrank", "NeighborRank", "PageRank over phrases and their neighbours in meaning"),
    "neighborrank-tfidf": Method("interleave", "model_1", "What both NeighborRank and TF-IDF rank high"),
    "neighborrank-kemeny": Method("kemeny", "model_2", "The consensus of NeighborRank, TF-IDF and PositionRank"),
    "tfidf": Method("tfidf", "TfIdf", "Words that are frequent here and rare elsewhere"),
    "textrank": Method("textrank", "TextRank", "PageRank over words that stand near each other"),
    "singlerank": Method("singlerank", "SingleRank", "TextRank with edges weighted by counts"),
    "positionrank": Method("positionrank", "PositionRank", "SingleRank that favours early and frequent words"),
    "expandrank": Method("expandrank", "ExpandRank", "SingleRank helped by the nearest documents of a collection"),
    "collabrank": Method("collabrank", "CollabRank", "SingleRank over a cluster of a collection's documents"),
    "topicrank": Method("topicrank", "TopicRank", "PageRank over groups of similar phrases, with one phrase from each"),
    "multipartiterank": Method("multipartiterank", "MultipartiteRank", "PageRank over phrases, linked across topics"),
    "topicalpagerank": Method(
        "topicalpagerank", "TopicalPageRank", "SingleRank that favours words of the text's topics"
    ),
    "wordattraction": Method(
        "wordattraction", "WordAttraction", "PageRank over frequent words that are near in meaning"
    ),
    "key2vec": Method("key2vec", "Key2Vec", "PageRank over phrases that favours the theme of the first sentence"),
    "embedrank": Method("embedrank", "EmbedRank", "Phrases that are nearest in meaning to the whole text"),
    "rake": Method("rake", "Rake", "Long runs of words between stop words"),
}


def ranker_named(name: str) -> object:
    if name.lower() not in METHODS:
        raise ValueError(unknown("method", name, METHODS))
    method = METHODS[name.lower()]
    return vars(importlib.import_module(f"keyrank.rankers.{method.module}"))[method.factory]()
