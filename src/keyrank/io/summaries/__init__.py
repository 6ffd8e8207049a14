"""A collection's summary, or its topics, as a table for people, as records, or as a chart."""

import importlib
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from keyrank.collection.records import Summary
from keyrank.io.cells import as_text

NO_GROUP = "(blank)"
REST = "(the rest)"
"""The group of the documents that one chosen group is compared with. It is not listed."""
CHART_FORMATS = ("svg", "png")


def group_name(group: Hashable) -> str:
    if isinstance(group, tuple):
        return ", ".join(map(group_name, group))
    return NO_GROUP if group is None else as_text(group)


@dataclass(frozen=True)
class Sheet:
    """A summary with what its writers need to know."""

    summary: Summary
    by: str | None = None
    """The names of the columns that it is grouped by."""
    mean: str | None = None
    """The name of the column that its means are of."""
    noun: str = "keyphrase"
    """What a line is: a "keyphrase", an "aspect" or a "topic"."""
    details: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Further fields for each key, such as a topic's phrases."""

    def groups(self) -> Iterator[tuple[Hashable, Summary]]:
        return ((name, group) for name, group in self.summary.groups.items() if name != REST)

    def write(self, stream: BinaryIO, name: str) -> None:
        """Write it in the format of this name."""
        module = "table" if name == "table" else "chart" if name in CHART_FORMATS else "records"
        importlib.import_module(f"{__name__}.{module}").write(self, stream, name)
