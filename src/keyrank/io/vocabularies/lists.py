"""Annif's TSV and CSV, and plain lists of terms with their aliases."""

import csv
import re

from keyrank.vocabulary.concepts import ANY_LANGUAGE, URI, Concept, Vocabulary

LONGEST_TERM = 500
HEADER_LINES = 5
"""How far down a header may stand, under a title."""
_LABEL_COLUMN = re.compile(r"(?:pref(?:erred)?[ _]?)?(?:label|term)(?:[_@ ]([a-z]{2,3})(?:-\w+)?)?")


def read_list(text: str) -> list[Concept]:
    lines = [line.strip(" ") for line in text.split("\n") if line.strip() and not line.startswith("# ")]
    separator = _separator(lines)
    try:
        cells = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
        rows = [row for row in ([cell.strip() for cell in own] for own in cells) if any(row)]
    except csv.Error:
        raise ValueError(f"a term is at most {LONGEST_TERM} characters long, so this is no list of terms") from None
    for place, row in enumerate(rows[:HEADER_LINES]):
        names = [cell.lower() for cell in row]
        columns = {
            at: match[1] or ANY_LANGUAGE for at, name in enumerate(names) if (match := _LABEL_COLUMN.fullmatch(name))
        }
        if "uri" in names and columns:
            return _with_uris(rows[place + 1 :], names.index("uri"), columns)
        if URI.fullmatch(row[0]) and 2 * sum(bool(URI.fullmatch(each[0])) for each in rows) >= len(rows):
            return _with_uris(rows[place:], 0, {1: ANY_LANGUAGE})
    aliases: dict[str, list[str]] = {}
    for row in rows:
        term, *others = filter(None, row)
        if max(map(len, row)) > LONGEST_TERM:
            raise ValueError(f"a term is at most {LONGEST_TERM} characters long, so this is no list of terms")
        aliases.setdefault(term, []).extend(others)
    return list(Vocabulary.of(aliases).concepts)


def _separator(lines: list[str]) -> str:
    """What follows a URI or the header's "uri", else a tab if there is one, else a semicolon, else a comma."""
    starts = (
        re.match(r'"?(?:uri|<[^<>\s]+>|https?://[^\s,;"]+)"? *([\t;,])', line, re.I) for line in lines[:HEADER_LINES]
    )
    content = "".join(lines)
    return next((match[1] for match in starts if match), next((each for each in "\t;" if each in content), ","))


def _with_uris(rows: list[list[str]], column: int, languages: dict[int, str]) -> list[Concept]:
    """A later label of a URI in the same language is an alias. Any other column, such as the notation, is not read."""
    found: dict[str, tuple[dict[str, str], dict[str, list[str]]]] = {}
    for row in rows:
        labels = [(code, row[at]) for at, code in languages.items() if at < len(row) and row[at]]
        if not labels or not (uri := "".join(row[column : column + 1]).strip("<>")):
            raise ValueError(f"each row needs a URI and a label, and one has only {' '.join(row)[:80].strip()!r}")
        preferred, aliases = found.setdefault(uri, ({}, {}))
        for code, label in labels:
            if preferred.setdefault(code, label) != label:
                aliases.setdefault(code, []).append(label)
    return [Concept(uri, *own) for uri, own in found.items()]
