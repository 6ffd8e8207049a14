"""Turn a ranking back into strings and spans."""

from itertools import pairwise, repeat

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.keyphrase import Keyphrase
from keyrank.rankers.protocol import Batch
from keyrank.rankers.ranking import Ranking
from keyrank.records import Candidates, Chars, Ints, Keys, Scores, Strings, Tokens, decode
from keyrank.text.keys.singulars import composed
from keyrank.text.phrases.candidates import shown_mention, write_key, write_text

SEPARATOR = ord("\n")


def keyphrases(batch: Batch, ranking: Ranking) -> list[Keyphrase]:
    """The results of all documents, end to end."""
    characters = batch.language.lexicon.characters
    return as_keyphrases(
        *format_results(batch.text, characters, batch.tokens, batch.keys, batch.candidates, ranking), ranking.score
    )


def as_keyphrases(chars: Chars, edges: Ints, ends: Ints, scores: Scores) -> list[Keyphrase]:
    """Make objects of what `format_results` returns."""
    formatted = decode(chars)
    lines = formatted.split("\n")
    texts = lines[:-1:2]
    keys = lines[1::2] if formatted.isascii() else [key if key.isascii() else composed(key) for key in lines[1::2]]
    numbers = iter(edges.tolist())
    spans = tuple(zip(numbers, numbers))  # noqa: B905
    grouped = [spans[start:end] for start, end in pairwise(ends.tolist())]
    rows = zip(texts, texts, scores.tolist(), keys, grouped, repeat(None))
    return list(map(tuple.__new__, repeat(Keyphrase), rows))  # Three times as fast as calling the class.


@kernel
def format_results(
    text: Strings, characters: Chars, tokens: Tokens, keys: Keys, candidates: Candidates, ranking: Ranking
) -> tuple[Chars, Ints, Ints]:
    """Each result's text and key as two lines; the starts and ends of all spans; and where each result's spans end."""
    mentions, shown = candidates.mentions, np.empty(len(ranking.phrase), np.int32)
    room = spans = 0
    for result in range(len(shown)):
        shown[result] = shown_mention(tokens, candidates, ranking.phrase[result])
        spans += candidates.count[ranking.phrase[result]]
        for token in range(mentions.start[shown[result]], mentions.end[shown[result]]):
            word = tokens.word[token]
            room += (
                2 * (tokens.end[token] - tokens.start[token])
                + keys.text.offsets[word + 1]
                - keys.text.offsets[word]
                + 3
            )
    out, edges, ends = np.empty(room, np.uint32), np.empty(2 * spans, np.int32), np.zeros(len(shown) + 1, np.int32)
    stop = 0
    for document in range(len(ranking.offsets) - 1):
        chars = text.chars[text.offsets[document] : text.offsets[document + 1]]
        for result in range(ranking.offsets[document], ranking.offsets[document + 1]):
            start, end = mentions.start[shown[result]], mentions.end[shown[result]]
            stop = write_text(chars, characters, tokens, start, end, out, stop)
            out[stop] = SEPARATOR
            stop = write_key(chars, tokens, keys, start, end, out, stop + 1)
            out[stop] = SEPARATOR
            stop += 1
            ends[result + 1] = _write_spans(tokens, candidates, ranking.phrase[result], edges, ends[result])
    return out[:stop], edges[: 2 * ends[-1]], ends


@inner
def _write_spans(tokens: Tokens, candidates: Candidates, phrase: int, edges: Ints, count: int) -> int:
    """Append a phrase's spans. In "bye bye bye", "bye bye" is mentioned once: spans never overlap."""
    mention, reached = signed(candidates.first[phrase]), 0
    while mention >= 0:
        start, end = tokens.start[candidates.mentions.start[mention]], tokens.end[candidates.mentions.end[mention] - 1]
        if start >= reached:
            edges[2 * count], edges[2 * count + 1] = start, end
            count, reached = count + 1, end
        mention = candidates.following[mention]
    return count
