"""Count pronouns, shortened names and acronyms as mentions of what they stand for.

The tokens are rewritten before any phrase is found, so every method gains without knowing. Acronyms are merged by
default; the resolvers are imported only when one is asked for.
"""
