"""Multiword terms and names: finding listed terms in text, and keeping candidates from cutting a term apart."""
