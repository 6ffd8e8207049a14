"""Apply the user's stop words, exclusions, vocabulary and limits on length to the candidates of one language."""

from collections.abc import Callable

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.hashing import find_all
from keyrank.pipeline.options import Options
from keyrank.records import BOUND, NO_MENTIONS, OTHER, PART, STAND_IN, Candidates, Ints, Mask, Mentions, Tokens
from keyrank.text.languages.language import Analysis, Language
from keyrank.text.phrases.candidates import group, mention_hashes, shown_mention
from keyrank.text.terms.matching import Terms, covered
from keyrank.vocabulary.concepts import Vocabulary
from keyrank.vocabulary.subjects import Found, Subjects


class TermFilters:
    """`stop_words`, `exclude`, `vocabulary` and the limits on words."""

    def __init__(self, options: Options, language: Language) -> None:
        self.options = options
        self.stop_words = Terms.of(language.analyze(list(options.stop_words))) if options.stop_words else None
        self.excluded = Terms.of(language.analyze(list(options.exclude))) if options.exclude else None
        self.vocabulary = None if options.vocabulary is None else Subjects(Vocabulary.of(options.vocabulary), language)
        listed = self.stop_words, self.excluded, None if self.vocabulary is None else self.vocabulary.terms
        self.terms = [terms for terms in listed if terms is not None]

    def mask_stop_words(self, analysis: Analysis) -> Mask | None:
        """Retag the user's stop words, so that phrases end at them, and say which tokens they are."""
        if self.stop_words is None:
            return None
        found = self.stop_words.find(analysis, any_use=True)
        is_stop = covered(found.start, found.end, len(analysis.tokens.tag))
        analysis.tokens.tag[is_stop] = OTHER
        return is_stop

    def candidates(
        self, analysis: Analysis, propose: Callable[[Analysis], Mentions], is_stop: Mask | None
    ) -> tuple[Candidates, Mask, Found | None]:
        """Group the mentions that `propose` gives into phrases, and say which may be returned and which are terms."""
        if self.vocabulary is None:
            candidates = group(propose(analysis), analysis.tokens, analysis.keys)
            return candidates, self.allowed(analysis, candidates, is_stop), None
        found = self.vocabulary.find(analysis)  # Before a ranker binds them into longer terms.
        candidates, terms = self.vocabulary.candidates(analysis, found, propose(analysis))
        return candidates, (terms.concept >= 0) & self.allowed(analysis, candidates, is_stop), terms

    def allowed(self, analysis: Analysis, candidates: Candidates, is_stop: Mask | None) -> Mask:
        """Which phrases the exclusions, the stop words and the limits on words let through."""
        eligible = ~self.is_excluded(analysis, candidates)
        if is_stop is not None:
            before = np.concatenate([[0], np.cumsum(is_stop)])
            eligible[candidates.phrase[before[candidates.mentions.end] > before[candidates.mentions.start]]] = False
        if self.options.min_words > 1 or self.options.max_words:
            lengths = _lengths(analysis.tokens, candidates)
            eligible &= (lengths >= self.options.min_words) & (lengths <= (self.options.max_words or np.inf))
        return eligible

    def is_excluded(self, analysis: Analysis, candidates: Candidates) -> Mask:
        if self.excluded is None:
            return np.zeros(len(candidates.first), np.bool_)
        is_listed = find_all(self.excluded.table, candidates.digest) >= 0
        hashes = mention_hashes(candidates.mentions, analysis.tokens.word, analysis.keys)  # of aliases too
        is_listed[candidates.phrase[find_all(self.excluded.table, hashes) >= 0]] = True
        return is_listed

    def excluded_spans(self, analysis: Analysis) -> Mentions:
        """Where the excluded phrases stand. A fragment of one does not take its place."""
        return NO_MENTIONS if self.excluded is None or self.vocabulary is not None else self.excluded.find(analysis)


@kernel
def _lengths(tokens: Tokens, candidates: Candidates) -> Ints:
    """The number of words in each phrase, as it would be shown."""
    lengths = np.zeros(len(candidates.first), np.int32)
    for phrase in range(len(lengths)):
        mention = shown_mention(tokens, candidates, phrase)
        for token in range(candidates.mentions.start[mention], candidates.mentions.end[mention]):
            is_repeat = tokens.flags[token] & (BOUND | STAND_IN) == BOUND | STAND_IN
            lengths[phrase] += tokens.tag[token] != PART and not is_repeat
    return lengths
