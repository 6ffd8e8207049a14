"""Japanese words and tags."""

import re
import threading
from collections.abc import Iterator, Mapping
from typing import Any

from keyrank._util.errors import require
from keyrank.records import (
    ADJ,
    NOUN,
    OTHER,
    PART,
    PROPN,
)
from keyrank.text.languages.segmenters.protocol import IDEOGRAPHS, LONGEST_STRETCH, Piece, class_tags

KANA = "\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"


class Japanese:
    """Sudachi. The language's `classes` are beginnings of Sudachi's parts of speech, and the longest decides."""

    # Digits stay in, or the "年" of "2023年" would be a noun.
    stretches = re.compile(f"[0-9０-９]?[{IDEOGRAPHS}{KANA}]{{1,{LONGEST_STRETCH}}}")

    def __init__(self, description: Mapping[str, Any]) -> None:
        require("sudachidict_small", "ja")
        self.dictionary = require("sudachipy", "ja").Dictionary(dict="small")
        self.threads = threading.local()  # A tokenizer serves one thread.
        self.stop = set(description["words"]["stop"].split())
        classes = class_tags(description["classes"])
        self.tags: list[int] = []
        while (levels := self.dictionary.pos_of(len(self.tags))) is not None:
            names = ("-".join(levels[:depth]) for depth in (3, 2, 1))
            self.tags.append(next((classes[name] for name in names if name in classes), OTHER))

    def pieces(self, text: str) -> Iterator[Piece]:
        """Morphemes, except that a suffix joins the one before it, and an adjective before a noun is a noun."""
        pieces: list[Piece] = []
        for start, end, tag in self._morphemes(text):
            before_start, before_end, before = pieces[-1] if pieces else (0, -1, OTHER)
            if (
                before_end == start
                and tag == PART
                and before in (NOUN, PROPN, ADJ)
                and text[start:end] not in self.stop
            ):
                pieces[-1] = (before_start, end, NOUN)
                continue
            if before_end == start and before == ADJ and tag in (NOUN, PROPN):
                pieces[-1] = (before_start, before_end, NOUN)
            pieces.append((start, end, tag))
        return iter(pieces)

    def _morphemes(self, text: str) -> Iterator[Piece]:
        if not hasattr(self.threads, "tokenizer"):
            self.threads.tokenizer = self.dictionary.tokenizer(fields={"pos"})
        for stretch in self.stretches.finditer(text):
            offset, skip = stretch.start(), stretch[0][0].isdecimal()
            for word in self.threads.tokenizer.tokenize(stretch[0]):
                start, end = max(word.begin(), skip), word.end()
                if start < end:
                    yield offset + start, offset + end, self.tags[word.part_of_speech_id()]
