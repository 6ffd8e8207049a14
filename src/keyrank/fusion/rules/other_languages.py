"""Outside English, lower the phrases of several words that occur once.

The networks learn from English, where neighbouring nouns mostly make a term. Elsewhere they are more often adjacent by
chance. A whole chunk such as "bomba de calor" still ranks above its parts.
"""

from keyrank.compiled import inner, kernel
from keyrank.records import PROPN, Bytes, Candidates, Mentions, Scores

WHOLE_SHARE, PART_SHARE = 0.5, 0.9
"""A chunk gets at least this share of the score of a part that occurs only there, and the part at most this of its."""


@kernel
def discount_single_occurrences(
    phrases: Candidates, tags: Bytes, chunks: Mentions, discount: float, probabilities: Scores
) -> None:
    """Lower the phrases of several words that occur once, and keep their parts below them. Names are left alone."""
    mentions = phrases.mentions
    for mention in range(len(phrases.phrase)):
        if mentions.end[mention] - mentions.start[mention] > 1 and _is_lone(phrases, tags, mention):
            probabilities[phrases.phrase[mention]] *= discount
    last = 0
    for chunk in range(len(chunks.start)):
        while last < len(phrases.phrase) and mentions.start[last] < chunks.start[chunk]:
            last += 1
        first, whole = last, -1
        while last < len(phrases.phrase) and mentions.start[last] < chunks.end[chunk]:
            if mentions.start[last] == chunks.start[chunk] and mentions.end[last] == chunks.end[chunk]:
                whole = last
            last += 1
        if whole >= 0:
            _keep_whole(phrases, tags, whole, first, last, probabilities)


@inner
def _keep_whole(phrases: Candidates, tags: Bytes, whole: int, first: int, last: int, probabilities: Scores) -> None:
    """`whole` is a mention, and those from `first` up to `last` start inside it."""
    owner = phrases.phrase[whole]
    for second_round in range(2):
        for part in range(first, last):
            is_inside = part != whole and phrases.mentions.end[part] <= phrases.mentions.end[whole]
            if is_inside and _is_lone(phrases, tags, part):
                phrase = phrases.phrase[part]
                if second_round:
                    probabilities[phrase] = min(probabilities[phrase], probabilities[owner] * PART_SHARE)
                else:
                    probabilities[owner] = max(probabilities[owner], probabilities[phrase] * WHOLE_SHARE)


@inner
def _is_lone(phrases: Candidates, tags: Bytes, mention: int) -> bool:
    """Whether a mention is its phrase's only one, and no name."""
    others = 0
    for token in range(phrases.mentions.start[mention], phrases.mentions.end[mention]):
        others += tags[token] != PROPN
    return bool(others > 0 and phrases.count[phrases.phrase[mention]] == 1)
