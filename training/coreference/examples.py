"""The corpora as arrays to train on."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from keyrank.coreference.antecedents.pairs import Annotations, Antecedents, list_antecedents
from keyrank.coreference.mentions.word_classes import load_word_tables
from keyrank.coreference.resolvers import contextual
from keyrank.coreference.resolvers.encoder import STATES, load_encoder
from keyrank.coreference.resolvers.fast import annotate
from keyrank.text.languages.language import Analysis
from keyrank.text.languages.loading import load_language
from training.coreference import corpora, labels
from training.coreference.stories import stories
from training.encoder import CACHE


@dataclass
class Examples:
    """One split of one corpus."""

    name: str
    documents: list
    analysis: Analysis
    annotated: Annotations
    choices: Antecedents
    labels: np.ndarray
    view: contextual.WindowFeatures | None = None
    """All windows as one."""


def read(data: Path, name: str, split: str, with_encoder: bool) -> Examples:
    documents = stories(split) if name == "stories" else getattr(corpora, name)(data, split)
    analysis = load_language("en").analyze([document.text for document in documents])
    annotated = annotate(analysis)
    choices = list_antecedents(annotated, load_word_tables().vectors, 0, len(annotated.found.form))
    if name == "gap":
        marks = labels.label_snippets(annotated, choices, documents)
    else:
        marks = labels.label_documents(annotated, choices, documents, people_only=name == "litbank")
    view = _view(analysis, annotated, choices) if with_encoder else None
    return Examples(name, documents, analysis, annotated, choices, marks, view)


def _view(analysis: Analysis, annotated: Annotations, choices: Antecedents) -> contextual.WindowFeatures:
    """Encoding takes minutes, so the result is kept in build/."""
    settings = repr((STATES, contextual.WINDOW, contextual.BEFORE, contextual.AFTER)).encode()
    inputs = (settings, analysis.text.chars, annotated.found.start, annotated.found.end, choices.mention)
    path = CACHE / f"coreference-{hashlib.sha256(b''.join(map(bytes, inputs))).hexdigest()[:16]}.npz"
    if not path.exists():
        views = list(contextual.read_windows(analysis, annotated, load_encoder(None)))
        starts = np.cumsum([0, *(len(view.vectors) for view in views)])
        CACHE.mkdir(exist_ok=True)
        np.savez(
            path,
            attention=np.concatenate([view.attention for view in views], dtype=np.float16),
            vectors=np.concatenate([view.vectors for view in views], dtype=np.float16),
            pronoun_row=np.concatenate([view.pronoun_row + start for view, start in zip(views, starts, strict=False)]),
            mention_row=np.concatenate([view.mention_row + start for view, start in zip(views, starts, strict=False)]),
        )
    return contextual.WindowFeatures(choices, **np.load(path))
