"""The first call of each method, option, language and function in a new process: python -m benchmarks.first_calls

Run it on an installed wheel. A time is that of the whole process, with an empty cache. tests/test_wheel.py makes the
same calls.
"""

import functools
import os
import pickle
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import keyrank
from keyrank import assets
from keyrank.rankers.registry import METHODS

ROOT = Path(__file__).parent.parent
TEXT = (ROOT / "examples" / "heat-pumps.txt").read_text(encoding="utf-8")
TEXTS = [TEXT, "Marta Okafor fits a heat pump (HP). She says that the HP is quiet.", "Gas boilers are loud.", ""]
FOREIGN_TEXTS = {
    "fr": "L'énergie solaire progresse en France. Les panneaux rendent l'énergie solaire moins chère.",
    "ru": "Солнечная энергия дешевеет. Спрос на солнечную энергию растёт каждый год.",
    "ko": "태양광 발전은 전기를 만든다. 정부는 태양광 발전을 확대하고 있다.",
    "zh": "人工智能正在改变医疗行业。医院用人工智能分析影像。",
    "ja": "太陽光発電は電気を作ります。政府は太陽光発電を増やしています。",
}
LANGUAGES = sorted({path.parent.name for path in assets.FOLDER.glob("*/language.toml")} - {"generic"})


class OwnResolver:
    def clusters(self, text: str) -> list[list[tuple[int, int]]]:
        return [[(0, 12), (36, 39)]] if text == TEXTS[1] else []


def vector_file() -> str:
    Path("vectors.txt").write_text("heat 1 0 0\npump 0 1 0\nboiler 1 1 0\n")
    return "vectors.txt"


def spacy_pipeline() -> Any:
    import spacy

    return spacy.blank("en")


OPTIONS: dict[str, list[Any]] = {
    "method": [
        *METHODS,
        lambda: keyrank.TextRank(window=2, rounds=30, per_vertex=True, top_third=True),
        lambda: keyrank.NeighborRank(t1=None, t2=1, damping=0),
        lambda: keyrank.NeighborRank(t1=1, t2=None),
        lambda: keyrank.MultipartiteRank(overlap=1, alpha=2),
        lambda: keyrank.CollabRank(min_similarity=0),
        lambda: keyrank.Kemeny(["topicrank", "embedrank", "fusion"]),
        lambda: keyrank.Interleave(["tfidf", "rake"], stop_at_top_k=True),
    ],
    "style": ["tags", "opinions"],
    "skip_boilerplate": [False],
    "language": LANGUAGES,
    "top_k": [1, 10**12],
    "min_score": [0.2, 1],
    "min_words": [2],
    "max_words": [2],
    "exclude": [["heat pump"]],
    "stop_words": [["gas"]],
    "vocabulary": [["heat pump"], {"Boiler": ["gas boiler"]}],
    "seeds": [["cost"]],
    "diversity": [0.5, 1],
    "drop_nested": [False],
    "merge_acronyms": [False],
    "coreference": [True, "contextual", OwnResolver],
    "vectors": [vector_file],
    "analyzer": [spacy_pipeline],
    "preset": ["paper"],
}
"""Values for every option of `Extractor`. A function stands for what it returns."""


def extract(texts: list[str] = TEXTS, **options: Any) -> object:
    extractor = keyrank.Extractor(**{name: value() if callable(value) else value for name, value in options.items()})
    extractor = extractor.fit(texts) if extractor.needs_fit else extractor
    return extractor.extract(texts[0]), list(extractor.extract_many(texts, workers=2))


def reloaded(extractor: Any) -> object:
    extractor.save("saved.keyrank")
    return keyrank.Extractor.load("saved.keyrank").extract(TEXT), pickle.loads(pickle.dumps(extractor)).extract(TEXT)


def command(*arguments: str) -> None:
    from keyrank.cli.app import run

    if status := run([arguments[0], str(ROOT / "examples" / arguments[1]), *arguments[2:]]):
        sys.exit(status)


CALLS: dict[str, Callable[[], object]] = {
    **{
        f"{name}={value if isinstance(value, str) else place}": functools.partial(extract, **{name: value})
        for name, values in OPTIONS.items()
        for place, value in enumerate(values)
    },
    **{f"detected {code}": functools.partial(extract, [text]) for code, text in FOREIGN_TEXTS.items()},
    "explain": lambda: keyrank.Extractor().explain(TEXT),
    "summarize": lambda: keyrank.Extractor().summarize(TEXTS, by=[1, 1, 2, 2]),
    "key": lambda: keyrank.key("Wi-Fi routers"),
    "resolve": lambda: keyrank.resolve(TEXTS[1]),
    "highlight": lambda: keyrank.highlight(TEXT, keyrank.extract(TEXT)),
    "fit, save and load": lambda: reloaded(keyrank.Extractor(method="collabrank").fit(TEXTS)),
    "train, save and load": lambda: reloaded(keyrank.train(TEXTS, [["heat pump"]] * len(TEXTS))),
    "train a vocabulary": lambda: reloaded(
        keyrank.train(TEXTS, [["heat pump"]] * len(TEXTS), vocabulary=["heat pump"])
    ),
    "topics": lambda: keyrank.Extractor().topics(TEXTS).assign(TEXTS),
    "no noun phrase": lambda: keyrank.extract("Too slow"),
    "evaluate": lambda: keyrank.evaluate([keyrank.LabelledDocument("1", TEXT, ["heat pump"])], [keyrank.extract(TEXT)]),
    "extract command": lambda: command("extract", "heat-pumps.txt"),
    "HTML output": lambda: command("extract", "heat-pumps.txt", "--output", "report.html"),
    "summarize command": lambda: command("summarize", "reviews.csv", "--by", "stars", "--output", "summary.html"),
}


def time_alone(name: str) -> tuple[float, float]:
    """Seconds of processor time, and on the clock."""
    with tempfile.TemporaryDirectory() as scratch:
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        code = f"import os, benchmarks.first_calls as calls; os.chdir({scratch!r}); calls.CALLS[{name!r}]()"
        arguments, environment = [sys.executable, "-c", code], {**os.environ, "KEYRANK_CACHE_DIR": scratch}
        subprocess.run(arguments, cwd=ROOT, env=environment, check=True, capture_output=True)
        after, elapsed = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter() - started
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, elapsed


def main() -> None:
    for name in CALLS:
        processor, clock = time_alone(name)
        print(f"{name:32} {processor:5.2f} s of processor time, {clock:5.2f} s on the clock", flush=True)


if __name__ == "__main__":
    main()
