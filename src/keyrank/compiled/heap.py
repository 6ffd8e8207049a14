"""A binary heap: take items in order of score, the earlier first among equals, without sorting them all."""

from keyrank.compiled import inner
from keyrank.records import Ints, Scores


@inner
def heapify(heap: Ints, scores: Scores, first: int, last: int) -> int:
    """Fill `heap` with the items from `first` up to `last` that score above 0, and return how many there are."""
    length = 0
    for item in range(first, last):
        heap[length] = item
        length += scores[item] > 0
    for place in range(length // 2 - 1, -1, -1):
        _sink(heap, scores, place, length)
    return length


@inner
def pop(heap: Ints, scores: Scores, length: int) -> int:
    """Take the best item out of a heap of `length` items."""
    best, heap[0] = heap[0], heap[length - 1]
    _sink(heap, scores, 0, length - 1)
    return int(best)


@inner
def _sink(heap: Ints, scores: Scores, place: int, length: int) -> None:
    item = heap[place]
    while 2 * place + 1 < length:
        child = 2 * place + 1
        child += child + 1 < length and _precedes(scores, heap[child + 1], heap[child])
        if _precedes(scores, item, heap[child]):
            break
        heap[place], place = heap[child], child
    heap[place] = item


@inner
def _precedes(scores: Scores, item: int, other: int) -> bool:
    return bool((scores[item] > scores[other]) | ((scores[item] == scores[other]) & (item < other)))
