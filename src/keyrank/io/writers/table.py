"""A table for people to read."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from keyrank.io.cells import as_text
from keyrank.io.document import Document
from keyrank.io.terminal import inert, one_line
from keyrank.io.writers import Result, WriteOptions, leading_cells
from keyrank.keyphrase import Keyphrase


def write(results: Iterable[Result], stream: BinaryIO, options: WriteOptions) -> None:
    """Write a block for each document. The phrase comes last on its line, so that any script lines up."""
    gap = ""
    for document, keyphrases in results:
        lines = "\n".join([*_heading(document, options), *_rows(document, keyphrases)])
        stream.write(f"{gap}{lines}\n".encode())
        gap = "\n"


def _heading(document: Document, options: WriteOptions) -> Iterator[str]:
    if document.columns is None:
        yield one_line(document.source)
    else:
        yield from (one_line(f"{name}: {as_text(value)}") for name, value in leading_cells(document, options).items())
    if options.with_text and document.text:
        yield inert(document.text.rstrip())


def _rows(document: Document, keyphrases: list[Keyphrase]) -> list[str]:
    if document.error:
        return [f"  error: {one_line(document.error)}"]
    rows = [f"  {phrase.score:5.3f}  {len(phrase.spans):8}  {one_line(phrase.label)}" for phrase in keyphrases]
    return ["  score  mentions  keyphrase", *rows] if rows else ["  no keyphrases"]
