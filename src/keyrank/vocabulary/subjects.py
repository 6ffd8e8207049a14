"""From the names in a text to its concepts: which sense each name has, and how concepts support each other."""

import functools
from itertools import chain
from typing import NamedTuple

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.hashing import BASE
from keyrank.compiled.sparse import Sparse
from keyrank.records import Candidates, Floats, Hashes, Ints, Mask, Mentions, Scores, owners
from keyrank.text.languages.language import Analysis
from keyrank.text.meaning import meanings_of
from keyrank.text.phrases.candidates import group_by, mention_hashes
from keyrank.text.terms.matches import Matches, selected, united
from keyrank.vocabulary.matching import Names

SUPPORT = 1.0
"""A concept's odds are multiplied by 1 plus so many times the summed scores of its neighbours in the text, up to 2."""
PLAIN_SENSE, PREFERRED_NAME, NEIGHBOUR_IN_TEXT = 0.12, 0.05, 0.2
"""Added to the cosine between a text and a sense's context: for a name without a qualifier, for a concept's preferred
one, and for each of its neighbours that the text names."""
CONTEXT_NEIGHBOURS = 8


class Found(NamedTuple):
    """For each of a batch's phrases, its concept and its first mention's name, or -1."""

    concept: Ints
    name: Ints
    meanings: Floats | None
    """Those of the documents, if they were needed to choose senses."""


class Subjects(Names):
    @functools.cached_property
    def neighbours(self) -> Sparse:
        """Each concept's broader, narrower and related ones."""
        links = {(own, other) for own, each in enumerate(self.concepts) for other in (*each.broader, *each.related)}
        both = sorted({pair for a, b in links if a != b for pair in ((a, b), (b, a))})
        source, target = np.array(both, np.int32).reshape(-1, 2).T
        return Sparse.of(len(self.concepts), source, target, 1)

    @functools.cached_property
    def _first_senses(self) -> tuple[Ints, Mask]:
        """For the first name with each key, its first concept and whether it has others."""
        offsets, names, _ = self.senses
        return self.owner[names.take(offsets[:-1], mode="clip")], np.diff(offsets) > 1

    @functools.cached_property
    def _contexts(self) -> tuple[Ints, Floats | None, Mask]:
        """For each sense of an ambiguous name, its row of vectors for its qualifier, other names and neighbours.

        Also gives the names that have no qualifier.
        """
        is_ambiguous = np.repeat(np.diff(self.senses.offsets) > 1, np.diff(self.senses.offsets))
        texts, (offsets, others, _) = [], self.neighbours
        for name in self.senses.column[is_ambiguous].tolist():
            concept = self.owner[name]
            near = others[offsets[concept] : offsets[concept + 1]][:CONTEXT_NEIGHBOURS]
            own = [*self.concepts[concept].names(self.language.code), *(self.labels[other] for other in near)]
            texts.append(", ".join(own).replace(self.texts[name], ""))
        is_plain = np.array([not qualifier for qualifier in self.qualifiers])
        return np.cumsum(is_ambiguous, dtype=np.int32) - 1, meanings_of(self.language.analyze(texts)), is_plain

    def candidates(self, analysis: Analysis, found: Matches, proposed: Mentions) -> tuple[Candidates, Found]:
        """A phrase for each concept, among those of the ranker's own mentions, which still shape its graph."""
        concept, meanings = self._concepts(analysis, found)
        is_whole = _outermost(found.mentions, concept)
        if not is_whole.all():
            found, concept = selected(found, is_whole), concept[is_whole]
        places = Matches(found.mentions, np.arange(len(concept), dtype=np.int32))
        mentions, source = united(places, Matches(proposed, np.full(len(proposed.start), -1, np.int32)))
        hashes = mention_hashes(mentions, analysis.tokens.word, analysis.keys)
        _hash_concepts(hashes, source, concept)
        phrases = group_by(mentions, hashes, len(hashes))
        first = source[phrases.first]
        own = Found(np.append(concept, np.int32(-1))[first], np.append(found.name, np.int32(-1))[first], meanings)
        phrases.digest[first >= 0] = self.digests[own.concept[first >= 0]]
        return phrases, own

    def _concepts(self, analysis: Analysis, found: Matches) -> tuple[Ints, Floats | None]:
        """That of each mention, and the documents' meanings. A name has one sense in a document."""
        senses, size = self.senses, len(self.concepts)
        concept, is_ambiguous = (each.take(found.name) for each in self._first_senses)
        if not is_ambiguous.any():
            return concept, None
        document = owners(found.mentions.offsets)
        uses, use_of = np.unique((document << 32 | found.name)[is_ambiguous], return_inverse=True)
        places, use = senses.places(uses & 0xFFFFFFFF)
        name, within = senses.column[places], uses[use] >> 32
        rows, contexts, is_plain = self._contexts
        fit = PLAIN_SENSE * is_plain[name] + PREFERRED_NAME * (name < size)
        if (meanings := meanings_of(analysis)) is not None and contexts is not None:
            fit += np.einsum("ij,ij->i", contexts[rows[places]], meanings[within])
        links, sense = self.neighbours.places(self.owner[name])
        is_named = np.isin(
            within[sense] * size + self.neighbours.column[links], (document * size + concept)[~is_ambiguous]
        )
        fit += NEIGHBOUR_IN_TEXT * np.bincount(sense, is_named, len(fit))
        order = np.lexsort((-fit.round(5), use))
        concept[is_ambiguous] = self.owner[name[order[np.searchsorted(use, np.arange(len(uses)))]]][use_of]
        return concept, meanings

    def supported(self, offsets: Ints, concept: Ints, scores: Scores, is_calibrated: bool) -> Scores:
        """The phrases' scores, raised for concepts whose neighbours are in the same document."""
        if not len(self.neighbours.column):
            return scores
        factor = 1 + SUPPORT * np.minimum(_neighbour_sums(offsets, concept, scores, self.neighbours), 2)
        return np.asarray(scores * factor / (1 + scores * (factor - 1) * is_calibrated))

    @functools.cached_property
    def fields(self) -> list[str | None]:
        """The label, the key and the URI of each concept, end to end."""
        return list(chain.from_iterable(zip(self.labels, self.keys, (each.uri for each in self.concepts), strict=True)))


