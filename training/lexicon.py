"""Build a language's lexicon: python -m training.lexicon DATA LANGUAGE"""

import argparse
import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import wordfreq

from keyrank.text.characters import fold
from keyrank.text.keys import MAX_GROWTH
from keyrank.text.language import description
from keyrank.text.lexicon import UNKNOWN_ZIPF
from training import treebanks
from training.settings import settings
from training.store import save

WORD = re.compile(r"[^\W\d_][\w\u0300-\u036f]*(?:[.'&][^\W\d_]+)*")
PUNCTUATION = """. , ; : ! ? ( ) [ ] { } " ' - -- ... / & % $ € £ * + = < > # ~ | « » ¿ ¡ !! !!! ?? .."""
RARER_SINGULAR = 1.2
"""How much rarer than a word its supposed singular may be, in powers of ten. "Paris" is no plural of "pari"."""


def frequencies(code: str, config: dict[str, Any]) -> dict[str, float]:
    """The commonest words, folded, with the words of the language's lists and punctuation."""
    shares: Counter[str] = Counter()
    for word, share in wordfreq.get_frequency_dict(config["wordfreq"]).items():
        shares[fold(word)] += share
    clitics = tuple(description(code)["words"].get("clitics", "").split())
    common = [word for word, _ in shares.most_common() if WORD.fullmatch(word) and not word.endswith(clitics)]
    listed = [fold(word) for words in description(code)["words"].values() for word in words.split()]
    words = dict.fromkeys([*PUNCTUATION.split(), *common[: config["lexicon_size"]], *listed])
    return {word: max(9 + np.log10(shares[word] or 1e-9), UNKNOWN_ZIPF) for word in words}


def singulars(zipf: dict[str, float], names: set[str], rules: dict[str, Any]) -> dict[str, str]:
    """The singular of each word that has one in the lexicon."""
    found = {}
    invariant = names | set(rules["invariant"].split())
    for word in zipf.keys() - invariant:
        options = [re.sub(pattern, ending, word) for pattern, ending in rules["patterns"] if re.search(pattern, word)]
        options = [option for option in options if zipf.get(option, -9) > zipf[word] - RARER_SINGULAR]
        if options:
            found[word] = max(options, key=zipf.get)
    found |= {plural: one for plural, one in (pair.split(":") for pair in rules["irregular"].split()) if one in zipf}
    found = {word: found.get(one, one) for word, one in found.items()}
    assert all(len(one) <= len(word) + MAX_GROWTH for word, one in found.items())
    return found


def usage(sentences: list[treebanks.Sentence]) -> tuple[set[str], set[str]]:
    """The words that the treebanks mostly write in lower case, and those that they mostly use as singular names."""
    lower: Counter[str] = Counter()
    named: Counter[str] = Counter()
    for word in (word for sentence in sentences for word in sentence.words[1:]):
        lower[fold(word.form)] += 1 if word.form.islower() else -1
        named[fold(word.form)] += 1 if word.upos == "PROPN" and "Plur" not in word.features else -3
    return {word for word, lead in lower.items() if lead > 0}, {word for word, lead in named.items() if lead > 1}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("language")
    args = parser.parse_args()
    config = settings(args.language)
    zipf = frequencies(args.language, config)
    ordinary, names = usage([s for source in config["treebanks"]["train"] for s in treebanks.read(args.data, source)])
    stop_words = set(description(args.language)["words"]["stop"].split())
    singular = singulars(zipf, names | stop_words, config["plurals"])
    entry = {word: index for index, word in enumerate(zipf)}
    save(
        f"{args.language}/lexicon",
        {
            "words": np.frombuffer("".join(zipf).encode(), np.uint8),
            "lengths": np.array([len(word) for word in zipf], np.uint8),
            "zipf": np.array(list(zipf.values()), np.float16),
            "ordinary": np.array([word in ordinary or singular.get(word) in ordinary for word in zipf]),
            "singular": np.array([entry[singular.get(word, word)] - entry[word] for word in zipf], np.int32),
        },
        recipe="training/lexicon.py",
        sources=f"wordfreq 3.1 by Robyn Speer (data CC BY-SA 4.0); {config['treebanks']['sources']}",
        licence="CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
