import io
import sys

import pytest

from keyrank.cli.app import run


@pytest.fixture
def run_cli(tmp_path, monkeypatch, capsys):
    """Runs the command line in an empty folder, and gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run_cli(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode()))))
        status = run(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run_cli
