"""Digests of the source that a kernel is compiled from, so that machine code is never older than its source.

A kernel holds the functions and constants that its module imports, so those modules count too, and no others do.
"""

import ast
import functools
import hashlib
import importlib.util
import marshal
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

_IMPORT = re.compile(rb"^(?:import keyrank\b.*|from (?:keyrank\b|\.)[\w.]* import (?:\([^)]*\)|.*))", re.MULTILINE)
"""An import from keyrank at the top level of a module. Parsing whole modules would slow every start."""


class _Module(NamedTuple):
    digest: bytes
    imports: list[str]
    has_source: bool


@functools.cache
def source_digest(*modules: str) -> bytes:
    """Digest these imported modules, and every module of keyrank that they import, directly or not."""
    found, pending = set(modules), list(modules)
    while pending:
        new = set(_read(pending.pop()).imports) - found
        found |= new
        pending += new
    return hashlib.sha256(b"".join(_read(name).digest for name in sorted(found))).digest()


def has_source(module: str) -> bool:
    """False where only bytecode was installed, as in a frozen application."""
    return _read(module).has_source


@functools.cache
def _read(name: str) -> _Module:
    module = sys.modules[name]
    try:
        source = _source(module)
    except OSError:
        return _from_bytecode(module)
    statements = ast.parse(b"\n".join(_IMPORT.findall(source))).body
    imports = [imported for statement in statements for imported in _imported(statement, module)]
    return _Module(hashlib.sha256(source).digest(), [each for each in imports if each in sys.modules], True)


def _source(module: ModuleType) -> bytes:
    path = Path(module.__file__ or "")
    if path.suffix != ".py":
        raise FileNotFoundError(path)
    return path.read_bytes()


def _imported(statement: Any, importer: ModuleType) -> list[str]:
    """The modules that an import statement takes names from."""
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    parent = importlib.util.resolve_name("." * statement.level + (statement.module or ""), importer.__package__)
    return [_submodule(parent, alias.name) or parent for alias in statement.names]


def _submodule(parent: str, name: str) -> str | None:
    """The module that `from parent import name` gives, if it is one."""
    value = vars(sys.modules[parent]).get(name) if parent in sys.modules else None
    return value.__name__ if isinstance(value, ModuleType) and value.__name__.startswith("keyrank.") else None


def _from_bytecode(module: ModuleType) -> _Module:
    """The names in a module's bytecode include all that it imports at its top level."""
    loader: Any = module.__loader__
    code = loader.get_code(module.__name__)
    parents = [name for name in code.co_names if name.partition(".")[0] == "keyrank" and name in sys.modules]
    held = [value.__name__ for value in vars(module).values() if isinstance(value, ModuleType)]
    children = [name for name in held if name.startswith("keyrank.") and name.rpartition(".")[2] in code.co_names]
    content = marshal.dumps(code, 2)  # Later formats vary with the objects' reference counts.
    return _Module(hashlib.sha256(content).digest(), parents + children, False)
