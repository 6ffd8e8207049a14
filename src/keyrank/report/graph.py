"""A document's phrase graph, thinned to what a picture can show."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from keyrank.keyphrase import Keyphrase

if TYPE_CHECKING:
    from keyrank.pipeline.explain import Explanation

KEYPHRASES = 20
OTHERS = 8
"""How many candidates that are no keyphrases are drawn: the strongest neighbours of the best phrases."""
LINKS = {"cooccurring": 2, "similar": 2}
"""The most links of each kind that are drawn from one keyphrase."""


def phrase_graph(keyphrases: Sequence[Keyphrase], explanations: Sequence["Explanation"]) -> dict[str, Any]:
    """Nodes are numbered through the keyphrases, then `others`. A link's weight is relative to its kind's highest."""
    nodes = {phrase.key: rank for rank, phrase in enumerate(keyphrases[:KEYPHRASES])}
    drawn = [explanation for explanation in explanations if explanation.keyphrase.key in nodes]
    ranked, keys = len(nodes), " | ".join(phrase.key for phrase in keyphrases)
    others: list[str] = []
    for explanation in drawn:
        for neighbour in (*explanation.similar[:1], *explanation.cooccurring[:1]):
            is_repeat = neighbour.key in nodes or f" {neighbour.key} " in f" {keys} "  # "heat" beside "heat pump"
            if not is_repeat and len(others) < OTHERS:
                nodes[neighbour.key] = len(nodes)
                others.append(neighbour.text)
    return {"ranked": ranked, "others": others} | {kind: _links(drawn, kind, nodes) for kind in LINKS}


def _links(explanations: Sequence["Explanation"], kind: str, nodes: dict[str, int]) -> list[tuple[int, int, float]]:
    weights: dict[tuple[int, int], float] = {}
    for explanation in explanations:
        source = nodes[explanation.keyphrase.key]
        near = [neighbour for neighbour in getattr(explanation, kind) if nodes.get(neighbour.key, source) != source]
        for neighbour in near[: LINKS[kind]]:
            target = nodes[neighbour.key]
            weights.setdefault((min(source, target), max(source, target)), neighbour.weight)
    highest = max(weights.values(), default=0) or 1
    return [(source, target, round(weight / highest, 2)) for (source, target), weight in weights.items()]
