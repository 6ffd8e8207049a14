"""Unlabelled reviews and lists of sentiment words from NLTK's data, which NLTK_DATA names."""

import os
import re
from pathlib import Path

SOURCES = (
    "product reviews and pros and cons by Bing Liu et al., and film review sentences by Pang and Lee (all CC BY 4.0)"
)


def _lines(pattern: str) -> list[str]:
    paths = sorted(path for path in Path(os.environ["NLTK_DATA"]).glob(pattern) if "readme" not in path.name.lower())
    return [line for path in paths for line in path.read_text(encoding="latin-1").splitlines()]


def _joined(tokens: str) -> str:
    """Undo a tokenizer's spaces."""
    return re.sub(r" (?=[.,;:!?)]|n't|'(s|re|ve|ll|d|m)\b)|(?<=\() ", "", tokens.strip())


def product_sentences() -> list[str]:
    return [_joined(line.partition("##")[2]) for line in _lines("corpora/product_reviews_[12]/*.txt") if "##" in line]


def pros_and_cons() -> list[str]:
    return [re.sub("</?(Pros|Cons)>", "", line).strip() for line in _lines("corpora/pros_cons/*.txt")]


def film_sentences() -> list[str]:
    return list(map(_joined, _lines("corpora/sentence_polarity/rt-*")))


def valences() -> dict[str, tuple[float, float]]:
    """From -1 to 1, by Hu and Liu's opinion lexicon (CC BY 4.0) and by VADER's (MIT)."""
    signs = {"positive": 1.0, "negative": -1.0}
    listed = {word: sign for name, sign in signs.items() for word in _lines(f"corpora/opinion_lexicon/{name}-*")}
    rows = (line.split("\t") for line in _lines("sentiment/vader_lexicon/*.txt"))
    rated = {row[0]: float(row[1]) / 4 for row in rows}
    return {word: (listed.get(word, 0.0), rated.get(word, 0.0)) for word in sorted({*listed, *rated}) if word.isalpha()}
