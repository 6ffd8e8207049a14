"""Which column of a table is the text, and which is the id."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from keyrank._util.errors import unknown
from keyrank.io.document import fold

TEXT_NAMES = frozenset(
    {"text", "body", "content", "abstract", "description", "review", "comment", "message", "feedback", "summary"}
    | {"document", "article", "tweet", "transcript", "sentence", "paragraph", "passage", "fulltext"}
    | {"comments", "contents", "texte", "texto", "testo", "tekst", "текст"}
)
ID_NAMES = ("id", "docid", "documentid", "uid", "uuid")
PROSE_WORDS = 3
"""A column whose cells average this many words may be the text, whatever its name."""
LEAD = 3
"""A column stands out if it holds this many times the words of any other."""

_LETTER = re.compile(r"[^\W\d_]")
_UNSPACED_WORD = re.compile(r"[\u3040-\u9fff]{2}")  # Chinese and Japanese have no spaces to count
_NAME_PART = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+")

Rows = Sequence[Mapping[str, Any]]


class ColumnError(ValueError):
    """The table is readable, but the user has to say, or correct, which part of it is meant."""


def find_column(name: str, columns: Sequence[str]) -> str:
    """Give the table's own spelling of a column's name."""
    if name in columns:
        return name
    matches = [column for column in columns if fold(column) == fold(name)]
    if len(matches) > 1:
        raise ColumnError(f"{name!r} could be any of the columns {_listed(matches)}; give it exactly")
    if not matches:
        raise ColumnError(f"{unknown('column', name, columns)} The columns are {_listed(columns)}")
    return matches[0]


def obvious_id_column(columns: Sequence[str]) -> str | None:
    """Give the column that is named as an id, if there is one."""
    return next((column for name in ID_NAMES for column in columns if fold(column) == name), None)


def is_text_name(name: str) -> bool:
    """Tell whether a column's name announces text, as `Body`, `review_text` and `userComment` do."""
    parts = _NAME_PART.findall(name)
    return 0 < len(parts) <= 3 and parts[-1].casefold() in TEXT_NAMES


def obvious_text_column(columns: Sequence[str], rows: Rows) -> str:
    """Choose the text column by its name and by the words in the first rows, or say that there is a choice to make."""
    if exact := [column for column in columns if fold(column) == "text"]:
        return exact[0]
    words = {column: sum(_count_words(row.get(column)) for row in rows) / max(len(rows), 1) for column in columns}
    prose = [column for column in columns if words[column] >= PROSE_WORDS or len(columns) == 1]

    def rivals(column: str, others: list[str]) -> bool:
        return all(words[column] * LEAD >= words[other] for other in others)

    candidates = [column for column in columns if is_text_name(column) and rivals(column, prose)] or prose
    leaders = [column for column in candidates if rivals(column, candidates)]
    if len(leaders) != 1:
        raise ColumnError(f"no column is clearly the text; choose with --text-column among {_listed(columns)}")
    if _reads_as_sentence(leaders[0]):
        raise ColumnError(
            f"the first row may be data and not column names ({_listed(columns)}); "
            "pass --no-header if it is data, or else --text-column"
        )
    return leaders[0]


def _count_words(value: Any) -> int:
    if isinstance(value, list):
        return sum(map(_count_words, value[:20])) if all(isinstance(item, str) for item in value) else 0
    if not isinstance(value, str):
        return 0
    start = value[:2000]
    return sum(1 for _ in filter(_LETTER.search, start.split())) + len(_UNSPACED_WORD.findall(start))


def _reads_as_sentence(name: str) -> bool:
    """Tell a cell of text from a column's name, which may be a survey's question."""
    return _count_words(name) > PROSE_WORDS and not name.rstrip().endswith(("?", ":"))


def _listed(columns: Sequence[str]) -> str:
    shown = ", ".join(repr(column[:60]) for column in columns[:50])
    return shown + (f" and {len(columns) - 50} more" if len(columns) > 50 else "")
