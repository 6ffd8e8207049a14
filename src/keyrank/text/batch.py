"""Analysed documents together with their candidate phrases."""

from dataclasses import dataclass

from keyrank.records import Candidates, Mask
from keyrank.text.languages.language import Analysis
from keyrank.text.phrases.content_words import group_words
from keyrank.text.vectors.built_in import WordVectors


@dataclass(slots=True)
class CandidateBatch(Analysis):
    candidates: Candidates
    eligible: Mask
    """For each phrase, whether the user's options let it be returned."""
    own_vectors: WordVectors | None
    """Those of the `vectors` option."""

    @property
    def vectors(self) -> WordVectors:
        vectors = self.language.vectors if self.own_vectors is None else self.own_vectors
        if vectors is None:
            raise ValueError(f"keyrank has no word vectors for {self.language.name}; pass your own as `vectors`")
        return vectors


def content_words(batch: CandidateBatch) -> Candidates:
    """Each document's distinct nouns and adjectives, and any other word of a candidate, as phrases of one token."""
    return group_words(batch.tokens, batch.keys, batch.candidates.mentions)
