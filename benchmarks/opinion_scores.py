"""Precision and recall of opinions, by overlap, since the sets disagree on where an opinion ends."""

from collections.abc import Sequence

Span = Sequence[int] | None
Triple = tuple[Span, Span, str]


def _matches(found: Span, gold: Span) -> bool:
    """A span of more than twice the gold's length and 20 characters does not match."""
    if found is None or gold is None:
        return found is gold
    return max(found[0], gold[0]) < min(found[1], gold[1]) and found[1] - found[0] - 20 <= 2 * (gold[1] - gold[0])


def triple_f1(found: Sequence[Sequence[Triple]], gold: Sequence[Sequence[Triple]]) -> float:
    """Micro F1 of aspect, opinion and polarity together, in per cent. Each gold triple is matched once."""
    right = 0
    for own, wanted in zip(found, gold, strict=True):
        free = set(range(len(wanted)))
        for aspect, opinion, polarity in own:
            fitting = [i for i in free if wanted[i][2] == polarity and _matches(opinion, wanted[i][1])]
            taken = [index for index in fitting if _matches(aspect, wanted[index][0])][:1]
            right, free = right + len(taken), free.difference(taken)
    return 200 * right / max(sum(map(len, [*found, *gold])), 1)


def complaint_f1(found: Sequence[Sequence[Triple]], gold: Sequence[Sequence[Triple]]) -> float:
    """The same for the negative opinions, whatever their aspects."""

    def negative(sentences: Sequence[Sequence[Triple]]) -> list[list[Triple]]:
        spans = ({tuple(span or ()) for _, span, polarity in own if polarity == "negative"} for own in sentences)
        return [[(None, span, "negative") for span in sorted(own)] for own in spans]

    return triple_f1(negative(found), negative(gold))
