"""Candidates that are cut out of a longer phrase, and are not scored."""

from keyrank.compiled import inner, signed
from keyrank.fusion.signals.inputs import SignalInputs
from keyrank.fusion.signals.mentions import joins_names
from keyrank.fusion.signals.priors import PHRASE_PRIORS
from keyrank.fusion.signals.tokens import JOINED
from keyrank.records import ADJ, CASELESS, EVALUATIVE, LINK, PROPN

KNOWN_TERM, SUBJECT_USE, TIMES_CHOSEN = map(PHRASE_PRIORS.index, ("known_term", "subject_use", "times_chosen"))


@inner
def is_fragment(inputs: SignalInputs, phrase: int) -> bool:
    """Whether a phrase is a piece that means nothing by itself: "lobe pneumonia" in "right lower lobe pneumonia".

    It is not if it stands alone anywhere, occurs in different longer phrases, is a known term, a name or one word, or
    lacks only adjectives in front of its own.
    """
    phrases, marks = inputs.phrases, inputs.marks
    mention = signed(phrases.first[phrase])
    start, end = signed(phrases.mentions.start[mention]), signed(phrases.mentions.end[mention])
    if not (marks[start] | marks[end]) & JOINED:
        return False
    if phrases.count[phrase] == 1 and _crosses_phrase_boundary(inputs, start, end):
        return True
    if inputs.nesting[3 * phrase + 2] < phrases.count[phrase] or not inputs.language.is_english:
        return False
    cuts_front, cuts_end = marks[start] & JOINED != 0, marks[end] & JOINED != 0
    priors, tags = inputs.phrase_priors[phrase], inputs.tokens.tag
    if priors[KNOWN_TERM] or priors[SUBJECT_USE] or priors[TIMES_CHOSEN]:
        return False
    if (cuts_front and joins_names(tags, start)) or (cuts_end and joins_names(tags, end)):
        return inputs.tokens.flags[start] & CASELESS == 0 and end - start > 1
    if end - start == 1 or (tags[start] == PROPN and tags[end - 1] == PROPN):
        return False
    is_after_evaluative = cuts_front and inputs.words.traits[inputs.tokens.word[start - 1]] & EVALUATIVE != 0
    return bool(cuts_end or not (is_after_evaluative or tags[start] == ADJ))


@inner
def _crosses_phrase_boundary(inputs: SignalInputs, start: int, end: int) -> bool:
    """True for a span with "of" that starts or ends inside a noun phrase: "cost of heat" in "cost of heat pumps"."""
    is_linked = False
    for token in range(start + 1, end - 1):
        is_linked |= inputs.marks[token] & JOINED == 0 and inputs.tokens.tag[token] == LINK
    return is_linked
