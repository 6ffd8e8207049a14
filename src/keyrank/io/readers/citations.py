"""Literature exports made of tagged lines: RIS, PubMed's `.nbib` and Web of Science's, through rispy."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from keyrank._util.errors import require
from keyrank.io import limits
from keyrank.io.decoding import BAD_BYTES, has_bad_bytes, split_lines, text_blocks
from keyrank.io.readers.literature import reference, reference_table
from keyrank.io.sources import Source
from keyrank.io.tables import Row, TextTable

rispy = require("rispy", "files")

Fields = Mapping[str, list[str]]
"""A record's lines, by tag."""


class _Tags(NamedTuple):
    """For each column, the tags that may hold it, best first."""

    id: tuple[str, ...]
    title: tuple[str, ...]
    abstract: tuple[str, ...]
    authors: tuple[str, ...]
    date: tuple[str, ...]
    journal: tuple[str, ...]
    doi: tuple[str, ...]
    keywords: tuple[str, ...]
    """The authors' own, else the database's index terms."""


def _tags(*columns: str) -> _Tags:
    return _Tags(*(tuple(column.split()) for column in columns))


RIS = _tags("ID", "TI T1 CT BT", "AB N2", "AU A1", "PY Y1 DA", "JF JO T2 JA", "DO", "KW")
MEDLINE = _tags("PMID", "TI BTI", "AB OAB", "FAU AU", "DP", "JT TA", "AID LID", "OT MH")
WEB_OF_SCIENCE = _tags("UT", "TI", "AB", "AU AF", "PY EA", "SO", "DI", "DE ID")


class _RisParser(rispy.RisParser):  # type: ignore[misc,name-defined]
    """Also takes a tag with one space before its dash, or with the spaces and dashes of a word processor."""

    LINE = re.compile(r"([A-Z][A-Z\d])\s\s?[-–](?:\s|$)")

    def parse_line(self, line: str) -> tuple[str | None, str]:
        tag = self.LINE.match(line)
        return (tag[1], line[tag.end() :].strip()) if tag else (None, line.strip())


class _MedlineParser(_RisParser):
    START_TAG = "PMID"
    LINE = re.compile(r"([A-Z]{2,4})\s{0,2}[-–](?:\s|$)")


class _WebOfScienceParser(_RisParser):
    START_TAG = "PT"
    LINE = re.compile(r"([A-Z][A-Z\d])(?:\s|$)")


def read_ris(source: Source) -> list[TextTable]:
    """Stream the records of a RIS file."""
    return reference_table(_rows(split_lines(text_blocks(source)), _RisParser, RIS), source)


def read_nbib(source: Source) -> list[TextTable]:
    """Stream the records of PubMed's own text format, which is also called MEDLINE."""
    return reference_table(_rows(split_lines(text_blocks(source)), _MedlineParser, MEDLINE), source)


def read_web_of_science(source: Source) -> list[TextTable]:
    """Stream the records of a "plain text" or a "tab delimited" export."""
    lines = split_lines(text_blocks(source))
    first = next(lines, "")
    if first.startswith("PT\t"):
        return reference_table(_tab_delimited_rows(first.strip().split("\t"), lines), source)
    return reference_table(_rows(chain([first], lines), _WebOfScienceParser, WEB_OF_SCIENCE), source)


def _tab_delimited_rows(header: list[str], lines: Iterator[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 2):
        if line.strip():
            fields = {tag: [value.strip()] for tag, value in zip(header, line.split("\t"), strict=False)}
            yield number, _cells(fields, WEB_OF_SCIENCE), BAD_BYTES if has_bad_bytes(line) else None


def _rows(lines: Iterator[str], parser_class: Any, tags: _Tags) -> Iterator[Row]:
    """Records are parsed one at a time, as rispy holds a whole file and drops a record that lacks its end tag."""
    wanted = [tag for column in tags for tag in column]
    mapping = {tag: tag for tag in wanted} | {parser_class.START_TAG: "start"}
    parser = parser_class(mapping=mapping, list_tags=wanted, delimiter_tags_mapping={}, skip_unknown_tags=True)
    for number, record in _records(lines, parser, tags.title + tags.abstract):
        text = "".join(record)
        if tags is MEDLINE:
            text = text.replace("\n      ", " ")  # there an indented line goes on, and is never the next keyword
        first, *rest = text.split("\n")
        opening = [first] if first.startswith(parser.START_TAG) else [parser.START_TAG, first]
        fields = parser.parse_lines(iter([*opening, *rest, "ER  -"]))[0]
        fields[parser.START_TAG] = [fields.pop("start")]
        yield number, _cells(fields, tags), BAD_BYTES if has_bad_bytes(text) else None


def _records(lines: Iterator[str], parser: Any, text_tags: tuple[str, ...]) -> Iterator[tuple[int, list[str]]]:
    """Give each record's first line and its lines. It ends at its end tag, the next start tag or the file's end."""
    record: list[str] = []
    start = size = 0
    for number, line in enumerate(lines, 1):
        tag = parser.parse_line(line.rstrip("\n"))[0]
        if record and tag in (parser.START_TAG, parser.END_TAG):
            yield start, record
            record, size = [], 0
        if record or tag == parser.START_TAG or tag in text_tags:
            start, size = start if record else number, size + len(line)
            limits.check_text_size(f"the record at line {start}", size)
            record.append(line)
    if record:
        yield start, record


def _cells(fields: Fields, tags: _Tags) -> dict[str, Any]:
    def lines(candidates: tuple[str, ...]) -> list[str]:
        found = (fields.get(tag, []) for tag in candidates)
        return next((list(filter(None, values)) for values in found if any(values)), [])

    def text(candidates: tuple[str, ...]) -> str:
        return " ".join(lines(candidates))

    keywords, doi = lines(tags.keywords), text(tags.doi)
    if tags is MEDLINE:
        keywords = [term.partition("/")[0] if not fields.get("OT") else term for term in keywords]  # MeSH qualifiers
        doi = next((line.removesuffix(" [doi]") for line in lines(tags.doi) if line.endswith(" [doi]")), "")
    return reference(
        id=text(tags.id),
        title=text(tags.title),
        abstract=text(tags.abstract),
        authors=lines(tags.authors),
        date=text(tags.date),
        journal=text(tags.journal),
        doi=doi,
        keywords=[word.strip("* ") for word in (" " if tags is WEB_OF_SCIENCE else ";").join(keywords).split(";")],
    )
