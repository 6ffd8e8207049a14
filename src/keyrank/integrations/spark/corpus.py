"""Document frequencies as an aggregation."""

import copy
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from keyrank._util import checks
from keyrank.corpus.frequencies import Corpus
from keyrank.integrations import extractor_or_default
from keyrank.integrations.arrow import python_texts
from keyrank.integrations.spark.workers import Shipped, template_of, text_of
from keyrank.text.boilerplate.template import Template

if TYPE_CHECKING:
    from keyrank.extractor import Extractor


def fit(
    frame: DataFrame, column: str | Column, extractor: "Extractor | None" = None, *, min_documents: int = 1
) -> "Extractor":
    """Do what `Extractor.fit` does, in place, with the texts that are not null.

    A word in fewer than `min_documents` is left out, which keeps a large collection's words within the driver's memory.
    """
    extractor = extractor_or_default(extractor)
    checks.whole("min_documents", min_documents, 1)
    if extractor.pipeline.ranker.keeps:
        raise ValueError(
            "this method keeps the documents themselves, so its fit does not distribute; "
            "fit it on a sample with Extractor.fit, then pass it to add_keyphrases"
        )
    unfitted = copy.copy(extractor)
    unfitted.corpus = None
    texts = frame.select(text_of(frame, column)).dropna()
    template = template_of(texts)
    shipped = Shipped((unfitted, template))
    parts = texts.mapInArrow(lambda batches: _count(*shipped.value, batches), "word string, documents long")
    totals = parts.groupBy("word").agg(F.sum("documents").alias("documents"))
    table = totals.where(F.col("word").isNull() | (F.col("documents") >= min_documents)).toArrow()
    frequencies = dict(zip(table["word"].to_pylist(), table["documents"].to_pylist(), strict=True))
    if None not in frequencies:
        raise ValueError("fit needs at least one text")
    documents = frequencies.pop(None)
    extractor.corpus = Corpus(documents, dict(sorted(frequencies.items())))
    extractor.corpus.template = template
    return extractor


def _count(extractor: "Extractor", template: Template, batches: Iterable[Any]) -> Iterator[Any]:
    """Each batch's document frequencies. The row without a word holds the number of documents."""
    for batch in batches:
        if corpus := batch.num_rows and extractor.pipeline.corpus_of(map(str, python_texts(batch[0])), template, 1):
            words = pa.array([*corpus.words.tolist(), None], pa.string())
            yield pa.record_batch({"word": words, "documents": [*corpus.counts[:-1].tolist(), corpus.documents]})
