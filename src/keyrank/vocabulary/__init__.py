"""Controlled vocabularies: the only terms that an extractor may return."""
