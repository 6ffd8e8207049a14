"""The corpora as arrays to train on."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from keyrank.coreference import contextual
from keyrank.coreference.choices import Choices, Survey, list_choices
from keyrank.coreference.encoder import STATES, load_encoder
from keyrank.coreference.glossary import load_glossary
from keyrank.coreference.ranking import survey_of
from keyrank.text.language import Analysis, load_language
from training.coreference import corpora, labels
from training.coreference.stories import stories
from training.encoder import CACHE


@dataclass
class Examples:
    """One split of one corpus."""

    name: str
    documents: list
    analysis: Analysis
    survey: Survey
    choices: Choices
    labels: np.ndarray
    view: contextual.View | None = None
    """All windows as one."""


def read(data: Path, name: str, split: str, with_encoder: bool) -> Examples:
    documents = stories(split) if name == "stories" else getattr(corpora, name)(data, split)
    analysis = load_language("en").analyze([document.text for document in documents])
    survey = survey_of(analysis)
    choices = list_choices(survey, load_glossary().vectors, 0, len(survey.found.form))
    if name == "gap":
        marks = labels.label_snippets(survey, choices, documents)
    else:
        marks = labels.label_documents(survey, choices, documents, people_only=name == "litbank")
    view = _view(analysis, survey, choices) if with_encoder else None
    return Examples(name, documents, analysis, survey, choices, marks, view)


def _view(analysis: Analysis, survey: Survey, choices: Choices) -> contextual.View:
    """Encoding takes minutes, so the result is kept in build/."""
    settings = repr((STATES, contextual.WINDOW, contextual.BEFORE, contextual.AFTER)).encode()
    inputs = (settings, analysis.text.chars, survey.found.start, survey.found.end, choices.mention)
    path = CACHE / f"coreference-{hashlib.sha256(b''.join(map(bytes, inputs))).hexdigest()[:16]}.npz"
    if not path.exists():
        views = list(contextual.read_windows(analysis, survey, load_encoder(None)))
        starts = np.cumsum([0, *(len(view.vectors) for view in views)])
        CACHE.mkdir(exist_ok=True)
        np.savez(
            path,
            attention=np.concatenate([view.attention for view in views], dtype=np.float16),
            vectors=np.concatenate([view.vectors for view in views], dtype=np.float16),
            pronoun_row=np.concatenate([view.pronoun_row + start for view, start in zip(views, starts, strict=False)]),
            mention_row=np.concatenate([view.mention_row + start for view, start in zip(views, starts, strict=False)]),
        )
    return contextual.View(choices, **np.load(path))
