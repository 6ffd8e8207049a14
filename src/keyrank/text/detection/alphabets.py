"""Name a language with a small tagger by its letters and stop words, which spares loading and running py3langid."""

import functools
import re

from keyrank.text.languages.language import description

ALPHABETS = {
    "ru": ("ыэ", "а-яё"),
    "uk": ("їє", "а-щьюяґєії"),
    "ar": ("ة", "\u0621-\u0652"),
    "pl": ("łęż", "a-ząćęłńóśźż"),
    "tr": ("ığ", "a-zçğıöşüâîû\u0307"),
    "vi": ("ươ", "a-zà-ãè-êìíò-õùúýăđĩũơư\u1ea1-\u1ef9"),
    "fi": ("ä", "a-zäö"),
}
"""For each language, some letters that its neighbours lack, and all its letters."""
FEWEST_WORDS, FEWEST_STOP_WORDS, LEAST_STOP_SHARE = 40, 4, 0.06
STRAY_LETTERS, STRAY_WORDS = 1, 1
LATIN_SHARE = 0.2
"""Of a text in another script, as names and terms."""
ENGLISH = frozenset(["the", "and", "of", "with", "that", "for", "this", "are", "was", "from"])
LATIN_RUN = re.compile("[a-z]+")


def language_by_alphabet(sample: str) -> str | None:
    """None unless the sample is prose in one language's letters, with enough of its stop words."""
    lower = sample.lower()
    words = lower.split()
    if len(words) < FEWEST_WORDS or sum(map(ENGLISH.__contains__, words)) > STRAY_WORDS:
        return None
    for code, (own, letters) in ALPHABETS.items():
        if any(map(lower.__contains__, own)):
            foreign, stop_words = _tests(code)
            is_prose = len(stop_words.intersection(words)) >= max(FEWEST_STOP_WORDS, LEAST_STOP_SHARE * len(words))
            is_mixed = not letters.startswith("a-z") and len(LATIN_RUN.findall(lower)) > LATIN_SHARE * len(words)
            if is_prose and not is_mixed and sum(map(str.isalpha, foreign.findall(lower))) <= STRAY_LETTERS:
                return code
    return None


@functools.cache
def _tests(code: str) -> tuple[re.Pattern[str], frozenset[str]]:
    """A pattern for what is not among the language's letters, and its stop words but for those that many share."""
    stop_words = description(code)["words"]["stop"].split()
    own = frozenset(word for word in stop_words if len(word) > 2 or not word.isascii())
    return re.compile(f"[^ -~{ALPHABETS[code][1]}]"), own
