"""Train the network that a vocabulary's own starts from: python -m training.assignment DATA

It sees samples of several sizes, so that it knows how far to trust an index of a few documents.
"""

import argparse
from pathlib import Path

import numpy as np

from keyrank import Extractor, read_labelled, read_vocabulary
from keyrank.learning.optimizer import Examples, fit_network
from keyrank.training.subjects import training_set
from keyrank.vocabulary.assignment.model import SIZES, held_out_examples
from training.store import save

SETS = {"yso": 3, "se_cooking": 3, "se_travel": 3, "papyrus_en": 1, "papyrus_fr": 1, "kpbiomed": 1}
"""With the weight of each."""
SAMPLE_SIZES = {4: 60, 30: 12, 250: 3, 1500: 1, 30_000: 1}
"""How many samples of each size."""
STEPS, DECAY = 12_000, 0.05


def examples_of(data: Path, name: str) -> list[Examples]:
    """A set without a vocabulary has its own keyphrases for one."""
    folder, random = data / ("subjects" if name == "yso" else "keyphrases"), np.random.default_rng(0)
    documents = read_labelled(folder / f"{name}.train.jsonl.gz")
    texts, answers = [each.text for each in documents], [each.keyphrases for each in documents]
    terms = read_vocabulary(folder / "yso.ttl.gz") if name == "yso" else sorted({tag for own in answers for tag in own})
    _, read, gold, labels = training_set(Extractor(vocabulary=terms).pipeline, texts, answers)
    found = []
    for size, count in SAMPLE_SIZES.items():
        for _ in range(count if size <= 2 * len(texts) else 0):
            chosen = random.permutation(len(read.meaning))[:size]
            rows, is_right, weights = held_out_examples(read.take(chosen), gold.take(chosen), labels)
            found.append(Examples(rows, is_right, weights * SETS[name] * np.log(size) / count / max(len(rows), 1)))
    return found


def fit(parts: list[Examples]) -> np.ndarray:
    examples = Examples(*map(np.concatenate, zip(*parts, strict=True)))
    return fit_network(examples, SIZES, None, np.ones(SIZES[0], np.float32), STEPS, DECAY)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    save(
        "assignment",
        {"weights": fit([part for name in SETS for part in examples_of(data, name)])},
        recipe="training/assignment.py",
        sources="Finna's records with YSO (National Library of Finland), Stack Exchange, Papyrus, KPBiomed",
        licence="CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
