"""Messages that several parts of the library share.

keyrank raises built-in exceptions only: `TypeError`, `ValueError`, `OSError` and `ImportError`, each with one line
that is fit to show to a user.
"""

import difflib
import importlib
from collections.abc import Iterable
from types import ModuleType


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    """Say that `name` is no `kind`, and which valid name is nearest."""
    nearest = difflib.get_close_matches(name.lower(), sorted(valid), n=1, cutoff=0.0)
    return f"unknown {kind} {name!r}" + (f"; did you mean {nearest[0]!r}?" if nearest else "")


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or name the extra that brings it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ImportError(
            f"{error.name} is missing; it comes with keyrank's {extra!r} extra: "
            f"run pip install '.[{extra}]' in keyrank's folder"
        ) from error


class OtherLanguageError(ValueError):
    """A text that the style "opinions" cannot read. Its argument is the name of the text's language."""

    def __str__(self) -> str:
        return f"the style 'opinions' reads English only, and a text is in {self.args[0]}"
