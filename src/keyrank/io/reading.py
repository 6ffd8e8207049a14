"""From paths to documents: the one place where a file meets its reader."""

import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from keyrank._util.errors import unknown
from keyrank.io.columns import ColumnError
from keyrank.io.document import Document, ReadOptions
from keyrank.io.formats import ARCHIVE, FORMATS, SUFFIXES, detect_format, load_reader
from keyrank.io.readers.paragraphs import PagedText
from keyrank.io.sources import Source, find_files, open_source
from keyrank.io.tables import table_documents

PathLike = str | os.PathLike[str]


def read(path: PathLike, **options: Any) -> list[str]:
    """Give the documents of a file or folder, as the text that spans index.

    The options are the fields of `ReadOptions`. A document that cannot be read raises `ValueError`; to carry on
    past it, or to stream, use `read_documents`. What is left out, such as a scanned page, is logged as a warning.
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
    return read_files(find_files(names, SUFFIXES), ReadOptions(**options))


def read_files(files: Sequence[str], options: ReadOptions) -> Iterator[Document]:
    """Stream the documents of files that `find_files` has listed.

    A missing library or a column that cannot be chosen fails one file among several. A lone file raises them.
    """
    if options.format is not None and options.format.lower() not in SUFFIXES:
        raise ValueError(unknown("input format", options.format, FORMATS))
    for path in files:
        yield from _read_file(path, options, alone=len(files) == 1)


def _read_file(path: str, options: ReadOptions, alone: bool, member: BinaryIO | None = None) -> Iterator[Document]:
    """Stream a file's documents, ending with a failed one if it breaks. `member` is the stream of an archived file."""
    try:
        with open_source(path, options, member) as source:
            name = detect_format(source)
            if name != ARCHIVE:
                yield from _documents(source, name, alone)
            elif member is None:
                yield from _archived_documents(source)
            else:
                raise ValueError("an archive inside an archive is not opened; unpack the outer one")
    except Exception as error:  # parsers raise all sorts on a damaged file
        failure = Document(path, "", path).failed(_reason(error))
        if alone and isinstance(error, ColumnError | ImportError):
            raise (ColumnError if isinstance(error, ColumnError) else ImportError)(failure.error) from None
        yield failure


def _archived_documents(source: Source) -> Iterator[Document]:
    from keyrank.io.readers.archive import members

    for member in members(source, SUFFIXES):
        yield from _read_file(member.name, member.options, alone=False, member=member.stream)


def _documents(source: Source, format_name: str, alone: bool) -> Iterator[Document]:
    path, content = source.name, load_reader(format_name)(source)
    if isinstance(content, str):
        yield Document(path, content, path)
    elif isinstance(content, PagedText):
        yield Document(path, content.text, path, page_starts=content.page_starts)
    else:
        default_ids: Iterator[str | int] = (number if alone else f"{path}:{number}" for number in itertools.count(1))
        for table in content:
            yield from table_documents(table, path, iter([path]) if format_name == "eml" else default_ids)


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    message = " ".join(str(error).split()) or type(error).__name__
    is_ours = type(error) in (ValueError, ImportError) or isinstance(error, ColumnError)
    return message if is_ours else f"the file is damaged, or is not what its name says ({message[:200]})"
