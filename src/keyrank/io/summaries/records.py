"""A summary as JSON Lines, Parquet, CSV or XLSX: a record for each phrase, of each group, in each period."""

import json
from collections.abc import Hashable, Iterator
from typing import Any, BinaryIO

from keyrank.collection.records import Summary, Theme
from keyrank.io.cells import as_text, encodable
from keyrank.io.summaries import Sheet, group_name
from keyrank.io.writers.delimited import safe_cell, write_rows

_PERIOD_FIELDS = ("period", "period_documents", "trend", "since", "share_before", "share_after")
_WHOLE_NUMBERS = ("documents", "positive", "negative", "period_documents", "topic")
_SHARES = ("share", "share_elsewhere", "distinction", "mean", "share_before", "share_after")


def write(sheet: Sheet, stream: BinaryIO, name: str) -> None:
    fields = _fields(sheet)
    records = [{field: record.get(field) for field in fields} for record in _records(sheet)]
    if name == "jsonl":
        stream.write("".join(f"{_as_json(record)}\n" for record in records).encode())
    elif name == "parquet":
        _write_parquet(fields, records, stream)
    else:
        header, rows = [*fields[:-1], "example_ids", "example"], list(map(_flat, records))
        if name == "csv":
            write_rows((list(map(safe_cell, row)) for row in [header, *rows]), stream)
        else:
            from keyrank.io.writers.workbook import write_sheet

            write_sheet(header, rows, stream)


def _fields(sheet: Sheet) -> list[str]:
    is_grouped, has_opinions = sheet.by is not None, sheet.noun == "aspect"
    return [
        *["group"] * is_grouped,
        *(["topic", "label", "parent"] if sheet.noun == "topic" else ["label", "key"]),
        *["documents", "share"],
        *["share_elsewhere", "distinction"] * is_grouped,
        *["positive", "negative"] * has_opinions,
        *["mean"] * bool(sheet.mean),
        *_PERIOD_FIELDS * bool(sheet.summary.periods),
        *["statements"] * has_opinions,
        *["phrases"] * (sheet.noun == "topic"),
        "examples",
    ]


def _records(sheet: Sheet) -> Iterator[dict[str, Any]]:
    parts: list[tuple[Hashable, Summary]] = list(sheet.groups())
    if sheet.by is None or sheet.summary.periods or sheet.noun == "topic":
        parts.insert(0, (None if sheet.by is None else "(all)", sheet.summary))
    for name, part in parts:
        for theme in {theme.key: theme for theme in (*part.trends, *part.phrases)}.values():
            record = _record(theme) | {"group": group_name(name) if isinstance(name, tuple) else name}
            record |= sheet.details.get(theme.key, {})
            if not part.periods:
                yield record
            for (period, size), count in zip(part.periods.items(), theme.counts, strict=True):
                share = count / size if size else None
                yield record | {"period": period, "period_documents": size, "documents": count, "share": share}


def _record(theme: Theme) -> dict[str, Any]:
    trend = dict(zip(_PERIOD_FIELDS[2:], theme.trend or (None,) * 4, strict=True))
    statements = [
        {
            "label": each.label,
            "key": each.key,
            "documents": each.documents,
            "polarity": each.key.rpartition("(")[2][:-1],
        }
        for each in theme.statements
    ]
    return theme._asdict() | trend | {"statements": statements, "examples": [each._asdict() for each in theme.examples]}


def _as_json(record: dict[str, Any]) -> str:
    return encodable(json.dumps(record, ensure_ascii=False, default=str))


def _flat(record: dict[str, Any]) -> list[Any]:
    *cells, examples = record.values()
    if "statements" in record:
        cells[-1] = "; ".join(f"{each['label']} ({each['documents']})" for each in record["statements"])
    elif "phrases" in record:
        cells[-1] = "; ".join(record["phrases"])
    return [*cells, "; ".join(as_text(example["id"]) for example in examples), examples[0]["text"]]


def _write_parquet(fields: list[str], records: list[dict[str, Any]], stream: BinaryIO) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    text, statement = pa.string(), [("label", pa.string()), ("key", pa.string()), ("documents", pa.int64())]
    types = dict.fromkeys(_WHOLE_NUMBERS, pa.int64()) | dict.fromkeys(_SHARES, pa.float64())
    types["examples"], types["phrases"] = pa.list_(pa.struct([("id", text), ("text", text)])), pa.list_(text)
    types["statements"] = pa.list_(pa.struct([*statement, ("polarity", text)]))
    rows = [json.loads(_as_json(record)) for record in records]
    for example in (example for row in rows for example in row["examples"]):
        example["id"] = as_text(example["id"])
    pq.write_table(pa.Table.from_pylist(rows, pa.schema([(field, types.get(field, text)) for field in fields])), stream)
