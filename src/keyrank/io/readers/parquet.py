"""Parquet files."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from keyrank._util.errors import require
from keyrank.io.document import ReadOptions
from keyrank.io.readers.binary import seekable
from keyrank.io.tables import Layout, Row, Table, choose_columns

BATCH_ROWS = 512


def read_parquet(stream: BinaryIO, options: ReadOptions) -> list[Layout]:
    """Stream a Parquet file's rows. A row's line is its number."""
    parquet = require("pyarrow.parquet", "files")
    file = parquet.ParquetFile(seekable(stream), buffer_size=1 << 20, pre_buffer=False)
    types = {field.name: field.type for field in file.schema_arrow}
    return [choose_columns(Table(_rows(file), list(types), types), options)]


def _rows(file: Any) -> Iterator[Row]:
    number = 0
    for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
        names = batch.schema.names
        for values in zip(*map(_values, batch.columns), strict=True):
            number += 1
            yield number, dict(zip(names, values, strict=True)), None


def _values(column: Any) -> list[Any]:
    try:
        return list(column.to_pylist())
    except (ValueError, OverflowError):  # Python's times hold no nanoseconds, and no year past 9999
        return list(column.cast("string").to_pylist())
