"""Part-of-speech tags: the trained tagger, rules for languages without one, and corrections to both."""
