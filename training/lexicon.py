"""Build a language's lexicon: python -m training.lexicon DATA LANGUAGE"""

import argparse
import functools
import math
import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import wordfreq

from keyrank.text.keys.singulars import MAX_GROWTH
from keyrank.text.languages.language import description
from keyrank.text.tokens.characters import fold
from keyrank.text.tokens.lexicon import UNKNOWN_ZIPF
from training import treebanks
from training.inflections import Bases
from training.settings import settings
from training.store import packed, save

WORD = re.compile(r"[^\W\d_][\w\u0300-\u036f]*(?:[.'&][^\W\d_]+)*")
PUNCTUATION = """. , ; : ! ? ( ) [ ] { } " ' - -- ... / & % $ € £ * + = < > # ~ | « » ¿ ¡ !! !!! ?? .."""
RARE = 3.3
RARER_SINGULAR = 1.4
"""How much rarer than a word its supposed singular may be, in powers of ten. "Paris" is no plural of "pari"."""


def word_shares(name: str) -> dict[str, float]:
    """wordfreq has no Thai, so that is from the Thai National Corpus, by way of PyThaiNLP."""
    if name != "th":
        return wordfreq.get_frequency_dict(name)
    from pythainlp.corpus import tnc

    counts = Counter(dict(tnc.word_freqs()))
    total = counts.total()
    return {word: count / total for word, count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))}


@functools.cache
def folded_shares(name: str) -> Counter[str]:
    """Every word of one of wordfreq's lists, with its share of all text."""
    shares: Counter[str] = Counter()
    for word, share in word_shares(name).items():
        shares[word if word.isalnum() and word.isascii() else fold(word)] += share
    return shares


def all_frequencies(name: str) -> dict[str, float]:
    return {word: 9 + math.log10(share) for word, share in folded_shares(name).items()}


def frequencies(code: str, config: dict[str, Any]) -> dict[str, float]:
    """The commonest words, folded, with the words of the language's lists and punctuation."""
    shares = folded_shares(config["wordfreq"])
    clitics = tuple(description(code)["words"].get("clitics", "").split())
    elisions = tuple(description(code)["words"].get("elisions", "").split())
    common = [word for word, _ in shares.most_common() if WORD.fullmatch(word) and not word.endswith(clitics)]
    common = [word for word in common if not word.startswith(elisions)]
    listed = [fold(word) for words in description(code)["words"].values() for word in words.split()]
    words = dict.fromkeys([*PUNCTUATION.split(), *common[: config["lexicon_size"]], *listed])
    elided = {word: shares[word[:-1]] for word in elisions}
    return {word: max(9 + np.log10(elided.get(word, shares[word]) or 1e-9), UNKNOWN_ZIPF) for word in words}


def singulars(zipf: dict[str, float], invariant: set[str], rules: dict[str, Any]) -> list[int]:
    """The entry of each word's singular. That of a rare word may be too rare for the lexicon, and is then -1."""
    found = {}
    for word in zipf.keys() - invariant:
        options = [re.sub(pattern, ending, word) for pattern, ending in rules["patterns"] if re.search(pattern, word)]
        options = [option for option in options if zipf.get(option, -9) > zipf[word] - RARER_SINGULAR]
        if options:
            found[word] = max(options, key=zipf.get)
    found |= {plural: one for plural, one in (pair.split(":") for pair in rules["irregular"].split()) if one in zipf}
    found = {word: found.get(one, one) for word, one in found.items()}
    assert all(len(one) <= len(word) + MAX_GROWTH for word, one in found.items())
    settled = invariant | found.keys() | set(found.values())
    entry = {word: index for index, word in enumerate(zipf)}
    return [entry[found.get(w, w)] if w in settled or zipf[w] >= RARE or len(w) < 6 else -1 for w in zipf]


def ordinary_words(sentences: list[treebanks.Sentence]) -> set[str]:
    """The words that the treebanks mostly write in lower case."""
    lead: Counter[str] = Counter()
    for word in (word for sentence in sentences for word in sentence.words[1:]):
        lead[fold(word.form)] += 1 if word.form.islower() else -1
    return set(+lead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("language")
    args = parser.parse_args()
    config = settings(args.language)
    zipf = frequencies(args.language, config)
    sentences = [s for source in config["treebanks"]["train"] for s in treebanks.read(args.data, source)]
    ordinary = ordinary_words(sentences)
    invariant = {*description(args.language)["words"]["stop"].split(), *config["plurals"]["invariant"].split()}
    if "patterns" in config["plurals"]:
        singular = np.array(singulars(zipf, invariant, config["plurals"]), np.int32)
    else:
        bases = Bases(args.language, all_frequencies(config["wordfreq"]), sentences, invariant, config["plurals"])
        singular = np.array(bases.entries(zipf), np.int32)
    is_ordinary = np.array([word in ordinary for word in zipf])
    save(
        f"{args.language}/lexicon",
        {
            **packed(list(zipf)),
            "zipf": np.array(list(zipf.values()), np.float16),
            "ordinary": is_ordinary | (is_ordinary[singular] & (singular >= 0)),
            "singular": singular,
        },
        recipe="training/lexicon.py",
        sources=f"wordfreq 3.1 by Robyn Speer (data CC BY-SA 4.0); {config['treebanks']['sources']}",
        licence="CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
