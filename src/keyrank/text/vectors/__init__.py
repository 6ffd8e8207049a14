"""Word vectors: the built-in ones, and those read from a user's file."""
