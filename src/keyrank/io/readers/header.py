"""Finding the header among the first rows of a CSV file or a sheet.

The first row is the header unless there is evidence against it. A later row takes its place only if it looks like
column names and the rows above it do not look like the table's own, so that no data is taken for a title.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from keyrank.io.columns import (
    ID_NAMES,
    PROSE_WORDS,
    TEXT_NAMES,
    ColumnError,
    count_words,
    is_text_name,
    is_title_name,
    name_parts,
)
from keyrank.io.document import fold_name
from keyrank.io.notices import quoted

HEADER_WITHIN = 30
"""The header is among this many first rows."""
ROWS_BELOW = 30
"""A row is compared with this many rows below it."""
WEAK, FAIR, STRONG = 1, 2, 3
"""Weights of evidence."""

COLUMN_WORDS = TEXT_NAMES | frozenset(
    "additional answer answers author category city country customer date datum details email fecha free full"  # noqa: SIM905
    " keyphrases keywords kommentar label language meinung name nom nombre note notes number open opinion other post"
    " product question rating reason remark remarks reply response responses reviews score shop source stars status"
    " store survey tags time timestamp topic type url user year your".split()
)
"""Words that column names are commonly made of."""
_NUMBER = re.compile(r"\W*+\d[\W\d]*+")
_DATE = re.compile(r"\d{1,4}[-./]\d\d?[-./]\d{1,4}")
_DETAIL_LABEL = re.compile(r"(?i).*:|about|description|filters?|notes?|query|report|source|summary|survey|title")
_PROMPT = re.compile(r"(?is)(?:please|tell us|describe)\b|.*:$|.*\b(?:you|your|our|we)\b.*\?")
_SHORT_ANSWER = re.compile(  # how one starts: "No comment" and "Great review" are no columns' names
    r"(?i)(?:no|none|nothing|n/a|yes|ok|okay|fine|good|great|nice|perfect|excellent|awesome|bad|poor|terrible|very)\b"
)

GridRow = tuple[int, Sequence[Any], str | None]
"""A row's line, its cells from left to right, and its error if it has one."""


class _Cell(NamedTuple):
    text: str
    words: int
    pattern: str | None
    """The shape of a number, date, code or address, such as `a-9` for `T-101`. None for words."""

    @property
    def is_statement(self) -> bool:
        """True for a sentence that asks nothing of the reader, as a survey's column name would."""
        is_long = self.words > 12 and "?" not in self.text
        return self.words > 1 and (is_long or self.text[-1] in ".!。！") and not _PROMPT.match(self.text)


class _Row(NamedTuple):
    line: int
    cells: dict[int, _Cell]
    """The filled cells, by position."""
    prose: frozenset[int]
    """The positions of the cells that hold prose."""
    follows_blank: bool
    is_first: bool

    @property
    def width(self) -> int:
        return max(self.cells) + 1

    @property
    def names(self) -> set[str]:
        return {fold_name(cell.text) for cell in self.cells.values()}

    @property
    def is_comment(self) -> bool:
        return 0 in self.cells and self.cells[0].text.startswith("# ")

    @property
    def is_title(self) -> bool:
        """True for a lone cell, which in the first row may be centred."""
        return len(self.cells) == 1 and (0 in self.cells or self.is_first)

    @property
    def is_export_detail(self) -> bool:
        """True for a row such as `Description, All reviews of March`."""
        return len(self.cells) == 2 and _DETAIL_LABEL.fullmatch(self.cells[min(self.cells)].text) is not None

    @property
    def has_id_and_text_names(self) -> bool:
        return not self.names.isdisjoint(ID_NAMES) and any(is_text_name(cell.text) for cell in self.cells.values())


def find_header(grid: Sequence[GridRow], named_columns: Sequence[str]) -> tuple[int, bool]:
    """Give the index of the table's first row among rows that are not blank, and whether that row is a header."""
    rows = _summarized(grid[: HEADER_WITHIN + ROWS_BELOW])
    start = 0
    for index in range(1, min(len(rows), HEADER_WITHIN)):
        if _starts_table(rows, start, index):
            start = index
    if wanted := set(map(fold_name, named_columns)):
        anywhere = () if any(map(str.isdigit, wanted)) else range(min(len(rows), HEADER_WITHIN))
        for index in (start, *anywhere):
            if wanted <= rows[index].names:
                return index, True
    score, text = _header_score(rows, start), _cell_above_text(rows, start)
    is_phrase = " " in text.text or text.words > PROSE_WORDS
    if (score == 0 and is_phrase) or (score > 0 and text.is_statement):
        raise ColumnError(
            f"line {rows[start].line} may be data and not a header ({quoted([text.text])}); "
            "pass --no-header if it is data, or else --text-column"
        )
    return start, score >= 0


