"""List a person, company or product under one name."""

from keyrank.compiled import inner, signed
from keyrank.fusion.signals.inputs import SignalInputs
from keyrank.fusion.signals.phrases import NAMES
from keyrank.records import HONORIFIC, PROPN, Floats, Ints, Scores

SHARE = 0.4
"""The share of a short name's score at which a longer one is likely to be listed too."""
NAME_SHARE, PLACE = map(NAMES.index, ("name_share", "last_place"))


@inner
def merge_namesakes(inputs: SignalInputs, finalists: Ints, rows: Floats, residue: float, probabilities: Scores) -> None:
    """Of "Mr Blair" and "Tony Blair" keep the full name, and of "EMI" and "music giant EMI" the likelier.

    The other keeps `residue` of its score. A place is left alone: "South Africa" is not "Africa".
    """
    for index in range(len(finalists)):
        short = finalists[index]
        if rows[index, NAME_SHARE] < 1 or rows[index, PLACE] > 0.5 or not _is_short_name(inputs, short):
            continue
        found, best = -1, SHARE * probabilities[short]
        for other in range(len(finalists)):
            if probabilities[finalists[other]] > best and _lengthens(inputs, finalists[other], short):
                found, best = other, probabilities[finalists[other]]
        if found >= 0:
            long = finalists[found]
            is_full_name = rows[found, NAME_SHARE] == 1 and not _is_short_name(inputs, long)
            kept, dropped = (long, short) if is_full_name or best > probabilities[short] else (short, long)
            probabilities[kept] = max(best, probabilities[short])
            probabilities[dropped] *= residue


@inner
def _span(inputs: SignalInputs, phrase: int) -> tuple[int, int]:
    mention = inputs.phrases.first[phrase]
    return signed(inputs.phrases.mentions.start[mention]), signed(inputs.phrases.mentions.end[mention])


@inner
def _is_short_name(inputs: SignalInputs, phrase: int) -> bool:
    """Whether a name is one word, alone or after an honorific."""
    start, end = _span(inputs, phrase)
    return bool(end - start == 1 + (inputs.words.traits[inputs.tokens.word[start]] & HONORIFIC != 0))


@inner
def _lengthens(inputs: SignalInputs, long: int, short: int) -> bool:
    """Whether `long` ends in the name of `short`. "Mr Bennet" is no short form of a name that comes after it."""
    start, end = _span(inputs, long)
    short_start, short_end = _span(inputs, short)
    word = inputs.tokens.word
    if long == short or end - start == 1 or word[end - 1] != word[short_end - 1] or inputs.tokens.tag[end - 1] != PROPN:
        return False
    return short_end - short_start == 1 or (start < short_start and not _is_short_name(inputs, long))
