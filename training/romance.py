"""More for a French or Spanish tagger to learn than its small treebank shows."""

import dataclasses
from itertools import pairwise
from random import Random

from training.tags import LINK_MARK
from training.treebanks import Sentence, Word, rewritten

NOUN_SHARE, NAME_SHARE, NEGATED_SHARE, RELINKED_SHARE, VARIATIONS = 0.1, 0.6, 0.15, 0.3, 4


def with_links(sentence: Sentence, config: dict) -> Sentence:
    """Mark what joins a term only before a bare noun or an adjective: "sclérose en plaques", "texte non structuré"."""
    words = list(sentence.words)
    for at in range(1, len(words) - 1):
        before, word, after = words[at - 1 : at + 2]
        if before.upos in ("NOUN", "ADJ") and word.head == at + 1 and 0 <= after.head < at:
            is_bare = word.form in config["bare_links"].split() and (after.upos, after.relation) == ("NOUN", "nmod")
            if is_bare or (word.form == config["negator"] and _is_modifier(after)):
                words[at] = dataclasses.replace(word, xpos=LINK_MARK)
    return dataclasses.replace(sentence, words=words)


def _is_modifier(word: Word) -> bool:
    return word.relation == "amod" or (word.relation == "acl" and "VerbForm=Part" in word.features)


def variations(sentences: list[Sentence], vocabulary: list[str], config: dict) -> list[Sentence]:
    """With adjectives as nouns ("l'éthique"), any word as a name, negated adjectives, and other links and verbs."""
    random, names = Random(0), [word.capitalize() for word in vocabulary if word.isalpha() and len(word) > 3]
    adjectives = [word.form for each in sentences for word in each.words if word.upos == "ADJ" and len(word.form) > 6]
    known, (infinitive, past) = set(vocabulary), config.get("verb_endings", ("", ""))
    stems = [word.removesuffix(infinitive) for word in vocabulary if infinitive and word.endswith(infinitive)]
    verbs = [f"{stem}e" for stem in stems if {stem + past, f"{stem}e"} <= known and f"{stem}es" not in known]
    links = {
        id(word)
        for each in sentences
        for word, after in pairwise(each.words)
        if word.form == "de" and word.end < after.start and (after.upos, after.relation) == ("NOUN", "nmod")
    }

    def changed(before: Word | None, word: Word) -> list[Word]:
        draw = random.random()
        if before and before.upos == "DET" and word.upos == "NOUN" and draw < NOUN_SHARE:
            return [dataclasses.replace(word, form=random.choice(adjectives).lower())]
        if before and word.upos == "PROPN" and draw < NAME_SHARE:
            return [dataclasses.replace(word, form=random.choice(names))]
        if before and before.upos == "NOUN" and _is_modifier(word) and draw < NEGATED_SHARE:
            return [Word(config["negator"], 0, 0, "ADV", LINK_MARK, "", -1, "advmod"), word]
        if id(word) in links and draw < RELINKED_SHARE:
            return [dataclasses.replace(word, form=random.choice(config["bare_links"].split()), xpos=LINK_MARK)]
        if verbs and word.upos == "VERB" and "Tense=Pres" in word.features and word.form.endswith("e"):
            verb = dataclasses.replace(word, form=random.choice(verbs))
            adjective = Word(random.choice(adjectives).lower(), 0, 0, "ADJ", "", "", -1, "amod")
            return [adjective, verb] if before and before.upos in ("NOUN", "ADJ") and draw < 0.5 else [verb]
        return [word]

    return [rewritten(each, changed) for _ in range(VARIATIONS) for each in sentences]
