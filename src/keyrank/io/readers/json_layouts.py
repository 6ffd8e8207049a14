"""Finding the records in JSON: in a wrapper, a map from ids, a data frame's columns, or rows of cells."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any

from keyrank.io import notices
from keyrank.io.columns import (
    ID_NAMES,
    PART_NAMES,
    PROSE_WORDS,
    TEXT_NAMES,
    count_words,
    is_labels_name,
    is_records,
    is_text_name,
    is_title_name,
)
from keyrank.io.document import fold_name
from keyrank.io.readers.grid import grid_table
from keyrank.io.readers.header import COLUMN_WORDS
from keyrank.io.sources import Source
from keyrank.io.tables import Row, Table

SAMPLE_ITEMS = 200
WRAPPER_NAMES = frozenset({"description", "summary", "message", "comment"})
"""Names of text that may describe a whole export, and so do not make an object a record."""

COMMENT_NAMES = ("comments", "replies")

Value = tuple[int, Any, str | None]
"""A JSON value with its line, and its error if it has one."""


def values_table(values: Iterator[Value], source: Source, part: str | None = None) -> Table:
    """Give a row for each value. Arrays are rows of cells, and a value that wraps records gives a row for each."""
    first = list(islice(values, 1))
    values = chain(first, values)
    if first and isinstance(first[0][1], list):
        grid = ((n, value if isinstance(value, list) else [value], e) for n, (_, value, e) in enumerate(values, 1))
        return grid_table(grid, source, part=part)
    if first and isinstance(first[0][1], dict) and not _has_own_text(first[0][1], source):
        lists = [name for name, value in first[0][1].items() if is_records(value) and _holds_text(value, source)]
        if len(lists) == 1 and not _has_id_or_title(first[0][1]) and not _is_wanted(lists[0], source):
            _warn_of_unread(first[0][1], lists, source)
            values = _page_items(values, lists[0])
    return Table(_rows(values), part=part)


def _page_items(pages: Iterator[Value], name: str) -> Iterator[Value]:
    """Give the records of an API's responses, saved one after another."""
    for line, page, error in pages:
        items = page.get(name) if isinstance(page, dict) else None
        yield from ((line, item, error) for item in (items if isinstance(items, list) else [page]))


def _rows(values: Iterator[Value]) -> Iterator[Row]:
    for row in values:
        line, value, error = row
        if type(value) is dict or (value is None and error):
            yield row
        elif value is None or isinstance(value, str):
            yield line, {"text": value}, error
        else:
            yield line, None, "the record is neither an object nor a string"


def object_tables(top: dict[str, Any], line: int, source: Source) -> list[Table]:
    """Give the tables in a file's one object, which is itself the only record if it holds no others."""
    found = dict(_record_lists(top, (), source)) or {(): [top]}
    if () not in found:
        _warn_of_unread(top, [path[0] for path in found], source)
    return [
        values_table(((line, item, None) for item in items), source, repr(".".join(path)) if len(found) > 1 else None)
        for path, items in found.items()
    ]


def _warn_of_unread(wrapper: Mapping[str, Any], read: list[str], source: Source) -> None:
    unread = [name for name, value in wrapper.items() if name not in read and count_words(value) > PROSE_WORDS]
    if unread:
        lists = notices.quoted(list(dict.fromkeys(read)), 5)
        source.warn(f"read the records in {lists}, and left out {notices.quoted(unread, 5)} beside them")


def _record_lists(value: Any, path: tuple[str, ...], source: Source) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    """Give each list of records that holds text, with the keys that lead to it."""
    if isinstance(value, list) and _holds_text(value, source):
        yield path, value
    elif isinstance(value, dict) and value:
        if (records := _as_records(value, source)) is not None:
            if not path or _holds_text(records, source):
                yield path, records
        elif _is_record(value, source):
            if not path or _holds_text([value], source):
                yield path, [value]
        else:
            for name, inner in value.items():
                if not is_labels_name(name):
                    yield from _record_lists(inner, (*path, name), source)


def _as_records(fields: dict[str, Any], source: Source) -> list[Any] | None:
    """Give the records of an object that is a table in itself, or None."""
    values = list(fields.values())
    header, rows = fields.get("columns"), fields.get("data")  # pandas' orient="split"
    if isinstance(header, list) and isinstance(rows, list) and all(_has_length(row, len(header)) for row in rows):
        return [dict(zip(map(str, header), row, strict=True)) for row in rows]
    if all(isinstance(value, dict) for value in values) and _are_columns(fields, source):
        keys = dict.fromkeys(chain.from_iterable(values))
        return [{name: column.get(key) for name, column in fields.items()} for key in keys]
    if _has_id_or_title({name: value for name, value in fields.items() if not isinstance(value, list)}):
        return None
    lists = {name: value for name, value in fields.items() if isinstance(value, list)}
    if lists and not _has_own_text(fields, source, str) and _are_parallel(lists, source):
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    if any(_is_field_name(name, source) for name in fields):
        return None
    if all(isinstance(value, str | None) for value in values) and len(values) > 1:
        return [{"id": key, "text": text} for key, text in fields.items()]
    if all(isinstance(value, dict) and not any(map(_wraps_records, value.items())) for value in values):
        shared = set(values[0]).intersection(*values[1:SAMPLE_ITEMS])
        if shared or all(any(map(str.isdigit, key)) for key in fields):
            return [{"key" if "id" in record else "id": key} | record for key, record in fields.items()]
    return None


