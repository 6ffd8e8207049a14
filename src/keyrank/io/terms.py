"""Files that list terms: a vocabulary, phrases to exclude, stop words or seeds."""

import csv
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


def read_vocabulary(path: Path) -> dict[str, list[str]]:
    """Read a preferred term from each line, with its aliases after tabs, semicolons or commas."""
    lines = read_terms(path)
    content = "".join(lines)
    separator = next((separator for separator in "\t;" if separator in content), ",")
    vocabulary: dict[str, list[str]] = {}
    for line in lines:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if terms := [cell.strip() for cell in cells if cell.strip()]:
            vocabulary.setdefault(terms[0], []).extend(terms[1:])
    if not vocabulary:
        raise ValueError(f"the vocabulary {path} holds no terms")
    return vocabulary
