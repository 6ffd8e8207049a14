"""Language identification: a fast check by marker words, then py3langid where that is unsure."""
