"""A column of keyphrases, or of topics."""

import dataclasses
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql.pandas.functions import ArrowUDFType, arrow_udf
from pyspark.sql.pandas.types import from_arrow_type

from keyrank.integrations.arrow import ArrowExtractor, python_texts
from keyrank.integrations.spark.workers import Shipped, text_of

if TYPE_CHECKING:
    from keyrank.extractor import Extractor
    from keyrank.topics import Topics


def add_keyphrases(
    frame: DataFrame,
    column: str | Column,
    extractor: "Extractor | None" = None,
    *,
    output: str = "keyphrases",
    labels: bool = False,
    skip_errors: bool = False,
) -> DataFrame:
    """Add the keyphrases of a column of text. Only that column is sent to Python, in Arrow batches."""
    _check_new(frame, output)
    function = ArrowExtractor(extractor, labels=labels, skip_errors=skip_errors)
    shipped = Shipped(function)
    keyphrases = arrow_udf(lambda texts: shipped.value(texts), from_arrow_type(function.type), ArrowUDFType.SCALAR)
    # Otherwise Spark copies the call into each later filter or explode, and extracts twice.
    return frame.withColumn(output, keyphrases.asNondeterministic()(text_of(frame, column)))


def add_topics(frame: DataFrame, column: str | Column, topics: "Topics", *, output: str = "topic") -> DataFrame:
    """Add the label of each text's topic, or a null. Find the topics on a sample, with `Extractor.topics`."""
    _check_new(frame, output)
    shipped = Shipped(dataclasses.replace(topics, assignments=[], fits=topics.fits[:0]))

    def labels(texts: Any) -> Any:
        found = shipped.value
        assigned = found.assign(python_texts(texts))
        return pa.array([None if topic is None else found.topics[topic].label for topic in assigned], pa.string())

    function = arrow_udf(labels, from_arrow_type(pa.string()), ArrowUDFType.SCALAR)
    return frame.withColumn(output, function.asNondeterministic()(text_of(frame, column)))


def _check_new(frame: DataFrame, output: str) -> None:
    if output.lower() in map(str.lower, frame.columns):
        raise ValueError(f"there already is a column {output!r}; drop it, or pass another name as output")
