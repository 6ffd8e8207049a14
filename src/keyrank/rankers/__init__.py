"""The methods: one short file each. A ranker is a frozen dataclass of parameters with one `score` method."""

from typing import Protocol

from keyrank.batch import Batch
from keyrank.records import Scores


class Ranker(Protocol):
    """Anything that scores candidate phrases.

    A ranker may also have:

    - `mentions(analysis, max_words) -> Mentions`, to propose candidates other than runs of adjectives and nouns;
    - `calibrated = True`, if its scores are probabilities, which are then not divided by the document's best;
    - `needs_fit = True`, if it cannot work without `batch.corpus`;
    - `keeps`, to name what `fit` must keep beyond document frequencies: see `Corpus.of`.
    """

    def score(self, batch: Batch) -> Scores:
        """A number for each of `batch.candidates`. Higher is better, and a phrase at 0 or below is not returned."""
        ...
