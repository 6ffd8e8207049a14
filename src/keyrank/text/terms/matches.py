"""Mentions of terms, and how to select and merge them."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.records import Ints, Mask, Mentions


class Matches(NamedTuple):
    mentions: Mentions
    name: Ints
    """For each mention, the first term with its key."""


@kernel
def selected(found: Matches, is_kept: Mask) -> Matches:
    mentions, out, count = found.mentions, new_matches(len(found.mentions.offsets), len(is_kept)), 0
    for document in range(len(mentions.offsets) - 1):
        for mention in range(mentions.offsets[document], mentions.offsets[document + 1]):
            set_match(out, count, mentions.start[mention], mentions.end[mention], found.name[mention])
            count += is_kept[mention]
        out.mentions.offsets[document + 1] = count
    return filled_matches(out)


@kernel
def united(found: Matches, more: Matches) -> Matches:
    """Each run of either once, in order. One that both have keeps its name in `found`."""
    out, own, other, count = new_matches(len(found.mentions.offsets), len(found.name) + len(more.name)), 0, 0, 0
    for document in range(len(found.mentions.offsets) - 1):
        while own < found.mentions.offsets[document + 1] or other < more.mentions.offsets[document + 1]:
            first, second = _order(found.mentions, own), _order(more.mentions, other)
            run, name = (first, found.name[own]) if first <= second else (second, more.name[other])
            set_match(out, count, run >> 32, run & 0xFFFFFFFF, name)
            own, other, count = own + int(first <= second), other + int(second <= first), count + 1
        out.mentions.offsets[document + 1] = count
    return filled_matches(out)


@inner
def _order(mentions: Mentions, index: int) -> int:
    return signed(mentions.start[index]) << 32 | mentions.end[index] if index < len(mentions.start) else 2**62


@kernel
def new_matches(edges: int, size: int) -> Matches:
    mentions = Mentions(np.zeros(edges, np.int32), np.empty(size, np.int32), np.empty(size, np.int32))
    return Matches(mentions, np.empty(size, np.int32))


@inner
def set_match(out: Matches, index: int, start: int, end: int, name: int) -> None:
    out.mentions.start[index], out.mentions.end[index], out.name[index] = start, end, name


@kernel
def filled_matches(room: Matches) -> Matches:
    (offsets, start, end), count = room.mentions, room.mentions.offsets[-1]
    return Matches(Mentions(offsets, start[:count], end[:count]), room.name[:count])
