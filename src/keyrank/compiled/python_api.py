"""Functions of Python's stable C API, for kernels that are `holding_gil`. An object is its address, as `id` gives it.

One that makes an object gives 0 if memory has run out. `set_item` and `set_list_item` take over the item's reference.
"""

from typing import Any

from numba import types

_OBJECT = _SIZE = types.intp


def _function(name: str, result: Any, *arguments: Any) -> Any:
    return types.ExternalFunction(name, result(*arguments))


new_int = _function("PyLong_FromSsize_t", _OBJECT, _SIZE)
new_float = _function("PyFloat_FromDouble", _OBJECT, types.float64)
new_string = _function("PyUnicode_FromKindAndData", _OBJECT, types.intc, types.uintp, _SIZE)
"""From the bytes of a code point, the address of the first, and their number."""
new_tuple = _function("PyTuple_New", _OBJECT, _SIZE)
new_list = _function("PyList_New", _OBJECT, _SIZE)
get_item = _function("PySequence_GetItem", _OBJECT, _OBJECT, _SIZE)
set_item = _function("PyTuple_SetItem", types.intc, _OBJECT, _SIZE, _OBJECT)
set_list_item = _function("PyList_SetItem", types.intc, _OBJECT, _SIZE, _OBJECT)
call = _function("PyObject_CallObject", _OBJECT, _OBJECT, _OBJECT)
incref = _function("Py_IncRef", types.void, _OBJECT)
decref = _function("Py_DecRef", types.void, _OBJECT)
untrack = _function("PyObject_GC_UnTrack", types.void, _OBJECT)
"""Hide from the garbage collector an object that can never be part of a cycle."""
error = _function("PyErr_Occurred", _OBJECT)
clear_error = _function("PyErr_Clear", types.void)
