"""Files that list terms: phrases to exclude, stop words or seeds."""

from pathlib import Path

from keyrank.io.decoding import read_text
from keyrank.io.document import ReadOptions
from keyrank.io.sources import check_exists, open_source


def read_terms(path: Path) -> list[str]:
    """Read a term from each line, leaving out blank lines and comments, which start with `#` and a space."""
    check_exists(str(path))
    try:
        with open_source(str(path), ReadOptions()) as source:
            lines = read_text(source).split("\n")
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return [line.strip() for line in lines if line.strip() and not line.startswith("# ")]
