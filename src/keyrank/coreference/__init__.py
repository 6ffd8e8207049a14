"""Count pronouns, shortened names and acronyms as mentions of what they stand for."""

from collections.abc import Sequence
from typing import Any

from keyrank.text.language import Analysis


def resolver_for(option: object) -> Any:
    """The resolver that an extractor's `coreference` option asks for, or None."""
    if option is not False:
        raise ValueError("coreference is not available yet")
    return None


def link_mentions(analysis: Analysis, texts: Sequence[str], resolver: Any, merge_acronyms: bool) -> Analysis:
    return analysis
