"""A table for people to read."""

from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import BinaryIO, cast

from keyrank.io.cells import as_text
from keyrank.io.document import Document
from keyrank.io.terminal import escape_controls, one_line
from keyrank.io.writers import Result, WriteOptions, leading_cells, listed_pages
from keyrank.keyphrase import Keyphrase, Statement

PAGES_WIDTH = 24


def write(results: Iterable[Result], stream: BinaryIO, options: WriteOptions) -> None:
    """Write a block for each document. The phrase comes last on its line, so that any script lines up."""
    gap = ""
    for document, keyphrases in results:
        lines = "\n".join(
            [*_heading(document, options), *(_rows(document, keyphrases) if options.with_keyphrases else ())]
        )
        stream.write(f"{gap}{lines}\n".encode())
        gap = "\n"


def _heading(document: Document, options: WriteOptions) -> Iterator[str]:
    if document.columns is None:
        yield one_line(document.source)
    else:
        yield from (one_line(f"{name}: {as_text(value)}") for name, value in leading_cells(document, options).items())
    if options.with_text and document.text:
        yield escape_controls(document.text.rstrip())


def _rows(document: Document, keyphrases: list[Keyphrase]) -> list[str]:
    if document.error:
        return [f"  error: {one_line(document.error)}"]
    if not keyphrases:
        return ["  no keyphrases"]
    figures = ["  score  mentions", *(f"  {phrase.score:5.3f}  {len(phrase.spans):8}" for phrase in keyphrases)]
    if document.page_starts is not None:
        pages = [
            "pages",
            *(shorten(listed_pages(document, each), PAGES_WIDTH, placeholder=" ...") for each in keyphrases),
        ]
        figures = [f"{start}  {listed:{max(map(len, pages))}}" for start, listed in zip(figures, pages, strict=True)]
    if polarities := [each.polarity for each in cast(list[object], keyphrases) if isinstance(each, Statement)]:
        figures = [f"{start}  {name:8}" for start, name in zip(figures, ["polarity", *polarities], strict=True)]
    labels = [
        "keyphrase",
        *(one_line(phrase.label + (f"  <{phrase.uri}>" if phrase.uri else "")) for phrase in keyphrases),
    ]
    return [f"{start}  {label}" for start, label in zip(figures, labels, strict=True)]
