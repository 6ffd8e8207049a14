"""keyrank inside other tools. Each module imports its own library, and no other."""

from typing import TYPE_CHECKING

from keyrank._util import checks

if TYPE_CHECKING:
    from keyrank.extractor import Extractor


def extractor_or_default(extractor: object) -> "Extractor":
    from keyrank.extractor import Extractor

    if extractor is None:
        return Extractor()
    if not isinstance(extractor, Extractor):
        raise TypeError(f"extractor must be a keyrank.Extractor, not {checks.shown(extractor)}")
    return extractor


def ready_extractor(extractor: object) -> "Extractor":
    """Refuse a method that still needs `fit` now, and not as a null in every row or on a far machine."""
    chosen = extractor_or_default(extractor)
    if chosen.needs_fit:
        raise ValueError("this method compares a document with a collection: fit the extractor first")
    return chosen
