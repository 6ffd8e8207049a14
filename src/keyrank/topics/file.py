"""The file of saved topics."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from keyrank.collection.records import Example
from keyrank.records import Array
from keyrank.storage.container import PathLike, reading_file, write_file
from keyrank.text.boilerplate.template import Template
from keyrank.text.languages.loading import load_language
from keyrank.text.languages.names import language_code
from keyrank.topics.assigning import READING_OPTIONS, Assigner, Reading
from keyrank.topics.features import Space
from keyrank.topics.model import UNASSIGNED, Discriminant, Projection


def write_topics(
    path: PathLike,
    topics: Sequence[Any],
    broader: Sequence[Any],
    assignments: list[int | None],
    assigner: Assigner,
    fits: Array,
) -> None:
    space, reading = assigner.space._asdict(), assigner.reading
    described = {
        "topics": topics,
        "broader": broader,
        "language": space.pop("language"),
        "options": reading.options,
        "template": sorted(reading.template.lines),
    }
    labels = np.array([UNASSIGNED if topic is None else topic for topic in assignments], np.int16)
    arrays = space | assigner.projection._asdict() | assigner.discriminant._asdict()
    write_file(path, "topics", described, arrays | {"assignments": labels, "fits": fits})


def read_topics(path: PathLike) -> tuple[list[Any], list[Any], list[int | None], Assigner, Array]:
    with reading_file(path, "topics") as (_, described, arrays):
        topics, broader = (list(map(_topic, described[name])) for name in ("topics", "broader"))
        _check_shapes(arrays, len(topics))
        if any(topic[-1] not in (range(len(broader)) if broader else [None]) for topic in topics):
            raise ValueError("a topic's parent is missing")
        options = {name: described["options"][name] for name in READING_OPTIONS}
        language = load_language(language_code(described["language"])).code
        assigner = Assigner(
            Reading(options, Template(frozenset(map(str, described["template"])))),
            Space(language, *(arrays[name] for name in Space._fields[1:])),
            Projection(*(arrays[name] for name in Projection._fields)),
            Discriminant(*(arrays[name] for name in Discriminant._fields)),
        )
        assigner.embed(["a"])  # The vectors of this language must have the size that the file says.
        assignments = [None if label < 0 else label for label in arrays["assignments"].tolist()]
        return topics, broader, assignments, assigner, arrays["fits"]


def _topic(fields: list[Any]) -> tuple[Any, ...]:
    label, phrases, documents, examples, parent = fields
    return (
        str(label),
        tuple(map(str, phrases)),
        int(documents),
        tuple(Example(n, str(text)) for n, text in examples),
        parent,
    )


def _check_shapes(arrays: dict[str, Array], topics: int) -> None:
    meaning, words, width = len(arrays["mean"]), len(arrays["digests"]), arrays["centres"].shape[1]
    shapes = {
        "mean": (meaning,),
        "idf": (words,),
        "meaning": (meaning, meaning),
        "words": (words, width - meaning),
        "weights": (width, topics),
        "bias": (topics,),
        "centres": (topics, width),
        "least_fit": (1,),
        "fits": arrays["assignments"].shape,
    }
    for name, shape in shapes.items():
        if arrays[name].shape != shape or arrays[name].dtype != np.float32 or not np.isfinite(arrays[name]).all():
            raise ValueError(f"{name} has the wrong type or size")
    if arrays["digests"].dtype != np.uint64 or arrays["digests"].ndim != 1 or arrays["assignments"].max() >= topics:
        raise ValueError("the words or the assignments are wrong")
