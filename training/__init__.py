"""Seeded recipes that rebuild the files in src/keyrank/assets. docs/models.md gives the order."""
