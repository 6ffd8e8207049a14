"""What a collection is about: its texts grouped by meaning, and each group named. See docs/topics.md."""

from keyrank.topics.records import Topic, Topics

__all__ = ["Topic", "Topics"]
