"""The sizes past which a file is refused instead of being read."""

MAX_TEXT_SIZE = 100_000_000
"""The most characters in one file of prose, markup included, or in one row of a table."""
MAX_HELD_BYTES = 1_000_000_000
"""The most bytes that a workbook, or a PDF or Parquet file from a pipe or a gzip file, may unpack to."""
MAX_DOCX_BYTES = 300_000_000
"""The most bytes that a DOCX file, which is held in memory whole, may unpack to."""
MAX_DOCX_XML_BYTES = 100_000_000
"""The most bytes of XML among them."""


def too_large(what: str, limit: int, unit: str) -> ValueError:
    """Give the refusal of something that is past a limit."""
    return ValueError(f"{what} is over the limit of {limit:,} {unit}")
