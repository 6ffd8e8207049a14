"""The options that say what to read, and the reporting of what could not be read."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from keyrank.cli.messages import MOST_LISTED, say
from keyrank.io import Document, ReadOptions
from keyrank.io.formats import FORMATS, SUFFIXES, may_have_pages
from keyrank.io.reading import read_files
from keyrank.io.sources import STANDARD_INPUT, find_files
from keyrank.io.writing import is_output, refuse_to_replace

SOME_FAILED = 1
END_OF_INPUT = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"


@dataclass(frozen=True)
class Inputs:
    """The files to read, and how."""

    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH", help="Files, folders and wildcards. No path, or -, reads standard input."),
    ] = None
    text_column: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A table's text. Repeat it to join several columns.")
    ] = None
    id_column: Annotated[str | None, typer.Option(metavar="NAME", help="The column that names each row.")] = None
    no_header: Annotated[bool, typer.Option("--no-header", help="The table's columns are named 1, 2, 3...")] = False
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook to read.")] = None
    input_format: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"Whatever the files' names say: {', '.join(FORMATS)}.")
    ] = None
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Of text files, such as cp1251.")] = None

    def documents(self, output: Path | None = None, columns: Sequence[str] = ()) -> "Documents":
        """Check the paths, also against the command's `output`, and give their documents to be streamed.

        `columns` are those that the command needs beside the text and the id.
        """
        options = ReadOptions(
            text_columns=self.text_column or (),
            id_column=self.id_column,
            other_columns=columns,
            format=self.input_format,
            encoding=self.encoding,
            sheet=self.sheet,
            header=not self.no_header,
        )
        paths = self.paths or [STANDARD_INPUT]
        if not self.paths and sys.stdin.isatty():
            say(f"no path is given, so the text is read from here until {END_OF_INPUT}")
        files = find_files(paths, SUFFIXES)
        if output is None:  # the shell has already made the file in `keyrank extract folder > folder/results.csv`
            named = set(paths)
            files = [path for path in files if path in named or not is_output(path, None)]
        refuse_to_replace(output, files)
        return Documents(files, options)


@dataclass(frozen=True)
class Documents:
    """The documents of a list of files."""

    files: list[str]
    options: ReadOptions

    def __iter__(self) -> Iterator[Document]:
        return read_files(self.files, self.options)

    @property
    def may_have_pages(self) -> bool:
        return any(may_have_pages(path, self.options) for path in self.files)


class Failures:
    """Reports the documents that failed, and makes the exit status say so."""

    def __init__(self) -> None:
        self.count = 0

    def report(self, error: str) -> None:
        """Name one failure on standard error."""
        self.count += 1
        if self.count <= MOST_LISTED:
            say(error)

    def readable(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Pass on the documents that could be read, and report the others."""
        for document in documents:
            if document.error:
                self.report(document.error)
            else:
                yield document

    def exit_if_any(self) -> None:
        """End the command with status 1 if any document failed."""
        if self.count > MOST_LISTED:
            say(f"{self.count - MOST_LISTED:,} more documents failed")
        if self.count:
            raise typer.Exit(SOME_FAILED)
