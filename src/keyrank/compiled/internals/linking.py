"""Compile the functions that kernels call to LLVM IR only, and optimize each kernel once as a whole.

Numba optimizes each function that it compiles and turns it into machine code, then does both again inside every
caller. For a function that Python never calls, the first time is wasted.
"""

import functools
from collections.abc import Callable
from typing import Any

from llvmlite import binding as llvm
from numba import types
from numba.core import compiler, config, utils
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typed_passes import PreLowerStripPhis
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from keyrank.compiled.internals.indexing import UnsignedIndices


class _FunctionLibrary(JITCodeLibrary):
    """The unoptimized IR of one function, with the libraries that it calls."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class _KernelLibrary(JITCodeLibrary):
    """A kernel with every function that it calls, each linked once."""

    _linking_libraries: list[Any]

    def finalize(self) -> None:
        self._own = {function.name for function in self._final_module.functions if not function.is_declaration}
        needed = list(dict.fromkeys(self._linking_libraries))
        for library in needed:
            if isinstance(library, _FunctionLibrary):
                needed += [other for other in dict.fromkeys(library._linking_libraries) if other not in needed]
        # From Numba's own libraries only symbols that are already referenced get linked, so they come last.
        self._linking_libraries = sorted(needed, key=lambda library: not isinstance(library, _FunctionLibrary))
        super().finalize()

    def _optimize_final_module(self) -> None:
        """Make the linked functions internal, so that LLVM may drop the arguments for a record's unused arrays."""
        for function in self._final_module.functions:
            if function.name.startswith("_ZN") and not function.is_declaration and function.name not in self._own:
                function.linkage = llvm.Linkage.internal
        # One round where Numba runs two. Most loops run over one word, so unrolling them gains nothing.
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_unrolling = tuning.loop_interleaving = tuning.slp_vectorization = False
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        passes = builder.getModulePassManager()
        passes.add_refprune_pass()
        passes.run(self._final_module, builder)


class _FunctionCompiler(compiler.Compiler):
    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.add_pass_after(UnsignedIndices, PreLowerStripPhis)
        pipeline.finalize()
        return [pipeline]


class KernelCompiler(_FunctionCompiler):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), "kernel")
        self.state.library.enable_object_caching()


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
    library = _FunctionLibrary(cpu_target.target_context.codegen(), function.__qualname__)
    return compiler.compile_extra(*contexts, function, kinds, None, flags, {}, library, _FunctionCompiler)