def has_value(value: Any) -> bool:
    """False for an empty or blank cell."""
    return bool(value.strip()) if isinstance(value, str) else value is not None


def is_usual_name(text: str) -> bool:
    """True for a name that is made of the words that column names usually are, such as `Customer name`."""
    parts = name_parts(text)
    return is_title_name(text) or (bool(parts) and all(part in COLUMN_WORDS or part in ID_NAMES for part in parts))


def is_split_sentence(cells: Sequence[Any]) -> bool:
    """True for a row that is one unquoted sentence, cut up at its own commas."""
    rest = [value for value in cells[1:] if has_value(value)]
    return bool(rest) and has_value(cells[0]) and all(isinstance(value, str) and value[0] == " " for value in rest)


def _summarized(grid: Sequence[GridRow]) -> list[_Row]:
    rows: list[_Row] = []
    next_line = 1
    for line, values, _ in grid:
        values = [",".join(map(str, values))] if is_split_sentence(values) else values
        cells = {position: _summarized_cell(value) for position, value in enumerate(values) if has_value(value)}
        prose = frozenset(position for position, cell in cells.items() if cell.words > PROSE_WORDS)
        rows.append(_Row(line, cells, prose, line > next_line, not rows))
        next_line = line + 1 + sum(value.count("\n") for value in values if isinstance(value, str))
    return rows


def _summarized_cell(value: Any) -> _Cell:
    text = str(value).strip()[-1000:]
    if not isinstance(value, str) or _NUMBER.fullmatch(text):
        return _Cell(text, 0, "9")
    words, pattern = count_words(text), None
    if words == 1 and ("@" in text or "://" in text):
        pattern = "@"
    elif words < PROSE_WORDS and (digits := sum(map(str.isdigit, text))):
        pattern = "9" if digits > 4 else re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text))
    return _Cell(text, words, pattern)


def _starts_table(rows: list[_Row], start: int, index: int) -> bool:
    """Tell whether the rows from `start` up to `index` are a title or export details, and no part of the table."""
    row, below = rows[index], rows[index + 1 : index + ROWS_BELOW]
    above = [other for other in rows[start:index] if not other.is_comment]
    if not above:
        return True
    # The rule that keeps prose: a row of several cells with prose in the table's column of prose is always data.
    places = frozenset().union(*(other.prose for other in rows[index:]))
    with_prose = [other for other in above if (other.prose & places if places else other.prose)]
    if any(not other.is_title and not other.is_export_detail for other in with_prose):
        return False
    has_more_cells = all(len(row.cells) > len(other.cells) for other in above)
    if not (has_more_cells or row.follows_blank or len(above) == 1 or row.has_id_and_text_names):
        return False
    score, first_score = _header_score(rows, index), _header_score(rows, start)
    is_wider = all(row.width > other.width for other in above)
    first_text = _cell_above_text(rows, start)
    if with_prose and not _may_follow_prose(rows, index, score, with_prose):
        return False
    if row.has_id_and_text_names and not above[0].has_id_and_text_names and score >= STRONG:
        is_second_table = len(above) > 1 and len(above[0].cells) > 1 and _is_common_name(first_text.text)
        return is_wider or not is_second_table
    if has_more_cells and score < STRONG and 2 * sum(len(other.cells) > 1 for other in below) <= len(below):
        return False  # one wide row among narrow ones
    has_later_prose = any(not other.is_first for other in with_prose)
    if is_wider and all(len(other.cells) == 1 for other in above):
        is_column_name = first_score > 0 and first_text.words == 1
        if has_later_prose:
            return first_text.words > 1 and (score >= STRONG or row.follows_blank)
        if score < 0:
            return not is_column_name and len(above) <= 2
        return score > 0 or row.follows_blank or (len(above) == 1 and not is_column_name)
    if has_later_prose and not (score >= STRONG and is_wider):
        return False
    if not has_more_cells:
        is_enough = score >= STRONG or (score >= WEAK and row.follows_blank and len(above) == 1)
        return is_enough and first_score < min(score, STRONG)
    if is_wider and first_score < STRONG:
        return score + row.follows_blank >= FAIR or first_score < 0 <= score
    return score >= FAIR and score + is_wider > first_score


