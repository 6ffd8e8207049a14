"""Features of a word for a tagger: how common its relatives are."""

import numpy as np

from keyrank.text.languages.language import Language


def family_features(language: Language, endings: list[str]) -> np.ndarray:
    """How common each word's stem is, and the stem with each ending, next to the word itself."""
    words, zipf = language.words.tolist(), language.lexicon.zipf
    known = dict(zip(words, zipf.tolist(), strict=True))

    def stem_of(word: str) -> str:
        bare = [
            word.removesuffix(ending) for ending in endings if word.endswith(ending) and len(word) > len(ending) + 2
        ]
        stems = [stem for part in bare for stem in (part, part + "e", part[:-1] + "y" * (part[-1] == "i"))]
        return max((stem for stem in stems if stem in known), key=len, default=word)

    def frequency(stem: str, ending: str) -> float:
        spellings = (
            stem,
            stem + stem[-1],
            stem + "e",
            stem.removesuffix("e"),
            stem[:-1] + "i" if stem[-1] == "y" else stem,
        )
        return max(known.get(spelling + ending, 1.5) for spelling in spellings)

    rows = [
        [known[stem], *(frequency(stem, ending) for ending in endings), *(known.get(word + e, 1.5) for e in endings)]
        for word, stem in zip(words, map(stem_of, words), strict=True)
    ]
    return np.column_stack([np.array(rows) - zipf[:, None], np.array(rows) > 1.5, zipf - 3]).astype(np.float32)


def paradigm_features(language: Language, known: dict[str, float], endings: list[str]) -> np.ndarray:
    """The same for a language whose stems are no words. A word's stem is the one that takes the most endings."""
    endings, zipf = ["", *endings], language.lexicon.zipf

    def paradigm(word: str) -> list[float]:
        stems = [word.removesuffix(end) for end in endings if word.endswith(end) and len(word) > len(end) + 1] or [word]
        rows = [[known.get(stem + ending, 1.5) for ending in endings] for stem in stems]
        return max(rows, key=sum) + rows[0]

    rows = np.array([paradigm(word) for word in language.words.tolist()])
    return np.column_stack([rows - zipf[:, None], rows > 1.5, zipf - 3]).astype(np.float32)
