"""The model for languages other than English. It learns from the English sets, and from French and Spanish theses."""

import dataclasses
import functools
from collections.abc import Sequence
from pathlib import Path

import keyrank
from keyrank.evaluation import LabelledDocument, read_labelled
from keyrank.fusion.signals.priors import Priors
from keyrank.fusion.training import LabelledBatch
from keyrank.records import Floats
from keyrank.text.languages.built_in import BuiltIn
from keyrank.text.vectors.built_in import SCALE
from keyrank.training import Example, labelled_batches
from training.fusion.fitting import Part, Prepared
from training.salience_axes import english_salience, ridge

SOURCES = "the training splits of papyrus_fr and papyrus_es (Piedboeuf and Langlais 2022)"


class PlainEnglish(BuiltIn):
    """English with only the signals that other languages have."""

    def __init__(self) -> None:
        super().__init__("en")
        self.vectors  # noqa: B018  They are loaded by the code.
        self.code = "plain"

    @functools.cached_property
    def salience_axis(self) -> Floats:
        rows, wanted = english_salience()
        return ridge(self.vectors.rows[rows] / SCALE, wanted)


def theses(data: Path, code: str) -> list[LabelledDocument]:
    return read_labelled(data / "keyphrases" / f"papyrus_{code}.train.jsonl.gz")


def batches_of(documents: list[LabelledDocument], code: str) -> list[LabelledBatch]:
    examples = [Example(each.text, each.keyphrases) for each in documents]
    return list(labelled_batches(keyrank.Extractor(language=code).pipeline, examples))


def foreign_batches(
    parts: Sequence[Part], french: list[LabelledDocument], spanish: list[LabelledDocument]
) -> list[Prepared]:
    plain, priors = PlainEnglish(), Priors.empty()
    english = [
        (part.name, labelled._replace(batch=dataclasses.replace(labelled.batch, language=plain)), priors)
        for part in parts
        for labelled in part.batches
    ]
    return english + [("theses", each, priors) for each in batches_of(french, "fr") + batches_of(spanish, "es")]
