"""Which columns of a table hold its text, its title and its id."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from keyrank._util.errors import unknown
from keyrank.io.document import fold_name
from keyrank.io.notices import quoted

TEXT_NAMES = frozenset(
    {"text", "body", "content", "abstract", "description", "review", "comment", "message", "feedback", "summary"}
    | {"document", "article", "tweet", "transcript", "sentence", "paragraph", "passage", "fulltext", "selftext"}
    | {"comments", "contents", "texte", "texto", "testo", "tekst", "текст"}
)
ID_NAMES = ("id", "docid", "documentid", "uid", "uuid")
PART_NAMES = ("comments", "replies", "answers", "responses", "children", "sections")
"""Fields of a JSON record whose nested records are read as part of it."""
PROSE_WORDS = 3
"""A column whose filled cells average this many words may be the text, whatever its name."""
SENTENCE_WORDS = 8
"""A column with a cell of this many words is named if it is not read."""
DOMINANCE = 3
"""A column is clearly the text if it holds this many times the words of any other."""

_TITLE_NAME = re.compile(
    "(?:article|book|doc|document|issue|item|page|paper|post|question|review|ticket|email|mail)?"
    "(?:title|headline|heading|subject)|titel|titre|t[ií]tulo|titolo|betreff|заголовок|标题|タイトル"
)
_LABELS_NAME = re.compile("keyphrase|keywords|^(?:tags|authors|subjects)$")
_HONORIFIC = re.compile(r"(?i)(?:mrs?|ms|mx|miss|dr|prof|sir|rev|herr|frau|m|mme|sra?)\.?")
_LETTER = re.compile(r"[^\W\d_]")
_UNSPACED_WORD = re.compile(r"[\u3040-\u9fff]{2}|[\u0e00-\u0eff]{5}")  # Chinese, Japanese, Thai and Lao
_NAME_PART = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+")

Rows = Sequence[Mapping[str, Any]]


class ColumnError(ValueError):
    """The table is readable, but the user has to say, or correct, which part of it is meant."""


class NoTextError(ColumnError):
    """The table has no prose, or lacks a column that the user named."""


class TextColumns(NamedTuple):
    """The columns that make up a row's text, when the user has named none."""

    body: str
    title: str | None = None
    parts: Sequence[str] = ()
    """What follows the body, such as a post's comments."""
    unread: Sequence[str] = ()
    """Other columns that hold sentences."""

    @property
    def names(self) -> list[str]:
        """The columns that are read, in order."""
        return [*filter(None, [self.title]), self.body, *self.parts]


class _WordCounts(NamedTuple):
    total: int
    mean: float
    """Over the cells that are not empty."""
    most: int
    is_nested: bool


def find_column(name: str, columns: Sequence[str]) -> str:
    """Give the table's own spelling of a column's name."""
    if name in columns:
        return name
    matches = [column for column in columns if fold_name(column) == fold_name(name)]
    if len(matches) > 1:
        raise ColumnError(f"{name!r} could be any of the columns {quoted(matches)}; give it exactly")
    if not matches:
        raise NoTextError(f"{unknown('column', name, columns)} The columns are {quoted(columns)}")
    return matches[0]


def default_id_column(columns: Sequence[str]) -> str | None:
    """Give the column that is named as an id, if there is one."""
    return next((column for name in ID_NAMES for column in columns if fold_name(column) == name), None)


def name_parts(name: str) -> list[str]:
    """Give the lower-case words of a name such as `review_text` or `userComment`."""
    return [part.casefold() for part in _NAME_PART.findall(name)]


@lru_cache(4096)
def is_text_name(name: str) -> bool:
    """Tell whether a column's name announces text, as `Body`, `review_text` and `userComment` do."""
    parts = name_parts(name)
    return 0 < len(parts) <= 3 and parts[-1] in TEXT_NAMES


@lru_cache(4096)
def is_title_name(name: str) -> bool:
    """True for `Title`, `review_headline` and `Subject`, but not for `Source title` or `job_title`."""
    return _TITLE_NAME.fullmatch(fold_name(name)) is not None


def is_labels_name(name: str) -> bool:
    """True for a column of keywords or authors, which has many words but is no prose."""
    return _LABELS_NAME.search(fold_name(name)) is not None


