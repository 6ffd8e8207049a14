"""Turn a ranking back into strings and spans."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.keyphrase import Keyphrase
from keyrank.pipeline.objects import NO_CONCEPTS, SEPARATOR, make_keyphrases
from keyrank.rankers.ranking import Ranking
from keyrank.records import Candidates, Chars, Ints, Keys, Scores, Strings, Tokens, decode
from keyrank.text.batch import CandidateBatch
from keyrank.text.keys.singulars import composed
from keyrank.text.languages.language import Analysis
from keyrank.text.phrases.candidates import shown_mention, write_key, write_text

FIRST_ACCENT = 0x300
Written = tuple[Ints, Chars, Chars, Scores, Ints, Ints, bool]
"""The arrays of `Formatted`, and whether a key may have an accent that is still a character of its own."""


class Formatted(NamedTuple):
    """The results of a batch, before they are objects."""

    offsets: Ints
    texts: Chars
    """A line for each result, as `keys` has."""
    keys: Chars
    scores: Scores
    span_offsets: Ints
    edges: Ints
    """The start and the end of each span in turn."""

    @classmethod
    def of(cls, written: Written) -> Self:
        offsets, texts, keys, scores, span_offsets, edges, has_accents = written
        keys = Strings.of([composed(decode(keys))]).chars if has_accents else keys
        return tuple.__new__(cls, (offsets, texts, keys, scores, span_offsets, edges))

    def lists(self, concepts: Ints = NO_CONCEPTS, fields: Sequence[str | None] = ()) -> list[list[Keyphrase]]:
        """The keyphrases of each document. See `make_keyphrases`."""
        return make_keyphrases(self, concepts, fields)

    def deferred(self) -> list[Any]:
        """For each document a `Deferred`, or an empty list."""
        sizes = np.diff(self.offsets).tolist()
        return [tuple.__new__(Deferred, (self, document)) if size else [] for document, size in enumerate(sizes)]


class Deferred(NamedTuple):
    """A document's results, left in the arrays of its batch for an output that needs no objects."""

    batch: Formatted
    document: int


def formatted(analysis: Analysis, candidates: Candidates, ranking: Ranking) -> Formatted:
    characters = analysis.language.lexicon.characters
    return Formatted.of(write_results(analysis.text, characters, analysis.tokens, analysis.keys, candidates, ranking))


def keyphrases(batch: CandidateBatch, ranking: Ranking) -> list[Keyphrase]:
    """The results of all documents, end to end."""
    return list(chain.from_iterable(formatted(batch, batch.candidates, ranking).lists()))


@kernel
def write_results(
    text: Strings, characters: Chars, tokens: Tokens, keys: Keys, candidates: Candidates, ranking: Ranking
) -> Written:
    mentions, shown = candidates.mentions, np.empty(len(ranking.phrase), np.int32)
    room = spans = 0
    for result in range(len(shown)):
        shown[result] = shown_mention(tokens, candidates, ranking.phrase[result])
        spans += candidates.count[ranking.phrase[result]]
        for token in range(mentions.start[shown[result]], mentions.end[shown[result]]):
            word = tokens.word[token]
            room += tokens.end[token] - tokens.start[token] + keys.text.offsets[word + 1] - keys.text.offsets[word] + 2
    texts, key_chars = np.empty(room, np.uint32), np.empty(room, np.uint32)
    edges, ends = np.empty(2 * spans, np.int32), np.zeros(len(shown) + 1, np.int32)
    text_end = key_end = highest = 0
    for document in range(len(ranking.offsets) - 1):
        chars = text.chars[text.offsets[document] : text.offsets[document + 1]]
        for result in range(ranking.offsets[document], ranking.offsets[document + 1]):
            start, end = mentions.start[shown[result]], mentions.end[shown[result]]
            text_end = write_text(chars, characters, tokens, start, end, texts, text_end) + 1
            key_end = write_key(chars, tokens, keys, start, end, key_chars, key_end) + 1
            texts[text_end - 1] = key_chars[key_end - 1] = SEPARATOR
            ends[result + 1] = _write_spans(tokens, candidates, ranking.phrase[result], edges, ends[result])
    for index in range(key_end):
        highest = max(highest, key_chars[index])
    lines = texts[:text_end], key_chars[:key_end]
    return ranking.offsets, lines[0], lines[1], ranking.score, ends, edges[: 2 * ends[-1]], highest >= FIRST_ACCENT


@inner
def _write_spans(tokens: Tokens, candidates: Candidates, phrase: int, edges: Ints, count: int) -> int:
    """Append a phrase's spans. In "bye bye bye", "bye bye" is mentioned once: spans never overlap."""
    mention, reached = signed(candidates.first[phrase]), 0
    while mention >= 0:
        start, end = tokens.start[candidates.mentions.start[mention]], tokens.end[candidates.mentions.end[mention] - 1]
        if start >= reached:
            edges[2 * count], edges[2 * count + 1] = start, end
            count, reached = count + 1, end
        mention = candidates.following[mention]
    return count
