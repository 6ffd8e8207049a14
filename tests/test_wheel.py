"""The built wheel. The tests of its machine code run where keyrank is imported from one, as in `make test-wheel`."""

import ast
import dataclasses
import functools
import importlib
import itertools
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pytest
from numba.core import event

import keyrank
from benchmarks import first_calls
from keyrank.compiled import USES_INTERNALS
from keyrank.compiled.folders import PRECOMPILED
from wheelbuild.precompile import wheel_targets

ROOT, PACKAGE = Path(__file__).parents[1], Path(keyrank.__file__).parent
needs_wheel = pytest.mark.skipif(
    PACKAGE.parent.name == "src" or not USES_INTERNALS, reason="needs an installed wheel and a known release of Numba"
)


def make_every_call():
    """Run in a new process. It stops at the first kernel that the wheel lacks."""

    class Refuse(event.Listener):
        def on_start(self, compiling):
            function, types = compiling.data["dispatcher"].py_func, compiling.data["args"]
            sys.exit(f"wheelbuild/usage.py does not reach {function.__module__}.{function.__name__}{types}")

        def on_end(self, _):
            """Numba requires this method."""

    event.register("numba:compile", Refuse())
    methods, calls = first_calls.OPTIONS["method"], list(first_calls.CALLS.values())
    for name, values in first_calls.OPTIONS.items():
        if name not in ("method", "language"):
            pairs = itertools.product(["fusion", "fusion-open"] if name == "style" else methods, values)
            calls += [functools.partial(first_calls.extract, method=each, **{name: value}) for each, value in pairs]
    foreign = list(first_calls.FOREIGN_TEXTS.values())
    calls += [functools.partial(first_calls.extract, foreign, method=each, vectors="vectors.txt") for each in methods]
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for call in calls:
            call()
    print("made every call")


def test_the_calls_use_every_option():
    assert set(first_calls.OPTIONS) == {field.name for field in dataclasses.fields(keyrank.Extractor)}


@needs_wheel
def test_no_documented_call_compiles(tmp_path):
    from huggingface_hub.constants import HF_HOME  # Where the contextual resolver's model is.

    (tmp_path / "file").touch()  # Nothing can be written below a file, even by the superuser.
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "KEYRANK_CACHE_DIR"], str(tmp_path / "file" / "folder"))
    code = "import sys; sys.path.append('tests'); import test_wheel; test_wheel.make_every_call()"
    environment = os.environ | nowhere | {"HF_HOME": HF_HOME}
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "compiling" not in result.stderr
    assert result.stdout.endswith("made every call\n")


def decorators(node):
    return {ast.unparse(decorator) for decorator in getattr(node, "decorator_list", [])}


def kernels_that_python_calls():
    """The full name of each kernel that keyrank's source mentions outside compiled code."""
    trees = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): ast.parse(text)
        for path in PACKAGE.rglob("*.py")
        if "keyrank" in (text := path.read_text("utf-8"))
    }
    found = set()
    for module, tree in trees.items():
        python = [node for node in tree.body if not decorators(node) & {"kernel", "inner"}]
        for function in (node for top in python for node in ast.walk(top) if isinstance(node, ast.FunctionDef)):
            nodes = list(ast.walk(function))
            local = {node.arg for node in nodes if isinstance(node, ast.arg)}
            local |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
            scope = dict(vars(importlib.import_module(module)))
            for node in nodes:
                if isinstance(node, ast.ImportFrom) and node.module.startswith("keyrank"):
                    exec(ast.unparse(node), scope)
            values = [scope.get(name) for name in {node.id for node in nodes if isinstance(node, ast.Name)} - local]
            values += [
                vars(scope[node.value.id]).get(node.attr)
                for node in nodes
                if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
                if isinstance(scope.get(node.value.id), type(sys))
            ]
            found |= {f"{value.__module__}.{value.__name__}" for value in values if hasattr(value, "py_func")}
    return found


@needs_wheel
def test_the_wheel_has_every_kernel_that_python_calls_for_every_target():
    called = kernels_that_python_calls()
    assert "keyrank.compiled.hashing.hash_all" in called
    for target, _ in wheel_targets():
        shipped = {path.name.partition("-")[0] for path in PRECOMPILED.glob(f"*.{target}.kernel")}
        assert not called - shipped, f"wheelbuild/usage.py does not reach these kernels, for {target}"


@pytest.fixture
def project(tmp_path):
    """The project without its models, and with a `usage` that calls one kernel and then fails."""
    pytest.importorskip("hatchling")
    folder, ignored = tmp_path / "project", shutil.ignore_patterns("__pycache__", "*.safetensors")
    for name in ("src", "wheelbuild"):
        shutil.copytree(ROOT / name, folder / name, ignore=ignored)
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    (folder / "wheelbuild" / "usage.py").write_text(
        "from keyrank.compiled.hashing import hash_all\nfrom keyrank.records import Strings\n"
        "def use_everything():\n    hash_all(Strings.of(['a']))\n    raise RuntimeError\n"
    )
    return folder


def call_backend(folder, call):
    code = f"from wheelbuild import backend; print(backend.{call})"
    result = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True, check=True)
    return result.stdout.strip(), result.stderr


@pytest.mark.skipif(not USES_INTERNALS, reason="needs a known release of Numba")
def test_an_sdist_gives_a_wheel_even_if_precompiling_fails(project, tmp_path, monkeypatch):
    # pip's build isolation does this to the folder of an editable install.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys; sys.path[:] = [p for p in sys.path if not os.path.isdir(os.path.join(p, 'keyrank'))]"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with tarfile.open(project / call_backend(project, "build_sdist('.')")[0]) as sdist:
        sdist.extractall(tmp_path / "sdist", filter="data")
    (unpacked,) = (tmp_path / "sdist").iterdir()
    name, messages = call_backend(unpacked, "build_wheel('.')")
    with zipfile.ZipFile(unpacked / name) as wheel:
        files = wheel.namelist()
    assert "could not precompile" in messages
    assert "keyrank/extractor.py" in files
    assert {file.split(".")[-2] for file in files if file.endswith(".kernel")} == {name for name, _ in wheel_targets()}


def test_only_a_wheel_is_built_with_numba(project):
    assert "numba" in call_backend(project, "get_requires_for_build_wheel()")[0]
    assert "numba" not in call_backend(project, "get_requires_for_build_editable()")[0]
    name, messages = call_backend(project, "build_editable('.')")
    with zipfile.ZipFile(project / name) as wheel:
        assert not [file for file in wheel.namelist() if file.endswith(".kernel")]
    assert "precompile" not in messages
