"""Keyphrase accuracy, language detection and speed beyond English: python -m benchmarks.languages DATA"""

import argparse
import functools
import gc
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from yake_rust import Yake

import keyrank
from keyrank.evaluation import evaluate, read_labelled
from keyrank.text.detection.routing import route
from training import treebanks
from training.settings import settings

SETS = {
    "papyrus_fr": ("tags", "french"),
    "taln_fr": ("tags", "french"),
    "cacic_es": ("tags", "spanish"),
    "cyberleninka_ru": ("tags", "russian"),
    "ng_ru": ("tags", "russian"),
    "csl_zh": ("tags", None),
    "akec_ar": ("phrases", "arabic"),
    "wikinews_fr": ("phrases", "french"),
    "ptbn110_pt": ("phrases", "portuguese"),
}
"""Each test set's style and stemmer."""
BUILT_IN = ["en", "fr", "es", "pt", "de", "nl", "it"]
TAGGED = ["ru", "uk", "pl", "tr", "fi", "ar", "vi"]
LENGTHS = (3, 6, 12, 100)
SAMPLES = 300
DOCUMENT_WORDS, TIMED_WORDS, REPEATS = 250, 60_000, 7


def accuracy(data: Path) -> None:
    print("F1@10 by label and by text")
    for name, (style, stemmer) in SETS.items():
        documents = read_labelled(data / "keyphrases" / f"{name}.test.jsonl.gz")
        found = list(keyrank.Extractor(style=style).extract_many(document.text for document in documents))
        ways = found, [[phrase.text for phrase in own] for own in found]
        print(f"  {name:16}", *(f"{100 * evaluate(documents, way, stemmer=stemmer).micro.f1:5.1f}" for way in ways))


def detected(texts: Sequence[str]) -> Counter[str]:
    return Counter({language.code: len(indices) for language, indices in route(texts, "auto")})


def treebank_sentences(data: Path, code: str) -> list[str]:
    if code in TAGGED:
        archive = settings("tagged")["languages"][code]["archives"][0]
        return [sentence.text for sentence in treebanks.read(data, {"archive": archive, "files": r"\.conllu$"})]
    sources = settings(code)["treebanks"]
    return [
        sentence.text for source in sources.get("test", sources["train"]) for sentence in treebanks.read(data, source)
    ]


def passages(sentences: list[str], length: int) -> list[str]:
    """Stretches of `length` words, each from the start of a sentence."""
    starts = range(0, len(sentences), max(len(sentences) // SAMPLES, 1))
    return [" ".join(" ".join(sentences[start : start + length]).split()[:length]) for start in starts]


def detection(sentences: dict[str, list[str]]) -> None:
    print(f"Per cent of treebank passages of {LENGTHS} words that are detected rightly")
    for code, own in sentences.items():
        shares = [detected(texts)[code] / len(texts) for texts in (passages(own, length) for length in LENGTHS)]
        print(f"  {code}  " + "  ".join(f"{100 * share:5.1f}" for share in shares))


def documents_of(sentences: list[str]) -> list[str]:
    words = " ".join(sentences).split()[:TIMED_WORDS]
    return [" ".join(words[start : start + DOCUMENT_WORDS]) for start in range(0, len(words), DOCUMENT_WORDS)]


def seconds(jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The least CPU time of each job. They take turns, so that a busy spell slows them all."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(REPEATS):
        for name, job in jobs.items():
            start = time.process_time()
            job()
            best[name] = min(best[name], time.process_time() - start)
    return best


def speed(sentences: dict[str, list[str]]) -> None:
    auto, english = keyrank.Extractor(), keyrank.Extractor(language="en")
    texts = {code: documents_of(own) for code, own in sentences.items()}
    auto.extract("A heat pump (HP) is an HP.")
    keyrank.extract("A heat pump (HP) is an HP.", min_words=2)  # These load the loops for acronyms.
    print("Words a second, and the ratio to yake-rust")
    for code, own in texts.items():
        yake = Yake(language=code if code != "vi" else "en")  # It has no Vietnamese stop list.
        times, half = [], len(own) // 2  # Labels are cached, so the timed half is new to the extractor.
        for job in (auto.extract_many, functools.partial(map, functools.partial(yake.get_n_best, n=10))):
            list(job(own[:half]))
            gc.collect()
            gc.freeze()
            start = time.process_time()
            list(job(own[half:]))
            times.append(time.process_time() - start)
        print(f"  {code}  {sum(len(text.split()) for text in own[half:]) / times[0]:10,.0f}  {times[1] / times[0]:.1f}")

    print('English: the time with language="auto" over that with language="en"')
    single = [sentence for sentence in sentences["en"] if len(sentence.split()) > 5][-1000:]
    ways = {
        "documents in batches": lambda extractor: list(extractor.extract_many(texts["en"])),
        "sentences in batches": lambda extractor: list(extractor.extract_many(single)),
        "one sentence a call": lambda extractor: list(map(extractor.extract, single)),
    }
    for name, way in ways.items():
        times = seconds({"auto": lambda way=way: way(auto), "en": lambda way=way: way(english)})
        print(f"  {name:22} {times['auto'] / times['en']:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["accuracy", "detection", "speed"])
    args = parser.parse_args()
    if args.only in (None, "accuracy"):
        accuracy(args.data)
    if args.only != "accuracy":
        sentences = {code: treebank_sentences(args.data, code) for code in BUILT_IN + TAGGED}
        if args.only != "speed":
            detection(sentences)
        if args.only != "detection":
            speed(sentences)


if __name__ == "__main__":
    main()
