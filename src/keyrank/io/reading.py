"""From paths to documents: the one place where a file meets its reader."""

import importlib
import itertools
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from keyrank._util.errors import unknown
from keyrank.io.columns import ColumnError
from keyrank.io.document import Document, ReadOptions
from keyrank.io.sources import find_files, open_bytes, peek, suffix
from keyrank.io.tables import table_documents

# A format's reader, as `module.function` under `readers`. It takes a stream and the options, and gives the text
# of a file of prose or the layouts of a file of tables. A module is imported when a file needs it.
READERS = {
    "txt": "markup.read_plain",
    "md": "markup.read_markdown",
    "html": "webpage.read_html",
    "pdf": "pdf.read_pdf",
    "docx": "word.read_docx",
    "csv": "delimited.read_csv",
    "tsv": "delimited.read_tsv",
    "xlsx": "workbook.read_xlsx",
    "parquet": "parquet.read_parquet",
    "json": "records.read_json",
    "jsonl": "records.read_json_lines",
}
SUFFIXES = {name: name for name in READERS} | {
    "text": "txt",
    "markdown": "md",
    "htm": "html",
    "xhtml": "html",
    "tab": "tsv",
    "xlsm": "xlsx",
    "pq": "parquet",
    "ndjson": "jsonl",
}
# Formats that are taken for ours, and the format to save them in.
LOOKALIKES = {"doc": "docx", "odt": "docx", "rtf": "docx", "xls": "xlsx", "ods": "xlsx", "pptx": "pdf", "epub": "pdf"}
# How a file starts, for one whose name says nothing.
SIGNATURES = {
    "pdf": rb"%PDF-",
    "parquet": rb"PAR1\x15",
    "html": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)",
    "json": rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"\n]*"\s*:',
}

PathLike = str | os.PathLike[str]


def read(path: PathLike, **options: Any) -> list[str]:
    """Give the documents of a file or folder, as the text that spans index.

    The options are the fields of `ReadOptions`. A document that cannot be read raises `ValueError`; to carry on
    past it, or to stream, use `read_documents`.
    """
    texts = []
    for document in read_documents([path], **options):
        if document.error:
            raise ValueError(document.error)
        texts.append(document.text)
    return texts


def read_documents(paths: PathLike | Iterable[PathLike], **options: Any) -> Iterator[Document]:
    """Stream the documents of files and folders. One that cannot be read keeps its place, with an `error`."""
    for name in options.keys() - ReadOptions.__dataclass_fields__.keys():
        raise TypeError(unknown("option", name, ReadOptions.__dataclass_fields__))
    names = [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]
    return read_files(find_files(names, SUFFIXES, notify=lambda message: None), ReadOptions(**options))


def read_files(files: Sequence[str], options: ReadOptions) -> Iterator[Document]:
    """Stream the documents of files that `find_files` has listed.

    A missing library or a column that cannot be chosen fails one file among several. A lone file raises them.
    """
    if options.format is not None and options.format.lower() not in SUFFIXES:
        raise ValueError(unknown("input format", options.format, READERS))
    for path in files:
        try:
            with open_bytes(path) as stream:
                yield from _read_file(stream, path, options, alone=len(files) == 1)
        except Exception as error:  # parsers raise all sorts on a damaged file
            failure = Document(path, "", path).failed(_reason(error))
            if len(files) == 1 and isinstance(error, ColumnError | ImportError):
                raise type(error)(failure.error) from None
            yield failure


def _read_file(stream: BinaryIO, path: str, options: ReadOptions, alone: bool) -> Iterator[Document]:
    content = _reader(_format(stream, path, options))(stream, options)
    if isinstance(content, str):
        yield Document(path, content, path)
        return
    default_ids: Iterator[str | int] = (number if alone else f"{path}:{number}" for number in itertools.count(1))
    for layout in content:
        yield from table_documents(layout, path, default_ids)


def _format(stream: BinaryIO, path: str, options: ReadOptions) -> str:
    ending = (options.format or suffix(path)).lower()
    if ending in LOOKALIKES:
        raise ValueError(f"keyrank does not read .{ending} files; save it as .{LOOKALIKES[ending]}")
    if ending in SUFFIXES and not (ending == "txt" and options.text_columns and not options.format):
        return SUFFIXES[ending]
    start = peek(stream)
    for name, signature in SIGNATURES.items():
        if re.match(signature, start):
            return name
    return "csv" if options.named_columns else "txt"


def _reader(name: str) -> Callable[[BinaryIO, ReadOptions], Any]:
    module, function = READERS[name].split(".")
    return getattr(importlib.import_module(f"keyrank.io.readers.{module}"), function)  # type: ignore[no-any-return]


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    message = " ".join(str(error).split()) or type(error).__name__
    is_ours = type(error) in (ValueError, ColumnError, ImportError)
    return message if is_ours else f"the file is damaged, or is not what its name says ({message[:200]})"
