"""What a ranker is given."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from keyrank.records import Candidates, Mask
from keyrank.text.language import Analysis
from keyrank.text.vectors import WordVectors

if TYPE_CHECKING:
    from keyrank.corpus import Corpus


@dataclass(slots=True)
class Batch(Analysis):
    """Analysed documents with their candidate phrases, and what else a ranker may draw on."""

    candidates: Candidates
    eligible: Mask
    """For each phrase, whether the user's options let it be returned."""
    own_vectors: WordVectors | None
    """The user's."""
    corpus: "Corpus | None"
    """What `fit` learned."""
    top_k: int

    @property
    def vectors(self) -> WordVectors:
        vectors = self.language.vectors if self.own_vectors is None else self.own_vectors
        if vectors is None:
            raise ValueError(f"keyrank has no word vectors for {self.language.name}; pass your own as `vectors`")
        return vectors
