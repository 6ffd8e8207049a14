"""Build the table of marker words, which identify a language: python -m training.markers"""

import numpy as np
import wordfreq

from keyrank.assets import FOLDER
from keyrank.text.detection import markers
from keyrank.text.detection.identifier import LATIN_WORD
from keyrank.text.tokens.characters import fold
from training.settings import settings
from training.store import packed, save

ENGLISH_FLOOR, BUILT_IN_FLOOR, RIVAL_FLOOR = 4.0, 4.4, 5.2
"""The least frequency of a marker."""
MARGIN = 0.55
"""By how many powers of ten a marker is commoner in its language than in any other."""
FOREIGN_MARGIN = 1.3
"""... and a foreign word than in English."""
COMMON = 3.9
"""A foreign word this common in English is also English."""


def frequencies(name: str) -> dict[str, float]:
    shares = wordfreq.get_frequency_dict(name, "small")
    words = (word for word in reversed(shares) if LATIN_WORD.fullmatch(word))
    return {fold(word): 9 + np.log10(shares[word]) for word in words}


def owner_of(word: str, lists: dict[str, dict[str, float]], built_in: list[str]) -> int | None:
    english = lists["en"].get(word, 3.0)
    # Tagalog text is so full of English that it would leave English few words of its own.
    candidates = (code for code in lists if code != "fil" or english < lists[code].get(word, 3.0))
    (second, _), (best, code) = sorted((lists[code].get(word, 3.0), code) for code in candidates)[-2:]
    if code == "en":
        return markers.ENGLISH if best >= max(ENGLISH_FLOOR, second + MARGIN) and len(word) > 1 else None
    if best < max(english + FOREIGN_MARGIN, BUILT_IN_FLOOR if code in built_in else RIVAL_FLOOR) or (
        len(word) == 1 and word.isascii()
    ):
        return None
    if code in built_in:
        return markers.BUILT_IN + built_in.index(code) if best >= second + MARGIN else markers.SHARED
    return (
        markers.OTHER_LANGUAGE
        if best >= max(lists[each].get(word, 3.0) for each in built_in) + 2 * MARGIN
        else markers.SHARED
    )


def main() -> None:
    built_in = sorted(path.parent.name for path in FOLDER.glob("*/tagger.safetensors") if path.parent.name != "en")
    lists = {name: frequencies(name) for name in wordfreq.available_languages("small")}
    common = sorted({word for zipf in lists.values() for word in zipf if zipf[word] >= ENGLISH_FLOOR})
    owners = {word: owner for word in common if (owner := owner_of(word, lists, built_in)) is not None}
    for word, owner in owners.items():
        if owner != markers.ENGLISH and lists["en"].get(word, 0) >= COMMON:
            owners[word] += markers.ALSO_ENGLISH
    owners |= dict.fromkeys(map(fold, settings("generic")["neighbours"].split()), markers.OTHER_LANGUAGE)
    save(
        "markers",
        {
            **packed(list(owners)),
            "owner": np.array(list(owners.values()), np.uint8),
            "codes": np.frombuffer(" ".join(built_in).encode(), np.uint8),
        },
        recipe="training/marker_words.py",
        sources="wordfreq 3.1 by Robyn Speer (data CC BY-SA 4.0)",
        licence="CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
