"""Thai words and tags."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

from keyrank._util.errors import require
from keyrank.records import (
    OTHER,
)
from keyrank.text.languages.segmenters.protocol import LONGEST_STRETCH, Piece, class_tags

READ_ONLY = "PYTHAINLP_READ_ONLY"


class Thai:
    """PyThaiNLP's dictionary and its tagger. A space in Thai ends a clause."""

    stretches = re.compile(f"[\u0e01-\u0e3a\u0e40-\u0e4e]{{1,{LONGEST_STRETCH}}}")

    def __init__(self, description: Mapping[str, Any]) -> None:
        # Importing it makes a folder in the user's home, or fails without one, unless it is told to write nothing.
        names = [] if {READ_ONLY, "PYTHAINLP_READ_MODE"} & set(os.environ) else [READ_ONLY]
        os.environ.update(dict.fromkeys(names, "1"))
        try:
            self.library, self.tags = require("pythainlp", "th"), class_tags(description["classes"])
        finally:
            for name in names:
                os.environ.pop(name, None)

    def pieces(self, text: str) -> Iterator[Piece]:
        for stretch in self.stretches.finditer(text):
            start, words = stretch.start(), self.library.word_tokenize(stretch[0], engine="newmm-safe")
            for word, kind in self.library.pos_tag(words, corpus="tud"):
                yield start, start + len(word), self.tags.get(kind, OTHER)
                start += len(word)
