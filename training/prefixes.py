"""List the Arabic words whose attached word the usual rule gets wrong: python -m training.prefixes

A first letter is a word of its own if the rest is commoner than the whole, and the whole does not take the article.
"""

import numpy as np

from keyrank.compiled import kernel
from keyrank.records import Strings
from keyrank.text.tokens.characters import fold
from keyrank.text.tokens.prefixes import usual_prefix
from training.lexicon import word_shares
from training.store import packed, save

WORDS = 150_000
RATIOS = {"ولل": 1, "لل": 0.5, "وب": 8, "ول": 8, "و": 1.2, "ب": 1.5, "ل": 2, "ف": 40, "ك": 40}
"""How many times commoner than the whole the rest must be. Before the article, a fifth of that is enough."""
WITH_ARTICLE = 0.2


@kernel
def _usual(words: Strings) -> np.ndarray:
    edges = words.offsets
    return np.array([usual_prefix(words.chars[edges[n] : edges[n + 1]]) for n in range(len(edges) - 1)])


def prefix_length(word: str, shares: dict[str, float]) -> int:
    if shares.get("ال" + word, 0) > WITH_ARTICLE * shares[word] and not word.startswith("لل"):
        return 0
    for prefix, ratio in RATIOS.items():
        rest = "ال" * prefix.endswith("لل") + word[len(prefix) :]
        is_long = len(rest) >= 3 or (prefix == "و" and shares.get(rest, 0) > 1e-3)
        least = shares[word] * ratio / (1 + 4 * rest.startswith("ال"))
        if word.startswith(prefix) and is_long and shares.get(rest, 0) > least:
            is_noun = len(prefix) == 2 and prefix != "لل" and word[1:] in shares and not prefix_length(word[1:], shares)
            return 1 if is_noun else len(prefix)
    return 0


def main() -> None:
    shares = word_shares("ar")
    words = sorted(word for word in list(shares)[:WORDS] if word[0] in "وفبلك" and len(word) > 2 and word.isalpha())
    pairs = zip(words, _usual(Strings.of(words)).tolist(), strict=True)
    lengths = {fold(word): own for word, usual in pairs if (own := prefix_length(word, shares)) != usual}
    save(
        "ar/prefixes",
        packed(list(lengths)) | {"prefix": np.array(list(lengths.values()), np.uint8)},
        recipe="training/prefixes.py",
        sources="wordfreq 3.1 by Robyn Speer (data CC BY-SA 4.0)",
        licence="CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
