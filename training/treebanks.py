"""Read tagged sentences from the treebank archives."""

import re
import tarfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Word:
    form: str
    start: int
    end: int
    upos: str
    xpos: str
    features: str
    head: int
    """The index of the word that this one depends on, or -1."""
    relation: str
    lemma: str = "_"


@dataclass(frozen=True)
class Sentence:
    id: str
    text: str
    words: list[Word]


def read(folder: Path, source: dict[str, str]) -> list[Sentence]:
    """The sentences of one source in a language's settings.

    A source names an `archive` and a pattern for its `files`. It may name files whose sentences to leave out
    (`without`), and keep only `every` so many of its files.
    """
    with tarfile.open(folder / "treebanks" / f"{source['archive']}.tar.gz") as archive:
        contents = {member.name: archive.extractfile(member).read().decode() for member in archive if member.isfile()}

    def sentences(pattern: str, step: int = 1) -> Iterator[Sentence]:
        for name in sorted(name for name in contents if re.search(pattern, name))[::step]:
            yield from filter(None, map(_parse, contents[name].split("\n\n")))

    held_out = {sentence.id for sentence in sentences(source["without"])} if "without" in source else set()
    return [s for s in sentences(source["files"], int(source.get("every", 1))) if s.id not in held_out]


def rewritten(sentence: Sentence, changed: Callable[[Word | None, Word], list[Word]]) -> Sentence:
    """With what `changed` gives for each word and the one before it."""
    text, done, words = "", 0, []
    for before, word in zip([None, *sentence.words], sentence.words, strict=False):
        if word.start < done:  # It shares its letters with the word before.
            words.append(replace(word, start=words[-1].start, end=words[-1].end))
            continue
        text += sentence.text[done : word.start]
        for number, each in enumerate(changed(before, word)):
            form, text = sentence.text[word.start : word.end] if each is word else each.form, text + " " * number
            words.append(replace(each, start=len(text), end=len(text) + len(form)))
            text += form
        done = word.end
    return Sentence(sentence.id, text, words)


def _parse(block: str) -> Sentence | None:
    """Rebuild a CoNLL-U sentence's text from its words. The words of a contraction ("don't", "du") share its span."""
    text, words, shared, shared_until = "", [], (0, 0), 0
    for line in block.splitlines():
        if not re.match(r"\d+(-\d+)?\t", line):
            continue
        number, form, lemma, upos, xpos, features, head, relation, _, extra = line.split("\t")
        if "-" in number or int(number) > shared_until:
            shared = (len(text), len(text) + len(form))
            text += form + ("" if "SpaceAfter=No" in extra else " ")
        if "-" in number:
            shared_until = int(number.split("-")[1])
            continue
        span = shared
        if int(number) <= shared_until:  # Where the parts are spelled out ("John" + "'s"), each has its own span.
            since = words[-1].end if words and shared[0] < words[-1].end < shared[1] else shared[0]
            if text.startswith(form, since):
                span = (since, since + len(form))
        words.append(Word(form, *span, upos, xpos, features, int(head) - 1 if head != "_" else -1, relation, lemma))
    name = re.search(r"^# sent_id = (.*)", block, re.MULTILINE)
    return Sentence(name[1] if name else "", text.rstrip(), words) if words else None
