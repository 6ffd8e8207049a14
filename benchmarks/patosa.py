"""Tables 1 and 2 of Patosa et al. (2022) beside the published figures, and the comparison at equal list length.

    python -m benchmarks.patosa DATA [--resolvers fast]

DATA/keyphrases holds the sets that docs/coreference.md names. The output is Markdown, and the same on every run.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import keyrank
from benchmarks.liang_zaki import print_row
from keyrank.coreference.clusters import Clusters
from keyrank.coreference.resolution import resolve_with
from keyrank.coreference.resolvers.registry import RESOLVERS, resolver_for
from keyrank.evaluation import Evaluation, LabelledDocument, compare, evaluate, read_labelled
from keyrank.limits import MAX_WORDS
from keyrank.rankers.registry import METHODS
from keyrank.text.languages.language import Analysis

SETS = {"SemEval-2010": "semeval2010", "Marujo": "marujo2012", "DUC2001": "duc2001"}
# Precision, recall, F1 and MAP. The paper's resolvers are neuralcoref, in the role of `fast`, and AllenNLP.
PUBLISHED = {
    ("SemEval-2010", "none"): "3.08 / 19.61 / 5.33 / 1.13",
    ("SemEval-2010", "fast"): "5.00 / 15.20 / 7.52 / 1.58",
    ("Marujo", "none"): "23.86 / 19.70 / 21.58 / 6.66",
    ("Marujo", "fast"): "23.35 / 19.31 / 21.14 / 5.94",
    ("Marujo", "contextual"): "22.18 / 17.53 / 19.58 / 5.00",
}
AS_IN_2004 = {
    "method": keyrank.TextRank(window=2, rounds=30, per_vertex=True, top_third=True),
    "max_words": MAX_WORDS,
    "drop_nested": False,
}
COMPARED = {
    "textrank, as in 2004": AS_IN_2004,
    **{name: {"method": name} for name in ("textrank", "neighborrank", "fusion") if name in METHODS},
}
LENGTH = 10


class Remembered:
    """Resolves each text once, for all methods."""

    def __init__(self, name: str) -> None:
        self.resolver, self.found = resolver_for(name), {}

    def link(self, analysis: Analysis, texts: Sequence[str]) -> Clusters:
        (text,) = texts
        if text not in self.found:
            self.found[text] = self.resolver.link(analysis, texts)
        return self.found[text]


def extract(texts: list[str], options: dict[str, Any], top_k: int, resolver: Remembered | None = None) -> list:
    # `fast` would be compiled into the default method's one call, where the remembered clusters could not replace it.
    coreference = "contextual" if resolver else False
    extractor = keyrank.Extractor(**options, top_k=top_k, language="en", merge_acronyms=False, coreference=coreference)
    extractor.pipeline.resolver = resolver
    return [extractor.extract(text) for text in texts]


def as_in_paper(documents: list[LabelledDocument], resolver: Remembered | None) -> Evaluation:
    """TextRank on the rewritten text, with every phrase that it finds, by exact match."""
    texts = [resolve_with(resolver, each.text, "en").text if resolver else each.text for each in documents]
    return evaluate(documents, extract(texts, AS_IN_2004, 10**6), k=None, stemmer=None, precision_by="returned")


def print_tables(sets: dict[str, list[LabelledDocument]], resolvers: dict[str, Remembered]) -> None:
    print("| Table | Set | Resolver | P / R / F1 / MAP | In the paper | Phrases a text |\n|---|---|---|--:|--:|--:|")
    for table, group in (("1", {"none": None}), ("2", resolvers)):
        for name in ("SemEval-2010", "Marujo"):
            for model, resolver in group.items():
                result = as_in_paper(sets[name], resolver)
                figures = " / ".join(f"{100 * value:.2f}" for value in (*result.micro, result.map))
                length = f"{result.predicted.mean():.0f}"
                print_row(table, name, model, figures, PUBLISHED.get((name, model), ""), length)


def print_comparison(sets: dict[str, list[LabelledDocument]], resolvers: dict[str, Remembered]) -> None:
    print_row(f"F1@{LENGTH}", "Method", "Without", *(f"Change with {model}" for model in resolvers))
    print("|---|---|--:|" + "--:|" * len(resolvers))
    for name, documents in sets.items():
        texts = [document.text for document in documents]
        for method, options in COMPARED.items():
            plain, *others = (
                evaluate(documents, extract(texts, options, 2 * LENGTH, resolver), k=LENGTH)
                for resolver in (None, *resolvers.values())
            )
            changes = ([100 * value for value in compare(other, plain)] for other in others)
            cells = (f"{value:+.1f} ({low:+.1f} to {high:+.1f})" for value, low, high in changes)
            print_row(name, method, f"{100 * plain.micro.f1:.1f}", *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--resolvers", nargs="+", choices=RESOLVERS, default=RESOLVERS)
    arguments = parser.parse_args()
    sets = {name: read_labelled(arguments.data / "keyphrases" / f"{file}.test.jsonl.gz") for name, file in SETS.items()}
    resolvers = {name: Remembered(name) for name in arguments.resolvers}
    print_tables(sets, resolvers)
    print()
    print_comparison(sets, resolvers)


if __name__ == "__main__":
    main()