def _has_length(row: Any, length: int) -> bool:
    return isinstance(row, list) and len(row) == length


def _are_columns(fields: dict[str, dict[str, Any]], source: Source) -> bool:
    """Tell a data frame's `{"text": {"0": ...}}` from records by id, `{"a": {"text": ...}}`."""
    keys = next(iter(fields.values())).keys()
    if any(column.keys() != keys for column in fields.values()) or any(_is_field_name(key, source) for key in keys):
        return False
    if any(isinstance(value, dict) or is_records(value) for column in fields.values() for value in column.values()):
        return any(is_text_name(name) or _is_wanted(name, source) for name in fields)
    if any(_is_field_name(name, source) for name in fields) or all(map(str.isdigit, keys)):
        return True
    # Prose runs down a column, so there are fewer columns than rows with prose in them.
    prose = [(name, key) for name in fields for key in keys if count_words(fields[name][key]) >= PROSE_WORDS]
    return len({name for name, _ in prose}) < len({key for _, key in prose})


def _are_parallel(lists: dict[str, list[Any]], source: Source) -> bool:
    """Tell whether lists of one length are columns, and not groups of texts such as `pros` and `cons`."""
    if len(set(map(len, lists.values()))) > 1 or any(map(is_records, lists.values())):
        return False
    prose = [name for name, column in lists.items() if _holds_text(column, source)]
    is_named = any(is_text_name(name) or _is_wanted(name, source) for name in lists)
    return is_named or (len(prose) == 1 and len(lists) > 1)


def _wraps_records(field: tuple[str, Any]) -> bool:
    return is_records(field[1]) and fold_name(field[0]) not in PART_NAMES


def _is_record(fields: dict[str, Any], source: Source) -> bool:
    """Tell a document, such as a post with its comments, from a wrapper around documents."""
    nested = [name for name, value in fields.items() if is_records(value) and _holds_text(value, source)]
    own = {name: value for name, value in fields.items() if not isinstance(value, dict) and not is_records(value)}
    prose = {name: value for name, value in own.items() if count_words(value) >= PROSE_WORDS}
    if _has_own_text(prose if nested and not source.options.text_columns else own, source):
        return True
    if not any(isinstance(value, str) for value in prose.values()):
        return False
    if nested:
        return _has_id_or_title(own) and all(fold_name(name) in COMMENT_NAMES for name in nested)
    return any(fold_name(name) in ID_NAMES for name in own) and not any(map(_is_map, fields.values()))


def _is_map(value: Any) -> bool:
    """True for an object that may hold records, as opposed to a few fields such as an author's."""
    return isinstance(value, dict) and any(isinstance(inner, dict) or is_records(inner) for inner in value.values())


def _has_own_text(fields: Mapping[str, Any], source: Source, kinds: Any = str | list) -> bool:
    names = [name for name, value in fields.items() if isinstance(value, kinds) and not is_records(value)]
    if source.options.text_columns:
        return any(_is_wanted(name, source) for name in names)
    return any(fold_name(name) in TEXT_NAMES - WRAPPER_NAMES for name in names)


def _has_id_or_title(fields: Mapping[str, Any]) -> bool:
    names = [name for name, value in fields.items() if not isinstance(value, dict)]
    return any(fold_name(name) in ID_NAMES or is_title_name(name) for name in names)


def _is_wanted(name: str, source: Source) -> bool:
    return fold_name(name) in map(fold_name, source.options.text_columns)


def _is_field_name(name: str, source: Source) -> bool:
    """Tell a field's name from an id such as `review-17`."""
    folded = fold_name(name)
    is_common = folded in COLUMN_WORDS or folded in ID_NAMES or is_text_name(name) or is_title_name(name)
    return _is_wanted(name, source) or (is_common and not any(map(str.isdigit, name)))


def _holds_text(items: list[Any], source: Source) -> bool:
    """Tell whether a list's items are prose, or records that have a text."""
    sample = items[:SAMPLE_ITEMS]
    records = [item for item in sample if isinstance(item, dict)]
    if source.options.text_columns and records:
        return any(_is_wanted(name, source) for record in records for name in record)
    if any(
        fold_name(name) in TEXT_NAMES and isinstance(value, str) for each in records for name, value in each.items()
    ):
        return True
    return any(count_words(item) >= PROSE_WORDS for item in sample)
