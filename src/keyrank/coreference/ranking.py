"""The built-in resolvers: find mentions, join names, and rank what each pronoun may refer to."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from keyrank import assets
from keyrank.compiled import kernel
from keyrank.coreference.choices import Survey, list_choices
from keyrank.coreference.clusters import Clusters
from keyrank.coreference.glossary import Glossary, load_glossary, read_tokens
from keyrank.coreference.links import choose, gather, new_links
from keyrank.coreference.mentions import find_mentions
from keyrank.coreference.names import link_names
from keyrank.coreference.network import WIDE, Network, score
from keyrank.coreference.signals import describe
from keyrank.records import Keys, Tokens, Words
from keyrank.text.language import Analysis

BLOCK = 4096
"""How many mentions' choices are held at a time."""


class FastModels(NamedTuple):
    glossary: Glossary
    network: Network


class FastResolver:
    """A small network over the built-in tags and vectors."""

    def __init__(self) -> None:
        self.models = FastModels(load_glossary(), load_network("fast"))

    def link(self, analysis: Analysis, texts: Sequence[str]) -> Clusters:
        _check_language(analysis)
        return fast_clusters(analysis.tokens, analysis.words, analysis.keys, self.models)


@functools.cache
def load_network(name: str) -> Network:
    return Network.of(assets.load(f"coreference/{name}"))


def survey_of(analysis: Analysis) -> Survey:
    _check_language(analysis)
    return _survey(analysis.tokens, analysis.words, analysis.keys, load_glossary())


def _check_language(analysis: Analysis) -> None:
    if analysis.language.code != "en":
        name = analysis.language.name
        raise ValueError(f"the built-in coreference resolvers read only English, and this text is {name}")


@kernel
def _survey(tokens: Tokens, words: Words, keys: Keys, glossary: Glossary) -> Survey:
    reading = read_tokens(tokens, words.entry, glossary.symbol, glossary.kinds)
    found = find_mentions(tokens, words.traits, reading)
    entities = link_names(tokens, words, keys, reading, glossary.profile, found)
    return Survey(tokens, reading, found, entities, describe(tokens, words.text, reading, found, entities))


@kernel
def fast_clusters(tokens: Tokens, words: Words, keys: Keys, models: FastModels) -> Clusters:
    survey, vectors = _survey(tokens, words, keys, models.glossary), models.glossary.vectors
    links, no_context = new_links(survey.entities.main), np.empty((0, WIDE), np.float32)
    for first in range(0, len(links.main), BLOCK):
        choices = list_choices(survey, vectors, first, min(first + BLOCK, len(links.main)))
        choose(survey, choices, score(survey.described, choices, models.network, vectors, no_context), links)
    return gather(survey, links)
