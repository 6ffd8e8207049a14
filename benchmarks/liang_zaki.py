"""Table II of Liang and Zaki (2021) under the paper's protocol, beside the published figures.

    python -m benchmarks.liang_zaki DATA [--vectors FILE]

DATA/keyphrases holds the sets that docs/liang-zaki.md names. The output is Markdown, and the same on every run.
"""

import argparse
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import keyrank
from keyrank.evaluation import Evaluation, LabelledDocument, evaluate, read_labelled
from keyrank.rankers.interleave import Interleave

# Precision, recall and F-score on Inspec, DUC2001 and NUS.
PUBLISHED = {
    "tfidf": ((37.8, 38.7, 38.2), (26.5, 26.6, 26.5), (9.1, 10.7, 9.8)),
    "textrank": ((34.6, 35.3, 35.0), (23.3, 23.4, 23.4), (7.2, 8.6, 7.9)),
    "singlerank": ((36.8, 37.7, 37.2), (25.6, 25.6, 25.6), (8.9, 10.5, 9.6)),
    "expandrank": ((36.3, 37.3, 36.8), (27.5, 27.6, 27.5), (10.0, 11.8, 10.8)),
    "positionrank": ((36.5, 37.4, 36.9), (26.5, 26.5, 26.5), (11.2, 13.3, 12.2)),
    "neighborrank-tfidf": ((39.7, 37.9, 38.7), (33.4, 24.5, 28.3), (15.2, 18.0, 16.5)),
    "neighborrank-kemeny": ((38.5, 37.0, 37.7), (27.2, 27.2, 27.2), (14.9, 17.6, 16.1)),
}
UNPUBLISHED = ("neighborrank", "collabrank", "topicrank", "multipartiterank", "embedrank", "rake")


class Task(NamedTuple):
    name: str
    documents: list[LabelledDocument]
    m: int


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--vectors", type=Path, help="in place of the built-in ones; the paper's are GoogleNews")
    return parser


def tasks(data: Path) -> list[Task]:
    folder = data / "keyphrases"
    news = [*read_labelled(folder / "duc2001.train.jsonl.gz"), *read_labelled(folder / "duc2001.test.jsonl.gz")]
    path, gold = folder / "nus.test.jsonl.gz", "author_keyphrases"
    abstracts = read_labelled(path, gold_column=gold, text_columns=["abstract"])
    titled = read_labelled(path, gold_column=gold, text_columns=["title", "abstract"])
    nus = [whole for whole, abstract in zip(titled, abstracts, strict=True) if abstract.text and abstract.keyphrases]
    inspec = read_labelled(folder / "inspec.test.jsonl.gz")
    return [Task("Inspec", inspec, 8), Task("DUC2001", news, 8), Task("NUS", nus, 3)]


def run(method: "str | keyrank.Ranker", task: Task, vectors: Path | None) -> Evaluation:
    texts = [document.text for document in task.documents]
    extractor = keyrank.Extractor(method=method, preset="paper", top_k=task.m, language="en", vectors=vectors)
    found = extractor.fit(texts).extract_many(texts)
    return evaluate(task.documents, found, k=task.m, present_only=True, precision_by="returned")


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_figures(name: str, figures: list[tuple[float, ...]]) -> None:
    cells = [" / ".join(f"{value:.1f}" for value in each) for each in figures]
    print_row(name, *cells, f"{mean(each[2] for each in figures):.1f}")


def main() -> None:
    options = arguments(__doc__).parse_args()
    sets = tasks(options.data)

    def measure(name: str, method: "str | keyrank.Ranker") -> None:
        results = [run(method, task, options.vectors) for task in sets]
        print_figures(name, [tuple(100 * value for value in result.micro) for result in results])

    print_row("P / R / F", *(task.name for task in sets), "Mean F")
    print("|---|--:|--:|--:|--:|")
    for method, published in PUBLISHED.items():
        measure(f"**{method}**", method)
        print_figures("in the paper", list(published))
    measure("model 1, `stop_at_top_k=True`", Interleave(["neighborrank", "tfidf"], stop_at_top_k=True))
    measure("model 1, thresholds of 0.5", Interleave([keyrank.NeighborRank(t1=0.5, t2=0.5), "tfidf"]))
    for method in UNPUBLISHED:
        measure(method, method)


if __name__ == "__main__":
    main()