@kernel
def _outermost(mentions: Mentions, concept: Ints) -> Mask:
    """The mentions that are not inside another of the same concept, as "grid" is in "power grid"."""
    start, end, is_outermost = mentions.start, mentions.end, np.ones(len(concept), np.bool_)
    for first in range(len(concept)):
        second = first + 1
        while second < len(concept) and start[second] < end[first]:
            if concept[second] == concept[first] and (end[second] <= end[first] or start[second] == start[first]):
                is_outermost[second if end[second] <= end[first] else first] = False
            second += 1
    return is_outermost


@kernel
def _hash_concepts(hashes: Hashes, source: Ints, concept: Ints) -> None:
    """Give the mentions of one concept one hash. `source` is each mention's place in `concept`, or -1."""
    for mention in range(len(hashes)):
        if source[mention] >= 0:
            hashes[mention] = ~(np.uint64(concept[source[mention]]) * BASE)


@kernel
def _neighbour_sums(offsets: Ints, concept: Ints, scores: Scores, neighbours: Sparse) -> Scores:
    sums, present = np.zeros(len(scores)), np.zeros(len(neighbours.offsets))  # By concept plus one.
    for document in range(len(offsets) - 1):
        for phrase in range(offsets[document], offsets[document + 1]):
            present[concept[phrase] + 1] = scores[phrase]
        for phrase in range(offsets[document], offsets[document + 1]):
            if concept[phrase] >= 0:
                for link in range(neighbours.offsets[concept[phrase]], neighbours.offsets[concept[phrase] + 1]):
                    sums[phrase] += present[neighbours.column[link] + 1]
        for phrase in range(offsets[document], offsets[document + 1]):
            present[concept[phrase] + 1] = 0
    return sums
