"""Apache Spark: a keyphrase column, `fit` and `summarize`, with the results that one machine would give."""

from keyrank._util.errors import require

require("pyspark", "spark")
from keyrank.integrations.spark.corpus import fit  # noqa: E402
from keyrank.integrations.spark.extraction import add_keyphrases  # noqa: E402
from keyrank.integrations.spark.summary import summarize  # noqa: E402

__all__ = ["add_keyphrases", "fit", "summarize"]
