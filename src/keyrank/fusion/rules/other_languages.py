"""Outside English, lower the phrases of several words that occur once.

The networks learn from English, where neighbouring nouns mostly make a term. Elsewhere they are more often adjacent by
chance. A whole chunk such as "bomba de calor" still ranks above its parts. Chinese has runs of nouns that hold several
terms, so there a phrase is lowered for its length.
"""

from keyrank.compiled import inner, kernel
from keyrank.fusion.signals.inputs import SignalInputs
from keyrank.fusion.signals.tokens import LONGEST_CHUNK
from keyrank.records import BOUND, PROPN, Bytes, Candidates, Scores, Tokens
from keyrank.text.phrases.grammar import find_chunks

WHOLE_SHARE, PART_SHARE = 0.5, 0.9
"""A chunk gets at least this share of the score of a part that occurs only there, and the part at most this of its."""
USUAL_SIZE, LONE_FACTOR, REPEATED_FACTOR = 5, 0.6, 0.8
"""A Chinese phrase of several words is lowered for each character beyond so many, less so if it is repeated."""
PIECE_FACTOR = 0.4
"""For a Chinese phrase that is only ever part of one repeated phrase, or a short word that never stands alone."""
LONGEST_WHOLE = 6
"""A Chinese chunk of more characters is mostly several terms."""


@kernel
def discount_chance_phrases(inputs: SignalInputs, discount: float, probabilities: Scores) -> None:
    """Lower the phrases of several words that occur once, and keep their parts below them. Names are left alone."""
    phrases, tags, mentions, language = inputs.phrases, inputs.tokens.tag, inputs.phrases.mentions, inputs.language
    for phrase in range(len(probabilities)):
        mention = phrases.first[phrase]
        words, size = _size(inputs.tokens, mentions.start[mention], mentions.end[mention])
        if language.has_short_terms:
            probabilities[phrase] *= _chinese_factor(words, size, phrases.count[phrase], inputs.nesting[3 * phrase + 2])
        elif words > 1 and not language.has_compounds and _is_lone(phrases, tags, mention):
            probabilities[phrase] *= discount
    chunks = find_chunks(inputs.tokens, inputs.words.traits, language.plain, LONGEST_CHUNK, False)
    last = 0
    for chunk in range(len(chunks.start)):
        while last < len(phrases.phrase) and mentions.start[last] < chunks.start[chunk]:
            last += 1
        first, whole = last, -1
        while last < len(phrases.phrase) and mentions.start[last] < chunks.end[chunk]:
            if mentions.start[last] == chunks.start[chunk] and mentions.end[last] == chunks.end[chunk]:
                whole = last
            last += 1
        is_long = _size(inputs.tokens, chunks.start[chunk], chunks.end[chunk])[1] > LONGEST_WHOLE
        if whole >= 0 and not (is_long and language.has_short_terms):
            _keep_whole(phrases, tags, whole, first, last, probabilities)


@inner
def _size(tokens: Tokens, start: int, end: int) -> tuple[int, int]:
    """The words of a run of tokens, where bound syllables make one, and its characters, counting up to 4 of a word."""
    words = size = 0
    for token in range(start, end):
        words += tokens.flags[token] & BOUND == 0
        size += min(tokens.end[token] - tokens.start[token], 4)
    return words, size


@inner
def _chinese_factor(words: int, size: int, count: int, in_longer: int) -> float:
    """`in_longer` is the most mentions that a phrase with one word more has."""
    factor = (LONE_FACTOR if count == 1 else REPEATED_FACTOR) ** max(size - USUAL_SIZE, 0) if words > 1 else 1.0
    return float(factor * (PIECE_FACTOR if in_longer >= count and (count > 1 or size <= 2) else 1.0))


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
