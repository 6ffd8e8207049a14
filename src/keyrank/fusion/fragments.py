"""Keep fragments and filler off the list.

Gold sets do not punish a weak phrase that fills a place nobody else wanted, so the networks never learn to. Readers do.
"""

from keyrank.compiled import inner
from keyrank.fusion.signals.inputs import SignalInputs
from keyrank.fusion.signals.phrases import NAMES
from keyrank.fusion.signals.tokens import JOINED
from keyrank.records import LINK, Candidates, Floats, Scores

NO_DEFECT, FRAGMENT, RUN_ON, FILLER = range(4)
"""A fragment never stands alone. A guess runs on past a noun, once: "systems using sensors"."""
THRESHOLDS = (0.0, 0.05, 0.1, 0.25)
MENTIONS, ALONE, ONE_WORD, LATE_MODIFIER, STARTS_WITH_NUMBER, LAST_IS_FILLER = map(
    NAMES.index,
    (
        *("mentions", "alone", "one_word", "has_modifier_after_noun"),
        *("starts_with_number", "last_filler"),
    ),
)
INSIDE_LONGER, SPLITS_NAME = map(NAMES.index, ("inside_longer_share", "splits_name_share"))
ALWAYS = 0.999
DEMOTION = 0.01
ONCE, REPEATED = 0.6, 0.15
"""The share of a part's score that its whole needs, if they occur together once, and if more often or as a name."""
NEARBY, MAX_EXTENSIONS = 14, 5


@inner
def crosses_phrase_boundary(inputs: SignalInputs, phrase: int) -> bool:
    """Whether a phrase occurs once, and runs from one plain phrase into the middle of another: "cost of heat"."""
    mention, marks = inputs.phrases.first[phrase], inputs.marks
    start, end = inputs.phrases.mentions.start[mention], inputs.phrases.mentions.end[mention]
    if inputs.phrases.count[phrase] > 1 or not (marks[start] | marks[end]) & JOINED:
        return False
    is_linked = False
    for token in range(start + 1, end - 1):
        is_linked |= marks[token] & JOINED == 0 and inputs.tokens.tag[token] == LINK
    return is_linked


@inner
def defect_of(row: Floats) -> int:
    """What may be wrong with a phrase, from its signals."""
    if row[LAST_IS_FILLER] and (row[ONE_WORD] or row[STARTS_WITH_NUMBER]):
        return FILLER
    if row[MENTIONS] == 0 and row[LATE_MODIFIER]:
        return RUN_ON
    return NO_DEFECT if row[ALONE] else FRAGMENT


@inner
def penalize_fragment(probability: float, defect: int) -> float:
    """A doubtful phrase must be likely to keep its place. A fragment that is not falls behind what it was cut from."""
    if probability >= THRESHOLDS[defect]:
        return probability
    return probability * DEMOTION if defect == FRAGMENT else 0.0


@inner
def promote_whole(phrases: Candidates, part: int, row: Floats, first: int, last: int, probabilities: Scores) -> None:
    """If a phrase only ever occurs inside one longer phrase that is nearly as likely, give that one its place."""
    if row[INSIDE_LONGER] < ALWAYS:
        return
    mentions, count = phrases.mentions, phrases.count[part]
    start, end = mentions.start[phrases.first[part]], mentions.end[phrases.first[part]]
    whole, best = -1, probabilities[part] * (ONCE if count == 1 and not row[SPLITS_NAME] else REPEATED)
    for other in range(max(part - NEARBY, first), min(part + MAX_EXTENSIONS, last)):  # In order of first mention.
        mention = phrases.first[other]
        is_around = (mentions.start[mention] <= start) & (end <= mentions.end[mention]) & (other != part)
        if is_around & (phrases.count[other] >= count) & (probabilities[other] > best):
            whole, best = other, probabilities[other]
    if whole >= 0 and best <= probabilities[part]:
        probabilities[whole], probabilities[part] = probabilities[part], best * DEMOTION
