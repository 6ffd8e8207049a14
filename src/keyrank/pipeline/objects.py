"""Make `Keyphrase` objects of formatted results.

In Python this takes a quarter of the time for short texts, half of it in the garbage collector. A result holds only
strings, numbers and tuples of numbers, so the collector need never look at it.
"""

from collections.abc import Sequence

import numpy as np

from keyrank.compiled import holding_gil, inner
from keyrank.compiled import python_api as api
from keyrank.keyphrase import Keyphrase
from keyrank.records import Array, Chars, Ints, Scores

SEPARATOR = ord("\n")
TEXT, LABEL, SCORE, KEY, SPANS, URI = range(len(Keyphrase._fields))
SHARED_INTS = 4096
_CONSTANTS = (*range(SHARED_INTS), None, Keyphrase, tuple.__new__)
"""The objects that results share. Compiled code outlives a process, so it cannot hold their addresses."""
NONE, CLASS, NEW = range(SHARED_INTS, len(_CONSTANTS))
NO_CONCEPTS = np.zeros(0, np.int32)
CONCEPT_FIELDS = (LABEL, KEY, URI)


def make_keyphrases(arrays: tuple[Array, ...], concepts: Ints, fields: Sequence[str | None]) -> list[list[Keyphrase]]:
    """A list for each document, from the `arrays` of `Formatted`.

    If each result is one of `concepts`, `fields` has the `CONCEPT_FIELDS` of all concepts, end to end.
    """
    offsets, texts, keys, scores, span_offsets, edges = arrays
    out: list[list[Keyphrase]] = [[]] * (len(offsets) - 1)
    if not _fill(id(out), id(_CONSTANTS), id(fields), concepts, offsets, texts, keys, scores, span_offsets, edges):
        raise MemoryError
    return out


@holding_gil
def _fill(
    out: int,
    constants: int,
    concept_fields: int,
    concepts: Ints,
    offsets: Ints,
    texts: Chars,
    keys: Chars,
    scores: Scores,
    span_offsets: Ints,
    edges: Ints,
) -> bool:
    """False if memory ran out."""
    new, text_start, key_start = api.get_item(constants, NEW), 0, 0
    for document in range(len(offsets) - 1):
        found = api.new_list(offsets[document + 1] - offsets[document])
        if not found:
            break
        api.set_list_item(out, document, found)
        for result in range(offsets[document], offsets[document + 1]):
            text, key = texts[text_start : _line_end(texts, text_start)], keys[key_start : _line_end(keys, key_start)]
            text_start, key_start = text_start + len(text) + 1, key_start + len(key) + 1
            fields, string = _new_tuple(URI + 1), api.new_string(4, text.ctypes.data, len(text))
            if len(concepts):
                for place, field in enumerate(CONCEPT_FIELDS):
                    _set(fields, field, api.get_item(concept_fields, len(CONCEPT_FIELDS) * concepts[result] + place))
            else:
                _set(fields, LABEL, _shared(string))
                _set(
                    fields, KEY, _shared(string) if _equal(text, key) else api.new_string(4, key.ctypes.data, len(key))
                )
                _set(fields, URI, api.get_item(constants, NONE))
            _set(fields, TEXT, string)
            _set(fields, SCORE, api.new_float(scores[result]))
            _set(fields, SPANS, _spans(constants, edges[2 * span_offsets[result] : 2 * span_offsets[result + 1]]))
            api.set_list_item(found, result - offsets[document], _keyphrase(constants, new, fields))
    api.decref(new)
    is_whole = not api.error()
    api.clear_error()
    return is_whole


@inner
def _line_end(chars: Chars, at: int) -> int:
    while chars[at] != SEPARATOR:
        at += 1
    return at


@inner
def _spans(constants: int, edges: Ints) -> int:
    spans: int = _new_tuple(len(edges) // 2)
    for index in range(len(edges) // 2):
        span = _new_tuple(2)
        for side in range(2):
            edge = edges[2 * index + side]
            _set(span, side, api.get_item(constants, edge) if edge < SHARED_INTS else api.new_int(edge))
        _set(spans, index, span)
    return spans


@inner
def _equal(text: Chars, key: Chars) -> bool:
    differences = len(text) - len(key)
    for index in range(0 if differences else len(text)):
        differences |= text[index] ^ key[index]
    return not differences


@inner
def _shared(item: int) -> int:
    api.incref(item)
    return item


@inner
def _keyphrase(constants: int, new: int, fields: int) -> int:
    """`tuple.__new__(Keyphrase, fields)`."""
    arguments = _new_tuple(2)
    _set(arguments, 0, api.get_item(constants, CLASS))
    _set(arguments, 1, fields)
    keyphrase = 0 if api.error() else api.call(new, arguments)
    api.decref(arguments)
    if keyphrase:
        api.untrack(keyphrase)
    return int(keyphrase)


@inner
def _new_tuple(size: int) -> int:
    made = api.new_tuple(size)
    if made and size:
        api.untrack(made)
    return int(made)


@inner
def _set(owner: int, index: int, item: int) -> None:
    """Hand `item` over to a tuple. Either is 0 if memory ran out."""
    if owner:
        api.set_item(owner, index, item)
    else:
        api.decref(item)
