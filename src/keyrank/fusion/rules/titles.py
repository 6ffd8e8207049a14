"""Keep a name that a document has in its title and hardly anywhere else."""

from keyrank.compiled import inner
from keyrank.fusion.signals.document import has_title
from keyrank.fusion.signals.inputs import SignalInputs
from keyrank.fusion.signals.tokens import HEADING, JOINED
from keyrank.records import Scores

TITLE_SHARE = 0.6
"""The share of the document's best score that such a name has at least."""
LABEL_ZIPF, RARE_ZIPF = 4.4, 3.3
COLON = ord(":")


@inner
def lift_title_names(inputs: SignalInputs, document: int, probabilities: Scores) -> None:
    """A title names its subject even if the body does not: "Bitcoin: A Peer-to-Peer Electronic Cash System".

    This is for a word that stands alone in the title and is rare, or less rare but first and before a colon.
    """
    tokens, phrases, best = inputs.tokens, inputs.phrases, 0.0
    opening, first, last = tokens.offsets[document], phrases.offsets[document], phrases.offsets[document + 1]
    if first == last or not inputs.marks[opening] & HEADING:
        return
    is_title = has_title(tokens, inputs.title_end[document], tokens.offsets[document + 1])
    for phrase in range(first, last):
        best = max(best, probabilities[phrase])
    for phrase in range(first, last):
        start, end = phrases.mentions.start[phrases.first[phrase]], phrases.mentions.end[phrases.first[phrase]]
        if tokens.sentence[start] > 0 or end == tokens.offsets[document + 1]:
            break
        if probabilities[phrase] > 0 and not (inputs.marks[start] | inputs.marks[end]) & JOINED and end == start + 1:
            (chars, offsets), after = inputs.words.text, tokens.word[end]
            is_label = start == opening and offsets[after] < offsets[after + 1] and chars[offsets[after]] == COLON
            zipf = inputs.words.zipf[tokens.word[start]]
            if zipf < LABEL_ZIPF if is_label else zipf < RARE_ZIPF and is_title:
                probabilities[phrase] = max(probabilities[phrase], best * TITLE_SHARE)
