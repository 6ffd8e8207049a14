"""The resolvers' accuracy on GAP, GUM and CRAFT, and their cost.

    python -m benchmarks.coreference DATA [--split dev] [--resolvers fast] [--parts gap pronouns speed]

DATA holds the archives that docs/coreference.md names. The output is Markdown, and but for the times the same on
every run.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import keyrank
from benchmarks.liang_zaki import print_row
from keyrank.coreference.antecedents.pairs import Annotations
from keyrank.coreference.mentions.detection import PRONOMINAL
from keyrank.coreference.mentions.word_classes import IT, THEY
from keyrank.coreference.resolution import resolve
from keyrank.coreference.resolvers.fast import annotate
from keyrank.coreference.resolvers.registry import RESOLVERS, resolver_for
from keyrank.evaluation import read_labelled
from keyrank.text.languages.loading import load_language
from training.coreference import corpora, labels


def gap(data: Path, split: str, resolvers: list[str]) -> None:
    snippets = corpora.gap(data, split)
    print("| GAP | Precision | Recall | F1 | Masculine F1 | Feminine F1 |\n|---|--:|--:|--:|--:|--:|")
    for name in resolvers:
        figures = labels.gap_figures(snippets, [resolve(each.text, name, language="en").clusters for each in snippets])
        print_row(name, *(f"{x:.1f}" for x in (*figures["all"], figures["masculine"].f1, figures["feminine"].f1)))


def nearest_nouns(annotated: Annotations) -> np.ndarray:
    """For each pronoun, the last noun or name before it that is plural just if the pronoun is "they"."""
    found, main = annotated.found, np.full(len(annotated.found.form), -1)
    for first, last in zip(found.offsets, found.offsets[1:], strict=False):
        latest = {False: -1, True: -1}
        for mention in range(first, last):
            if found.form[mention] != PRONOMINAL:
                latest[bool(annotated.entities.is_plural[mention])] = annotated.entities.main[mention]
            elif annotated.classes.kinds[found.start[mention]] & (IT | THEY):
                main[mention] = latest[bool(annotated.classes.kinds[found.start[mention]] & THEY)]
    return main


def pronouns(data: Path, split: str, resolvers: list[str]) -> None:
    rows: dict[str, list[str]] = {}
    for documents in (corpora.gum(data, split), corpora.craft(data, split)):
        texts = [document.text for document in documents]
        analysis = load_language("en").analyze(texts)
        annotated = annotate(analysis)
        links = {name: labels.main_mentions(annotated, resolver_for(name).link(analysis, texts)) for name in resolvers}
        entities = labels.gold_entities(annotated, documents)
        for name, main in {"nearest noun": nearest_nouns(annotated), **links}.items():
            figures = labels.pronoun_figures(annotated, entities, main)
            rows.setdefault(name, []).extend(f"{each.precision:.0f} / {each.recall:.0f}" for each in figures.values())
    print("| Precision / recall | GUM, it | GUM, they | CRAFT, it | CRAFT, they |\n|---|--:|--:|--:|--:|")
    for name, cells in rows.items():
        print_row(name, *cells)


def seconds(work: Callable[..., object], *arguments: object, repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def speed(data: Path, _: str, resolvers: list[str]) -> None:
    def texts(name: str) -> list[str]:
        return [document.text for document in read_labelled(data / "keyphrases" / f"{name}.test.jsonl.gz")]

    def cost(method: dict[str, str], coreference: bool, texts: list[str]) -> float:
        extractor = keyrank.Extractor(coreference=coreference, **method)
        return seconds(lambda: list(extractor.extract_many(texts)))

    fiction = [document.text for document in corpora.litbank(data, "train")]
    sets = [texts("inspec"), texts("duc2001"), texts("semeval2010")[:20], fiction]
    print("| Time with `fast` / without | Abstracts | News | Papers | Fiction |\n|---|--:|--:|--:|--:|")
    for name, method in {"default method": {}, "tfidf": {"method": "tfidf"}}.items():
        print_row(name, *(f"{cost(method, True, each) / cost(method, False, each):.2f}" for each in sets))

    words, sizes = "\n\n".join(fiction).split(" "), (2_000, 8_000, 32_000)
    print("\n| Microseconds a word, one text of |", " | ".join(f"{size:,}" for size in sizes), "|\n|---|--:|--:|--:|")
    for name in resolvers:
        extract, repeats = keyrank.Extractor(coreference=name).extract, 5 if name == "fast" else 1
        extract(" ".join(words[:100]))
        print_row(name, *(f"{1e6 * seconds(extract, ' '.join(words[:n]), repeats=repeats) / n:.2f}" for n in sizes))


def main() -> None:
    parts = {"gap": gap, "pronouns": pronouns, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--resolvers", nargs="+", choices=RESOLVERS, default=RESOLVERS)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](arguments.data, arguments.split, arguments.resolvers)
        print()


if __name__ == "__main__":
    main()
