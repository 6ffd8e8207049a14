"""The steps of the style "opinions"."""

from collections.abc import Sequence
from itertools import pairwise, repeat

import numpy as np

from keyrank._util.errors import OtherLanguageError
from keyrank.compiled.hashing import find_all
from keyrank.keyphrase import POLARITIES, Opinion, Statement
from keyrank.opinions.built_in import find_statements
from keyrank.opinions.decoding import ASPECT_END, ASPECT_START
from keyrank.opinions.statements import Statements, format_statements
from keyrank.pipeline.filters import TermFilters
from keyrank.pipeline.options import Options
from keyrank.rankers.ranking import KEEP_NESTED, best_phrases
from keyrank.records import NO_MENTIONS, Chars, Ints, Mask, Mentions, Scores, decode
from keyrank.text.keys.singulars import composed
from keyrank.text.languages.language import Analysis, Language
from keyrank.text.languages.loading import load_language
from keyrank.text.phrases.candidates import mention_hashes

UNSUPPORTED = ("vocabulary", "seeds", "diversity", "coreference", "vectors", "preset")


class OpinionSteps:
    def __init__(self, options: Options, language: str, top_k: int) -> None:
        if unsupported := [name for name in UNSUPPORTED if name in options.changed()]:
            raise ValueError(f"the style 'opinions' does not take {' or '.join(unsupported)}")
        if language not in ("auto", "en"):
            raise ValueError(f"the style 'opinions' reads English only, not {load_language(language).name}")
        self.options, self.top_k = options, top_k
        has_filters = options.changed() & {"exclude", "stop_words", "min_words", "max_words"}
        self.filters = TermFilters(options, load_language("en")) if has_filters else None

    def run(self, texts: Sequence[str], language: Language) -> list[list[Statement]] | list[OtherLanguageError]:
        """The statements of each text, or for one that is not English an error, which the caller raises or reports."""
        if language.code != "en":
            return [OtherLanguageError(language.name) for _ in texts]
        analysis = language.analyze(texts)
        statements = find_statements(analysis)
        scores = statements.score
        if self.filters is not None:
            scores = scores * _eligible(self.filters, analysis, statements)
        least = self.options.min_score
        ranking = best_phrases(statements.candidates, scores, self.top_k, least, KEEP_NESTED, NO_MENTIONS, 0)
        read = analysis.text, language.lexicon.characters, analysis.tokens
        found = _as_objects(*format_statements(*read, statements, ranking.offsets, ranking.phrase), ranking.score)
        return [found[start:end] for start, end in pairwise(ranking.offsets.tolist())]


def _eligible(filters: TermFilters, analysis: Analysis, statements: Statements) -> Mask:
    """A statement is also excluded by its aspect."""
    candidates, rows = statements.candidates, statements.triples.rows
    eligible = filters.allowed(analysis, candidates, filters.mask_stop_words(analysis))
    if filters.excluded is not None:
        aspects = Mentions(candidates.mentions.offsets, rows[:, ASPECT_START].copy(), rows[:, ASPECT_END].copy())
        hashes = mention_hashes(aspects, analysis.tokens.word, analysis.keys)
        eligible[candidates.phrase[find_all(filters.excluded.table, hashes) >= 0]] = False
    return eligible


def _as_objects(chars: Chars, polarities: Ints, edges: Ints, ends: Ints, scores: Scores) -> list[Statement]:
    formatted, new = decode(chars), tuple.__new__
    lines = formatted.split("\n")
    texts, keys = lines[:-1:2], lines[1::2] if formatted.isascii() else list(map(composed, lines[1::2]))
    start, end, aspect_start, aspect_end, opinion_start, opinion_end = edges.T.tolist()
    spans = tuple(zip(start, end, strict=True))
    places = [None if place[0] < 0 else place for place in zip(aspect_start, aspect_end, strict=True)]
    opinions = tuple(map(new, repeat(Opinion), zip(places, zip(opinion_start, opinion_end))))  # noqa: B905
    parts = [slice(first, last) for first, last in pairwise(ends.tolist())]
    rows = zip(
        texts,
        texts,
        np.round(scores, 6).tolist(),
        keys,
        map(spans.__getitem__, parts),
        repeat(None),
        map(POLARITIES.__getitem__, polarities.tolist()),
        [key.rpartition(": ")[0] or None for key in keys],
        map(opinions.__getitem__, parts),
        strict=False,
    )
    return list(map(new, repeat(Statement), rows))
