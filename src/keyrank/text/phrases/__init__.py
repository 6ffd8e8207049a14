"""Candidate phrases: the grammars that find their mentions, and the grouping of mentions by key."""
