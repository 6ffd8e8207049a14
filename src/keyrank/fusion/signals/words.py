"""The signals of each distinct word of a document. A phrase has those of its first and last word, and summaries."""

from typing import NamedTuple

from keyrank.compiled import inner
from keyrank.compiled.lanes import LANES
from keyrank.compiled.matrix import add_scaled, dot
from keyrank.compiled.rows import log, write
from keyrank.fusion.signals.language import SALIENCE_STEP, UNKNOWN_SALIENCE, LanguageFeatures
from keyrank.graph.similarity import normalize
from keyrank.records import (
    CASELESS,
    DIGIT,
    FILLER,
    HYPHEN,
    INNER_CAPITAL,
    ORDINARY,
    SMALL,
    Candidates,
    Floats,
    Scores,
    Tokens,
    Words,
)


class WordSignals(NamedTuple):
    frequency: float
    position_rank: float
    """Its PositionRank score, where 0 is the document's average."""
    tfidf: float
    earliest: float
    titled: float
    background: float
    salience: float
    letters: float
    filler: float
    ordinary: float
    unknown: float
    hyphen: float
    digit: float
    acronym: float
    topicality: float
    """Its cosine to the whole document."""
    title_likeness: float


assert len(WordSignals._fields) == LANES, "a word's signals are read as one vector"
TOPICALITY, TITLE_LIKENESS = map(WordSignals._fields.index, ("topicality", "title_likeness"))


@inner
def describe_words(
    tokens: Tokens,
    words: Words,
    language: LanguageFeatures,
    vertices: Candidates,
    ranks: Scores,
    vectors: Floats,
    document: int,
    title_end: int,
    topics: Floats,
    rows: Floats,
) -> None:
    """Fill in the `rows` of one document's `vertices`, and its two `topics`: the vectors of the whole and the title."""
    first, last = vertices.offsets[document], vertices.offsets[document + 1]
    for vertex in range(first, last):
        token, count = vertices.mentions.start[vertices.first[vertex]], vertices.count[vertex]
        word, flags = tokens.word[token], tokens.flags[token]
        entry, rarity = words.entry[word], min(max(6.5 - words.zipf[word], 0.0), 3.5)
        salience = language.salience[entry] * SALIENCE_STEP if 0 <= entry < len(language.salience) else UNKNOWN_SALIENCE
        if len(language.salience_axis):
            salience = dot(vectors[word], language.salience_axis) + language.salience_axis[-1]
        word_signals = WordSignals(
            frequency=log(count),
            position_rank=log(ranks[vertex] * (last - first) + 1e-3),
            tfidf=log(count * (rarity + 0.1)),
            earliest=log(token - tokens.offsets[document] + 1),
            titled=token < title_end,
            background=words.zipf[word],
            salience=salience,
            letters=log(words.text.offsets[word + 1] - words.text.offsets[word] + 1),
            filler=words.traits[word] & FILLER != 0,
            ordinary=words.traits[word] & ORDINARY != 0,
            unknown=(entry < 0) & (flags & HYPHEN == 0),
            hyphen=flags & HYPHEN != 0,
            digit=flags & DIGIT != 0,
            acronym=flags & (INNER_CAPITAL | SMALL | CASELESS) == INNER_CAPITAL,
            topicality=0.0,
            title_likeness=0.0,
        )
        write(rows[vertex], 0, word_signals)
        weight = rarity * max(salience + 2, 0.25)
        add_scaled(topics[0], vectors[word], weight * count)
        if token < title_end:
            add_scaled(topics[1], vectors[word], weight)
    normalize(topics[0])
    normalize(topics[1])
    for vertex in range(first, last):
        vector = vectors[tokens.word[vertices.mentions.start[vertices.first[vertex]]]]
        rows[vertex, TOPICALITY], rows[vertex, TITLE_LIKENESS] = dot(vector, topics[0]), dot(vector, topics[1])
