"""A collection's summary as a table, JSON Lines, CSV, XLSX or Parquet."""

import json
from collections.abc import Callable, Hashable, Iterator
from typing import Any, BinaryIO

from keyrank.collection.records import Summary, Theme
from keyrank.io.cells import as_text, encodable
from keyrank.io.terminal import one_line
from keyrank.io.writers.delimited import safe_cell, write_rows

NO_GROUP = "(blank)"
_FIELDS = ("label", "key", "documents", "share", "examples")
_GROUP_FIELDS = ("group", "label", "key", "documents", "share", "share_elsewhere", "distinction", "examples")
_LABEL_WIDTH = 40


def group_name(group: Hashable) -> str:
    return NO_GROUP if group is None else as_text(group)


def _write_table(summary: Summary, by: str | None, stream: BinaryIO) -> None:
    if by is None:
        blocks = [[_size(summary), *_lines(summary.phrases)]]
    else:
        blocks = [
            [one_line(f"{by}: {group_name(name)}, {_size(group)}"), *_lines(group.phrases, is_group=True)]
            for name, group in summary.groups.items()
        ]
    stream.write("\n".join("\n".join(block) + "\n" for block in blocks).encode())


def _size(summary: Summary) -> str:
    empty = f" ({summary.empty:,} without keyphrases)" if summary.empty else ""
    return f"{summary.documents:,} document{'' if summary.documents == 1 else 's'}{empty}"


def _lines(themes: list[Theme], is_group: bool = False) -> Iterator[str]:
    if not themes:
        yield "  nothing sets it apart" if is_group else "  no keyphrases"
        return
    width = min(max(len("keyphrase"), *(len(theme.label) for theme in themes)), _LABEL_WIDTH)
    yield f"  documents   share{'  elsewhere' if is_group else ''}  {'keyphrase':{width}}  examples"
    for theme in themes:
        elsewhere = f"  {theme.share_elsewhere:9.1%}" if is_group else ""
        examples = one_line(", ".join(as_text(example.id) for example in theme.examples))
        yield f"  {theme.documents:9,}  {theme.share:6.1%}{elsewhere}  {one_line(theme.label):{width}}  {examples}"


def _records(summary: Summary, by: str | None) -> Iterator[dict[str, Any]]:
    """A record for each phrase of the collection, or of each group."""
    for name, part in [(None, summary)] if by is None else summary.groups.items():
        for theme in part.phrases:
            values = theme._asdict() | {"group": name, "examples": [example._asdict() for example in theme.examples]}
            yield {field: values[field] for field in _fields(by)}


def _fields(by: str | None) -> tuple[str, ...]:
    return _FIELDS if by is None else _GROUP_FIELDS


def _as_json(record: dict[str, Any]) -> str:
    return encodable(json.dumps(record, ensure_ascii=False, default=str))


def _write_json_lines(summary: Summary, by: str | None, stream: BinaryIO) -> None:
    for record in _records(summary, by):
        stream.write(f"{_as_json(record)}\n".encode())


def _spreadsheet_rows(summary: Summary, by: str | None) -> list[list[Any]]:
    """Give a header, then a row for each phrase."""
    rows: list[list[Any]] = [[*_fields(by)[:-1], "example_ids", "example"]]
    for record in _records(summary, by):
        examples = record.pop("examples")
        ids = "; ".join(as_text(example["id"]) for example in examples)
        rows.append([*record.values(), ids, examples[0]["text"]])
    return rows


def _write_csv(summary: Summary, by: str | None, stream: BinaryIO) -> None:
    write_rows((list(map(safe_cell, row)) for row in _spreadsheet_rows(summary, by)), stream)


def _write_xlsx(summary: Summary, by: str | None, stream: BinaryIO) -> None:
    from keyrank.io.writers.workbook import write_sheet

    header, *rows = _spreadsheet_rows(summary, by)
    write_sheet(header, rows, stream)


def _write_parquet(summary: Summary, by: str | None, stream: BinaryIO) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = dict.fromkeys(("group", "label", "key"), pa.string()) | {"documents": pa.int64()}
    types["examples"] = pa.list_(pa.struct([("id", pa.string()), ("text", pa.string())]))
    records = [json.loads(_as_json(record)) for record in _records(summary, by)]
    for record in records:
        for example in record["examples"]:
            example["id"] = as_text(example["id"])
    schema = pa.schema([(field, types.get(field, pa.float64())) for field in _fields(by)])
    pq.write_table(pa.Table.from_pylist(records, schema), stream)


SUMMARY_WRITERS: dict[str, Callable[[Summary, str | None, BinaryIO], None]] = {
    "table": _write_table,
    "jsonl": _write_json_lines,
    "csv": _write_csv,
    "xlsx": _write_xlsx,
    "parquet": _write_parquet,
}
"""Each takes the summary, the name of the column that it is grouped by, and a stream."""
