"""Count how often people chose each phrase and each word, for `keyrank.fusion.signals.priors`."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled.hashing import hash_all
from keyrank.fusion.signals.priors import Keyphraseness, PhraseKeyphraseness, WordKeyphraseness
from keyrank.fusion.signals.tokens import JOINED, mark_tokens
from keyrank.fusion.training import LabelledBatch
from keyrank.records import DET, STAND_IN
from keyrank.text.languages.loading import load_language
from keyrank.text.terms.knowledge import STEP
from keyrank.text.terms.matching import Terms

LEAST_SEEN = 6
"""In how many documents a phrase that nobody chose must occur to be kept."""
WORD_EVENTS = ("phrases", "tags", "head", "modifier", "cue_before", "cue_after")


class Counts(NamedTuple):
    """Of some documents of one style."""

    is_tags: bool
    seen: np.ndarray
    """The digest of each phrase of each document, as `found` has those that are keyphrases."""
    found: np.ndarray
    chosen: np.ndarray
    """The digests of all keyphrases, also those that are not in their text."""
    words: np.ndarray
    """For each of `WORD_EVENTS` and each lexicon entry: the trials, and the successes."""

    @classmethod
    def of(cls, batches: Sequence[LabelledBatch], keyphrases: list[str], is_tags: bool) -> Self:
        chosen = hash_all(Terms.of(load_language("en").analyze(keyphrases)).keys)
        seen = np.concatenate([each.batch.candidates.digest for each in batches])
        found = seen[np.concatenate([each.labels for each in batches])]
        return cls(is_tags, seen, found, chosen, sum(_word_counts(each, is_tags) for each in batches))


def _word_counts(labelled: LabelledBatch, is_tags: bool) -> np.ndarray:
    """Each event counts once a document, for a word and its plural together."""
    batch, language = labelled.batch, labelled.batch.language
    tokens, phrases, size = batch.tokens, batch.candidates, len(language.lexicon.zipf)
    entry = np.append(_singulars(), -1)[batch.words.entry][tokens.word]
    document = np.repeat(np.arange(len(tokens.offsets) - 1), np.diff(tokens.offsets))
    start, end, is_right = phrases.mentions.start, phrases.mentions.end, labelled.labels[phrases.phrase]
    is_joined = mark_tokens(tokens, batch.words, batch.keys, language.grammars["tight"]) & JOINED != 0
    is_whole = ~is_joined[start] & ~is_joined[end] & (tokens.flags[start] & STAND_IN == 0)

    def covered(chosen: np.ndarray) -> np.ndarray:
        depth = np.bincount(start[chosen], minlength=len(entry) + 1) - np.bincount(
            end[chosen], minlength=len(entry) + 1
        )
        return np.flatnonzero(np.cumsum(depth)[:-1] > 0)

    def documents(places: np.ndarray) -> np.ndarray:
        places = places[(places >= 0) & (places < len(entry))]
        pairs = np.unique(document[places] * (size + 1) + entry[places] + 1)
        return np.bincount(pairs % (size + 1), minlength=size + 1)[1:]

    def mentions(places: np.ndarray) -> np.ndarray:
        return np.bincount(entry[places[(places >= 0) & (places < len(entry))]] + 1, minlength=size + 1)[1:]

    taken_in, cue = start[is_right & (end - start > 1)], start - 1 - (tokens.tag[start - 1] == DET)
    is_first = is_whole & (phrases.first[phrases.phrase] == np.arange(len(start)))
    events = {
        "tags" if is_tags else "phrases": (documents(covered(np.ones(len(start), bool))), documents(covered(is_right))),
        "head": (documents(end - 1), documents(end[is_right] - 1)),
        "modifier": (documents(np.append(taken_in, start[is_right & is_joined[start]] - 1)), documents(taken_in)),
        "cue_before": (mentions(cue[is_first]), mentions(cue[is_first & is_right])),
        "cue_after": (mentions(end[is_first]), mentions(end[is_first & is_right])),
    }
    return np.array([events.get(name, np.zeros((2, size), np.int32)) for name in WORD_EVENTS], np.int32)


def _singulars() -> np.ndarray:
    singular = load_language("en").literal_keyer.singular
    return np.where(singular >= 0, singular, np.arange(len(singular)))


def _log_odds(trials: np.ndarray, successes: np.ndarray, prior: float, mean: float | None = None) -> np.ndarray:
    """Relative to the mean rate, which counts as `prior` trials."""
    mean = (successes.sum() + 1) / (trials.sum() + 2) if mean is None else mean
    return np.log((successes + prior * mean) / (trials - successes + prior * (1 - mean)) * (1 - mean) / mean)


def keyphraseness(parts: Sequence[Counts]) -> Keyphraseness:
    seen, times = np.unique(np.concatenate([part.seen for part in parts]), return_counts=True)
    digests = np.union1d(seen[times >= LEAST_SEEN], np.concatenate([part.chosen for part in parts]))

    def count(arrays: list[np.ndarray]) -> np.ndarray:
        every = np.sort(np.concatenate([*arrays, np.zeros(0, np.uint64)]))
        return np.searchsorted(every, digests, "right") - np.searchsorted(every, digests)

    def rate(is_tags: bool) -> np.ndarray:
        own = [part for part in parts if part.is_tags == is_tags]
        return _log_odds(count([part.seen for part in own]), count([part.found for part in own]), 6, 0.04)

    phrases = PhraseKeyphraseness(
        phrase_rate=rate(False),
        tag_rate=rate(True),
        times_seen=np.log2(1 + count([part.seen for part in parts])) / 4,
        times_chosen=np.log2(1 + count([part.chosen for part in parts])) / 3,
    )
    totals = dict(zip(WORD_EVENTS, sum(part.words for part in parts)[:, :, _singulars()], strict=True))
    words = WordKeyphraseness(
        phrase_word_rate=_log_odds(*totals["phrases"], 6),
        tag_word_rate=_log_odds(*totals["tags"], 6),
        head_rate=_log_odds(*totals["head"], 8),
        modifier_rate=_log_odds(*totals["modifier"], 4),
        word_seen=np.log2(1 + totals["phrases"][0] + totals["tags"][0]) / 4,
        cue_before=_log_odds(*totals["cue_before"], 60),
        cue_after=_log_odds(*totals["cue_after"], 60),
    )
    phrase_counts, word_counts = (
        np.clip(np.round(np.stack(each, 1) / STEP), -127, 127).astype(np.int8) for each in (phrases, words)
    )
    entries = np.flatnonzero(word_counts.any(axis=1)).astype(np.int32)
    return Keyphraseness(digests, phrase_counts, entries, word_counts[entries])
