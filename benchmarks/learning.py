"""What `keyrank.train` gains from 100 documents, and how well scores are calibrated: python -m benchmarks.learning DATA

`--check` measures the gain on other documents of the same training file, for choosing between designs.
"""

import argparse
from pathlib import Path

import numpy as np

import keyrank
from benchmarks.accuracy import SETS

SOURCES = {"marujo2012": "train", "stackexchange": "validation"}
DOCUMENTS = 100
BANDS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 1.01]


def f1(extractor: keyrank.Extractor, documents: list[keyrank.LabelledDocument]) -> float:
    return 100 * keyrank.evaluate(documents, extractor.extract_many(d.text for d in documents)).micro.f1


def calibration(data: Path, style: str) -> None:
    """Every set counts the same. A phrase is right if it matches a gold one after stemming."""
    scores, right, weights = [], [], []
    for name in SETS[style]:
        documents = keyrank.read_labelled(data / "keyphrases" / f"{name}.test.jsonl.gz")[:500]
        results = keyrank.Extractor(style=style).extract_many(document.text for document in documents)
        pairs = [(document, phrase) for document, found in zip(documents, results, strict=True) for phrase in found]
        singly = [document._replace(id=str(index)) for index, (document, _) in enumerate(pairs)]
        right += keyrank.evaluate(singly, [[phrase] for _, phrase in pairs]).correct.tolist()
        scores += [phrase.score for _, phrase in pairs]
        weights += [1 / len(pairs)] * len(pairs)
    bands = np.digitize(scores, BANDS) - 1
    for title, values in (("mean score", scores), ("share that is right", right)):
        means = np.bincount(bands, np.multiply(values, weights)) / np.bincount(bands, weights)
        print(f"| `{style}`: {title} | " + " | ".join(f"{mean:.2f}" for mean in means) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--check", action="store_true")
    args = parser.parse_args()
    for name, split in SOURCES.items():
        known = keyrank.read_labelled(args.data / "keyphrases" / f"{name}.{split}.jsonl.gz")
        step = len(known) // DOCUMENTS
        own = known[::step][:DOCUMENTS]
        test = (
            known[1::step] + known[2::step]
            if args.check
            else keyrank.read_labelled(args.data / "keyphrases" / f"{name}.test.jsonl.gz")
        )
        trained = keyrank.train([d.text for d in own], [d.keyphrases for d in own])
        print(f"| {name} | {f1(keyrank.Extractor(), test):.1f} | {f1(trained, test):.1f} |")
    if not args.check:
        for style in SETS:
            calibration(args.data, style)


if __name__ == "__main__":
    main()
