"""A summary as an aggregation.

Workers tally their batches, and Spark adds the tallies up and shortlists the phrases. Only the shortlist reaches the
driver, where the code that one machine uses ranks it.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_type

from keyrank._util import checks
from keyrank._util.nulls import is_missing
from keyrank.collection.contrast import distinction, is_commoner
from keyrank.collection.records import Summary
from keyrank.collection.summary import USUAL_SIZE
from keyrank.collection.tally import EXAMPLES, Count, Tally
from keyrank.integrations import ready_extractor
from keyrank.integrations.nullable import extract_nullable
from keyrank.integrations.spark.workers import Shipped, column_of, text_of

if TYPE_CHECKING:
    from keyrank.extractor import Extractor


def summarize(
    frame: DataFrame,
    column: str | Column,
    extractor: "Extractor | None" = None,
    *,
    by: str | Column | None = None,
    id_column: str | Column | None = None,
    top_k: int = USUAL_SIZE,
    skip_errors: bool = False,
) -> Summary:
    """Do what `Extractor.summarize` does. `id_column` names the examples, whose `id` is otherwise None."""
    checks.whole("top_k", top_k, 1)
    shipped, nothing = Shipped(ready_extractor(extractor)), F.lit(None).cast("string")
    documents = frame.select(
        text_of(frame, column).alias("text"),
        (nothing if by is None else column_of(by)).alias("group"),
        (nothing if id_column is None else column_of(id_column)).alias("id"),
        F.monotonically_increasing_id().alias("position"),
    )
    schema = _schema(*(to_arrow_type(documents.schema[name].dataType) for name in ("group", "id")))
    parts = documents.mapInArrow(
        lambda batches: _tally(shipped.value, batches, schema, skip_errors), from_arrow_schema(schema)
    )
    counts = _added_up(parts).persist()
    try:
        keys = F.broadcast(_shortlist(counts, top_k, with_groups=by is not None))
        rows = counts.where(F.col("key").isNull()).unionByName(counts.join(keys, "key")).collect()
    finally:
        counts.unpersist()
    return _gathered(rows).summary(top_k, with_groups=by is not None)


def _schema(group: Any, name: Any) -> Any:
    """A row is a `Count`; or, without a key, the size of a group."""
    example = pa.struct([("rank", pa.int64()), ("position", pa.int64()), ("id", name), ("passage", pa.string())])
    names = [("group", group), ("key", pa.string()), ("label", pa.string())]
    numbers = [(field, pa.int64()) for field in ("documents", "empty", "score")]
    return pa.schema([*names, *numbers, ("examples", pa.list_(example))])


def _tally(extractor: "Extractor", batches: Iterable[Any], schema: Any, skip_errors: bool) -> Iterator[Any]:
    for batch in batches:
        tally, (texts, *others) = Tally(), batch.to_pydict().values()
        results = extract_nullable(extractor, texts, 1, skip_errors)
        for text, found, group, name, position in zip(texts, results, *others, strict=True):
            tally.position = position
            tally.add(name, text, found or [], None if is_missing(group) else group)
        rows: list[Any] = [
            (group, None, None, size, tally.empty[group], 0, ()) for group, size in tally.documents.items()
        ]
        for group, counts in tally.counts.items():
            rows += [(group, *names, n.documents, 0, n.score, n.examples) for names, n in counts.items()]
        yield pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(schema)))


def _added_up(parts: DataFrame) -> DataFrame:
    best = F.slice(F.sort_array(F.flatten(F.collect_list("examples"))), 1, EXAMPLES)
    return parts.groupBy("group", "key", "label").agg(*_sums("documents", "empty", "score"), best.alias("examples"))


def _sums(*names: str) -> list[Column]:
    return [F.sum(name).alias(name) for name in names]


def _shortlist(counts: DataFrame, top_k: int, with_groups: bool) -> DataFrame:
    """The keys that the summary will hold, in the order of `Tally.summary`."""
    phrases, ties = counts.where(F.col("key").isNotNull()), [F.desc("score"), F.asc("key")]
    overall = phrases.groupBy("key").agg(*_sums("documents", "score"))
    commonest = overall.orderBy(F.desc("documents"), *ties).limit(top_k).select("key")
    if not with_groups:
        return commonest
    size = F.col("documents") - F.col("empty")
    sizes = counts.where(F.col("key").isNull() & (size > 0)).select(F.col("group").alias("name"), size.alias("size"))
    everyone = sizes.agg(F.sum("size")).collect()[0][0] or 1
    table = (
        phrases.groupBy("group", "key")
        .agg(*_sums("documents", "score"))
        .join(overall.select("key", F.col("documents").alias("overall")), "key")
        .join(F.broadcast(sizes), F.col("group").eqNullSafe(F.col("name")))
    )
    numbers = F.col("documents"), F.col("overall"), F.col("size"), F.lit(everyone)
    order = Window.partitionBy("group").orderBy(distinction(*numbers, log=F.log).desc(), *ties)
    ranked = table.where(is_commoner(*numbers)).withColumn("place", F.row_number().over(order))
    return commonest.union(ranked.where(F.col("place") <= top_k).select("key")).distinct()


def _gathered(rows: Iterable[Any]) -> Tally:
    tally = Tally()
    for row in rows:
        if row.key is None:
            tally.documents[row.group], tally.empty[row.group] = row.documents, row.empty
        else:
            count = Count(row.documents, row.score, tuple(map(tuple, row.examples)))
            tally.counts[row.group][row.key, row.label] = count
    return tally
