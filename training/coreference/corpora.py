"""Read GAP, GUM, LitBank and CRAFT as raw text with character spans."""

import csv
import functools
import io
import re
import tarfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

Span = tuple[int, int]
SOURCES = (
    "GAP development (Apache-2.0), the openly licensed genres of GUM (CC BY and CC BY-SA), LitBank (CC BY 4.0), "
    "CRAFT (CC BY 3.0)"
)


@dataclass
class Document:
    """A text with all of its clusters."""

    text: str
    clusters: list[list[Span]]
    is_person: dict[Span, bool] = field(default_factory=dict)


@dataclass
class Snippet:
    """A text of GAP, with one pronoun and two names, either of which it may refer to."""

    text: str
    pronoun: Span
    names: list[Span]
    answers: list[bool]

    @property
    def is_feminine(self) -> bool:
        return self.text[slice(*self.pronoun)].lower() in ("she", "her", "hers")


def is_match(mention: Span, name: Span) -> bool:
    """A mention matches a name when it lies inside it, or contains it and ends where it ends."""
    return (name[0] <= mention[0] and mention[1] <= name[1]) or (mention[0] <= name[0] and mention[1] == name[1])


def gap(data: Path, split: str) -> list[Snippet]:
    name = {"train": "development", "dev": "validation", "test": "test"}[split]
    table = _files(data / "coreference" / "gap.tar.gz")[f"gap/gap-{name}.tsv"]
    snippets = []
    for row in csv.DictReader(io.StringIO(table), delimiter="\t", quoting=csv.QUOTE_NONE):
        starts = {key: int(row[f"{key}-offset"]) for key in ("Pronoun", "A", "B")}
        pronoun, *names = ((start, start + len(row[key])) for key, start in starts.items())
        snippets.append(Snippet(row["Text"], pronoun, names, [row[f"{key}-coref"] == "TRUE" for key in "AB"]))
    return snippets


def gum(data: Path, split: str) -> list[Document]:
    files = _files(data / "treebanks" / "GUM.tar.gz")
    section = files["gum/splits.md"].split(f"## {split}\n")[1].split("##")[0]
    paths = (f"gum/dep/{name}.conllu" for name in re.findall(r"GUM_\w+", section))
    return [_from_conllu(files[path]) for path in paths if path in files]


def litbank(data: Path, split: str) -> list[Document]:
    """Every tenth book is for validation. Only people and places are labelled."""
    files = _files(data / "coreference" / "litbank.tar.gz")
    names = sorted(name.removesuffix(".ann") for name in files if re.search(r"/tsv/.*\.ann$", name))
    chosen = [name for index, name in enumerate(names) if ("dev" if index % 10 == 0 else "train") == split]
    return [_from_brat(files[f"{name}.txt"], files[f"{name}.ann"]) for name in chosen]


def craft(data: Path, split: str) -> list[Document]:
    files = _files(data / "coreference" / "CRAFT.tar.gz")
    return [
        _from_knowtator(
            files[f"CRAFT/articles/txt/{name}.txt"], files[f"CRAFT/coreference-annotation/knowtator-2/{name}.xml"]
        )
        for name in files[f"CRAFT/articles/ids/craft-ids-{split}.txt"].split()
    ]


@functools.cache
def _files(path: Path) -> dict[str, str]:
    with tarfile.open(path) as archive:
        return {
            each.name: archive.extractfile(each).read().decode(errors="replace") for each in archive if each.isfile()
        }


def _from_conllu(content: str) -> Document:
    text, clusters, opened, is_person, joined_until = "", defaultdict(list), defaultdict(list), {}, 0
    for line in content.splitlines():
        if line == "# newpar" and text:
            text = text.rstrip() + "\n\n"
        if not re.match(r"\d+(-\d+)?\t", line):
            continue
        number, form, *_, extra = line.split("\t")
        if "-" in number:  # The words of "don't" follow, with no space between them.
            joined_until, has_space = int(number.split("-")[1]), "SpaceAfter=No" not in extra
            continue
        start, text = len(text), text + form
        entities = re.search(r"(?:^|\|)Entity=([^|]*)", extra)
        for opening, is_closed, closing in re.findall(r"\(([^()]+)(\)?)|(\d+)\)", entities[1] if entities else ""):
            entity = closing or opening.split("-")[0]
            if opening:
                opened[entity].append((start, opening.split("-")[1] == "person"))
            if (closing or is_closed) and opened[entity]:
                first, is_person[first, len(text)] = opened[entity].pop()
                clusters[entity].append((first, len(text)))
        if not joined_until:
            text += " " * ("SpaceAfter=No" not in extra)
        elif int(number) == joined_until:
            text, joined_until = text + " " * has_space, 0
    return Document(text, list(clusters.values()), is_person)


def _from_brat(content: str, labels: str) -> Document:
    text, spans = "", {}
    for row, line in enumerate(content.splitlines()):
        for column, word in enumerate(line.split(" ")):
            is_attached = re.fullmatch(r"[.,;:!?)”]|n['’]t|['’](s|ll|d|ve|re|m)", word) or text.endswith(("(", "“"))
            text += " " * (bool(text) and not is_attached) + word
            spans[row, column] = len(text) - len(word), len(text)
    mentions, clusters, is_person = {}, defaultdict(list), {}
    for kind, name, *fields in (line.split("\t") for line in sorted(labels.splitlines(), reverse=True)):
        if kind == "MENTION":
            first, last = tuple(map(int, fields[:2])), tuple(map(int, fields[2:4]))
            mentions[name] = spans[first][0], spans[last][1]
            is_person[mentions[name]] = fields[5] == "PER"
        elif kind == "COREF" and name in mentions:
            clusters[fields[0]].append(mentions[name])
    return Document(text, list(clusters.values()), is_person)


def _from_knowtator(text: str, labels: str) -> Document:
    root, spans = ElementTree.fromstring(labels), {}
    for annotation in root.iter("annotation"):
        edges = [int(span.get(edge)) for span in annotation.iter("span") for edge in ("start", "end")]
        if edges:
            spans[annotation.get("id")] = min(edges), max(edges)
    vertices = {vertex.get("id"): spans.get(vertex.get("annotation")) for vertex in root.iter("vertex")}
    clusters = defaultdict(set)
    for triple in root.iter("triple"):
        if triple.get("property") == "Coreferring strings":
            clusters[triple.get("subject")] |= {vertices[triple.get(end)] for end in ("subject", "object")} - {None}
    return Document(text, [sorted(cluster) for cluster in clusters.values()])
