"""Build the background frequencies of the languages that have no lexicon: python -m training.frequencies [CODE ...]

The forms of a word are counted together under their key, so a short list covers a richly inflected language.
"""

import sys
from collections import Counter

import numpy as np

from keyrank.records import Strings
from keyrank.text.languages.generic import ZIPF_STEP, Generic
from keyrank.text.tokens.lexicon import Lexicon
from training.lexicon import folded_shares
from training.settings import settings
from training.store import packed, save

LONGEST_KEY = 40


def key_shares(language: Generic, name: str) -> Counter[str]:
    shares = {word: share for word, share in folded_shares(name).items() if _is_word(word)}
    keys = language.stem_keys(Strings.of(list(shares)), _traits(language.lexicon, list(shares))).text.tolist()
    totals: Counter[str] = Counter()
    for key, share in zip(keys, shares.values(), strict=True):
        totals[key] += share
    return totals


def _is_word(word: str) -> bool:
    return word[:1].isalpha() and len(word) < LONGEST_KEY and not any(map(str.isdigit, word))


def _traits(lexicon: Lexicon, words: list[str]) -> np.ndarray:
    entries = lexicon.entries(words)
    return np.where(entries >= 0, lexicon.traits[entries], 0)


def main() -> None:
    for code in sys.argv[1:] or settings("generic")["frequencies"]:
        name, size = settings("generic")["frequencies"][code]
        common = sorted(key_shares(Generic(code), name).most_common(size))  # In this order they compress best.
        zipf = 9 + np.log10([share for _, share in common])
        save(
            f"{code}/frequencies",
            {**packed([key for key, _ in common]), "zipf": np.round(zipf / ZIPF_STEP).astype(np.uint8)},
            recipe="training/frequencies.py",
            sources="PyThaiNLP (CC0)" if code == "th" else "wordfreq 3.1 by Robyn Speer (data CC BY-SA 4.0)",
            licence="CC-BY-SA-4.0",
        )


if __name__ == "__main__":
    main()
