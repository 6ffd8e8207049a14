"""The built-in opinion model, and the statements that it finds."""

import functools
from typing import cast

from keyrank import assets
from keyrank.opinions.decoding import find_triples
from keyrank.opinions.network import Network
from keyrank.opinions.statements import FIXED_PARTS, Statements, group_statements
from keyrank.text.languages.built_in import BuiltIn
from keyrank.text.languages.language import Analysis


@functools.cache
def built_in_network() -> Network:
    return Network.of(assets.load("en/opinions"))


def find_statements(analysis: Analysis, network: Network | None = None) -> Statements:
    """Those of English documents."""
    english = cast(BuiltIn, analysis.language)
    triples = find_triples(analysis.tokens, analysis.words, network or built_in_network(), english.vectors)
    read = analysis.text, analysis.tokens, analysis.words, analysis.keys
    return group_statements(*read, triples, english.verbs, FIXED_PARTS)
