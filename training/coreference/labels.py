"""Say which of a pronoun's choices the corpora call right, and score a resolver's links against them."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from keyrank.coreference.antecedents.features import ROLE
from keyrank.coreference.antecedents.pairs import Annotations, Antecedents
from keyrank.coreference.clusters import Clusters
from keyrank.coreference.mentions.detection import COMMON, LIST, PRONOMINAL
from keyrank.coreference.mentions.roles import MODIFIER, POSSESSOR
from keyrank.coreference.mentions.word_classes import HE, IT, SHE, THEY
from training.coreference.corpora import Document, Snippet, Span, is_match

WRONG, RIGHT, UNKNOWN = range(3)


class Figures(NamedTuple):
    """In percent."""

    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, right: int, given: int, wanted: int) -> "Figures":
        return cls(100 * right / max(given, 1), 100 * right / max(wanted, 1), 200 * right / max(given + wanted, 1))


def spans_of(annotated: Annotations, document: int) -> tuple[int, list[Span]]:
    """A document's first mention, and the character spans of all."""
    found, tokens = annotated.found, annotated.tokens
    first, last = found.offsets[document : document + 2].tolist()
    starts, ends = tokens.start[found.start[first:last]], tokens.end[found.end[first:last] - 1]
    return first, list(zip(starts.tolist(), ends.tolist(), strict=True))


def gold_entities(annotated: Annotations, documents: list[Document]) -> np.ndarray:
    """For each mention that heads a labelled one, the number of its cluster, and else -1."""
    entities, number = np.full(len(annotated.found.form), -1), 0
    for index, document in enumerate(documents):
        first, spans = spans_of(annotated, index)
        ends = [end for _, end in spans]
        labelled = [(span, number + each) for each, cluster in enumerate(document.clusters) for span in cluster]
        for (start, end), entity in sorted(labelled, key=lambda pair: pair[0][0] - pair[0][1]):  # The narrowest last.
            inside = range(bisect_left(ends, start + 1), bisect_right(ends, end + 1))
            for head in _heads(annotated, first, spans, inside, (start, end)):
                entities[first + head] = entity
        number += len(document.clusters)
    return entities


def _heads(annotated: Annotations, first: int, spans: list[Span], inside: range, span: Span) -> list[int]:
    """The first mention in a span that neither owns nor modifies another, or the list that it starts."""
    forms, roles = annotated.found.form[first:], annotated.features.rows[first:, ROLE]
    for each in inside:
        is_last = spans[each][1] >= span[1] - 2
        if is_last or roles[each] not in (POSSESSOR, MODIFIER):
            lists = [other for other in inside if forms[other] == LIST and spans[other][0] == spans[each][0]]
            is_titled = each - 1 in inside and forms[each - 1] == COMMON and spans[each - 1][1] + 1 == spans[each][0]
            if forms[each] == PRONOMINAL and not is_last:
                return []
            return lists[-1:] or ([each - 1, each] if is_titled else [each])
    return []


def label_documents(
    annotated: Annotations, choices: Antecedents, documents: list[Document], people_only: bool
) -> np.ndarray:
    """With `people_only`, the corpus says nothing of "it" and "they"."""
    entities, labels = gold_entities(annotated, documents), np.full(len(choices.mention), UNKNOWN, np.uint8)
    for pronoun, start, end in zip(choices.pronoun, choices.offsets, choices.offsets[1:], strict=False):
        is_personal = annotated.classes.kinds[annotated.found.start[pronoun]] & (HE | SHE)
        if (is_personal and entities[pronoun] >= 0) or not (is_personal or people_only):
            labels[start + 1 : end] = (entities[choices.mention[start + 1 : end]] == entities[pronoun]) & (
                entities[pronoun] >= 0
            )
            labels[start] = not labels[start + 1 : end].any()
    return labels


def label_snippets(annotated: Annotations, choices: Antecedents, snippets: list[Snippet]) -> np.ndarray:
    """GAP says nothing of other pronouns. Where neither name is right, anything else may be."""
    labels, main = np.full(len(choices.mention), UNKNOWN, np.uint8), annotated.entities.main
    numbers = {pronoun: number for number, pronoun in enumerate(choices.pronoun.tolist())}
    for index, snippet in enumerate(snippets):
        first, spans = spans_of(annotated, index)
        if snippet.pronoun not in spans:
            continue
        number = numbers[first + spans.index(snippet.pronoun)]
        rows = slice(*choices.offsets[number : number + 2])
        mentions = choices.mention[rows]
        named = [
            np.isin(main[mentions], [main[first + n] for n, span in enumerate(spans) if is_match(span, name)])
            & (mentions >= 0)
            for name in snippet.names
        ]
        is_right = named[snippet.answers.index(True)] if any(snippet.answers) else ~(named[0] | named[1])
        if is_right.any():
            labels[rows] = np.where((annotated.found.form[mentions] == PRONOMINAL) & (mentions >= 0), UNKNOWN, is_right)
    return labels


def gap_figures(snippets: list[Snippet], clusters: list[list[list[Span]]]) -> dict[str, Figures]:
    """GAP's own measure. A name is chosen when a mention in the pronoun's cluster matches it."""
    counts = {name: np.zeros(3, int) for name in ("all", "masculine", "feminine")}
    for snippet, found in zip(snippets, clusters, strict=True):
        cluster = next((cluster for cluster in found if snippet.pronoun in cluster), [])
        for name, answer in zip(snippet.names, snippet.answers, strict=True):
            is_chosen = any(is_match(mention, name) for mention in cluster if mention != snippet.pronoun)
            for group in ("all", "feminine" if snippet.is_feminine else "masculine"):
                counts[group] += is_chosen and answer, is_chosen, answer
    return {name: Figures.of(*each) for name, each in counts.items()}


def main_mentions(annotated: Annotations, clusters: Clusters) -> np.ndarray:
    """For each mention, the main one that it was linked to, or -1."""
    found, main = annotated.found, np.full(len(annotated.found.form), -1)
    mentions = np.searchsorted(found.end, clusters.end)
    mentions += found.start[mentions] > clusters.start + 1  # A list ends where its last member does.
    main[mentions] = mentions[clusters.main]
    return main


def pronoun_figures(annotated: Annotations, entities: np.ndarray, main: np.ndarray) -> dict[str, Figures]:
    """A link is right when its main mention, or an equal name, heads a labelled mention in the pronoun's cluster.

    Recall is over the pronouns whose labelled cluster holds a noun or a name.
    """
    is_pronoun, names = annotated.found.form == PRONOMINAL, annotated.entities.main
    is_nominal = ~is_pronoun & (entities >= 0)
    pairs = set(zip(names[is_nominal].tolist(), entities[is_nominal].tolist(), strict=True))
    is_right = np.array([pair in pairs for pair in zip(main.tolist(), entities.tolist(), strict=True)])
    is_wanted, figures = np.isin(entities, entities[is_nominal]), {}
    for name, persons in {"it": IT, "they": THEY}.items():
        chosen = is_pronoun & (annotated.classes.kinds[annotated.found.start] & persons != 0)
        figures[name] = Figures.of(is_right[chosen].sum(), (main[chosen] >= 0).sum(), is_wanted[chosen].sum())
    return figures
