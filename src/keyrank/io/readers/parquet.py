"""Parquet files."""

from collections.abc import Iterator
from typing import Any

from keyrank._util.errors import require
from keyrank.io.cells import ExactTime
from keyrank.io.readers.archive import seekable
from keyrank.io.sources import Source
from keyrank.io.tables import Row, Table, TextTable, choose_columns

pa = require("pyarrow", "files")

BATCH_ROWS = 512


def read_parquet(source: Source) -> list[TextTable]:
    """Stream a Parquet file's rows. A row's line is its number."""
    parquet = require("pyarrow.parquet", "files")
    file = parquet.ParquetFile(seekable(source.stream), buffer_size=1 << 20, pre_buffer=False)
    types = {field.name: field.type for field in file.schema_arrow}
    return [choose_columns(Table(_rows(file), list(types), types), source)]


def _rows(file: Any) -> Iterator[Row]:
    number = 0
    for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
        names = batch.schema.names
        for values in zip(*map(_values, batch.columns), strict=True):
            number += 1
            yield number, dict(zip(names, values, strict=True)), None


def _values(column: Any) -> list[Any]:
    """Give a column as Python values, from which Arrow can build the same column again."""
    try:
        if "[ns" in str(column.type):
            return list(column.cast(_with_times_as(column.type, _in_microseconds)).to_pylist())
        return list(column.to_pylist())
    except (ValueError, OverflowError):  # Python's times hold no nanoseconds, and no year past 9999
        ticks = column.cast(_with_times_as(column.type, _as_integer)).to_pylist()
    if pa.types.is_nested(column.type):
        return list(ticks)
    texts = column.cast(pa.string()).to_pylist()
    return [text and ExactTime.of(text, count) for text, count in zip(texts, ticks, strict=True)]


def _with_times_as(kind: Any, replacement: Any) -> Any:
    """Give a type with each temporal type in it replaced."""

    def replaced(field: Any) -> Any:
        return field.with_type(_with_times_as(field.type, replacement))

    if pa.types.is_struct(kind):
        return pa.struct(map(replaced, kind))
    if pa.types.is_map(kind):
        return pa.map_(replaced(kind.key_field), replaced(kind.item_field))
    if pa.types.is_nested(kind):
        return pa.large_list(replaced(kind.value_field))
    return replacement(kind) if pa.types.is_temporal(kind) else kind


def _in_microseconds(kind: Any) -> Any:
    if getattr(kind, "unit", None) != "ns":
        return kind
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz)
    return pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us")


def _as_integer(kind: Any) -> Any:
    return pa.int64() if kind.bit_width == 64 else pa.int32()
