"""Labelled sentences: the public sets, and the model-written sentences and patterns beside this file."""

import gzip
import json
import re
import tomllib
from pathlib import Path
from random import Random
from typing import NamedTuple

SETS = ("restaurants", "laptops", "laptops_acos", "food", "products")
HERE = Path(__file__).parent
MARKED = re.compile(r"(?:\[(?P<aspect>[^]]+)]|\{(?P<sign>[-+=])(?P<opinion>[^}]+)})(?P<groups>\d*)")
SIGNS = {"+": "positive", "-": "negative", "=": "neutral"}

Span = tuple[int, int]


class Labelled(NamedTuple):
    text: str
    opinions: list[tuple[Span | None, Span, str]]
    """Each with its aspect, its own span and its polarity."""


def read_set(data: Path, name: str, split: str) -> list[Labelled]:
    with gzip.open(data / "opinions" / f"{name}.{split}.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = list(map(json.loads, lines))
    return [Labelled(r["text"], [(o["aspect"], o["opinion"], o["polarity"]) for o in r["opinions"]]) for r in rows]


def letters(text: str) -> str:
    """The form in which a sentence is compared with the held-out ones."""
    return re.sub(r"[\W_]+", "", text.casefold())


def held_out(data: Path) -> set[str]:
    splits = [read_set(data, name, split) for name in SETS for split in ("validation", "test")]
    return {letters(each.text) for split in splits for each in split}


def training_sets(data: Path) -> dict[str, list[Labelled]]:
    unseen = held_out(data)
    return {name: [s for s in read_set(data, name, "train") if letters(s.text) not in unseen] for name in SETS}


def parse(marked: str) -> Labelled:
    """Read the notation of sentences.txt."""
    text, done, aspects, opinions = "", 0, [], []
    for match in MARKED.finditer(marked):
        text += marked[done : match.start()]
        words, done = match["aspect"] or match["opinion"], match.end()
        found = (len(text), len(text) + len(words)), set(match["groups"] or "1"), match["sign"]
        (aspects if match["aspect"] else opinions).append(found)
        text += words
    triples = [
        (aspect, span, SIGNS[sign])
        for span, groups, sign in opinions
        for aspect in [other for other, own, _ in aspects if own & groups] or [None]
    ]
    return Labelled(text + marked[done:], triples)


def written(random: Random | None = None) -> list[Labelled]:
    """The sentences of sentences.txt; given `random`, some of them typed carelessly."""
    lines = (HERE / "sentences.txt").read_text(encoding="utf-8").splitlines()
    return [parse(_typed(line, random) if random else line) for line in lines if line and not line.startswith("# ")]


def generated(count: int, random: Random) -> list[Labelled]:
    """Sentences of one to three clauses from patterns.toml."""
    patterns = tomllib.loads((HERE / "patterns.toml").read_text(encoding="utf-8"))
    slots = {name: choices.replace("\n", "").split("|") for name, choices in patterns["slots"].items()}
    joints, openings, endings = (patterns["sentences"][name].split("|") for name in ("joints", "openings", "endings"))
    clauses = patterns["sentences"]["clauses"].strip().splitlines()

    def filled(pattern: str) -> str:
        return re.sub(r"\$(\w+)", lambda match: filled(random.choice(slots[match[1]])), pattern)

    def regrouped(clause: str, number: int) -> str:
        return re.sub(r"([]}])(\d?)", lambda match: f"{match[1]}{int(match[2] or 1) + 2 * number}", clause)

    def sentence() -> str:
        parts = [regrouped(filled(random.choice(clauses)), n) for n in range(random.choice((1, 1, 1, 2, 2, 3)))]
        text = random.choice(openings) + parts[0] + "".join(random.choice(joints) + part for part in parts[1:])
        return re.sub(r"[a-zA-Z@]", lambda match: match[0].upper(), text, count=1) + random.choice(endings)

    return [parse(_typed(sentence(), random)) for _ in range(count)]


def _typed(marked: str, random: Random) -> str:
    if random.random() < 0.2:
        marked = marked.replace("n't", "nt").rstrip(".")
    chance = random.random()
    return marked.lower() if chance < 0.25 else marked.upper() if chance > 0.97 else marked
