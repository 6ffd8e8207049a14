"""Words and tags for Chinese, Japanese, Korean and Thai, where spaces do not mark off the nouns.

A segmenter cuts up the stretches in its own script. The usual tokenizer reads the rest, so that addresses, numbers
and names in Latin letters come out as in any other language.
"""

import importlib.util
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from keyrank.records import (
    APART,
    LINE,
    NO_JOIN,
    SMALL,
    Strings,
    Tokens,
    Words,
)
from keyrank.text.languages.segmenters.chinese import Chinese
from keyrank.text.languages.segmenters.japanese import Japanese
from keyrank.text.languages.segmenters.korean import Kiwi, Korean
from keyrank.text.languages.segmenters.protocol import Segmenter
from keyrank.text.languages.segmenters.thai import Thai
from keyrank.text.tags.rules import TagRules
from keyrank.text.tokens.lexicon import Lexicon
from keyrank.text.tokens.sentences import split_sentences
from keyrank.text.tokens.tokenizer import tokenize
from keyrank.text.tokens.words import collect_words


def segmenter_for(description: Mapping[str, Any]) -> Segmenter | None:
    """Korean and Thai are read as well as they can be without their extras."""
    name = description.get("segmenter")
    if name == "kiwi":
        return Kiwi(description) if importlib.util.find_spec("kiwipiepy") else Korean(description)
    if name == "pythainlp":
        return Thai(description) if importlib.util.find_spec("pythainlp") else None
    return None if name is None else Chinese(description) if name == "jieba" else Japanese(description)


def read_segmented(
    texts: Sequence[str], text: Strings, segmenter: Segmenter, lexicon: Lexicon, rules: TagRules
) -> tuple[Tokens, Words]:
    """Tagged tokens of `texts`, whose code points are `text`."""
    found = [(document, *piece) for document, each in enumerate(texts) for piece in segmenter.pieces(each)]
    owner, start, end, tag = np.array(found, np.int32).reshape(-1, 4).T
    offsets, other_start, other_end, flags = tokenize(_blanked(text, owner, start, end), lexicon)
    other_owner = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(offsets))

    columns = ((owner, other_owner), (start, other_start), (end, other_end), (np.zeros_like(tag), flags))
    owner, start, end, flags = map(np.concatenate, columns)
    order = np.lexsort((start, owner))
    offsets = np.searchsorted(owner[order], np.arange(len(texts) + 1)).astype(np.int32)
    tokens, words = collect_words(text, offsets, start[order], end[order], flags[order], lexicon)
    split_sentences(text, tokens, words.traits, lexicon.characters)
    rules.tag(tokens, words)

    is_piece = order < len(tag)
    tokens.tag[is_piece] = tag
    tokens.flags[is_piece] &= ~SMALL  # One ideograph is a word, and no stray letter.
    if not isinstance(segmenter, Korean):  # A phrase that ran over a line's end would be shown with a space.
        tokens.flags[tokens.flags & LINE != 0] |= APART
    if isinstance(segmenter, Thai):
        tokens.flags[1:][(tokens.start[1:] > tokens.end[:-1]) & is_piece[1:] & is_piece[:-1]] |= NO_JOIN
    return tokens, words


def _blanked(text: Strings, owner: np.ndarray, start: np.ndarray, end: np.ndarray) -> Strings:
    """The text with a form feed, which no token crosses, in place of each character of the pieces."""
    size, base = len(text.chars), text.offsets[owner]
    depth = np.bincount(base + start, minlength=size + 1) - np.bincount(base + end, minlength=size + 1)
    return Strings(np.where(np.cumsum(depth[:size]) > 0, np.uint32(ord("\f")), text.chars), text.offsets)
