"""Short generated texts in which gender, number, animacy or grammar decides each pronoun.

The corpora hold few plain cases, and in them the subject is so often right that a ranker learns little else.
"""

import random
import re
from dataclasses import dataclass, field

import numpy as np

from keyrank.coreference.mentions.word_classes import MAN, THING, WOMAN, load_word_tables
from keyrank.records import ORDINARY, STOP
from keyrank.text.languages.loading import load_language
from training.coreference.corpora import Document, Span

COUNTS = {"train": 1500, "dev": 150}
FORMS = {
    "he": "he him his himself",
    "she": "she her her herself",
    "it": "it it its itself",
    "they": "they them their themselves",
}
WORDS = {
    "he": "man boy king uncle actor waiter",
    "she": "woman girl queen aunt actress waitress",
    "role": "lawyer farmer pilot editor chemist driver tenant client singer judge clerk surgeon visitor owner",
    "thing": """kettle bridge camera engine garden hotel ladder sensor tractor novel contract database valve blender
        phone van router sofa filter warehouse tablet heater library model clinic vaccine boat factory monitor shop""",
    "adjective": "new small old cheap large modern second-hand red",
    "quality": "useful popular expensive reliable slow noisy heavy ready safe",
    "does": "praised visited found features chose noticed photographed mentioned ignored liked watched defended",
    "acts": "smiled resigned agreed laughed complained waited retired apologized",
    "happens": "broke failed works improved lasts vanished survived",
    "owned": "history reputation size name future weight price value",
    "near": "with near for beside behind",
    "later": "yesterday again quickly twice early recently",
    "hard": "hard easy important possible necessary useful",
}
OPENINGS = (
    "{A} {does} {B}.",
    "{A} {does} {B} {near} {C}.",
    "{I} {does} {B}.",
    "{I} {does} {B} {near} {A}.",
    "{A} {does} {B} {later}.",
)
# A slot names its entity and its form: subject, object, possessive or reflexive.
SEQUELS = (
    "{X0} {verb}.",
    "{X0} {verb} {later}.",
    "{X0} {is} {quality}.",
    "{X0} {has} a good {owned}.",
    "{X2} {owned} is {quality}.",
    "{I} {does} {X1} {later}.",
    "{I} like {X2} {owned}.",
    "{X0} {is} {quality}, but {X2} {owned} is poor.",
    "{X0} {does} {Y1}.",
    "{X0} {does} {Y2} {owned}.",
    "{X0} said that {Y0} {was} {quality}.",
    "{X0} {does} {X3}.",
    "It is {hard} to say why.",
)


@dataclass
class Entity:
    person: str
    text: str
    is_human: bool
    spans: list[Span] = field(default_factory=list)


def stories(split: str) -> list[Document]:
    generator, names = random.Random(split), _names()
    return [_story(generator, names) for _ in range(COUNTS[split])]


def _names() -> dict[str, list[str]]:
    """Given names and surnames from the lexicon, down to those whose gender is only likely."""
    english, profile = load_language("en"), load_word_tables().profile[:-1].astype(int)
    words, is_name = np.array(english.words.tolist()), english.lexicon.traits & (ORDINARY | STOP) == 0
    lead = profile[:, WOMAN] - profile[:, MAN]
    chosen = {"he": lead < -45, "she": lead > 45, "family": profile[:, : THING + 1].sum(1) < 25}
    return {name: [word.title() for word in words[mask & is_name] if word.isalpha()] for name, mask in chosen.items()}


def _entity(generator: random.Random, names: dict[str, list[str]], person: str) -> Entity:
    def word(kind: str) -> str:
        return generator.choice(WORDS[kind].split())

    if person == "it":
        noun = generator.choice([word("thing"), f"{word('adjective')} {word('thing')}"])
        return Entity(person, f"{generator.choice(['the', 'an' if noun[0] in 'aeiou' else 'a'])} {noun}", False)
    if person == "they":
        kind = generator.choice(["role", "thing"])
        return Entity(person, generator.choice(["the ", ""]) + re.sub("ys$", "ies", word(kind) + "s"), kind == "role")
    given = generator.choice(names[person])
    full = f"{given} {generator.choice(names['family'])}"
    return Entity(person, generator.choice([given, full, full, f"the {word(person)}"]), True)


def _story(generator: random.Random, names: dict[str, list[str]]) -> Document:
    opening = generator.choice(OPENINGS)
    persons = generator.sample(list(FORMS), 3)
    cast = {slot: _entity(generator, names, person) for slot, person in zip("ABC", persons, strict=True)}
    present = [entity for slot, entity in cast.items() if f"{{{slot}}}" in opening]
    text = _write("", opening, cast, generator)
    for next_connective in generator.choices(SEQUELS, k=generator.randint(1, 3)):
        first, *others = generator.sample(present, len(present))
        if ("{Y" not in next_connective or others) and (
            first.is_human or not re.search(r"X0} ({does|said)", next_connective)
        ):
            text = _write(text + " ", next_connective, {"X": first, "Y": (others or [first])[0]}, generator)
    return Document(text, [entity.spans for entity in present])


def _write(text: str, template: str, cast: dict[str, Entity], generator: random.Random) -> str:
    opening, subject = len(text), cast.get("X")
    for literal, slot in re.findall(r"([^{]*)(?:{(\w+)}|$)", template):
        text += literal
        if entity := cast.get(slot[:1]):
            word, subject = FORMS[entity.person].split()[int(slot[1])] if slot[1:] else entity.text, entity
            entity.spans.append((len(text), len(text) + len(word)))
        elif slot in ("is", "has", "was"):
            word = {"is": "are", "has": "have", "was": "were"}[slot] if subject.person == "they" else slot
        elif slot == "verb":
            word = generator.choice(WORDS["acts" if subject.is_human else "happens"].split())
            word = word.removesuffix("s") if subject.person == "they" else word
        else:
            word = generator.choice({**WORDS, "I": "I we", "": ""}[slot].split() or [""])
        text += word
    return text[:opening] + text[opening].upper() + text[opening + 1 :]
