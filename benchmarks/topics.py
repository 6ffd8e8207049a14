"""Topics against labels, beside BERTopic: python -m benchmarks.topics DATA [--split test] [--bertopic] [--million]"""

import argparse
import functools
import resource
import time
from itertools import cycle, islice
from pathlib import Path

from sklearn.metrics import normalized_mutual_info_score

import keyrank
from keyrank.io import read_documents

SETS = ("banking77", "stackoverflow20", "bbc5")


def read_set(data: Path, name: str, split: str) -> tuple[list[str], list[str]]:
    rows = list(read_documents(data / "themes" / f"{name}.{split}.jsonl.gz", text_columns=["text"]))
    return [row.text for row in rows], [row.cell("label") for row in rows]


def assignments(texts: list[str], count: int | None = None) -> list[int | None]:
    return keyrank.Extractor().topics(texts, count).assignments


def bertopic(texts: list[str]) -> list[int]:
    from bertopic import BERTopic

    return BERTopic().fit_transform(texts)[0]


def million(data: Path) -> None:
    """Each text is two questions, so that nearly all differ."""
    questions = read_set(data, "banking77", "train")[0]
    texts = [f"{a} {b}" for a, b in islice(zip(cycle(questions), cycle(questions[:-2])), 10**6)]
    start = time.perf_counter()
    found = keyrank.Extractor().topics(texts, workers=2)
    seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{len(set(texts)):,} distinct texts: {len(found.topics)} topics in {seconds:.0f} s and {peak:.2f} GB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="train", choices=["train", "test"])
    parser.add_argument("--bertopic", action="store_true")
    parser.add_argument("--million", action="store_true", help="time a million short texts instead")
    args = parser.parse_args()
    if args.million:
        return million(args.data)
    systems = {"own count": assignments}
    systems |= {"BERTopic": bertopic} if args.bertopic else {}
    for system in systems.values():
        system(read_set(args.data, SETS[0], "train")[0][:300])  # Both compile and load their models.
    for name in SETS if args.split == "test" else SETS[:2]:
        texts, labels = read_set(args.data, name, args.split)
        given = {"true count": functools.partial(assignments, count=len(set(labels)))}
        for title, system in (given | systems).items():
            start = time.process_time()
            groups = [-1 if topic is None else topic for topic in system(texts)]
            print(
                f"{name:16} {title:10} NMI {100 * normalized_mutual_info_score(labels, groups):.1f}, "
                f"{max(groups) + 1} topics, {groups.count(-1) / len(groups):.0%} unassigned, "
                f"{time.process_time() - start:.2f} s",
                flush=True,
            )
    return None


if __name__ == "__main__":
    main()
