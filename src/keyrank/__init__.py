"""Fast, accurate keyphrase extraction that works offline."""

from keyrank.keyphrase import Keyphrase

__all__ = ["Keyphrase"]
