"""Combine lists of mentions."""

import numpy as np

from keyrank.records import Ints, Mentions


def union(token_offsets: Ints, *runs: tuple[Ints, Ints]) -> Mentions:
    """Each run of tokens once, in order. A list of runs is its starts and its ends."""
    pairs = np.unique(np.concatenate([start.astype(np.int64) << 32 | end for start, end in runs]))
    start, end = (pairs >> 32).astype(np.int32), (pairs & 0xFFFFFFFF).astype(np.int32)
    return Mentions(np.searchsorted(start, token_offsets).astype(np.int32), start, end)
