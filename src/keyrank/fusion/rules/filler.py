"""Drop phrases that say nothing, and doubtful ones that the networks find unlikely."""

from keyrank.compiled import inner
from keyrank.fusion.signals.inputs import SignalInputs
from keyrank.fusion.signals.phrases import NAMES
from keyrank.records import CAPITAL, CONTENTLESS, EVALUATIVE, PROPN, Floats

NO_DEFECT, NESTED, RUN_ON, GENERIC = range(4)
"""A nested phrase never stands alone. A run-on goes past a noun, once: "systems using sensors". A generic phrase is
common words, mentioned once, that make no known term."""
THRESHOLDS = (0.0, 0.05, 0.15, 0.03)
"""The least probability of a phrase with each defect."""
DEMOTION = 0.01
COMMON_ZIPF = 4.0
MENTIONS, ALONE, LATE_MODIFIER, KNOWN, NAME_SHARE, RAREST = map(
    NAMES.index, ("mentions", "alone", "has_modifier_after_noun", "known_term", "name_share", "least_background")
)


@inner
def is_contentless(inputs: SignalInputs, phrase: int) -> bool:
    """Whether a phrase is a word such as "thing" or "lot", alone or after an adjective such as "good"."""
    mentions, mention = inputs.phrases.mentions, inputs.phrases.first[phrase]
    for token in range(mentions.start[mention], mentions.end[mention]):
        wanted = CONTENTLESS if token == mentions.end[mention] - 1 else EVALUATIVE
        is_name = inputs.tokens.tag[token] == PROPN and inputs.tokens.flags[token] & CAPITAL != 0
        if not inputs.words.traits[inputs.tokens.word[token]] & wanted or is_name:
            return False
    return True


@inner
def defect_of(row: Floats) -> int:
    """What may be wrong with a phrase, from its signals."""
    if row[MENTIONS] == 0 and row[LATE_MODIFIER]:
        return RUN_ON
    if row[MENTIONS] == 0 and row[RAREST] > COMMON_ZIPF and not (row[NAME_SHARE] or row[KNOWN]):
        return GENERIC
    return NO_DEFECT if row[ALONE] else NESTED


@inner
def penalize(probability: float, defect: int, keep_weak: bool) -> float:
    """Drop a phrase whose probability is under its defect's threshold. A nested one only falls behind its whole."""
    if probability >= THRESHOLDS[defect]:
        return probability
    return probability * DEMOTION if defect == NESTED or keep_weak else 0.0
