"""Which language each document is in."""

from collections.abc import Sequence

from keyrank.errors import unknown
from keyrank.text.language import Language, load_language


def language_code(name: str) -> str:
    """The code for a language's code or English name, or "auto"."""
    codes = {"auto": "auto", "en": "en", "english": "en"}
    if name.lower() not in codes:
        raise ValueError(unknown("language", name, codes))
    return codes[name.lower()]


def route(texts: Sequence[str], code: str) -> list[tuple[Language, Sequence[int]]]:
    """Split documents by language, as indices into `texts`."""
    return [(load_language("en"), range(len(texts)))]
