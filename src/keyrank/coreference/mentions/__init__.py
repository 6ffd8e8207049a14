"""Mention detection for English, with gender, number, grammatical role and name matching."""
