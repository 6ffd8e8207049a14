"""A phrase's dictionary form, in languages that inflect for case."""
