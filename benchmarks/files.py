"""Time short rows from file to file through the command line, beside `extract_many` on the same texts.

    python benchmarks/files.py DATA [--rows 1000000] [--routes csv:parquet jsonl:jsonl]

The rows are runs of 25 words from DATA/keyphrases/kp20k.train.jsonl.gz. Each side is a process of its own with one
worker, timed in CPU seconds. The command is timed whole, start-up included; `extract_many` from its first text to
its last result, on texts that are already in memory: once as Python runs it by default, and once with
the garbage collector tuned as the command tunes it.

    python benchmarks/files.py DATA --rows 100000 --read csv jsonl parquet xlsx mbox ris bib

times only the reading of the same rows in each of these formats.
"""

import argparse
import csv
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

WORDS = 25
TEMPLATES = {
    "mbox": "From a@example.org Tue Mar  5 09:30:00 2024\nFrom: a@example.org\nSubject: Row {id}\n\n{text}\n\n",
    "ris": "TY  - JOUR\nTI  - Row {id}\nAU  - Roy, A.\nPY  - 2024\nAB  - {text}\nER  - \n\n",
    "bib": "@article{{{id},\n title = {{Row {id}}},\n year = 2024,\n abstract = {{{text}}}\n}}\n",
}
LIBRARY = """
import gc, sys, time, keyrank
from keyrank.cli.app import GC_THRESHOLDS
if sys.argv[2] == 'tuned':
    gc.set_threshold(*GC_THRESHOLDS)
texts = keyrank.read(sys.argv[1])
extractor = keyrank.Extractor()
extractor.extract(texts[0])
start = time.process_time()
for keyphrases in extractor.extract_many(texts, workers=1):
    pass
print(time.process_time() - start)
"""


def make_rows(data: Path, count: int) -> Iterator[dict[str, str]]:
    with gzip.open(data / "keyphrases" / "kp20k.train.jsonl.gz", "rt", encoding="utf-8") as lines:
        words = [word for line in lines for word in json.loads(line)["text"].split()]
    generator = random.Random(0)
    for number in range(count):
        start = generator.randrange(len(words) - WORDS)
        yield {"id": f"{number:07}", "stars": str(number % 5 + 1), "text": " ".join(words[start : start + WORDS])}


def save(rows: Iterator[dict[str, str]], path: Path) -> None:
    if path.suffix in (".parquet", ".xlsx"):
        import pandas as pd

        frame = pd.DataFrame(rows)
        (frame.to_parquet if path.suffix == ".parquet" else frame.to_excel)(path, index=False)
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if template := TEMPLATES.get(path.suffix[1:]):
            file.writelines(template.format_map(row) for row in rows)
        elif path.suffix == ".jsonl":
            file.writelines(json.dumps(row) + "\n" for row in rows)
        else:
            writer = csv.DictWriter(file, ["id", "stars", "text"])
            writer.writeheader()
            writer.writerows(rows)


def time_command(*arguments: str | Path) -> tuple[float, float]:
    """Give a run's CPU seconds and its peak memory in MB."""
    process = subprocess.Popen([sys.executable, "-m", "keyrank", "extract", "--workers", "1", *arguments])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("keyrank extract failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def time_readers(data: Path, count: int, endings: list[str], repeats: int) -> None:
    from keyrank.io import read_documents

    with tempfile.TemporaryDirectory() as folder:
        for ending in endings:
            save(make_rows(data, count), path := Path(folder, f"in.{ending}"))
            timings = []
            for _ in range(repeats):
                start = time.process_time()
                documents = sum(1 for _ in read_documents(path))
                timings.append(time.process_time() - start)
            print(f"{ending}: {documents / min(timings):,.0f} rows/s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--routes", nargs="+", default=["csv:parquet"], help="from csv or jsonl, to any format")
    parser.add_argument("--repeats", type=int, default=3, help="the sides take turns, and the best run counts")
    parser.add_argument("--keep-columns", action="store_true")
    parser.add_argument("--read", nargs="+", metavar="FORMAT", help="time only the reading of these formats")
    arguments = parser.parse_args()
    if arguments.read:
        time_readers(arguments.data, arguments.rows, arguments.read, arguments.repeats)
        return
    routes = [route.split(":") for route in arguments.routes]
    flags = ["--keep-columns"] if arguments.keep_columns else []

    with tempfile.TemporaryDirectory() as folder:
        inputs = {source: Path(folder, f"in.{source}") for source, _ in routes}
        for path in inputs.values():
            save(make_rows(arguments.data, arguments.rows), path)
        library: dict[str, list[float]] = {"default": [], "tuned": []}
        runs: dict[tuple[str, str], list[tuple[float, float]]] = {(source, target): [] for source, target in routes}
        for _ in range(arguments.repeats):
            for setting, timings in library.items():
                command = [sys.executable, "-c", LIBRARY, inputs[routes[0][0]], setting]
                timings.append(float(subprocess.check_output(command)))
            for source, target in runs:
                output = Path(folder, f"out.{target}")
                runs[source, target].append(time_command(inputs[source], "--output", output, *flags))

    for setting, timings in library.items():
        print(f"extract_many, {setting}: {arguments.rows / min(timings):,.0f} rows/s")
    for (source, target), measures in runs.items():
        seconds, megabytes = min(measures)
        shares = ", ".join(f"{min(timings) / seconds:.0%} of {setting}" for setting, timings in library.items())
        print(f"{source} to {target}: {arguments.rows / seconds:,.0f} rows/s, {shares}, {megabytes:,.0f} MB at most")


if __name__ == "__main__":
    main()
