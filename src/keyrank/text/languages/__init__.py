"""Each language's lexicon, tagger, keys and vectors, behind one interface."""
