"""How often results repeat each other, and how they spread over a document: python -m benchmarks.readability DATA"""

import argparse
import random
from pathlib import Path

import numpy as np

import keyrank
from benchmarks.accuracy import SETS

PARTS, TRIALS, BEST = 5, 30, 20


def nested_share(results: list[list[keyrank.Keyphrase]]) -> float:
    """Of the results that have most of their mentions inside those of other results."""
    nested = []
    for found in results:
        for phrase in found:
            others = np.array([span for other in found if other is not phrase for span in other.spans]).reshape(-1, 2)
            inside = sum(((others[:, 0] <= start) & (end <= others[:, 1])).any() for start, end in phrase.spans)
            nested.append(2 * inside > len(phrase.spans))
    return float(np.mean(nested))


def spread(texts: list[str], extractor: keyrank.Extractor) -> tuple[float, float]:
    """For texts end to end: the share of results from the first, and the share of texts that have any.

    A result is from the text that has most of its mentions.
    """
    draw, counts = random.Random(0), np.zeros((TRIALS, PARTS))
    for row in counts:
        parts = [text + "\n\n" for text in draw.sample(texts, PARTS)]
        ends = np.cumsum([len(part) for part in parts])
        for phrase in extractor.extract("".join(parts)):
            row[np.bincount(np.searchsorted(ends, [start for start, _ in phrase.spans], "right")).argmax()] += 1
    return counts[:, 0].sum() / counts.sum(), float((counts > 0).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "keyphrases"
    print("| | Mostly inside others | From the first part | Parts with a result |\n|---|--:|--:|--:|")
    for style, names in SETS.items():
        for name in names:
            texts = [document.text for document in keyrank.read_labelled(folder / f"{name}.test.jsonl.gz")]
            nested = nested_share(list(keyrank.Extractor(style=style).extract_many(texts[:200])))
            first, covered = spread(texts, keyrank.Extractor(style=style, top_k=BEST))
            print(f"| {name} | {nested:.1%} | {first:.0%} | {covered:.0%} |")


if __name__ == "__main__":
    main()
