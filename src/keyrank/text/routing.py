"""Which language each document is in."""

from collections.abc import Sequence

from keyrank.text import gate
from keyrank.text.language import Language, load_language
from keyrank.text.names import language_code

__all__ = ["language_code", "route"]


def route(texts: Sequence[str], code: str) -> list[tuple[Language, Sequence[int]]]:
    """Split documents by language, as indices into `texts`."""
    if code != "auto":
        return [(load_language(code), range(len(texts)))]
    verdicts = gate.verdicts(list(map(gate.sample, texts)))
    if verdicts.count(gate.ENGLISH) == len(texts):
        return [(load_language("en"), range(len(texts)))]
    groups: dict[str, list[int]] = {}
    for index, verdict in enumerate(verdicts):
        groups.setdefault(_code(verdict, texts[index]), []).append(index)
    return [(load_language(each), indices) for each, indices in groups.items()]


def _code(verdict: int, text: str) -> str:
    wider = gate.sample(text, gate.MOST_WINDOWS) if verdict == gate.UNSURE else ""
    if len(wider) > gate.FEWEST_WINDOWS * gate.WINDOW:  # A second look is far cheaper than the library.
        verdict = gate.verdicts([wider])[0]
    if verdict == gate.ENGLISH:
        return "en"
    if verdict != gate.UNSURE:
        return gate.built_in()[verdict - gate.BUILT_IN]
    from keyrank.text.detection import detect

    return detect(wider)
