"""Find the topics of a collection in a sample of it, assign all its texts, and name the topics."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from keyrank._util import checks
from keyrank.collection.records import Example
from keyrank.collection.rows import Extracting, Reader, Row
from keyrank.collection.tally import EXAMPLES, excerpt
from keyrank.compiled.matrix import unit_rows
from keyrank.records import Array, Floats, Ints
from keyrank.text.boilerplate.template import Template, with_template
from keyrank.topics.assigning import READING_OPTIONS, Assigner, Reading
from keyrank.topics.clustering import broader_groups, cluster
from keyrank.topics.features import Space
from keyrank.topics.labels import name_topics
from keyrank.topics.model import UNASSIGNED, Discriminant, Projection, group_means
from keyrank.topics.records import Topic, Topics

SAMPLE = 15_000
"""The most distinct texts that are clustered."""
MOST_TOPICS = 1_000
FEW_TOPICS, BROADER_TOPICS = 12, 10
NAMING_TEXTS, NAMING_CHARACTERS = 300, 60_000
"""The most of each topic's texts whose keyphrases name it."""
NAMING_LENGTH = 1_500


def find_topics(
    texts: Sequence[str], extractors: Sequence[Extracting], count: int | None, seed: int, workers: int
) -> Topics:
    """The first of `extractors` says how to read the texts, and the results of all of them name the topics."""
    count = None if count is None else checks.whole("count", count, 1, MOST_TOPICS)
    random = np.random.default_rng(checks.whole("seed", seed, 0, 2**32 - 1))
    template = with_template(texts, lambda text: text)[0] if extractors[0].skip_boilerplate else Template(frozenset())
    reading = Reading({name: getattr(extractors[0], name) for name in READING_OPTIONS}, template)
    distinct = [text for text in dict.fromkeys(texts) if text.strip()]
    sample = [distinct[index] for index in np.sort(random.permutation(len(distinct))[:SAMPLE])]
    with threadpool_limits(1):  # Or the result would depend on the number of cores.
        assigner, vectors = _fit(reading, sample, count, seed, workers)
        if len(sample) == len(distinct):
            row_of = {text: row for row, text in enumerate(sample)}
            rows = np.array([row_of.get(text, -1) for text in texts])
            own_labels, own_fits = assigner.discriminant.nearest(vectors)
            labels, fits = np.append(own_labels, UNASSIGNED)[rows], np.append(own_fits, 0)[rows]
        else:
            found = np.fromiter(assigner.stream(texts, workers), np.dtype([("label", "i4"), ("fit", "f4")]), len(texts))
            labels, fits = found["label"], found["fit"]
        sizes = np.bincount(labels[labels >= 0], minlength=len(assigner.discriminant.bias))
        order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
        assigner = Assigner(reading, assigner.space, assigner.projection, assigner.discriminant.reordered(order))
        labels = _renumbered(labels, order)
        topics, broader = _described(texts, labels, fits, assigner, extractors, workers)
    return Topics(
        topics, broader, [None if label < 0 else label for label in labels.tolist()], assigner, fits.astype(np.float32)
    )


def _fit(reading: Reading, sample: list[str], count: int | None, seed: int, workers: int) -> tuple[Assigner, Floats]:
    if not (bags := reading.bags(sample, workers)):
        raise ValueError("topics need at least one text that is not empty")
    space = Space.of(bags)
    features = space.features(bags, len(sample))
    projection = Projection.of(features, seed)
    vectors = projection(features)
    readable = vectors[vectors.any(1)]
    if len(readable) < (count or 1):
        raise ValueError(
            f"only {len(readable):,} distinct texts have words to go by, too few for {count or 1:,} topics"
        )
    words = float(np.median(np.diff(features.words.indptr)))
    return Assigner(
        reading, space, projection, Discriminant.of(readable, cluster(readable, count, words, seed))
    ), vectors


def _renumbered(labels: Ints, order: Array) -> Ints:
    """Each label as its place in `order`."""
    places = np.full(max(labels.max(), order.max(initial=0)) + 2, UNASSIGNED, np.int32)
    places[order] = np.arange(len(order))
    return np.asarray(places[labels])


def _described(
    texts: Sequence[str], labels: Ints, fits: Floats, assigner: Assigner, extractors: Sequence[Extracting], workers: int
) -> tuple[list[Topic], list[Topic]]:
    centres, by_fit = assigner.discriminant.centres, np.lexsort((-fits.round(5), labels))
    members = np.split(by_fit, np.searchsorted(labels[by_fit], np.arange(len(centres))))[1:]
    chosen = [(topic, index) for topic, own in enumerate(members) for index in _naming_sample(texts, own)]
    results: list[tuple[int, Sequence[Any]]] = [(topic, []) for topic, _ in chosen]
    for extractor in extractors:
        reader = Reader(extractor, workers, lambda *_: None)
        reader.template = assigner.reading.template
        extracted = reader.extract(Row(index, _opening(texts[index])) for _, index in chosen)
        results = [(topic, [*known, *(new or ())]) for (topic, known), (_, new) in zip(results, extracted, strict=True)]
    names = name_topics(results, centres, assigner.embed)
    topics = [Topic(*name, len(own), _examples(texts, own)) for name, own in zip(names, members, strict=True)]
    if len(topics) <= FEW_TOPICS:
        return topics, []
    groups = broader_groups(centres, min(BROADER_TOPICS, len(topics) // 3))
    sizes = np.bincount(groups, list(map(len, members))).astype(int)
    parents, sizes = _renumbered(groups, np.argsort(-sizes, kind="stable")), np.sort(sizes)[::-1]
    names = name_topics(
        ((parents[topic], own) for topic, own in results), unit_rows(group_means(centres, parents)), assigner.embed
    )
    children = [[topics[topic] for topic in np.flatnonzero(parents == parent)] for parent in range(len(sizes))]
    broader = [
        Topic(*name, int(size), tuple(child.examples[0] for child in own[:EXAMPLES]))
        for name, size, own in zip(names, sizes, children, strict=True)
    ]
    return [topic._replace(parent=int(parent)) for topic, parent in zip(topics, parents, strict=True)], broader


def _opening(text: str) -> str:
    return text if len(text) <= NAMING_LENGTH else text[: max(text.rfind(" ", 0, NAMING_LENGTH), NAMING_LENGTH - 50)]


def _naming_sample(texts: Sequence[str], members: Array) -> list[int]:
    """Distinct texts at even steps through a topic's members."""
    spread = members[:: -(-len(members) // NAMING_TEXTS)].tolist()
    distinct = list({texts[index]: index for index in spread}.values())
    return distinct[:: -(-sum(min(len(texts[index]), NAMING_LENGTH) for index in distinct) // NAMING_CHARACTERS)]


def _examples(texts: Sequence[str], members: Array) -> tuple[Example, ...]:
    found: dict[str, int] = {}
    for index in members[:1000].tolist():
        if len(found) < EXAMPLES:
            found.setdefault(" ".join(excerpt(texts[index], (0, 0)).split()), index)
    return tuple(Example(index, text) for text, index in found.items())
