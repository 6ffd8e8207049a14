"""The cache of machine code, and keyrank in other processes."""

import multiprocessing
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import keyrank

PACKAGE = Path(keyrank.__file__).parent
SMALL_JOB = (
    "from keyrank.compiled.hashing import hash_all; from keyrank.records import Strings;"
    "print(hash_all(Strings.of(['a']))[0])"
)
TEXTS = ["A solar panel.", "The wind farm is new.", "Heat pumps need little power."]


def start(**environment):
    inherited = {name: value for name, value in os.environ.items() if name != "KEYRANK_CACHE_DIR"}
    environment = {name: str(value) for name, value in environment.items()}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", SMALL_JOB], env=inherited | environment, text=True, **pipes)


def finish(process):
    """What it printed, and whether it said that it compiles."""
    out, messages = process.communicate(timeout=120)
    assert process.returncode == 0, messages
    return out.strip(), messages.count("is compiling")


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "keyrank", ignore=shutil.ignore_patterns("__pycache__", "*.safetensors"))
    return tmp_path


def test_processes_share_a_cold_cache_and_mend_a_damaged_one(tmp_path):
    racing = [start(KEYRANK_CACHE_DIR=tmp_path) for _ in range(3)]
    assert {finish(process)[0] for process in racing} == {"97"}
    assert finish(start(KEYRANK_CACHE_DIR=tmp_path)) == ("97", 0)
    (path,) = tmp_path.iterdir()
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0xFF
    path.write_bytes(content)
    assert finish(start(KEYRANK_CACHE_DIR=tmp_path)) == ("97", 1)


def test_it_works_where_nothing_can_be_written(copy):
    (copy / "keyrank" / "__pycache__").touch()  # A file in a folder's place stops even the superuser.
    (copy / "home").touch()
    assert finish(start(PYTHONPATH=copy, HOME=copy / "home", XDG_CACHE_HOME=copy / "home")) == ("97", 1)


def test_a_change_to_an_imported_file_is_noticed(copy):
    assert finish(start(PYTHONPATH=copy)) == ("97", 1)
    with (copy / "keyrank" / "records.py").open("a") as source:
        source.write("# changed\n")
    assert finish(start(PYTHONPATH=copy)) == ("97", 1)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("how", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_an_extractor_that_has_run_works_in_child_processes(how, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    extractor = keyrank.Extractor()
    expected = list(extractor.extract_many(TEXTS, workers=2))
    with multiprocessing.get_context(how).Pool(1) as pool:
        assert pool.map_async(extractor.extract, TEXTS).get(timeout=120) == expected
