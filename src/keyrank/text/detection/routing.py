"""Which language each document is in."""

from collections.abc import Sequence

from keyrank.text.detection import markers
from keyrank.text.detection.alphabets import language_by_alphabet
from keyrank.text.languages.language import Language
from keyrank.text.languages.loading import load_language

ALPHABET_WINDOWS = 6


def route(texts: Sequence[str], code: str) -> list[tuple[Language, Sequence[int]]]:
    """Split documents by language, as indices into `texts`."""
    if code != "auto":
        return [(load_language(code), range(len(texts)))]
    decisions = markers.classify(list(map(markers.sample, texts)))
    if decisions.count(markers.ENGLISH) == len(texts):
        return [(load_language("en"), range(len(texts)))]
    groups: dict[str, list[int]] = {}
    for index, decision in enumerate(decisions):
        groups.setdefault("en" if decision == markers.ENGLISH else _code(decision, texts[index]), []).append(index)
    return [(load_language(each), indices) for each, indices in groups.items()]


def _code(decision: int, text: str) -> str:
    if decision == markers.UNSURE and (code := language_by_alphabet(markers.sample(text, ALPHABET_WINDOWS))):
        return code
    wider = markers.sample(text, markers.MOST_WINDOWS) if decision == markers.UNSURE else ""
    if len(wider) > markers.FEWEST_WINDOWS * markers.WINDOW:  # A second look is far cheaper than the library.
        decision = markers.classify([wider])[0]
    if decision == markers.ENGLISH:
        return "en"
    if decision != markers.UNSURE:
        return markers.built_in()[decision - markers.BUILT_IN]
    from keyrank.text.detection.identifier import clear_language, detect

    first = markers.sample(text)
    return (len(wider) > 2 * len(first) and clear_language(first)) or detect(wider)
