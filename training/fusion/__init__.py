"""The recipe of the built-in models of `fusion`."""
