"""Functions that are only ever linked into kernels.

Numba optimizes each function that it compiles and turns it into machine code, then does both again inside every
caller. For a function that Python never calls, the first time is wasted, and it is a third of a first run.
"""

import functools
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import compiler, config, utils
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin


class _Unfinished(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def register(function: Callable[..., Any], *, allocates: bool) -> Any:
    """Let compiled code call `function`, and return its type there."""

    class Typing(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, args: Any, keywords: Any) -> Any:
            # Numba would compile a function again for each width of integer, and even for each constant.
            pairs = zip(args, function.__annotations__.values(), strict=False)
            kinds = tuple(types.int64 if annotation is int else types.unliteral(arg) for arg, annotation in pairs)
            return _compiled(function, kinds, allocates).signature.replace(pysig=utils.pysignature(function))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = _compiled(function, signature.args, allocates)
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, args)

    kind = types.Function(Typing)
    infer_global(function, kind)
    lower_builtin(function, types.VarArg(types.Any))(emit)
    return kind


@functools.cache
def _compiled(function: Callable[..., Any], kinds: tuple[Any, ...], allocates: bool) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    flags.nrt, flags.error_model, flags.boundscheck = allocates, "numpy", bool(config.BOUNDSCHECK)
    contexts = cpu_target.typing_context, cpu_target.target_context
    library = _Unfinished(cpu_target.target_context.codegen(), function.__qualname__)
    return compiler.compile_extra(*contexts, function, kinds, None, flags, {}, library=library)
