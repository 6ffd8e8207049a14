"""What is sent to Spark's Python workers."""

import functools
import pickle
from typing import Any, Generic, TypeVar

from pyspark import cloudpickle
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.types import NullType, StringType

from keyrank.text.boilerplate.template import SAMPLE_TEXTS, Template, with_template

T = TypeVar("T")


class Shipped(Generic[T]):
    """A value that each worker process unpickles once. Spark would do so, and load its models, for every task."""

    def __init__(self, value: T) -> None:
        self.pickled: bytes = cloudpickle.dumps(value)  # type: ignore[no-untyped-call]

    @property
    def value(self) -> T:
        value: T = _unpickled(self.pickled)
        return value


@functools.lru_cache(maxsize=4)
def _unpickled(pickled: bytes) -> Any:
    return pickle.loads(pickled)


def column_of(column: str | Column) -> Column:
    return F.col(column) if isinstance(column, str) else column


def text_of(frame: DataFrame, column: str | Column) -> Column:
    """A column of text, checked before any job starts. Spark lets strings hold broken UTF-8, and Arrow does not."""
    kind = frame.select(column).schema[0].dataType
    if not isinstance(kind, StringType | NullType):
        raise TypeError(f"the column must hold strings, not {kind.simpleString()}")
    return F.make_valid_utf8(column_of(column).cast("string"))


def template_of(texts: DataFrame) -> Template:
    """That of the first rows of a frame of one column, as one machine would learn it."""
    return with_template(texts.limit(SAMPLE_TEXTS).toLocalIterator(), lambda row: row[0])[0]
