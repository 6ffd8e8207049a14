"""Build the tables of endings: python -m training.endings [CODE ...]"""

import itertools
import sys
from collections import Counter

import numpy as np

from keyrank.text.tokens.characters import fold
from training.endings import analysers, lemmas
from training.endings.classes import class_rows
from training.endings.rules import table_of
from training.lexicon import word_shares
from training.settings import settings
from training.store import save

WORDFREQ = "wordfreq 3.1 by Robyn Speer (data CC BY-SA 4.0)"
RIVALS = 8
"""Words up to this many times the rank of the last exact one vote on the endings."""


def tables(code: str, config: dict) -> dict[str, dict[str, np.ndarray]]:
    everything = word_shares(settings("generic")["frequencies"][code][0])
    if code == "ru":
        common = dict(itertools.islice(everything.items(), config["exact"]))
        everything = dict(Counter(analysers.with_dots(common) | everything).most_common())
    words = [word for word in everything if fold(word) and word[0].isalpha() and len(word) < 30]
    words = [word for word in words if word.replace("'", "").isalpha() or not word.isascii()][
        : RIVALS * config["exact"]
    ]
    weights = {word: config["exact"] / (rank + 1) for rank, word in enumerate(words)}
    if "analyser" not in config:
        return {"endings": table_of(list(class_rows(code, config, weights, everything)), config.get("prefixes", False))}
    weighed = lemmas.weighed_readings(
        {word: everything[word] for word in words}, getattr(analysers, config["analyser"])
    )
    return {
        "endings": table_of(list(lemmas.word_rows(weighed, weights))),
        "names": table_of(list(lemmas.name_rows(weighed, weights, everything))),
    }


def main() -> None:
    languages = settings("endings")
    for code in sys.argv[1:] or languages:
        config = {"exact": 10_000, "sources": "simplemma's lemmas and model-written rules"} | languages[code]
        for name, arrays in tables(code, config).items():
            sources, licence = f"{WORDFREQ}; {config['sources']}", config.get("licence", "CC-BY-SA-4.0")
            save(f"{code}/{name}", arrays, recipe="training/endings", sources=sources, licence=licence)


if __name__ == "__main__":
    main()
