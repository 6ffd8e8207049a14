"""Precision, recall, F1 and mean average precision."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from keyrank._util import checks
from keyrank._util.errors import unknown
from keyrank.evaluation.datasets import LabelledDocument, has_uris
from keyrank.evaluation.matching import Matcher
from keyrank.keyphrase import Keyphrase
from keyrank.records import Array

Ranked = Iterable[str | Keyphrase]
DIVISORS = ("k", "returned")


class Figures(NamedTuple):
    """Each from 0 to 1."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, eq=False)
class Evaluation:
    """What was counted in each document, and the figures that follow. Each array has an element for each document."""

    ids: Array
    correct: Array
    predicted: Array
    """What precision divides by."""
    gold: Array
    average_precision: Array

    @property
    def micro(self) -> Figures:
        """From the counts of all documents together."""
        return Figures(*map(float, _figures(self.correct.sum(), self.predicted.sum(), self.gold.sum())))

    @property
    def macro(self) -> Figures:
        """The mean of each figure over the documents that have gold."""
        return Figures(*map(self._mean, _figures(self.correct, self.predicted, self.gold)))

    @property
    def map(self) -> float:
        """The mean average precision of the documents that have gold.

        A document adds the precision at each correct rank up to its number of gold phrases, and divides by that number.
        """
        return self._mean(self.average_precision)

    def _mean(self, values: Array) -> float:
        return float(values.sum() / max(np.count_nonzero(self.gold), 1))


def evaluate(
    documents: Iterable[LabelledDocument],
    predictions: Mapping[Any, Ranked] | Iterable[Ranked],
    *,
    k: int | None = 10,
    stemmer: str | None = "porter",
    present_only: bool = False,
    precision_by: str = "k",
) -> Evaluation:
    """Score the best `k` distinct predictions of each document, or all of them for None.

    `predictions` are lists, best first, of strings or results: one for each document in order, as `extract_many` gives
    them, or by id, where a document that is left out has none. `stemmer` names a Snowball stemmer, or is None for an
    exact match but for case and punctuation. `present_only` keeps only the gold that occurs in the text. Precision
    divides by "k", so that a short list is no gain, or by the number "returned". Gold that is URIs is
    compared with the results' `uri`.
    """
    if k is not None:
        checks.whole("k", k, 1)
    if checks.string("precision_by", precision_by) not in DIVISORS:
        raise ValueError(unknown("value of precision_by", precision_by, DIVISORS))
    matcher, documents = Matcher(stemmer), _checked(documents)
    rows, by_uri = [], has_uris(documents)
    for document, ranked in zip(documents, _aligned(documents, predictions), strict=True):
        gold = matcher.gold(document, present_only)
        is_correct = [key in gold for key in _distinct_keys(ranked, matcher, by_uri)[:k]]
        predicted = k if k is not None and precision_by == "k" else len(is_correct)
        rows.append((document.id, sum(is_correct), predicted, len(gold), _average_precision(is_correct, len(gold))))
    return Evaluation(*map(np.array, zip(*rows, strict=True)))


def _checked(documents: Iterable[LabelledDocument]) -> list[LabelledDocument]:
    documents = list(documents)
    if not documents or not all(isinstance(document, LabelledDocument) for document in documents):
        raise ValueError("documents must hold at least one LabelledDocument, as read_labelled gives them")
    return documents


def _aligned(documents: list[LabelledDocument], predictions: Mapping[Any, Ranked] | Iterable[Ranked]) -> list[Any]:
    if not isinstance(predictions, Mapping):
        lists = list(checks.several("predictions", predictions, "lists, one a document"))
        if len(lists) != len(documents):
            raise ValueError(f"there are {len(lists)} lists of predictions for {len(documents)} documents")
        return lists
    by_id, ids = {str(name): ranked for name, ranked in predictions.items()}, [str(each.id) for each in documents]
    if len(set(ids)) < len(ids):
        raise ValueError("two documents have the same id, so predictions cannot be matched to them by id")
    if by_id.keys().isdisjoint(ids):
        raise ValueError(f"no prediction has the id of a document, such as {ids[0]!r}")
    return [by_id.get(name, ()) for name in ids]


def _distinct_keys(ranked: Ranked, matcher: Matcher, by_uri: bool) -> list[str]:
    phrases = checks.several("a document's predictions", ranked)
    return list(dict.fromkeys(_key(each, matcher, by_uri) for each in phrases))


def _key(prediction: object, matcher: Matcher, by_uri: bool) -> str:
    if not isinstance(prediction, Keyphrase):
        return matcher.key(checks.string("a prediction", prediction))
    return prediction.uri if by_uri and prediction.uri else matcher.key(prediction.label)


def _average_precision(is_correct: list[bool], gold: int) -> float:
    ranks = [rank for rank, correct in enumerate(is_correct[:gold], 1) if correct]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / max(gold, 1)


def _figures(correct: Array, predicted: Array, gold: Array) -> tuple[Array, Array, Array]:
    precision, recall = correct / np.maximum(predicted, 1), correct / np.maximum(gold, 1)
    return precision, recall, 2 * correct / np.maximum(predicted + gold, 1)
