"""The signals of a whole document, which tell its genre, and its lexical cohesion, which tells where a new part starts.

A lexical chain (Morris and Hirst 1991) links the mentions of one word. Few chains span the start of a document, or the
start of a chapter on another subject, so the opening of such a part can count as the document's own does.
"""

from typing import NamedTuple

from keyrank.compiled import inner, signed, single
from keyrank.compiled.rows import log, write
from keyrank.records import (
    CAPITAL,
    DIGIT,
    INNER_CAPITAL,
    LETTER,
    LINE,
    NUM,
    PARAGRAPH,
    PRON,
    PROPN,
    VERB,
    Candidates,
    Floats,
    Ints,
    Tokens,
    Words,
)

LONGEST_TITLE = 40
"""In tokens. A longer first paragraph is no title, and its first sentence stands in."""
COMMON_ZIPF = 5.3
"""A chain weighs the square of how much rarer its word is than this."""
CHAIN_SHARE = 4
"""A chain breaks at a gap of more than the document's length over this."""
LOW_COHESION = 0.4
"""A new part starts where cohesion is lowest within a stretch under this share of the document's mean."""


class Genre(NamedTuple):
    document_length: float
    document_pronouns: float
    """Their share of the tokens, which tells talk from prose. So for the next four."""
    document_names: float
    document_numbers: float
    document_verbs: float
    document_lines: float
    document_lower_case: float
    document_title: float
    """Whether its first paragraph is short enough for one."""
    document_sentence_length: float
    document_repetition: float
    """How many mentions a content word has on average."""
    document_parts: float
    document_least_cohesion: float
    """Away from its ends."""


@inner
def title_end_of(tokens: Tokens, first: int, last: int) -> int:
    end = first
    for token in range(first + 1, min(last, first + LONGEST_TITLE)):
        if tokens.flags[token] & PARAGRAPH:
            return token
        end = token if tokens.sentence[token] == 0 else end
    return min(end + 1, last)


@inner
def has_title(tokens: Tokens, title_end: int, last: int) -> bool:
    """Whether a document's first paragraph ends at `title_end`, and not as a sentence does."""
    if title_end >= last or not tokens.flags[title_end] & PARAGRAPH:
        return False
    return bool(tokens.flags[title_end - 1] & (LETTER | DIGIT))


@inner
def describe_document(
    tokens: Tokens,
    words: Words,
    vertices: Candidates,
    document: int,
    title_end: int,
    cohesion: Floats,
    part: Ints,
    row: Floats,
) -> None:
    """Fill in a document's `row`, and for each of its tokens the `cohesion` and the first token of its `part`."""
    first, last = signed(tokens.offsets[document]), signed(tokens.offsets[document + 1])
    _measure_cohesion(tokens, words, vertices, document, cohesion[first:last])
    parts, least = _find_parts(cohesion[first:last], first, part[first:last])
    tags, flags = tokens.tag[first:last], tokens.flags[first:last]
    pronouns = names = numbers = verbs = lines = seen = 0
    for token in range(len(tags)):
        tag = tags[token]
        pronouns, names, numbers = pronouns + (tag == PRON), names + (tag == PROPN), numbers + (tag == NUM)
        verbs, lines, seen = verbs + (tag == VERB), lines + (flags[token] & LINE != 0), seen | flags[token]
    share, mentions = 10 / (len(tags) + 20), vertices.mentions.offsets
    distinct = vertices.offsets[document + 1] - vertices.offsets[document]
    genre = Genre(
        document_length=log(len(tags)),
        document_pronouns=pronouns * share,
        document_names=names * share,
        document_numbers=numbers * share,
        document_verbs=verbs * share,
        document_lines=lines * share,
        document_lower_case=seen & (CAPITAL | INNER_CAPITAL) == 0,
        document_title=has_title(tokens, title_end, last),
        document_sentence_length=log(len(tags) / (tokens.sentence[last - 1] + 1)) if len(tags) else 0.0,
        document_repetition=log((mentions[document + 1] - mentions[document] + 1) / (distinct + 1)),
        document_parts=log(parts),
        document_least_cohesion=least,
    )
    write(row, 0, genre)


@inner
def _measure_cohesion(tokens: Tokens, words: Words, vertices: Candidates, document: int, cohesion: Floats) -> None:
    """The weight of the chains that span each token, as a share of its mean. `cohesion` starts as zeros."""
    first, starts = tokens.offsets[document], vertices.mentions.start
    longest = len(cohesion) // CHAIN_SHARE + 30
    for mention in range(vertices.mentions.offsets[document], vertices.mentions.offsets[document + 1]):
        following = vertices.following[mention]
        if following >= 0 and starts[following] - starts[mention] <= longest:
            rarity = min(max(COMMON_ZIPF - words.zipf[tokens.word[starts[mention]]], 0.0), 2.0)
            weight = single(int(4 * rarity * rarity))  # Whole numbers, so that their running sum returns to 0.
            cohesion[starts[mention] - first] += weight
            cohesion[starts[following] - first] -= weight
    running = total = 0.0
    for token in range(len(cohesion)):
        cohesion[token], running = running, running + cohesion[token]
        total += running
    factor = single(len(cohesion) / (total + 1))
    for token in range(len(cohesion)):
        cohesion[token] *= factor


@inner
def _find_parts(cohesion: Floats, first: int, part: Ints) -> tuple[int, float]:
    """Fill in `part`, and return the number of parts and the least cohesion away from the document's ends."""
    size, start, parts, least, token = len(cohesion), 0, 1, 1.0, 0
    while token < size:
        end, lowest = token, token
        while end < size and cohesion[end] < LOW_COHESION:
            lowest = end if cohesion[end] <= cohesion[lowest] else lowest
            end += 1
        is_boundary = 0 < token < end < size and size < 12 * lowest < 11 * size
        parts, least = parts + is_boundary, min(least, cohesion[lowest]) if is_boundary else least
        for other in range(token, max(end, token + 1)):
            start = lowest if is_boundary and other == lowest else start
            part[other] = first + start
        token = max(end, token + 1)
    return parts, least
