"""Time each interface beside `extract_many` on the same texts.

    python -m benchmarks.interfaces DATA [--copies 5] [--repeats 3]

The texts are copies of the abstracts in DATA/keyphrases/kp20k.train.jsonl.gz, and the same cut into rows of 25 words.
One worker, in CPU time; the interfaces take turns, and the best run counts. The first line drops each result as it
comes, and the others keep them all. spaCy's line is the component alone, on documents that are already tokenized.
"""

import argparse
import gzip
import json
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import keyrank

WORDS = 25


def abstracts(data: Path) -> list[str]:
    with gzip.open(data / "keyphrases" / "kp20k.train.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [f"{record['title']}\n\n{record['text']}" for record in map(json.loads, lines)]


def short_rows(texts: list[str]) -> list[str]:
    words = " ".join(texts).split()
    return [" ".join(words[start : start + WORDS]) for start in range(0, len(words), WORDS)]


def interfaces(texts: list[str], folder: str) -> dict[str, Callable[[], Any]]:
    import pandas as pd
    import polars as pl
    import pyarrow as pa
    import spacy

    from keyrank.integrations.frames import extract_column
    from keyrank.integrations.sklearn import KeyphraseVectorizer
    from keyrank.report import write_report

    extractor, columns = keyrank.Extractor(), (pd.Series(texts), pl.Series(texts), pa.array(texts))
    opinions = keyrank.Extractor(style="opinions", language="en")
    docs, component = list(spacy.blank("en").pipe(texts)), spacy.blank("en").add_pipe("keyrank")
    return {
        "extract_many": lambda: deque(extractor.extract_many(texts), maxlen=0),
        "list(extract_many)": lambda: list(extractor.extract_many(texts)),
        "pandas": lambda: extract_column(columns[0], extractor),
        "Polars": lambda: extract_column(columns[1], extractor),
        "Arrow": lambda: extract_column(columns[2], extractor),
        "scikit-learn": lambda: KeyphraseVectorizer(extractor).fit_transform(texts),
        "spaCy": lambda: deque(component.pipe(docs), maxlen=0),
        "summarize": lambda: extractor.summarize(texts),
        "topics": lambda: extractor.topics(texts),
        "opinions": lambda: deque(opinions.extract_many(texts), maxlen=0),
        "opinions, pandas": lambda: extract_column(columns[0], opinions),
        "opinions, Arrow": lambda: extract_column(columns[2], opinions),
        "opinions, summarize": lambda: opinions.summarize(texts),
        "write_report": lambda: write_report(Path(folder, "report.html"), texts, extractor),
    }


def cpu_seconds(run: Callable[[], Any]) -> float:
    start = time.process_time()
    run()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--copies", type=int, default=5)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    whole = abstracts(arguments.data) * arguments.copies
    for kind, texts in (("abstracts", whole), (f"rows of {WORDS} words", short_rows(whole))):
        with tempfile.TemporaryDirectory() as folder:
            runs = interfaces(texts, folder)
            rounds = [{name: cpu_seconds(run) for name, run in runs.items()} for _ in range(arguments.repeats)]
        best = {name: min(timings[name] for timings in rounds) for name in runs}
        print(f"{len(texts):,} {kind}")
        for name, seconds in best.items():
            print(f"  {name:20}{len(texts) / seconds:9,.0f} a second{best['extract_many'] / seconds:6.0%}", flush=True)


if __name__ == "__main__":
    main()
