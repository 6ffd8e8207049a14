"""Files that hold a controlled vocabulary: SKOS, Annif's TSV and CSV, and plain lists."""

import os
import re

from keyrank.io.decoding import read_text
from keyrank.io.document import ReadOptions
from keyrank.io.sources import check_exists, open_source, suffix
from keyrank.io.vocabularies.lists import read_list
from keyrank.vocabulary.concepts import Vocabulary

_SYNTAXES = {
    "RDF_XML": re.compile(r"\s*<(?:\?xml|!|(?:\w+:)?\w+\s+\w|\w+>\s*<)"),
    "JSON_LD": re.compile(r'\s*(?:\{|\[\s*[{"\[\]])'),
    "TURTLE": re.compile(
        r"(?:\s*#.*\n)*+\s*(?:@prefix|@base|(?i:prefix [\w.-]*: *<|base <)|(?:<\S+>|_:\S+)\s+(?:<\S+>|a <))"
    ),
}
"""How each starts. N-Triples is a kind of Turtle."""
_SUFFIXES = {"ttl": "TURTLE", "nt": "TURTLE", "rdf": "RDF_XML", "jsonld": "JSON_LD"}
_BINARY = (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"PAR1", b"keyrank extractor\n")
_KINDS = "SKOS, Annif's TSV or CSV, or a list of terms"


def read_vocabulary(path: str | os.PathLike[str]) -> Vocabulary:
    """Read SKOS, Annif's TSV or CSV, or a list of terms, as `vocabulary=` takes them. Nothing is fetched."""
    check_exists(name := os.fspath(path))
    try:
        with open_source(name, ReadOptions()) as source:
            if source.peek().startswith(_BINARY):
                raise ValueError(f"a vocabulary is {_KINDS}, and this is not a text file")
            text = read_text(source)
        syntax = next((each for each, start in _SYNTAXES.items() if start.match(text)), _SUFFIXES.get(suffix(name)))
        if syntax is None:
            concepts = read_list(text)
        else:
            from keyrank.io.vocabularies.skos import read_skos

            concepts = read_skos(text, syntax)
        if not concepts:
            raise ValueError(f"it holds no terms; a vocabulary is {_KINDS}")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    return Vocabulary(concepts)
