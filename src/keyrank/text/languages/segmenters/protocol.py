"""What the segmenters share."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from keyrank.records import (
    TAGS,
)

Piece = tuple[int, int, int]
"""A start, an end and a tag."""

IDEOGRAPHS = "々〆〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
LONGEST_STRETCH = 2000
"""Sudachi refuses a text of more than 49,149 bytes."""


class Segmenter(Protocol):
    def pieces(self, text: str) -> Iterator[Piece]:
        """The words of `text` that are in the segmenter's script, in order."""
        ...


def class_tags(classes: Mapping[str, str]) -> dict[str, int]:
    return {name: TAGS.index(tag) for tag, listed in classes.items() for name in listed.split()}
