"""The contextual resolver: the mention ranker, with a transformer's attention and vectors as more features."""

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from keyrank import assets
from keyrank.coreference.antecedents.links import link_pronouns, new_links, to_clusters
from keyrank.coreference.antecedents.network import score
from keyrank.coreference.antecedents.pairs import NOTHING, Annotations, Antecedents, list_antecedents
from keyrank.coreference.clusters import Clusters
from keyrank.coreference.mentions.detection import PRONOMINAL
from keyrank.coreference.mentions.word_classes import load_word_tables
from keyrank.coreference.resolvers.encoder import Encoded, Encoder, load_encoder
from keyrank.coreference.resolvers.fast import annotate, load_network
from keyrank.records import Array, Floats, owners
from keyrank.text.languages.language import Analysis

WINDOW, BEFORE, AFTER = 256, 112, 24
"""In word pieces: the longest window, and how much of the text is read on each side of a pronoun at least."""


class ContextualResolver:
    """A trained head over all-MiniLM-L6-v2, which comes from the Hugging Face Hub unless `folder` holds it."""

    def __init__(self, folder: Path | None) -> None:
        self.encoder = load_encoder(folder)

    def link(self, analysis: Analysis, texts: Sequence[str]) -> Clusters:
        annotated, network, vectors = annotate(analysis), load_network("contextual"), load_word_tables().vectors
        links = new_links(annotated.entities.main)
        for view in read_windows(analysis, annotated, self.encoder):
            scores = score(annotated.features, view.choices, network, vectors, _context(view, _load_head()))
            link_pronouns(annotated, view.choices, scores, links)
        return to_clusters(annotated, links)


class WindowFeatures(NamedTuple):
    """The encoder's features for the pronouns of one window."""

    choices: Antecedents
    attention: Floats
    """For each choice, each head's attention on a log scale: from the pronoun, to it, and from the piece after it."""
    vectors: Floats
    """The mean token vectors of the window's ends, which stand for NOTHING, and of the mentions."""
    pronoun_row: Array
    """For each choice, a row of `vectors`, as is `mention_row`."""
    mention_row: Array


@functools.cache
def _load_head() -> dict[str, Floats]:
    arrays = assets.load("coreference/contextual")
    return {name: arrays[name].astype(np.float32) for name in ("attention", "pronoun", "mention", "mixing")}


def _context(view: WindowFeatures, head: dict[str, Floats]) -> Floats:
    """What each choice adds to the first layer of the network."""
    pronoun = (view.vectors @ head["pronoun"])[view.pronoun_row]
    mention = (view.vectors @ head["mention"])[view.mention_row]
    context: Floats = np.hstack([pronoun, mention, pronoun * mention]) @ head["mixing"]
    context += view.attention @ head["attention"]
    return context


def read_windows(analysis: Analysis, annotated: Annotations, encoder: Encoder) -> Iterator[WindowFeatures]:
    """Cover each document's pronouns with windows, in order. Text far from any pronoun is not encoded."""
    tokens, found, word_pieces = analysis.tokens, annotated.found, encoder.pieces(analysis.words)
    edges = np.concatenate([[0], np.cumsum((word_pieces >= 0).sum(1)[tokens.word])])  # Each token's first piece.
    for document in range(len(tokens.offsets) - 1):
        first, last = found.offsets[document : document + 2]
        floor, ceiling = edges[tokens.offsets[document : document + 2]]
        pronouns = first + np.flatnonzero(found.form[first:last] == PRONOMINAL)
        places, done = edges[found.start[pronouns]], 0
        while done < len(pronouns):
            start = np.searchsorted(edges, max(floor, min(places[done] - BEFORE, ceiling - WINDOW)))
            limit = min(edges[start] + WINDOW, ceiling)
            taken = len(places) if limit == ceiling else np.searchsorted(places, limit - AFTER)
            end = np.searchsorted(edges, min(limit, places[taken - 1] + 2 * AFTER), "right") - 1
            pieces = word_pieces[tokens.word[start:end]]
            choices = list_antecedents(
                annotated, load_word_tables().vectors, int(pronouns[done]), int(pronouns[taken - 1]) + 1
            )
            yield _view(annotated, choices, encoder.encode(pieces[pieces >= 0]), edges, edges[start] - 1)
            done = taken


def _view(annotated: Annotations, choices: Antecedents, encoded: Encoded, edges: Array, origin: int) -> WindowFeatures:
    """`origin` is the number that the window's opening mark would have among the batch's pieces."""
    found, size = annotated.found, len(encoded.states)
    owner = owners(choices.offsets)
    mentions, rows = np.unique(np.concatenate([choices.mention, choices.pronoun]), return_inverse=True)
    mention_row, pronoun_row = rows[: len(owner)], rows[len(owner) :][owner]

    pieces = np.arange(size)
    starts, ends = (edges[each[mentions], None] - origin for each in (found.start, found.end))
    is_mark = (pieces == 0) | (pieces == size - 1)
    covers = np.where(mentions[:, None] == NOTHING, is_mark, (starts <= pieces) & (pieces < ends) & ~is_mark)
    sums = covers.astype(np.float32)
    means = sums / np.maximum(sums.sum(1, keepdims=True), 1)

    at = edges[found.start[choices.pronoun]] - origin
    parts = [
        part[:, owner, mention_row]
        for layer in encoded.attention
        for part in (layer[:, at] @ sums.T, (means @ layer[:, :, at]).transpose(0, 2, 1), layer[:, at + 1] @ sums.T)
    ]
    attention = (np.log(np.concatenate(parts).T + 1e-4) + 5) / 8
    return WindowFeatures(choices, attention, means @ encoded.states, pronoun_row, mention_row)
