"""Time and memory of a corpus method on a large collection.

    python -m benchmarks.fitting DATA [--method expandrank] [--documents 100000]

Each document mixes sentences of three abstracts from DATA/keyphrases, and has one word of its own. Times are CPU
seconds on one thread. The memory is the whole process's peak, the texts included.
"""

import argparse
import random
import re
import resource
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import keyrank
from keyrank.evaluation import read_labelled

SETS = ("inspec.train", "inspec.validation", "kp20k.train", "kp20k.validation")
SAMPLE = 5000


def mixed_abstracts(data: Path, count: int) -> list[str]:
    documents = [each for name in SETS for each in read_labelled(data / "keyphrases" / f"{name}.jsonl.gz")]
    abstracts, rng = [re.split(r"(?<=\.)\s+", document.text) for document in documents], random.Random(0)
    texts = []
    for number in range(count):
        sentences = [part for each in rng.sample(abstracts, 3) for part in rng.sample(each, (len(each) + 2) // 3)]
        texts.append(" ".join([*sentences, f"The zq{number}x device works."]))
    return texts


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--method", default="expandrank")
    parser.add_argument("--documents", type=int, default=100_000)
    options = parser.parse_args()
    texts, extractor = mixed_abstracts(options.data, options.documents), keyrank.Extractor(method=options.method)
    extractor.fit(texts[:50]).extract("Compile the loops first.")
    print(f"{len(texts):,} documents, {sum(len(text.split()) for text in texts):,} words")
    print(f"fit: {seconds(lambda: extractor.fit(texts)):.0f} s")
    sample = texts[:SAMPLE]
    print(f"extract: {len(sample) / seconds(lambda: list(extractor.extract_many(sample))):,.0f} documents a second")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")
    with tempfile.TemporaryDirectory() as folder:
        extractor.save(path := Path(folder, "saved.keyrank"))
        print(f"file: {path.stat().st_size / 2**20:.0f} MB, loaded in {seconds(lambda: extractor.load(path)):.1f} s")


if __name__ == "__main__":
    main()
