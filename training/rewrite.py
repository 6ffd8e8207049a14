"""More training sentences for the tagger, cut from the treebanks' own.

The costliest mistake for keyphrases is a verb read as a noun ("the baker kneads"), and the treebanks have few short
clauses in the present tense. So this cuts clauses out of their trees and gives them other verbs. It cuts out noun
phrases too, as headings, so that the tagger does not come to expect a verb everywhere.
"""

import dataclasses
from random import Random

from keyrank.text.language import Language
from training.treebanks import Sentence, Word

CLAUSAL = {"acl", "acl:relcl", "relcl", "advcl", "ccomp", "xcomp", "parataxis", "appos", "punct", "mark", "discourse"}
COPIES = 5
FULL_STOP = Word(".", 0, 1, "PUNCT", ".", "_", -1, "punct")
AND = Word("and", 0, 3, "CCONJ", "CC", "_", -1, "cc")


def rewritten(sentences: list[Sentence], language: Language, config: dict) -> list[Sentence]:
    """Nothing for a language whose settings name no `verbs`."""
    if "verbs" not in config:
        return []
    random = Random(0)
    verbs, weights = _verbs(sentences, language, config["verbs"])
    clauses = [clause for sentence in sentences for clause in _clauses(sentence)]
    headings = [heading for sentence in sentences for heading in _headings(sentence)]
    swaps = iter(random.choices(verbs, weights, k=2 * COPIES * len(clauses)))

    def in_present(clause: tuple[list[Word], Word, bool]) -> list[Word]:
        words, verb, is_singular = clause
        present = dataclasses.replace(verb, form=next(swaps)[is_singular], features="VerbForm=Fin")
        return [present if word is verb else word for word in words]

    made = []
    for clause in clauses * COPIES:
        second = [AND, *in_present(random.choice(clauses))] if random.random() < 0.15 else []
        made.append(_sentence([*in_present(clause), *second, FULL_STOP]))
    return made + [_sentence(heading) for heading in random.sample(headings, min(len(headings), len(made) // 3))]


def _verbs(
    sentences: list[Sentence], language: Language, endings: dict[str, str]
) -> tuple[list[tuple[str, str]], list[float]]:
    """The plural and singular present of each regular verb in the lexicon, weighted by how common its past is."""
    zipf = dict(zip(language.words.tolist(), language.lexicon.zipf.tolist(), strict=True))
    closed = {word.form.lower() for s in sentences for word in s.words if word.upos in ("AUX", "ADP", "DET", "PRON")}
    forms, weights = [], []
    for word in zipf:
        stem = word.removesuffix("e")
        past, gerund = (
            max(zipf.get(s + endings[name], 0) for s in (stem, word + word[-1])) for name in ("past", "gerund")
        )
        singular = max((word + ending for ending in endings["singular"].split()), key=lambda form: zipf.get(form, 0))
        is_best_stem = zipf[word] >= max(zipf.get(stem, 0), zipf.get(stem + "e", 0), past - 0.8)
        if (
            len(word) > 2
            and is_best_stem
            and min(past, gerund) > max(2.2, zipf[word] - 2)
            and singular in zipf
            and word not in closed
        ):
            forms.append((word, singular))
            weights.append(10 ** (0.4 * min(past, zipf[singular])))
    return forms, weights


def _subtree(sentence: Sentence, head: int) -> list[int]:
    """A word with what depends on it, less subordinate clauses and punctuation other than hyphens."""
    kept = [head]
    for index, word in enumerate(sentence.words):
        is_other_verb = sentence.words[head].upos == "VERB" and word.relation in ("conj", "cc")
        if word.head == head and (word.form == "-" or not (word.relation in CLAUSAL or is_other_verb)):
            kept += _subtree(sentence, index)
    return sorted(kept)


def _clauses(sentence: Sentence) -> list[tuple[list[Word], Word, bool]]:
    """Each clause whose subject is a noun before a finite verb: its words, its verb, and whether that is singular."""
    found = []
    for index, subject in enumerate(sentence.words):
        if subject.relation != "nsubj" or subject.upos not in ("NOUN", "PROPN") or subject.head < index:
            continue
        verb, span = sentence.words[subject.head], _subtree(sentence, subject.head)
        words = [sentence.words[each] for each in span]
        has_more = span[-1] > subject.head and not any(
            w.head == subject.head and w.relation == "ccomp" for w in sentence.words
        )
        if verb.upos == "VERB" and "VerbForm=Fin" in verb.features and has_more and len(words) <= 20:
            is_joined = any(word.head == index and word.relation == "conj" for word in words)
            found.append((words, verb, "Number=Plur" not in subject.features and not is_joined))
    return found


def _headings(sentence: Sentence) -> list[list[Word]]:
    """Noun phrases of several words, without the preposition or article before them."""
    found = []
    for index, word in enumerate(sentence.words):
        if word.upos == "NOUN" and word.relation not in ("compound", "root", "conj"):
            words = [sentence.words[each] for each in _subtree(sentence, index)]
            while words[0].upos in ("ADP", "DET", "PRON", "PUNCT"):
                words = words[1:]
            if 2 <= len(words) <= 10 and not any(each.upos == "AUX" for each in words):
                found.append(words)
    return found


def _sentence(words: list[Word]) -> Sentence:
    """Write words out, with a capital first. Those that touched in their old sentence still do."""
    text, placed = "", []
    for before, word in zip([None, *words], words, strict=False):
        touches = before is None or word is FULL_STOP or before.end == word.start
        start = len(text) + (not touches)
        text = text.ljust(start) + word.form
        placed.append(dataclasses.replace(word, start=start, end=len(text), head=-1))
    return Sentence("", text[0].upper()[0] + text[1:], placed)
