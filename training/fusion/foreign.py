"""Tags outside English: the model goes on learning from French and Spanish theses."""

from pathlib import Path

import numpy as np

import keyrank
from keyrank.evaluation import LabelledDocument, read_labelled
from keyrank.fusion.signals.priors import Priors
from keyrank.fusion.training import (
    LabelledBatch,
    Schedule,
    fit_model,
    importance,
)
from keyrank.training import Example, labelled_batches
from training.fusion.fitting import FIRST, SECOND

SCHEDULE = Schedule(epochs=10, first_decay=5, second_decay=14)
SOURCES = "the training splits of papyrus_fr and papyrus_es (Piedboeuf and Langlais 2022)"


def theses(data: Path, code: str) -> list[LabelledDocument]:
    return read_labelled(data / "keyphrases" / f"papyrus_{code}.train.jsonl.gz")


def batches_of(documents: list[LabelledDocument], code: str) -> list[LabelledBatch]:
    examples = [Example(each.text, each.keyphrases) for each in documents]
    return list(labelled_batches(keyrank.Extractor(language=code).pipeline, examples))


def shared_tags(start: np.ndarray, french: list[LabelledDocument], spanish: list[LabelledDocument]) -> np.ndarray:
    batches = batches_of(french, "fr") + batches_of(spanish, "es")
    return fit_model(lambda: batches, Priors.empty(), (FIRST, SECOND), start, importance(False), SCHEDULE)
