"""Choose the decoder's thresholds on validation sentences."""

import numpy as np

from benchmarks.opinion_scores import Triple, complaint_f1, triple_f1
from keyrank.keyphrase import POLARITIES
from keyrank.opinions.decoding import NO_ASPECT, Triples, find_triples
from keyrank.opinions.network import Network
from keyrank.records import Tokens
from training.opinions.corpus import Corpus
from training.opinions.sentences import Labelled

FIRST_GUESS = (0.25, 0.2, 0.3, 0.35, 0.9, 0.5)
STEPS = (0.04, 0.03, 0.1, 0.08, 0.2, 0.1)


def in_characters(triples: Triples, tokens: Tokens) -> list[list[Triple]]:
    found: list[list[Triple]] = [[] for _ in tokens.offsets[1:]]
    starts, ends = tokens.start.tolist(), tokens.end.tolist()
    documents = np.searchsorted(tokens.offsets, triples.rows[:, 0], "right") - 1
    for document, (start, end, first, last, polarity) in zip(documents, triples.rows.tolist(), strict=True):
        aspect = None if first == NO_ASPECT else (starts[first], ends[last - 1])
        found[document].append((aspect, (starts[start], ends[end - 1]), POLARITIES[polarity]))
    return found


def choose_thresholds(network: Network, sets: dict[str, list[Labelled]]) -> np.ndarray:
    """One round of coordinate ascent, on the mean over sets of the F1 of triples plus half that of complaints."""
    analyses = {name: Corpus([each.text for each in own]).analysis for name, own in sets.items()}

    def figures(thresholds: np.ndarray) -> np.ndarray:
        rows = []
        for name, read in analyses.items():
            triples = find_triples(
                read.tokens, read.words, network._replace(thresholds=thresholds), read.language.vectors
            )
            found, gold = in_characters(triples, read.tokens), [each.opinions for each in sets[name]]
            rows.append((triple_f1(found, gold), complaint_f1(found, gold)))
        return np.array(rows)

    best = np.array(FIRST_GUESS, np.float32)
    for step in np.diag(STEPS).astype(np.float32):
        best = max((best + times * step for times in (0, -1, 1, -2, 2)), key=lambda t: figures(t).mean(0) @ (1, 0.5))
    print("thresholds", best.round(2), "F1 and complaints", figures(best).T.round(1), figures(best).mean(0).round(1))
    return best
