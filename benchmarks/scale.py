"""Start-up, threads, long documents, awkward text and endless streams: python -m benchmarks.scale DATA [PART ...]

What concerns memory runs in a process of its own, under a cap of 8 GB.
"""

import argparse
import collections
import itertools
import os
import random
import resource
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import keyrank
from keyrank.rankers.registry import METHODS

EXAMPLE = Path(__file__).parent.parent / "examples" / "heat-pumps.txt"
CAP = 8 << 30


def seconds(job: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return min(times)


def peak_megabytes() -> int:
    return (
        int(next(line for line in Path("/proc/self/status").read_text().splitlines() if "VmHWM" in line).split()[1])
        // 1024
    )


def apart(job: Callable[..., str], *args: object) -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), resource.setrlimit, (resource.RLIMIT_AS, (CAP, CAP))) as pool:
        print(pool.submit(job, *args).result(), flush=True)


def texts_of(data: Path, *names: str) -> list[str]:
    return [d.text for name in names for d in keyrank.read_labelled(data / "keyphrases" / f"{name}.jsonl.gz")]


def start_up(data: Path) -> None:
    def command(*arguments: str, repeats: int = 5) -> float:
        return seconds(
            lambda: subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True),
            repeats,
        )

    with tempfile.TemporaryDirectory() as cache:
        environment, extract = {**os.environ, "KEYRANK_CACHE_DIR": cache}, ("-m", "keyrank", "extract", str(EXAMPLE))
        print(f"first run {command(*extract, repeats=1):.1f} s, later runs {command(*extract):.2f} s")
        print(f"import keyrank {command('-c', 'import keyrank'):.3f} s, with Python's own start")


def threads(data: Path) -> None:
    extractor = keyrank.Extractor()
    for name, copies in (("inspec.train", 20), ("duc2001.train", 20), ("semeval2010.train", 3)):
        texts = texts_of(data, name) * copies
        one, two = (seconds(lambda: collections.deque(extractor.extract_many(texts, workers=n), 0)) for n in (1, 2))  # noqa: B023
        print(f"{name}: two workers are {one / two:.2f} times as fast as one")


def long_document(data: Path) -> str:
    text, extractor = "\n\n".join(texts_of(data, "nus.test")), keyrank.Extractor()
    extractor.extract(text[:9000])
    short, long = (seconds(lambda: extractor.extract(text[:size])) for size in (900_000, 9_000_000))  # noqa: B023
    return f"0.9 MB {short:.3f} s, 9 MB {long:.2f} s ({long / short:.1f} times), peak {peak_megabytes()} MB"


def new_words() -> Iterator[str]:
    letters = random.Random(0).choices
    return ("".join(letters(string.ascii_lowercase, k=9)) for _ in itertools.count())


def awkward(method: str) -> str:
    """The slowest of the texts, and the worst growth from a tenth of each."""
    words = list(itertools.islice(new_words(), 240_000))
    texts = [
        " ".join(f"The {first} {second} is here." for first, second in zip(words[::2], words[1::2], strict=True)),
        "pump " * 1_000_000,
        " ".join(words),
        "The gauge " + "x" * 1_000_000,
        "The fuel gauge \ud83d is \0 low. " * 50_000,
    ]
    extractor = keyrank.Extractor(method=method, language="en")
    extractor = extractor.fit([EXAMPLE.read_text()] * 3) if extractor.needs_fit else extractor
    extractor.extract(EXAMPLE.read_text())
    times = [[seconds(lambda: extractor.extract(text[: len(text) // share]), 2) for share in (10, 1)] for text in texts]  # noqa: B023
    slowest, growth = max(whole for _, whole in times), max(whole / max(tenth, 0.01) for tenth, whole in times)
    return f"{method}: at most {slowest:.2f} s, growth {growth:.0f} times, peak {peak_megabytes()} MB"


def stream(count: int = 10_000_000) -> str:
    texts = (f"The {word} pump needs a new {word[::-1]}." for word in new_words())
    results, peaks = keyrank.Extractor().extract_many(texts, workers=2), []
    for _ in range(10):
        collections.deque(itertools.islice(results, count // 10), 0)
        peaks.append(peak_megabytes())
    return f"{count:,} texts with new words: peak {peaks[0]} MB after a tenth, {peaks[-1]} MB at the end"


PARTS: dict[str, Callable[[Path], object]] = {
    "start": start_up,
    "threads": threads,
    "long": lambda data: apart(long_document, data),
    "awkward": lambda data: [apart(awkward, method) for method in METHODS],
    "stream": lambda data: apart(stream),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    args = parser.parse_args()
    for part in args.parts or PARTS:
        PARTS[part](args.data)


if __name__ == "__main__":
    main()
