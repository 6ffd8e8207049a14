"""Assign a vocabulary's concepts, also those that a text does not name. docs/vocabularies.md has the method."""
