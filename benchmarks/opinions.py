"""The style "opinions" against gold and against ratings: python -m benchmarks.opinions DATA [--split test]"""

import argparse
import csv
import gzip
import re
from pathlib import Path

import numpy as np

import keyrank
from benchmarks.opinion_scores import complaint_f1, triple_f1
from training.opinions.sentences import SETS, read_set

RATINGS = {"food_reviews": (2, 5), "game_reviews": (2, 10)}
"""The highest rating of an unhappy writer, and the best rating."""
SHORT = 280
TURN = re.compile(r"\b(?:but|though|although|however|except|only|wish)\b", re.IGNORECASE)


def against_gold(data: Path, split: str) -> None:
    extractor, rows = keyrank.Extractor(style="opinions", language="en", top_k=100), []
    for name in SETS:
        sentences = read_set(data, name, split)
        results, gold = extractor.extract_many(each.text for each in sentences), [each.opinions for each in sentences]
        found = [[(*mention, each.polarity) for each in own for mention in each.opinions] for own in results]
        rows.append((triple_f1(found, gold), complaint_f1(found, gold)))
        print(f"{name:13} F1 {rows[-1][0]:.1f}, complaints {rows[-1][1]:.1f}")
    print("mean          F1 {:.1f}, complaints {:.1f}".format(*np.mean(rows, 0)))


def against_ratings(data: Path) -> None:
    extractor = keyrank.Extractor(style="opinions")

    def negative(texts: list[str]) -> str:
        read = [own for own in extractor.extract_many(texts, on_error=lambda _: None) if own is not None]
        return f"{np.mean([any(each.polarity == 'negative' for each in own) for own in read]):.0%} of {len(read):,}"

    for name, (unhappy, best) in RATINGS.items():
        with gzip.open(data / "exports" / f"{name}.csv.gz", "rt", encoding="utf-8") as file:
            rows = [(int(row["rating"]), row["text"]) for row in csv.DictReader(file)]
        short = [text for rating, text in rows if rating <= unhappy and len(text) <= SHORT]
        pleased = [text for rating, text in rows if rating == best and len(text) <= SHORT and not TURN.search(text)]
        sentences = [part for text in pleased for part in re.split(r"(?<=[.!?])\s+", text)]
        print(f"{name}: a complaint in {negative(short)} short unhappy reviews, {negative(sentences)} happy sentences")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="validation", choices=["validation", "test"])
    args = parser.parse_args()
    against_gold(args.data, args.split)
    against_ratings(args.data)


if __name__ == "__main__":
    main()
