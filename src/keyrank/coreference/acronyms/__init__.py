"""Acronyms that a text defines, and their uses."""
