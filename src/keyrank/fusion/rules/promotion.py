"""Give a whole phrase the score of its part, so that "PCR kits" is listed and not "PCR" and "kits"."""

from keyrank.compiled import inner, signed
from keyrank.fusion.signals.inputs import SignalInputs
from keyrank.fusion.signals.phrases import NAMES
from keyrank.fusion.signals.tokens import JOINED
from keyrank.records import LINK, NOUN, PROPN, Floats, Scores

SHARE, ALWAYS_SHARE = 0.6, 0.15
"""The share of a part's score that its whole needs; and if the part is only ever there, several times or as a name."""
LOOSER = 3
"""How many times `Weights.whole_share` a whole needs if the part is a name, or the head of a phrase with "of"."""
MOST_MENTIONS, LONGEST_WHOLE = 8, 8
"""How many of a part's mentions are searched for its whole, and how many tokens before each."""
ONE_WORD, NAME_SHARE, SPLITS_NAME, PLACE = map(
    NAMES.index, ("one_word", "name_share", "splits_name_share", "last_place")
)


@inner
def promote_whole(
    inputs: SignalInputs, part: int, row: Floats, whole_share: float, residue: float, probabilities: Scores
) -> None:
    """If a phrase mostly occurs inside one longer phrase that is nearly as likely, give that one its score.

    The part keeps `residue` of the whole's old one.
    """
    phrases, mentions = inputs.phrases, inputs.phrases.mentions
    count = phrases.count[part]
    if 2 * inputs.nesting[3 * part + 2] <= count:
        return
    whole, best, mention = -1, 0.0, signed(phrases.first[part])
    for _ in range(min(count // 2 + 1, MOST_MENTIONS)):
        start, end = mentions.start[mention], mentions.end[mention]
        other = mention
        while other + 1 < len(mentions.start) and mentions.start[other + 1] == start:
            other += 1
        while other >= 0 and mentions.start[other] > start - LONGEST_WHOLE:
            longer = phrases.phrase[other]
            if other != mention and mentions.end[other] >= end and 2 * phrases.count[longer] > count:
                is_always = phrases.count[longer] >= count and (count > 1 or row[SPLITS_NAME] > 0)
                share = ALWAYS_SHARE if is_always else SHARE
                if phrases.count[longer] >= count and _completes(inputs, other, mention):
                    share = min(share, whole_share * (LOOSER if row[NAME_SHARE] == 1 else 1))
                elif phrases.count[longer] >= count and _is_head(inputs, other, mention):
                    share = min(share, whole_share * LOOSER)
                is_likely = probabilities[longer] > max(best, share * probabilities[part])
                if is_likely and not _has_likelier_rest(inputs, other, mention, probabilities):
                    whole, best = longer, probabilities[longer]
            other -= 1
        mention = phrases.following[mention]
    if whole >= 0 and best <= probabilities[part]:
        probabilities[whole], probabilities[part] = probabilities[part], best * residue


@inner
def _completes(inputs: SignalInputs, whole: int, part: int) -> bool:
    """Whether the mention `whole` stays within the noun phrase of the mention `part`."""
    mentions = inputs.phrases.mentions
    for token in range(mentions.start[whole] + 1, mentions.end[whole]):
        is_added = token <= mentions.start[part] or token >= mentions.end[part]
        if is_added and not inputs.marks[token] & JOINED:
            return False
    return True


@inner
def _has_likelier_rest(inputs: SignalInputs, whole: int, part: int, probabilities: Scores) -> bool:
    """Whether `whole` goes on to a likelier phrase, which would displace it: "physics of steam engines"."""
    mentions, phrase = inputs.phrases.mentions, inputs.phrases.phrase
    other = part + 1
    while other < len(phrase) and mentions.start[other] < mentions.end[whole]:
        is_rest = mentions.start[other] > mentions.end[part] and mentions.end[other] == mentions.end[whole]
        is_only_there = inputs.phrases.count[phrase[other]] == inputs.phrases.count[phrase[whole]]
        if is_rest and is_only_there and probabilities[phrase[other]] > probabilities[phrase[part]]:
            return not inputs.marks[mentions.start[other]] & JOINED
        other += 1
    return False


@inner
def _is_head(inputs: SignalInputs, whole: int, part: int) -> bool:
    """Whether the mention `part` is one common word, and `whole` goes on from it with "of": "breach of duty"."""
    mentions, tags = inputs.phrases.mentions, inputs.tokens.tag
    start = mentions.start[part]
    return bool(
        mentions.start[whole] == start == mentions.end[part] - 1 and tags[start] == NOUN and tags[start + 1] == LINK
    )


@inner
def promote_full_name(
    inputs: SignalInputs, part: int, row: Floats, share: float, residue: float, probabilities: Scores
) -> None:
    """List "Jason Gardener" in place of "Gardener". A place is left alone: "South Africa" is not "Africa"."""
    phrases, tags, mention = inputs.phrases, inputs.tokens.tag, signed(inputs.phrases.first[part])
    if not (row[ONE_WORD] and row[NAME_SHARE] and row[SPLITS_NAME]) or row[PLACE] > 0.5:
        return
    for _ in range(min(phrases.count[part], MOST_MENTIONS)):
        start, other = phrases.mentions.start[mention], mention - 1
        while other >= 0 and phrases.mentions.start[other] == start - 1:
            full = phrases.phrase[other]
            is_name = tags[start - 1] == PROPN and phrases.mentions.end[other] == start + 1
            if is_name and probabilities[full] > LOOSER * share * probabilities[part] > 0:
                probabilities[full] = max(probabilities[full], probabilities[part])
                probabilities[part] *= residue
                return
            other -= 1
        mention = phrases.following[mention]
