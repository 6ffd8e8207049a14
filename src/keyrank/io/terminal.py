"""Keeping users' text from acting on a terminal."""

import re
from typing import BinaryIO

# Control characters, and the marks that reverse the direction of the text after them.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def escape_controls(text: str) -> str:
    """Spell out the characters that a terminal would obey, in a form that is also valid inside a JSON string."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def one_line(text: str) -> str:
    """Give a text as a single line that is safe to show."""
    return escape_controls(" ".join(text.split()))


class TerminalStream:
    """Passes on UTF-8 text, with its control characters spelled out."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream

    def write(self, data: bytes) -> int:
        text = data.decode(errors="replace").replace("\r\n", "\n")
        self.stream.write(escape_controls(text).encode())
        self.stream.flush()
        return len(data)

    def flush(self) -> None:
        self.stream.flush()
