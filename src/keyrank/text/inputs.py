"""The check of each text that a user passes in."""

from keyrank._util import checks
from keyrank.limits import MAX_CHARACTERS


def checked_text(text: object) -> str:
    if not isinstance(text, str) and hasattr(text, "has_annotation"):  # spaCy's Doc
        from keyrank.text.spacy_analyzer import ParsedText

        text = ParsedText.of(text)
    if not isinstance(text, str):
        raise TypeError(f"a text must be a string, not {checks.shown(text)}")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"a text of {len(text):,} characters is past the limit of {MAX_CHARACTERS:,}; split it")
    return text
