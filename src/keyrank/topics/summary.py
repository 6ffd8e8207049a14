"""Topics as the lines of a summary, so that they have its groups, means and trends."""

from collections.abc import Iterable
from typing import Any

from keyrank.collection.rows import Row
from keyrank.collection.tally import Entry, Tally
from keyrank.topics.model import UNASSIGNED
from keyrank.topics.records import Topics


def topic_key(topic: int) -> str:
    """Users count topics from 1."""
    return str(topic + 1)


def count_topics(tally: Tally, topics: Topics, assigned: Iterable[tuple[Row, tuple[int, float]]]) -> Tally:
    """Each row comes with its topic and its fit, by which the examples are chosen."""
    for row, (topic, fit) in assigned:
        entries = [] if topic == UNASSIGNED else [Entry(topic_key(topic), topics.topics[topic].label, fit, (0, 0))]
        tally.add(row.id, row.text, entries if row.text.strip() else None, (row.group, row.date), row.value)
    return tally


def topic_details(topics: Topics) -> dict[str, dict[str, Any]]:
    """What a summary's line lacks of its topic."""
    return {
        topic_key(number): {
            "topic": number + 1,
            "parent": None if topic.parent is None else topics.broader[topic.parent].label,
            "phrases": list(topic.phrases),
        }
        for number, topic in enumerate(topics.topics)
    }
