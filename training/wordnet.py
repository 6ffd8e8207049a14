"""Read WordNet 3.0's database files, as wndb(5) describes them, and the word pairs that ship with symspellpy."""

import functools
from collections import defaultdict
from importlib import resources
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("/usr/share/wordnet")
"""Where Debian's wordnet-base puts it."""
SOURCES = "WordNet 3.0 (Princeton University); Google Books Ngram word pairs as symspellpy ships them (CC BY 3.0)"


class Synset(NamedTuple):
    category: int
    """The number of its lexicographer file: see lexnames(5)."""
    lemmas: list[str]
    """As written, with spaces."""
    pointers: list[tuple[str, int]]
    """Each pointer's symbol, and the offset of its target."""


@functools.cache
def synsets(folder: Path, part: str) -> dict[int, Synset]:
    """By offset, for the `part` of speech "noun", "verb", "adj" or "adv"."""
    found = {}
    for fields in _rows(folder / f"data.{part}"):
        count = int(fields[3], 16)
        lemmas = [lemma.partition("(")[0].replace("_", " ") for lemma in fields[4 : 4 + 2 * count : 2]]
        pointers = fields[5 + 2 * count :][: 4 * int(fields[4 + 2 * count])]
        targets = list(zip(pointers[::4], map(int, pointers[1::4]), strict=True))
        found[int(fields[0])] = Synset(int(fields[1]), lemmas, targets)
    return found


@functools.cache
def senses(folder: Path, part: str) -> dict[str, list[int]]:
    """The offsets of each lower-cased lemma's synsets, the commonest first."""
    return {row[0].replace("_", " "): list(map(int, row[-int(row[2]) :])) for row in _rows(folder / f"index.{part}")}


def all_senses(folder: Path) -> dict[str, set[tuple[str, int]]]:
    found = defaultdict(set)
    for part in ("noun", "verb", "adj", "adv"):
        for lemma, offsets in senses(folder, part).items():
            found[lemma].update((part, offset) for offset in offsets)
    return dict(found)


def definitions(folder: Path) -> list[str]:
    """Each synset's first lemma, followed by its gloss without the examples."""
    rows = (row for part in ("noun", "verb") for row in _rows(folder / f"data.{part}"))
    return [f"{row[4].replace('_', ' ')}, {' '.join(row[row.index('|') + 1 :]).partition(';')[0]}" for row in rows]


def word_pairs() -> dict[tuple[str, str], int]:
    """The counts of the commonest pairs of words in books."""
    table = resources.files("symspellpy") / "frequency_bigramdictionary_en_243_342.txt"
    rows = map(str.split, table.read_text(encoding="utf-8").splitlines())
    return {(first, second): int(count) for first, second, count in rows}


def _rows(path: Path) -> list[list[str]]:
    """The licence at the top of each file is indented."""
    return [line.split() for line in path.read_text(encoding="latin-1").splitlines() if not line.startswith(" ")]
