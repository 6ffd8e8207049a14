"""The recipe of the opinion model."""
