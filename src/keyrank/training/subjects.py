"""Teach a vocabulary which of its concepts go with which texts."""

import dataclasses
import logging
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from keyrank._util.streams import batched
from keyrank.compiled.sparse import Sparse
from keyrank.extractor import Extractor
from keyrank.limits import SECTION_CHARACTERS
from keyrank.pipeline.assignment import read_texts
from keyrank.pipeline.steps import Pipeline
from keyrank.text.detection.routing import route
from keyrank.text.key import phrase_keys
from keyrank.text.languages.language import Language
from keyrank.vocabulary.assignment.model import Assigner
from keyrank.vocabulary.assignment.shortlist import Labels
from keyrank.vocabulary.assignment.texts import Texts
from keyrank.vocabulary.concepts import Vocabulary
from keyrank.vocabulary.subjects import Subjects

LANGUAGE_SAMPLE = 500


class TrainingSet(NamedTuple):
    language: str
    texts: Texts
    gold: Sparse
    labels: Labels


def train_vocabulary(texts: Sequence[str], answers: Sequence[Sequence[str]], options: dict[str, Any]) -> Extractor:
    vocabulary = dataclasses.replace(Vocabulary.of(options["vocabulary"]), assigner=None)
    pipeline = Extractor(**options | {"vocabulary": vocabulary}).pipeline
    assigner = Assigner.of(*training_set(pipeline, texts, answers))
    return Extractor(**options | {"vocabulary": dataclasses.replace(vocabulary, assigner=assigner)})


def training_set(pipeline: Pipeline, texts: Sequence[str], answers: Sequence[Sequence[str]]) -> TrainingSet:
    """Of the texts that have a concept of the vocabulary."""
    sample = texts[:: -(-len(texts) // LANGUAGE_SAMPLE)]
    language = max(route(sample, pipeline.language), key=lambda group: len(group[1]))[0]
    subjects, width = _subjects(pipeline, language), language.meaning_width
    gold, parts, order = _concepts(subjects, answers), [], []
    for group in batched(np.flatnonzero(np.diff(gold.offsets)).tolist(), lambda row: len(texts[row])):
        for indices, batch in pipeline.batches([texts[row][:SECTION_CHARACTERS] for row in group], None):
            own = _subjects(pipeline, batch.language), width, batch.language is language
            parts.append(read_texts(batch, pipeline.scores(batch), *own)[0])
            order += [group[index] for index in indices]
    return TrainingSet(language.code, Texts.joined(parts), gold.take(np.array(order)), Labels.of(subjects, width, True))


def _subjects(pipeline: Pipeline, language: Language) -> Subjects:
    return cast(Subjects, pipeline.filters(language).vocabulary)


def _concepts(subjects: Subjects, answers: Sequence[Sequence[str]]) -> Sparse:
    """An answer is a URI, a label or an alias in any language, or a variant of a name that only one concept has."""
    listed = list(enumerate(subjects.concepts))
    names = [(concept.uri, index) for index, concept in listed if concept.uri]
    names += [(label, index) for index, concept in listed for label in concept.labels.values()]
    names += [(alias, index) for index, concept in listed for own in concept.aliases.values() for alias in own]
    exact, folded = dict(reversed(names)), {name.casefold(): index for name, index in reversed(names)}
    uses = Counter(answer for own in answers for answer in own)
    found = {each: exact.get(each.strip("<> "), folded.get(each.strip().casefold())) for each in uses}
    owners: dict[str, set[int]] = {}
    for key, concept in zip(phrase_keys(subjects.analysis), subjects.owner.tolist(), strict=True):
        owners.setdefault(key, set()).add(concept)
    rest = [each for each in uses if found[each] is None]
    for answer, key in zip(rest, phrase_keys(subjects.language.analyze(rest)), strict=True):
        found[answer] = min(owners[key]) if len(owners.get(key, ())) == 1 else None
    if unknown := Counter({each: uses[each] for each in rest if found[each] is None}):
        examples = ", ".join(repr(each[:80]) for each, _ in unknown.most_common(3))
        if len(unknown) == len(uses):
            raise ValueError(f"none of the texts' tags, such as {examples}, is a label or a URI of the vocabulary")
        logging.getLogger("keyrank").warning(
            f"keyrank: {unknown.total():,} of {uses.total():,} tags are not in the vocabulary, such as {examples}"
        )
    pairs = {
        (row, subjects.same[place])
        for row, own in enumerate(answers)
        for place in map(found.get, own)
        if place is not None
    }
    row, concept = np.array(sorted(pairs)).T
    return Sparse.of(len(answers), row, concept, 1)
