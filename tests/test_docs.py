"""The examples of the README and the manual, each page's in order, in a scratch copy of examples/.

Every Python block runs. So does each `keyrank` line of a shell block that uses no pipe, and whose input files are
there by then; a line about `papers/` or `tickets.csv` only illustrates.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from keyrank.cli.app import run

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^( *)```(python|sh|console)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
FILE = re.compile(r"\S*/\S*|\S+\.[A-Za-z]\w*|[A-Z]{3,}")
PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if BLOCK.search(page.read_text("utf-8"))
]
OUTPUT_FLAGS = ("--output", "-o")


def commands(block):
    for line in block.replace("\\\n", " ").splitlines():
        if re.match(r"(\$ )?(\.venv/bin/)?keyrank ", line):
            yield shlex.split(line.removeprefix("$ "), comments=True)[1:]


def can_run(arguments):
    inputs = [word for flag, word in zip(["", *arguments], arguments, strict=False) if flag not in OUTPUT_FLAGS]
    needs_shell = any(word in ("|", "<", ">", "&&", "-", "...") or word.startswith("[") for word in arguments)
    return not needs_shell and all(Path(word).exists() for word in inputs if FILE.fullmatch(word))


def run_examples(page, tmp_path, monkeypatch):
    for folder in (tmp_path, tmp_path / "examples"):  # Pages name a file from either place.
        shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    text, namespace = page.read_text("utf-8"), {"__name__": "example"}
    for block in BLOCK.finditer(text):
        code = re.sub(rf"(?m)^{block[1]}", "", block[3])
        if block[2] == "python":
            exec(compile("\n" * text.count("\n", 0, block.start(3)) + code, page, "exec"), namespace)
            continue
        for arguments in commands(code):
            if can_run(arguments):
                assert run(arguments) == 0, f"keyrank {shlex.join(arguments)}"


@pytest.mark.parametrize("page", [page for page in PAGES if page.name != "spark.md"], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    """Spark's page runs with its tests, which have the cluster."""
    run_examples(page, tmp_path, monkeypatch)


def test_which_commands_run(monkeypatch):
    monkeypatch.chdir(ROOT / "examples")
    block = "$ keyrank extract reviews.csv \\\n -o new.csv # note\nit's output\nkeyrank fit a/\nkeyrank methods | head"
    assert [line for line in commands(block) if can_run(line)] == [["extract", "reviews.csv", "-o", "new.csv"]]
