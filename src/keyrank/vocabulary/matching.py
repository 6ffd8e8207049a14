"""Find a vocabulary's terms and aliases in text, and label the results with the preferred terms."""

from collections.abc import Mapping, Sequence

import numpy as np

from keyrank.compiled.hashing import find_all, hash_all
from keyrank.keyphrase import Keyphrase
from keyrank.records import Candidates, Ints, Mentions
from keyrank.text.key import phrase_keys
from keyrank.text.languages.language import Analysis, Language
from keyrank.text.phrases.candidates import group_by, mention_hashes
from keyrank.text.phrases.mentions import union
from keyrank.text.terms.matching import Terms


class Vocabulary:
    """Preferred terms and their aliases. All of a term's names make one phrase, with the preferred term's key."""

    def __init__(self, aliases: Mapping[str, Sequence[str]], language: Language) -> None:
        self.labels = list(aliases)
        analysis = language.analyze([*aliases, *(name for names in aliases.values() for name in names)])
        self.terms = Terms.of(analysis)
        owners = np.repeat(np.arange(len(aliases)), [len(names) for names in aliases.values()])
        self.preferred_hash = hash_all(self.terms.keys)[np.concatenate([np.arange(len(aliases)), owners])]
        self.keys = phrase_keys(analysis)[: len(aliases)]

    def candidates(self, analysis: Analysis, found: Mentions, mentions: Mentions) -> Candidates:
        """The terms that were `found` in the text, among the ranker's own `mentions`, which still shape its graph."""
        mentions = union(analysis.tokens.offsets, (mentions.start, mentions.end), (found.start, found.end))
        hashes = mention_hashes(mentions, analysis.tokens.word, analysis.keys)
        names = find_all(self.terms.table, hashes)
        hashes[names >= 0] = self.preferred_hash[names[names >= 0]]
        return group_by(mentions, hashes, len(hashes))

    def relabel(self, results: list[Keyphrase], candidates: Candidates, phrases: Ints) -> list[Keyphrase]:
        terms = find_all(self.terms.table, candidates.digest[phrases]).tolist()
        return [
            Keyphrase(result.text, self.labels[term], result.score, self.keys[term], result.spans)
            for result, term in zip(results, terms, strict=True)
        ]
