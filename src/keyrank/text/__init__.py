"""From raw text to tagged tokens, keys, vectors and candidate phrases."""
