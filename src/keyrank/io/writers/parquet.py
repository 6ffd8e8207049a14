"""Parquet: a row for each document, with its keyphrases as a list of structs."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from keyrank.io.arrow import keyphrase_array, results_type
from keyrank.io.cells import ExactTime, as_text, encodable, spooled
from keyrank.io.writers import POLARITY_COLUMNS, Result, WriteOptions, batches, leading_cells, listed, listed_uris

PAGES = pa.field("pages", pa.list_(pa.int32()))
ROW_GROUP_BYTES = 32_000_000
_CONVERSION_ERRORS = (pa.ArrowException, OverflowError, TypeError, ValueError)

Columns = dict[str, Any]


def write(results: Iterable[Result], stream: BinaryIO, options: WriteOptions) -> None:
    """Write the id as text, or the kept columns in their own types, then the keyphrases."""
    added = dict.fromkeys(options.own_names, pa.string())
    if options.with_keyphrases:
        fields = [*results_type(options.has_opinions).value_type, *[PAGES] * options.with_pages]
        added["keyphrases"] = pa.list_(pa.struct(fields))
    if not options.keep_columns:
        columns = ({"id": _ids(batch)} | _added(batch, options) for batch in batches(results))
        _write_table({"id": pa.string()} | added, columns, stream)
        return
    scan = _SchemaScan(options)
    with spooled(map(scan.add, batches(results))) as replay:
        if not scan.has_errors:
            del added["error"]
        types = scan.settled_types(rows for rows, _ in replay())
        _write_table(types | added, (_kept(rows, types) | rest for rows, rest in replay()), stream)


class _SchemaScan:
    """What the schema needs to know about all the rows: for each column, a type that holds every value."""

    def __init__(self, options: WriteOptions) -> None:
        self.options = options
        self.types: dict[str, Any] = {}
        self.widened: set[str] = set()
        self.has_errors = False

    def add(self, batch: list[Result]) -> tuple[list[dict[str, Any]], Columns]:
        rows = [leading_cells(document, self.options) for document, _ in batch]
        stated = batch[0][0].types or {}
        is_one_schema = all(document.types is stated or document.types == stated for document, _ in batch)
        for name in dict.fromkeys(chain.from_iterable(rows)):
            found = _type_of([row.get(name) for row in rows], stated.get(name) if is_one_schema else None)
            if self.types.setdefault(name, found) != found:
                self.types[name] = _common_type(self.types[name], found)
                self.widened.add(name)
        self.has_errors = self.has_errors or any(document.error for document, _ in batch)
        return rows, _added(batch, self.options)

    def settled_types(self, batches: Iterable[list[dict[str, Any]]]) -> dict[str, Any]:
        """Check each widened type against all the rows: a float, for one, does not hold every integer."""
        for rows in batches if self.widened else ():
            for name in self.widened:
                self.types[name] = _type_of([row.get(name) for row in rows], self.types[name])
        return self.types


def _type_of(values: list[Any], stated: Any) -> Any:
    kinds = set(map(type, values)) - {type(None), ExactTime}
    if len(kinds) > 1 and kinds != {int, float}:
        return pa.string()  # Arrow would take a number among dates for a date
    try:
        found = _array(values, stated).type
    except _CONVERSION_ERRORS:
        return pa.string()
    return pa.string() if "struct<>" in str(found) else found  # Parquet has no struct without fields


def _common_type(first: Any, second: Any) -> Any:
    try:
        schemas = [pa.schema([("column", first)]), pa.schema([("column", second)])]
        return pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except _CONVERSION_ERRORS:
        return pa.string()


def _kept(rows: list[dict[str, Any]], types: dict[str, Any]) -> Columns:
    columns = {name: [row.get(name) for row in rows] for name in types}
    return {
        name: _strings(values) if types[name] == pa.string() else _array(values, types[name])
        for name, values in columns.items()
    }


def _ids(batch: list[Result]) -> Any:
    return _strings([str(document.id) for document, _ in batch])


def _added(batch: list[Result], options: WriteOptions) -> Columns:
    phrases = keyphrase_array([keyphrases for _, keyphrases in batch], results_type(options.has_opinions))
    columns = {
        "keyphrases": _with_pages(phrases, batch) if options.with_pages else phrases,
        "error": _strings([document.error for document, _ in batch]),
    }
    if options.has_uris:
        columns["uris"] = _strings([listed_uris(found) for _, found in batch])
    if options.has_opinions:
        columns |= {name: _strings([listed(found, name) for _, found in batch]) for name in POLARITY_COLUMNS}
    if options.with_text:
        columns["text"] = _strings([document.text for document, _ in batch])
    return columns


def _with_pages(phrases: Any, batch: list[Result]) -> Any:
    pages = [document.pages(phrase.spans) for document, keyphrases in batch for phrase in keyphrases]
    fields = [*phrases.values.flatten(), pa.array(pages, PAGES.type)]
    return pa.ListArray.from_arrays(
        phrases.offsets, pa.StructArray.from_arrays(fields, fields=[*phrases.type.value_type, PAGES])
    )


def _array(values: list[Any], kind: Any) -> Any:
    if kind is not None and pa.types.is_temporal(kind):
        values = [value.ticks if type(value) is ExactTime else value for value in values]
    return pa.array(values, kind)


def _strings(values: list[Any]) -> Any:
    try:
        return pa.array(values, pa.string())
    except _CONVERSION_ERRORS:
        return pa.array([None if value is None else encodable(as_text(value)) for value in values], pa.string())


def _write_table(types: dict[str, Any], batches: Iterable[Columns], stream: BinaryIO) -> None:
    schema = pa.schema([(encodable(name), kind) for name, kind in types.items()])
    group, size = [], 0
    with pq.ParquetWriter(stream, schema) as writer:
        for columns in batches:
            group.append(pa.record_batch([columns[name] for name in types], schema=schema))
            size += group[-1].get_total_buffer_size()
            if size > ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))
