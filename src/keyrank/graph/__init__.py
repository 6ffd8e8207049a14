"""Graphs over words and phrases, and the one PageRank that walks them."""
