"""A keyphrase column."""

from typing import TYPE_CHECKING

from pyspark.sql import Column, DataFrame
from pyspark.sql.pandas.functions import ArrowUDFType, arrow_udf
from pyspark.sql.pandas.types import from_arrow_type

from keyrank.integrations.arrow import ArrowExtractor
from keyrank.integrations.spark.workers import Shipped, text_of

if TYPE_CHECKING:
    from keyrank.extractor import Extractor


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
    if output.lower() in map(str.lower, frame.columns):
        raise ValueError(f"there already is a column {output!r}; drop it, or pass another name as output")
    function = ArrowExtractor(extractor, labels=labels, skip_errors=skip_errors)
    shipped = Shipped(function)
    keyphrases = arrow_udf(lambda texts: shipped.value(texts), from_arrow_type(function.type), ArrowUDFType.SCALAR)
    # Otherwise Spark copies the call into each later filter or explode, and extracts twice.
    return frame.withColumn(output, keyphrases.asNondeterministic()(text_of(frame, column)))
