"""The signals (features) that the networks read, from those of single words to those of the finalists."""
