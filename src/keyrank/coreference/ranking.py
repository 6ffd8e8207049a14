"""The built-in resolvers: find mentions, join names, and rank what each pronoun may refer to."""

import functools
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from keyrank import assets
from keyrank.coreference.choices import Choices, Survey, list_choices
from keyrank.coreference.clusters import Clusters
from keyrank.coreference.glossary import load_glossary, read_tokens
from keyrank.coreference.links import LEAST_CHANCE, Links, choose, gather
from keyrank.coreference.mentions import find_mentions
from keyrank.coreference.names import link_names
from keyrank.coreference.network import WIDE, Network, score
from keyrank.coreference.signals import describe
from keyrank.records import Floats
from keyrank.text.language import Analysis

BLOCK = 4096
"""How many mentions' choices are held at a time."""
NO_CONTEXT = np.empty((0, WIDE), np.float32)


class FastResolver:
    """A small network over the built-in tags and vectors."""

    def link(self, analysis: Analysis, texts: Sequence[str]) -> Clusters:
        survey = survey_of(analysis)
        return link_pronouns(survey, load_network("fast"), blocks_of(survey))


@functools.cache
def load_network(name: str) -> Network:
    return Network.of(assets.load(f"coreference/{name}"))


def survey_of(analysis: Analysis) -> Survey:
    if analysis.language.code != "en":
        raise ValueError(
            f"the built-in coreference resolvers read only English, and this text is {analysis.language.name}"
        )
    glossary, tokens, words = load_glossary(), analysis.tokens, analysis.words
    reading = read_tokens(tokens, words.entry, glossary.symbol, glossary.kinds)
    found = find_mentions(tokens, words.traits, reading)
    entities = link_names(tokens, words, analysis.keys, reading, glossary.profile, found)
    return Survey(tokens, reading, found, entities, describe(tokens, words.text, reading, found, entities))


def blocks_of(survey: Survey) -> Iterator[tuple[Choices, Floats]]:
    size = len(survey.found.form)
    for first in range(0, size, BLOCK):
        yield list_choices(survey, load_glossary().vectors, first, min(first + BLOCK, size)), NO_CONTEXT


def link_pronouns(
    survey: Survey,
    network: Network,
    blocks: Iterable[tuple[Choices, Floats]],
    least: tuple[float, float] = LEAST_CHANCE,
) -> Clusters:
    """`blocks` hold the choices of all pronouns in order, with any context for `score`."""
    size = len(survey.found.form)
    links = Links(survey.entities.main.copy(), np.ones(size, np.float32), np.zeros(size, np.int32))
    for choices, context in blocks:
        choose(
            survey, choices, score(survey.described, choices, network, load_glossary().vectors, context), least, links
        )
    return gather(survey, links)
