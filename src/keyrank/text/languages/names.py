"""The codes and English names of languages."""

import functools
import re
import tomllib

from keyrank import assets
from keyrank._util.errors import unknown


@functools.cache
def _table() -> dict[str, list[str]]:
    return tomllib.loads((assets.FOLDER / "languages.toml").read_text(encoding="utf-8"))


@functools.cache
def names() -> dict[str, str]:
    """From a language's code to its English name."""
    return {code: others[0] for code, others in _table().items()}


@functools.cache
def codes() -> dict[str, str]:
    """From each code and name of a language, in lower case, to its code."""
    return {name.lower(): code for code, others in _table().items() for name in (code, *others)}


def language_code(name: str) -> str:
    """The code for a language's code or English name, or "auto". A region, as in "pt-BR", makes no difference."""
    wanted = name.strip().lower()
    if wanted in ("auto", "en"):
        return wanted
    for each in (wanted, re.split("[-_]", wanted)[0]):
        if each in codes():
            return codes()[each]
    raise ValueError(unknown("language", name, ["auto", *codes()]))
