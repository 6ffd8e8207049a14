"""Every method and option beside the fastest peers, in one run: python -m benchmarks.speed DATA

One thread each, from raw text to result objects. After a warm-up on other texts, each contender reads each slice of a
set once, in turn, so that none sees a text twice and a busy spell slows all alike. A figure is the median over
the slices, in processor time.
"""

import argparse
import gc
import os
import re
import statistics
import time
from collections.abc import Callable
from pathlib import Path

os.environ.update(RAYON_NUM_THREADS="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import keyrank
from benchmarks.peers import FAST
from keyrank.rankers.registry import METHODS

SIZES = {
    "Abstracts": ["inspec.test", "inspec.validation", "kdd.test", "pubmed_schutz.test", "kp20k.test"],
    "News": ["duc2001.test", "marujo2012.test", "marujo2012.train"],
    "Papers": ["semeval2010.test"],
}
SLICES = 3
Contender = Callable[[list[str]], object]


def texts_of(data: Path, names: list[str]) -> list[str]:
    return [d.text for name in names for d in keyrank.read_labelled(data / "keyphrases" / f"{name}.jsonl.gz")]


def in_batches(**options: object) -> Contender:
    """A method that needs a corpus is fitted on each slice, within the time. One story is not in English."""
    extractor = keyrank.Extractor(**options)
    if extractor.needs_fit:
        return lambda texts: list(extractor.fit(texts).extract_many(texts))
    return lambda texts: list(extractor.extract_many(texts, on_error=repr))


def race(contenders: dict[str, Contender], texts: list[str]) -> dict[str, float]:
    """Words a second."""
    speeds: dict[str, list[float]] = {name: [] for name in contenders}
    for part in (texts[start::SLICES] for start in range(SLICES)):
        words = sum(len(text.split()) for text in part)
        for name, contender in contenders.items():
            gc.collect()
            started = time.process_time()
            contender(part)
            speeds[name].append(words / (time.process_time() - started))
    return {name: statistics.median(each) for name, each in speeds.items()}


def table(
    contenders: dict[str, Contender], peers: dict[str, Contender], sets: dict[str, list[str]], warm_up: list[str]
) -> None:
    for contender in (peers | contenders).values():
        contender(warm_up)
    gc.collect()
    gc.freeze()  # What all these libraries have loaded is nobody's garbage.
    results = [race(peers | contenders, texts) for texts in sets.values()]
    print("\n| | " + " | ".join(sets) + " |\n|---|" + "--:|" * len(sets))
    for name in peers | contenders:
        cells = [f"{each[name] / 1e6:.2f} ({each[name] / max(each[peer] for peer in peers):.1f}×)" for each in results]
        print(f"| {name} | " + " | ".join(cells) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", metavar="METHOD", help="these methods, and no options")
    args = parser.parse_args()
    warm_up = texts_of(args.data, ["inspec.train"])[:100] + texts_of(args.data, ["duc2001.train"])[:20]
    sets = {size: texts_of(args.data, names) for size, names in SIZES.items()}
    peers = {name: make() for name, make in FAST.items()}

    pairs = dict.fromkeys(re.findall(r"\b[a-z]+ [a-z]+\b", " ".join(texts_of(args.data, ["semeval2010.train"]))))
    options = {
        '`style="tags"`': {"style": "tags"},
        '`style="opinions"`': {"style": "opinions"},
        "`coreference=True`": {"coreference": True},
        "`exclude`, 1,000 terms": {"exclude": list(pairs)[:1000]},
        "`vocabulary`, 100,000 terms": {"vocabulary": list(pairs)[:100_000]},
        "`seeds`": {"seeds": ["energy", "health"]},
        "`diversity=0.5`": {"diversity": 0.5},
    }
    contenders = {f"`{name}`": in_batches(method=name) for name in args.only or METHODS}
    contenders |= {} if args.only else {f"`fusion`, {name}": in_batches(**given) for name, given in options.items()}
    print("Millions of words a second, and the ratio to the fastest peer")
    table(contenders, peers, sets, warm_up)

    sentences = [text.split("\n\n")[-1].split(". ")[0] for text in sets["Abstracts"]]
    calls = {"`keyrank.extract`, a call a text": lambda texts: [keyrank.extract(text) for text in texts]}
    del peers["rake-nltk"]
    table(calls, peers, {"Abstracts": sets["Abstracts"], "Sentences": sentences}, warm_up)


if __name__ == "__main__":
    main()