def _may_follow_prose(rows: list[_Row], index: int, score: int, with_prose: list[_Row]) -> bool:
    """Tell whether a row is surely enough a header for prose above it to be a long title or a note."""
    row, text = rows[index], _cell_above_text(rows, index)
    if score < 0 or index == len(rows) - 1 or (text.words > PROSE_WORDS and (score == 0 or text.is_statement)):
        return False
    statements = [other for other in with_prose if any(cell.is_statement for cell in other.cells.values())]
    if not statements or row.has_id_and_text_names:
        return True
    if text.words > PROSE_WORDS and not _PROMPT.match(text.text):
        return False
    is_subtitle = row.follows_blank and not (statements[0].is_first or statements[0].follows_blank)
    return all(row.width > other.width for other in statements) and (score > 0 or is_subtitle)


def _column(rows: Sequence[_Row], position: int) -> list[_Cell]:
    return [row.cells[position] for row in rows if position in row.cells]


def _mean_words(column: Sequence[_Cell]) -> float:
    return sum(cell.words for cell in column) / max(len(column), 1)


def _cell_above_text(rows: list[_Row], index: int) -> _Cell:
    """Give the row's cell in the column with the most words."""
    cells, below = rows[index].cells, rows[index + 1 : index + ROWS_BELOW]
    return cells[max(cells, key=lambda position: _mean_words([cells[position], *_column(below, position)]))]


def _header_score(rows: list[_Row], index: int) -> int:
    """Weigh the evidence that a row is column names (positive) or data (negative). Each kind counts once."""
    row = rows[index]
    below = [other for other in rows[index + 1 : index + ROWS_BELOW] if other.cells != row.cells]
    evidence: dict[str, int] = {}
    for position, cell in row.cells.items():
        evidence |= _cell_evidence(cell, _column(below, position))
    text = _cell_above_text(rows, index)
    if _PROMPT.match(text.text):
        evidence["a survey's question"] = WEAK
    elif text.is_statement or ("?" in text.text and _has_questions(below)):
        evidence["a sentence"] = -FAIR
    elif _SHORT_ANSWER.match(text.text):
        evidence["a short answer"] = -WEAK
    elif 1 < text.words <= PROSE_WORDS and text.text.istitle():
        evidence["a common name"] = WEAK
    return sum(evidence.values())


def _has_questions(rows: list[_Row]) -> bool:
    """True if a third of the rows ask something, or if there are none."""
    return 3 * sum(any(cell.text.endswith("?") for cell in row.cells.values()) for row in rows) >= len(rows)


def _cell_evidence(cell: _Cell, column: list[_Cell]) -> dict[str, int]:
    if any(other.text == cell.text for other in column):
        return {"a value that comes again": -FAIR}
    patterns = Counter(other.pattern for other in column)
    if cell.pattern is not None and (2 * patterns[cell.pattern] > len(column) or (not column and cell.pattern == "9")):
        return {"a value like those below": -FAIR}
    if _DATE.match(cell.text) or (column and all(len(other.text) == 1 for other in [cell, *column]) and patterns[None]):
        return {"a date, or one of a column of letters": -WEAK}
    evidence = {"a name above numbers": FAIR} if 2 * patterns[None] < len(column) and _may_be_name(cell) else {}
    name = fold_name(cell.text)
    if name in ID_NAMES or (name in TEXT_NAMES and (not column or _mean_words(column) >= 2)):
        evidence["the name of an id or a text"] = STRONG
    elif cell.words <= PROSE_WORDS and not _SHORT_ANSWER.match(cell.text) and _is_common_name(cell.text):
        evidence["a common name"] = WEAK
    return evidence


def _may_be_name(cell: _Cell) -> bool:
    """False for a number, and for what stands in for a missing one."""
    return cell.pattern != "9" and cell.text.lower() not in ("n/a", "na", "nan", "null", "none", "-")


def _is_common_name(text: str) -> bool:
    return is_text_name(text) or is_usual_name(text)