def default_text_columns(columns: Sequence[str], rows: Rows) -> TextColumns:
    """Choose the text by the columns' names and the words in the first rows, or say that there is a choice to make."""
    not_labels = [column for column in columns if not is_labels_name(column)] or columns
    counts = {column: _word_counts([row.get(column) for row in rows]) for column in not_labels}
    title = next((name for name in counts if is_title_name(name) and _holds_titles(name, rows, counts[name])), None)
    plain = {column: count for column, count in counts.items() if not count.is_nested}
    leaders = _likeliest_text(plain, title, len(columns) == 1) or _likeliest_text(counts, title, len(columns) == 1)
    if len(leaders) != 1:
        error = ColumnError if leaders else NoTextError
        raise error(f"no column is clearly the text; choose with --text-column among {quoted(columns)}")
    body = leaders[0]
    parts = [name for name in counts if fold_name(name) in PART_NAMES and counts[name].is_nested and name != body]
    chosen = TextColumns(body, None if title == body else title, parts)
    unread = [name for name in counts if name not in chosen.names and counts[name].most >= SENTENCE_WORDS]
    return chosen._replace(unread=unread)


def _likeliest_text(counts: Mapping[str, _WordCounts], title: str | None, is_only_column: bool) -> list[str]:
    """Give the columns that could be the text: one if it is clear, none if there is no prose."""
    prose = [column for column, count in counts.items() if count.mean >= PROSE_WORDS or is_only_column]
    named = [column for column in counts if is_text_name(column)]

    def is_outweighed(column: str, others: Sequence[str]) -> bool:
        own = counts[column]
        return any(counts[o].total > own.total * DOMINANCE and counts[o].mean > own.mean * DOMINANCE for o in others)

    others = [column for column in prose if column != title]
    for column in counts:
        # A short column named `text` is a flag, such as consent to text messages, if the prose is elsewhere.
        rivals = others if counts[column].most <= 2 else [other for other in others if other in named]
        if fold_name(column) == "text" and (column in prose or not is_outweighed(column, rivals)):
            return [column]
    if abstracts := [column for column in prose if fold_name(column) == "abstract"]:
        others = [column for column in others if column in named]  # an export's references are longer, but no text
        if not is_outweighed(abstracts[0], others):
            return abstracts[:1]
    filled = [column for column in named if counts[column].total or not prose]
    candidates = [column for column in filled if not is_outweighed(column, others)]
    if not candidates:
        title_words = counts[title].mean if title else 0
        candidates = others if any(counts[column].mean >= title_words for column in others) else prose
    most = max((counts[column].total for column in candidates), default=0)
    return [column for column in candidates if counts[column].total * DOMINANCE >= most]


def _holds_titles(column: str, rows: Rows, count: _WordCounts) -> bool:
    """False for a `title` of Mr and Mrs, and for a `subject` of one-word categories."""
    if count.is_nested or (fold_name(column) == "subject" and count.mean < 2 and count.total):
        return False
    return not count.total or not all(_HONORIFIC.fullmatch(str(row.get(column) or "Mr").strip()) for row in rows)


def _word_counts(values: list[Any]) -> _WordCounts:
    counts = [count_words(value) for value in values if value]
    is_nested = any(isinstance(value, dict) or is_records(value) for value in values)
    return _WordCounts(sum(counts), sum(counts) / max(len(counts), 1), max(counts, default=0), is_nested)


def is_records(value: Any) -> bool:
    """Tell whether a value is a list that holds JSON objects."""
    return isinstance(value, list) and any(isinstance(item, dict) for item in value[:100])


def count_words(value: Any) -> int:
    """Count the words at the start of a cell's text."""
    if isinstance(value, list | dict):
        return sum(map(count_words, nested_texts(value[:20] if isinstance(value, list) else value)))
    if not isinstance(value, str):
        return 0
    start = value[:2000]
    return sum(1 for _ in filter(_LETTER.search, start.split())) + len(_UNSPACED_WORD.findall(start))


def nested_texts(value: Any) -> Iterator[str]:
    """Give the prose in nested JSON: of each object its title, text and parts, or if it names no text, all prose."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from nested_texts(item)
    elif isinstance(value, dict):
        names_text = any(is_text_name(name) and isinstance(item, str) for name, item in value.items())
        for name, item in value.items():
            is_prose = not names_text and (not isinstance(item, str) or count_words(item) >= PROSE_WORDS)
            if is_prose or is_text_name(name) or is_title_name(name) or fold_name(name) in PART_NAMES:
                yield from nested_texts(item)
