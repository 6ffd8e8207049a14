"""The base form of each inflected English verb in the lexicon: python -m training.verbs"""

import re

import numpy as np

from keyrank.text.languages.loading import load_language
from training import wordnet
from training.store import save

ENDINGS = [("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")]
"""Those of WordNet's morphy(7). Its list of exceptions has the doubled consonants."""


def main() -> None:
    english, verbs = load_language("en"), wordnet.senses(wordnet.FOLDER, "verb")
    entries = {word: entry for entry, word in enumerate(english.words.tolist())}
    exceptions = {row[0]: row[1:] for row in map(str.split, (wordnet.FOLDER / "verb.exc").read_text().splitlines())}
    pairs = []
    for word, entry in entries.items():
        regular = [word.removesuffix(old) + new for old, new in ENDINGS if re.search(f"..{old}$", word)]
        bases = [base for base in exceptions.get(word, regular) if base in verbs and base in entries and base != word]
        if bases and (word in exceptions or word not in verbs):
            pairs.append((entry, entries[bases[0]]))
    save(
        "en/verbs",
        dict(zip(("entry", "base"), np.array(pairs, np.int32).T, strict=True)),
        recipe="training/verbs.py",
        sources="WordNet 3.0 (Princeton University), over the words of the lexicon",
        licence="LicenseRef-WordNet AND CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
