"""What a document counts for in a summary."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from keyrank.collection.tally import Entry
from keyrank.keyphrase import Keyphrase, Statement

Aliases = Mapping[str, tuple[str, str]]
"""From the key of an acronym to the key and the label of its long form."""
_ACRONYM = re.compile(r"([A-Z][A-Z\d]{1,6})s?")
_JOINING_WORDS = {"of", "and", "for", "the", "in", "on", "to"}
_VERDICTS = """
not absolute absurd amaze annoy avoid awesome awful bad best better brilliant buy crap disappoint disappointment disgust
dislike enjoy excellent fantastic favorite fine frustrate garbage glad good great happy hate horrible impress like love
lovely money much nice ok okay outstanding pathetic perfect please purchase recommend regret ridiculous rubbish sad
satisfy shame stupid suck superb terrible trash unacceptable unfortunately unhappy upset waste well wonderful worse
worst wow
"""
_VERDICT_WORDS = frozenset(_VERDICTS.split())


class Counting(NamedTuple):
    aliases: Aliases
    polarity: str | None = None
    """The only one that counts."""

    def entries(self, text: str, results: Sequence[Any]) -> list[Entry]:
        if results and isinstance(results[0], Statement):
            return _opinion_entries(text, [each for each in results if self.polarity in (None, each.polarity)])
        found: dict[str, Entry] = {}
        for result in results:
            key, label = self.aliases.get(result.key) or (result.key, result.label)
            if key not in found:
                found[key] = Entry(key, label, result.score, result.spans[0] if result.spans else (0, 0))
        return list(found.values())


def aspect_of(key: str) -> str:
    """That of a statement's key, or "" for one without an aspect and for any other key."""
    return key.rpartition(": ")[0]


def is_verdict(key: str) -> bool:
    """Whether a statement's key is only a judgement, such as "love it" or "won't buy again", and tells of nothing."""
    return key.endswith(")") and _VERDICT_WORDS.issuperset(key.split()[:-1])


def _opinion_entries(text: str, statements: list[Statement]) -> list[Entry]:
    """Each statement, and each aspect once."""
    found: dict[str, Entry] = {}
    for each in statements:
        signs = each.polarity == "positive", each.polarity == "negative"
        found[each.key] = Entry(each.key, each.label, each.score, each.spans[0], *signs)
        if each.aspect is not None:
            label = " ".join(text[slice(*each.opinions[0].aspect or (0, 0))].replace("\xad", "").split())
            known = found.get(each.aspect) or Entry(each.aspect, label, each.score, each.spans[0])
            found[each.aspect] = known._replace(positive=known.positive | signs[0], negative=known.negative | signs[1])
    return list(found.values())


def find_aliases(documents: Iterable[tuple[str, Sequence[Keyphrase]]]) -> Aliases:
    """Pair each acronym with the long form that some document defines it as, or else that alone has its initials."""
    counts, labels, acronyms = Counter[str](), dict[str, str](), dict[str, str]()
    defined = defaultdict[str, Counter[str]](Counter)
    for text, results in documents:
        for result in results:
            counts[result.key] += 1
            labels.setdefault(result.key, result.label)
            if short := _ACRONYM.fullmatch(result.text):
                acronyms[result.key] = short[1].lower()
            elif " " in result.key:
                uses = (_ACRONYM.fullmatch(text, start, end) for start, end in result.spans)
                for letters in {use[1].lower() for use in uses if use}:
                    defined[letters][result.key] += 1
    spelled = defaultdict[str, list[str]](list)
    for key in (key for key, count in counts.items() if count > 1 and " " in key):
        words = key.lower().split()
        for letters in {"".join(w[0] for w in words), "".join(w[0] for w in words if w not in _JOINING_WORDS)}:
            spelled[letters].append(key)
    aliases = {}
    for key, letters in acronyms.items():
        # By chance, most pairs of letters are the initials of some phrase, so that one must be common too.
        least = max(3, counts[key] / 3) if len(letters) == 2 else counts[key] / 20
        long_forms = list(defined[letters]) or [each for each in spelled[letters] if counts[each] >= least]
        if len(long_forms) == 1:
            aliases[key] = long_forms[0], labels[long_forms[0]]
    return aliases
