"""From the names in a text to its concepts: which sense each name has, and how concepts support each other."""

import functools
from collections.abc import Iterable
from itertools import repeat
from typing import NamedTuple

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.hashing import BASE
from keyrank.compiled.sparse import Sparse
from keyrank.keyphrase import Keyphrase, Span
from keyrank.records import Array, Candidates, Floats, Ints, Mask, Mentions, Scores
from keyrank.text.languages.language import Analysis
from keyrank.text.meaning import meanings_of
from keyrank.text.phrases.candidates import group_by, mention_hashes
from keyrank.vocabulary.matching import Matches, Names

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
        rows, offsets = np.flatnonzero(is_whole), np.append(0, np.cumsum(is_whole))[found.mentions.offsets]
        kept = Mentions(offsets.astype(np.int32), found.mentions.start[rows], found.mentions.end[rows])
        found, concept = Matches(kept, found.name[rows]), concept[rows]
        mentions, source = _merged(found.mentions, proposed)
        hashes, is_found = mention_hashes(mentions, analysis.tokens.word, analysis.keys), source >= 0
        hashes[is_found] = ~(concept[source[is_found]].astype(np.uint64) * BASE)
        phrases = group_by(mentions, hashes, len(hashes))
        first = source[phrases.first]
        own = Found(np.append(concept, np.int32(-1))[first], np.append(found.name, np.int32(-1))[first], meanings)
        phrases.digest[first >= 0] = self.digests[own.concept[first >= 0]]
        return phrases, own

    def _concepts(self, analysis: Analysis, found: Matches) -> tuple[Ints, Floats | None]:
        """That of each mention, and the documents' meanings. A name has one sense in a document."""
        senses, size = self.senses, len(self.concepts)
        concept = self.owner[senses.column[senses.offsets[found.name]]]
        is_ambiguous = senses.offsets[found.name + 1] - senses.offsets[found.name] > 1
        if not is_ambiguous.any():
            return concept, None
        document = np.repeat(np.arange(len(found.mentions.offsets) - 1), np.diff(found.mentions.offsets))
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

    def relabel(self, results: list[Keyphrase], concepts: Array) -> list[Keyphrase]:
        texts, _, scores, _, spans, _ = zip(*results, strict=True) if results else [()] * 6
        return self.results(concepts, texts, scores, spans)

    @functools.cached_property
    def _fields(self) -> Array:
        return np.array([self.labels, self.keys, [each.uri for each in self.concepts]], object).T.copy()

    def results(
        self, concepts: Array, texts: Iterable[str], scores: Iterable[float], spans: Iterable[tuple[Span, ...]]
    ) -> list[Keyphrase]:
        labels, keys, uris = self._fields[concepts].T.tolist()
        return list(map(tuple.__new__, repeat(Keyphrase), zip(texts, labels, scores, keys, spans, uris, strict=True)))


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
def _merged(found: Mentions, proposed: Mentions) -> tuple[Mentions, Ints]:
    """Each run of either once, in order, and its place in `found` or -1."""
    size, end = len(found.start) + len(proposed.start), np.int64(2**62)
    out = Mentions(np.zeros(len(found.offsets), np.int32), np.empty(size, np.int32), np.empty(size, np.int32))
    source, own, other, count = np.empty(size, np.int32), 0, 0, 0
    for document in range(len(found.offsets) - 1):
        while own < found.offsets[document + 1] or other < proposed.offsets[document + 1]:
            first = np.int64(found.start[own]) << 32 | found.end[own] if own < len(found.start) else end
            second = np.int64(proposed.start[other]) << 32 | proposed.end[other] if other < len(proposed.start) else end
            out.start[count], out.end[count] = min(first, second) >> 32, min(first, second) & 0xFFFFFFFF
            source[count] = own if first <= second else -1
            own, other, count = own + int(first <= second), other + int(second <= first), count + 1
        out.offsets[document + 1] = count
    return Mentions(out.offsets, out.start[:count], out.end[:count]), source[:count]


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
