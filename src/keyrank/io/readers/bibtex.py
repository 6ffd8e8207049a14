"""BibTeX files, through bibtexparser and pylatexenc."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from keyrank._util.errors import require
from keyrank.io.decoding import read_text
from keyrank.io.readers.literature import reference, reference_table
from keyrank.io.readers.paragraphs import single_spaced
from keyrank.io.sources import Source
from keyrank.io.tables import Row, TextTable

bibtexparser = require("bibtexparser", "files")
_LATEX = require("pylatexenc.latex2text", "files").LatexNodes2Text()
# Exports leave these unescaped, and LaTeX would take the rest of an abstract after "40%" for a comment.
_UNESCAPED = re.compile(r"(?<!\\)[%&#]")
_DOLLAR = re.compile(r"(?<!\\)\$")
_MARKUP = re.compile(r"[\\{}$~]|--|``|''")
# A command that only styles its argument. pylatexenc drops the argument of those that it does not know.
_STYLE = re.compile(r"\\(?:text(?:tt|sf|up|md|normal|superscript|subscript)|mbox|hbox|url|enquote|mkbib\w+)\s*(?=\{)")

for _library in ("bibtexparser", "pylatexenc"):  # a broken entry is reported as a document, so not by them as well
    logging.getLogger(_library).addHandler(logging.NullHandler())


def read_bibtex(source: Source) -> list[TextTable]:
    """Give a row for each entry."""
    return reference_table(_rows(bibtexparser.parse_string(read_text(source))), source)


def _rows(library: Any) -> Iterator[Row]:
    for block in library.blocks:
        line = (block.start_line or 0) + 1
        is_failed = isinstance(block, bibtexparser.model.ParsingFailedBlock)
        entry = block.ignore_error_block if is_failed else block  # an entry with a repeated key or field is whole
        if isinstance(entry, bibtexparser.model.Entry):
            yield line, _cells(entry, is_unprocessed=is_failed), None
        elif entry is None:
            yield line, None, "the entry is not valid BibTeX; is a brace, a quote or a comma missing?"


def _cells(entry: Any, is_unprocessed: bool) -> dict[str, Any]:
    fields = {field.key.lower(): str(field.value) for field in reversed(entry.fields)}
    if is_unprocessed:
        fields = {name: value.removeprefix('"').removesuffix('"') for name, value in fields.items()}

    def text(*names: str) -> str:
        return _plain_text(next(filter(None, map(fields.get, names)), ""))

    keywords = text("author_keywords", "keywords", "keyword")
    return reference(
        id=entry.key,
        title=text("title"),
        abstract=text("abstract"),
        authors=text("author").split(" and "),
        date=text("year", "date"),
        journal=text("journal", "journaltitle", "booktitle"),
        doi=fields.get("doi", "").strip("{}").replace("\\_", "_"),
        keywords=keywords.split(";" if ";" in keywords else ","),
    )


def _plain_text(latex: str) -> str:
    latex = single_spaced(latex)
    if not _MARKUP.search(latex):  # pylatexenc is slow, and most fields are plain
        return latex
    latex = _STYLE.sub("", _UNESCAPED.sub(r"\\\g<0>", latex))
    if len(_DOLLAR.findall(latex)) % 2 or re.search(r"(?<!\\)\$\d[^$\\^_]* \$\d", latex):  # prices, not mathematics
        latex = _DOLLAR.sub(r"\\$", latex)
    return single_spaced(_LATEX.latex_to_text(latex))
