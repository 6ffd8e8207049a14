"""The sizes past which a file is refused instead of being read."""

MAX_TEXT_SIZE = 100_000_000
"""The most characters in one file of prose, markup included, or in one row of a table or one mail message."""
MAX_HELD_BYTES = 1_000_000_000
"""The most bytes that a workbook, a ZIP archive, or any binary file from a pipe or an archive may unpack to."""
MAX_PACKAGE_BYTES = 300_000_000
"""The most bytes that a DOCX, PPTX, ODT or EPUB file may unpack to."""
MAX_PACKAGE_XML_BYTES = 100_000_000
"""The most bytes of XML among them, which is held in memory as a tree."""


def too_large(what: str, limit: int, unit: str) -> ValueError:
    """Give the refusal of something that is past a limit."""
    return ValueError(f"{what} is over the limit of {limit:,} {unit}")


def check_text_size(what: str, size: int) -> None:
    """Refuse a text of more than `MAX_TEXT_SIZE` characters."""
    if size > MAX_TEXT_SIZE:
        raise too_large(what, MAX_TEXT_SIZE, "characters")
