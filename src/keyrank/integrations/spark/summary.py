"""A summary as an aggregation.

Workers tally their batches, and Spark adds the tallies up. Only the counts of the commonest phrases reach the driver,
where the code that one machine uses ranks them.
"""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_type

from keyrank._util.nulls import is_missing
from keyrank.collection.dates import Calendar, Dated
from keyrank.collection.entries import Counting
from keyrank.collection.records import Summary
from keyrank.collection.rows import Reader, Row, as_number, raise_failure
from keyrank.collection.summary import USUAL_SIZE, count_into, listing_for
from keyrank.collection.tally import DOCUMENTS, EMPTY, EXAMPLES, Count, Tally
from keyrank.integrations import ready_extractor
from keyrank.integrations.spark.workers import Shipped, column_of, text_of
from keyrank.text.boilerplate.template import SAMPLE_TEXTS

if TYPE_CHECKING:
    from keyrank.extractor import Extractor

NUMBERS = [field.name for field in dataclasses.fields(Count) if field.name != "examples"]
CELL = ("group", *Dated._fields)


def summarize(
    frame: DataFrame,
    column: str | Column,
    extractor: "Extractor | None" = None,
    *,
    by: str | Column | None = None,
    dates: str | Column | None = None,
    period: str = "month",
    day_first: bool | None = None,
    values: str | Column | None = None,
    polarity: str | None = None,
    id_column: str | Column | None = None,
    top_k: int = USUAL_SIZE,
    skip_errors: bool = False,
) -> Summary:
    """Do what `Extractor.summarize` does. `id_column` names the examples, whose `id` is otherwise None."""
    counter, calendar = (
        ready_extractor(extractor).for_counting(),
        None if dates is None else Calendar(period, day_first),
    )
    listing = listing_for(counter, top_k, calendar, polarity)
    named = {"id": id_column, "group": by, "date": dates, "value": values}
    documents = frame.select(
        text_of(frame, column).alias("text"),
        *((F.lit(None).cast("string") if own is None else column_of(own)).alias(name) for name, own in named.items()),
        F.monotonically_increasing_id().alias("position"),
    )
    reader = Reader(counter, 1, _ignore if skip_errors else raise_failure)
    reader.survey(Row(None, row[0] or "") for row in documents.select("text").limit(SAMPLE_TEXTS).toLocalIterator())
    shipped = Shipped((reader, Counting(reader.aliases, polarity), calendar))
    schema = _schema(*(to_arrow_type(documents.schema[name].dataType) for name in ("group", "id")))
    parts = documents.mapInArrow(lambda batches: _tally(*shipped.value, batches, schema), from_arrow_schema(schema))
    best = F.slice(F.sort_array(F.flatten(F.collect_list("examples"))), 1, EXAMPLES).alias("examples")
    counts = parts.groupBy(*CELL, "key", "label").agg(*_sums(*NUMBERS), best).persist()
    try:
        is_size = F.col("key").isin(DOCUMENTS, EMPTY)
        overall = counts.where(~is_size).groupBy("key").agg(*_sums("documents", "score"))
        keys = overall.orderBy(F.desc("documents"), F.desc("score"), "key").limit(listing.most_phrases).select("key")
        rows = counts.where(is_size).unionByName(counts.join(F.broadcast(keys), "key")).collect()
    finally:
        counts.unpersist()
    tally = Tally()
    for row in rows:
        dated = Dated(row.day_first, row.month_first) if row.day_first or row.month_first else None
        count = Count(*(row[name] for name in NUMBERS), examples=tuple(map(tuple, row.examples)))  # type: ignore[misc]
        tally.counts[row.group, dated][row.key, row.label] = count
    return listing.summary(tally, with_groups=by is not None)


def _ignore(row: Row, error: Exception) -> None:
    """A text that fails counts for nothing."""


def _schema(group: Any, name: Any) -> Any:
    """A row is a `Count` with its cell, key and label."""
    example = pa.struct([("rank", pa.int64()), ("position", pa.int64()), ("id", name), ("passage", pa.string())])
    cell = zip(CELL, (group, pa.date32(), pa.date32()), strict=True)
    numbers = [(field, pa.int64()) for field in NUMBERS]
    return pa.schema([*cell, ("key", pa.string()), ("label", pa.string()), *numbers, ("examples", pa.list_(example))])


def _tally(
    reader: Reader, counting: Counting, calendar: Calendar | None, batches: Iterable[Any], schema: Any
) -> Iterator[Any]:
    for batch in batches:
        rows = (
            Row(
                name,
                text or "",
                None if is_missing(group) else group,
                calendar and calendar.read(date),
                as_number(value),
                at,
            )
            for text, name, group, date, value, at in zip(*batch.to_pydict().values(), strict=True)
        )
        tally = Tally()
        for extracted in reader.extract(rows):
            tally.position = extracted[0].source
            count_into(tally, counting, [extracted])
        records = [
            (group, *(dated or (None, None)), *names, *(getattr(count, name) for name in NUMBERS), count.examples)
            for (group, dated), counts in tally.counts.items()
            for names, count in counts.items()
        ]
        yield pa.RecordBatch.from_struct_array(pa.array(records, pa.struct(schema)))


def _sums(*names: str) -> list[Column]:
    return [F.sum(name).alias(name) for name in names]
