"""Apache Spark: columns of keyphrases and topics, `fit` and `summarize`, with the results of one machine."""

from keyrank._util.errors import require

require("pyspark", "spark")
from keyrank.integrations.spark.corpus import fit  # noqa: E402
from keyrank.integrations.spark.extraction import add_keyphrases, add_topics  # noqa: E402
from keyrank.integrations.spark.summary import summarize  # noqa: E402

__all__ = ["add_keyphrases", "add_topics", "fit", "summarize"]
