"""Make `Keyphrase` objects of formatted results.

In Python this takes a quarter of the time for short texts, half of it in the garbage collector. A result holds only
strings, numbers and tuples of numbers, so the collector need never look at it.
"""

from keyrank.compiled import holding_gil, inner
from keyrank.compiled import python_api as api
from keyrank.keyphrase import Keyphrase
from keyrank.records import Chars, Ints, Scores

SEPARATOR = ord("\n")
TEXT, LABEL, SCORE, KEY, SPANS, URI = range(len(Keyphrase._fields))
SHARED_INTS = 4096
_CONSTANTS = (*range(SHARED_INTS), None, Keyphrase, tuple.__new__)
"""The objects that results share. Compiled code outlives a process, so it cannot hold their addresses."""
NONE, CLASS, NEW = range(SHARED_INTS, len(_CONSTANTS))


def make_keyphrases(
    offsets: Ints, texts: Chars, keys: Chars, scores: Scores, span_offsets: Ints, edges: Ints
) -> list[list[Keyphrase]]:
    """A list for each document, from the arrays of `Formatted`."""
    out: list[list[Keyphrase]] = [[]] * (len(offsets) - 1)
    if not _fill(id(out), id(_CONSTANTS), offsets, texts, keys, scores, span_offsets, edges):
        raise MemoryError
    return out


@holding_gil
def _fill(
    out: int, constants: int, offsets: Ints, texts: Chars, keys: Chars, scores: Scores, span_offsets: Ints, edges: Ints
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
            spans = _spans(constants, edges[2 * span_offsets[result] : 2 * span_offsets[result + 1]])
            keyphrase = _keyphrase(constants, new, _fields(constants, text, key, scores[result], spans))
            api.set_list_item(found, result - offsets[document], keyphrase)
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
def _fields(constants: int, text: Chars, key: Chars, score: float, spans: int) -> int:
    fields, string, same = _new_tuple(URI + 1), api.new_string(4, text.ctypes.data, len(text)), 0
    while same < min(len(text), len(key)) and text[same] == key[same]:
        same += 1
    api.incref(string)
    if same == len(text) == len(key):
        api.incref(string)
        _set(fields, KEY, string)
    else:
        _set(fields, KEY, api.new_string(4, key.ctypes.data, len(key)))
    _set(fields, TEXT, string)
    _set(fields, LABEL, string)
    _set(fields, SCORE, api.new_float(score))
    _set(fields, SPANS, spans)
    _set(fields, URI, api.get_item(constants, NONE))
    return fields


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
