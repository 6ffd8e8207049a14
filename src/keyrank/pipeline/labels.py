"""Results in their dictionary forms."""

from collections.abc import Sequence

import numpy as np

from keyrank.compiled import kernel
from keyrank.keyphrase import Keyphrase, Span
from keyrank.rankers.protocol import Batch
from keyrank.rankers.ranking import Ranking
from keyrank.records import APART, CASELESS, Candidates, Ints, Tokens, owners
from keyrank.text.labels.labeller import Labeller
from keyrank.text.phrases.candidates import shown_mention

SPARE_RESULTS = 3
"""So many more are ranked, since two forms of a word may have different keys and the same label."""


def with_labels(found: list[Keyphrase], batch: Batch, ranking: Ranking, labeller: Labeller) -> list[Keyphrase]:
    documents, tags, labelled = batch.text.tolist(), batch.tokens.tag.tobytes(), []
    places = owners(ranking.offsets).tolist()
    shown = _shown(batch.tokens, batch.candidates, ranking.phrase).tolist()
    for (text, _, score, key, spans, _), (start, end, opens), owner in zip(found, shown, places, strict=True):
        label = labeller.label(text, tags[start:end], opens, documents[owner], spans)
        if len(spans) > 1 and label != text:
            text = _mention_like(label, documents[owner], spans) or text
        labelled.append(tuple.__new__(Keyphrase, (text, label, score, key, spans, None)))
    return labelled


def _mention_like(label: str, document: str, spans: Sequence[Span]) -> str | None:
    """The dictionary form as the document writes it, if it does."""
    mentions = [document[start:end] for start, end in spans if end - start == len(label)]
    return label if label in mentions else next((each for each in mentions if each.lower() == label.lower()), None)


@kernel
def _shown(tokens: Tokens, candidates: Candidates, phrases: Ints) -> Ints:
    """The first token and the end of each phrase as it is shown, and whether a capital there says nothing."""
    out = np.empty((len(phrases), 3), np.int32)
    for row in range(len(phrases)):
        mention = shown_mention(tokens, candidates, phrases[row])
        out[row, 0], out[row, 1] = candidates.mentions.start[mention], candidates.mentions.end[mention]
        out[row, 2] = tokens.flags[out[row, 0]] & (APART | CASELESS) != 0
    return out


def merged_by_label(found: Sequence[Keyphrase], top_k: int) -> list[Keyphrase]:
    """The best result with each label, which takes over the others' mentions."""
    kept: dict[str, Keyphrase] = {}
    for each in found:
        if (first := kept.setdefault(name := each.label.casefold(), each)) is not each:
            spans: list[Span] = []
            for span in sorted(first.spans + each.spans):
                spans += [span] * (not spans or spans[-1][1] <= span[0])
            kept[name] = first._replace(spans=tuple(spans))
    return list(kept.values())[:top_k]
