"""The sizes past which keyrank refuses or takes a shortcut. docs/limits.md explains each."""

MAX_CHARACTERS = 50_000_000
"""The longest document."""
SECTION_CHARACTERS = 10_000_000
"""A longer document is ranked a section at a time, which bounds the memory that it takes."""
MAX_TOKEN = 100
"""The longest word, in characters. A longer run is skipped."""
MAX_WORDS = 20
"""The largest `max_words`."""
MAX_WINDOW = 100
"""The widest window of co-occurrence, in tokens."""
SHORTLIST = 2048
"""How many of a document's phrases are compared with each other by meaning."""
