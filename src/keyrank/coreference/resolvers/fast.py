"""The fast resolver: detect mentions, match names, and rank each pronoun's antecedents."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from keyrank import assets
from keyrank.compiled import kernel
from keyrank.coreference.antecedents.features import describe
from keyrank.coreference.antecedents.links import link_pronouns, new_links, to_clusters
from keyrank.coreference.antecedents.network import WIDE, Network, score
from keyrank.coreference.antecedents.pairs import Annotations, list_antecedents
from keyrank.coreference.clusters import Clusters
from keyrank.coreference.mentions.detection import find_mentions
from keyrank.coreference.mentions.names import link_names
from keyrank.coreference.mentions.word_classes import WordTables, classify_tokens, load_word_tables
from keyrank.records import Keys, Tokens, Words
from keyrank.text.languages.language import Analysis

BLOCK = 4096
"""How many mentions' choices are held at a time."""


class FastModels(NamedTuple):
    tables: WordTables
    network: Network


class FastResolver:
    """A small network over the built-in tags and vectors."""

    def __init__(self) -> None:
        self.models = FastModels(load_word_tables(), load_network("fast"))

    def link(self, analysis: Analysis, texts: Sequence[str]) -> Clusters:
        _check_language(analysis)
        return fast_clusters(analysis.tokens, analysis.words, analysis.keys, self.models)


@functools.cache
def load_network(name: str) -> Network:
    return Network.of(assets.load(f"coreference/{name}"))


def annotate(analysis: Analysis) -> Annotations:
    _check_language(analysis)
    return _annotate(analysis.tokens, analysis.words, analysis.keys, load_word_tables())


def _check_language(analysis: Analysis) -> None:
    if analysis.language.code != "en":
        name = analysis.language.name
        raise ValueError(f"the built-in coreference resolvers read only English, and this text is {name}")


@kernel
def _annotate(tokens: Tokens, words: Words, keys: Keys, tables: WordTables) -> Annotations:
    classes = classify_tokens(tokens, words.entry, tables.symbol, tables.kinds)
    found = find_mentions(tokens, words.traits, classes)
    entities = link_names(tokens, words, keys, classes, tables.profile, found)
    return Annotations(tokens, classes, found, entities, describe(tokens, words.text, classes, found, entities))


@kernel
def fast_clusters(tokens: Tokens, words: Words, keys: Keys, models: FastModels) -> Clusters:
    annotated, vectors = _annotate(tokens, words, keys, models.tables), models.tables.vectors
    links, no_context = new_links(annotated.entities.main), np.empty((0, WIDE), np.float32)
    for first in range(0, len(links.main), BLOCK):
        choices = list_antecedents(annotated, vectors, first, min(first + BLOCK, len(links.main)))
        link_pronouns(
            annotated, choices, score(annotated.features, choices, models.network, vectors, no_context), links
        )
    return to_clusters(annotated, links)
