"""The cache of machine code, and keyrank in other processes."""

import compileall
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import keyrank
from keyrank.compiled import USES_INTERNALS
from keyrank.compiled.targets import Target, runnable_targets

PACKAGE = Path(keyrank.__file__).parent
SMALL_JOB = (
    "from keyrank.compiled.hashing import hash_all; from keyrank.records import Strings;"
    "print(hash_all(Strings.of(['a']))[0])"
)
UNKNOWN_NUMBA = "import numba; numba.__version__ = '9.0.0'\n"
FROZEN = "import sys; sys.frozen = True\n"
TEXTS = ["A solar panel.", "The wind farm is new.", "Heat pumps need little power."]

needs_internals = pytest.mark.skipif(not USES_INTERNALS, reason="needs a known release of Numba")
on_any_numba = pytest.mark.parametrize("setup", ["", UNKNOWN_NUMBA], ids=["installed", "unknown"])


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """A copy of keyrank without machine code, which new processes import. They have a home of their own."""
    ignored = shutil.ignore_patterns("precompiled", "*.kernel", "numba-*", "*.safetensors")
    shutil.copytree(PACKAGE, tmp_path / "keyrank", ignore=ignored)
    for path in PACKAGE.rglob("*.safetensors"):
        (tmp_path / "keyrank" / path.relative_to(PACKAGE)).symlink_to(path)
    (tmp_path / "keyrank" / "__pycache__").mkdir(exist_ok=True)
    for name in ("KEYRANK_CACHE_DIR", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "keyrank"


def start(code=SMALL_JOB, *arguments, **environment):
    return subprocess.Popen(
        [sys.executable, "-c", code, *arguments],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job would ignore it.
    )


def finish(process):
    """What it printed, and how often it said that it compiles."""
    out, messages = process.communicate(timeout=120)
    assert process.returncode == 0, messages
    return out.strip(), messages.count("is compiling")


def run(code=SMALL_JOB, **environment):
    return finish(start(code, **environment))


def append_comment(path):
    with path.open("a") as source:
        source.write("# changed\n")


def remove_sources(package):
    compileall.compile_dir(package, legacy=True, quiet=1)
    for path in package.rglob("*.py"):
        path.unlink()


@needs_internals
def test_processes_share_a_cold_cache_and_mend_a_damaged_one(copy):
    cache = copy.parent / "cache"
    racing = [start(KEYRANK_CACHE_DIR=cache) for _ in range(3)]
    assert {finish(process)[0] for process in racing} == {"97"}
    assert run(KEYRANK_CACHE_DIR=cache) == ("97", 0)
    (path,) = cache.iterdir()
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0xFF
    path.write_bytes(content)
    assert run(KEYRANK_CACHE_DIR=cache) == ("97", 1)


@on_any_numba
def test_it_works_where_nothing_can_be_written(copy, setup):
    shutil.rmtree(copy / "__pycache__")
    (copy / "__pycache__").touch()  # A file in a folder's place stops even the superuser.
    (copy.parent / "home").touch()
    assert run(setup + SMALL_JOB) == ("97", 1)


def test_an_unknown_numba_gets_no_private_interface(copy):
    check = "\nimport sys; print('keyrank.compiled.internals' in sys.modules)"
    assert run(UNKNOWN_NUMBA + SMALL_JOB + check) == ("97\nFalse", 1)


@on_any_numba
def test_only_a_change_to_an_imported_module_compiles_again(copy, setup):
    (copy / "values.py").write_text("VALUE = 1\n")
    (copy / "reader.py").write_text(
        "from keyrank import values\nfrom keyrank.compiled import kernel\n@kernel\ndef read(): return values.VALUE\n"
    )
    job = setup + "from keyrank.reader import read; print(read())"
    assert run(job) == ("1", 1)
    append_comment(copy / "extractor.py")
    assert run(job) == ("1", 0)
    (copy / "values.py").write_text("VALUE = 22\n")
    assert run(job) == ("22", 1)


def test_the_source_digest_follows_every_form_of_import(copy):
    statements = [
        "from keyrank.values import VALUE",
        "from keyrank import (\n    limits,\n    values as other,\n)",
        "import keyrank.values",
        "from . import values",
        "from keyrank.reader0 import VALUE",
    ]
    for number, statement in enumerate(statements):
        (copy / f"reader{number}.py").write_text(statement + "\n")
    job = (
        "import importlib; from keyrank.compiled.sources import source_digest\n"
        f"for n in range({len(statements)}):\n"
        "    print(source_digest(importlib.import_module(f'keyrank.reader{n}').__name__).hex())"
    )
    digests = []
    for source in ("VALUE = 1\n", "VALUE = 22\n"):
        (copy / "values.py").write_text(source)
        digests += run(job)[0].split()
    assert len(set(digests)) == 2 * len(statements)


@on_any_numba
def test_a_frozen_application_caches_in_the_users_folder(copy, setup):
    remove_sources(copy)
    assert run(FROZEN + setup + SMALL_JOB) == ("97", 1)
    shutil.rmtree(copy / "__pycache__")
    assert run(FROZEN + setup + SMALL_JOB) == ("97", 0)


@needs_internals
def test_precompiled_code_is_used_only_where_it_fits(copy):
    name, features = runnable_targets()[0]
    run(KEYRANK_CACHE_DIR=copy / "compiled" / "precompiled", NUMBA_CPU_NAME=name, NUMBA_CPU_FEATURES=features)
    assert run(KEYRANK_CACHE_DIR=copy.parent / "empty") == ("97", 0)
    assert run(NUMBA_CPU_NAME="generic") == ("97", 1)
    assert run(NUMBA_BOUNDSCHECK=1 - int(os.environ.get("NUMBA_BOUNDSCHECK", 0))) == ("97", 1)
    append_comment(copy / "records.py")
    assert run() == ("97", 1)
    remove_sources(copy)
    assert run(FROZEN + SMALL_JOB) == ("97", 0)


@pytest.mark.parametrize(
    ("name", "lacking", "levels"),
    [
        (None, "", ["x86-64-v4", "x86-64-v3"]),
        (None, "avx512vl", ["x86-64-v3"]),
        (None, "fma", []),
        ("x86-64-v3", "", ["x86-64-v3"]),
        ("skylake", "", []),
    ],
)
def test_the_best_level_that_runs_comes_first(monkeypatch, name, lacking, levels):
    from keyrank.compiled import targets

    features = ",".join("+-"[feature == lacking] + feature for feature in targets.LEVELS["x86-64-v4"])
    machine = Target(name or "some-processor", features)
    monkeypatch.setattr(targets.config, "CPU_NAME", name)
    monkeypatch.setattr(targets, "current_target", lambda: machine)
    assert runnable_targets.__wrapped__() == [*map(Target, levels), machine]


ENDLESS_COMPILER = """
import ctypes, signal, sys
from numba.core import event

class Block(event.Listener):
    '''Like a pass of LLVM, this is a call into C that no signal ends.'''
    def on_start(self, _):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        print("compiling", flush=True)
        ctypes.CDLL(None).sleep(600)
    def on_end(self, _): ...

event.register("numba:compile", Block())
"""
HASH_ON_WORKERS = (
    "from keyrank.compiled.hashing import hash_all; from keyrank.records import Strings;"
    "from keyrank._util.streams import in_order; list(in_order(hash_all, [Strings.of(['a'])] * 9, 2))"
)
COMMAND = "from keyrank.cli import main; main()"


@pytest.mark.parametrize(
    ("code", "status"),
    [
        (SMALL_JOB, -signal.SIGINT),
        (UNKNOWN_NUMBA + SMALL_JOB, -signal.SIGINT),
        (HASH_ON_WORKERS, -signal.SIGINT),
        (COMMAND, 130),
    ],
    ids=["call", "unknown numba", "workers", "command"],
)
def test_ctrl_c_does_not_wait_for_the_compiler(copy, code, status):
    (copy.parent / "text.txt").write_text(TEXTS[0])
    process = start(ENDLESS_COMPILER + code, "extract", copy.parent / "text.txt")
    try:
        assert process.stdout.readline() == "compiling\n", process.stderr.read()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == status
    finally:
        process.kill()
        process.communicate()


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("how", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_an_extractor_that_has_run_works_in_child_processes(how, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    extractor = keyrank.Extractor()
    expected = list(extractor.extract_many(TEXTS, workers=2))
    with multiprocessing.get_context(how).Pool(1) as pool:
        assert pool.map_async(extractor.extract, TEXTS).get(timeout=120) == expected
