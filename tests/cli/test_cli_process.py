"""What only a real process shows: imports, pipes, signals, terminals and a full disk."""

import contextlib
import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time

import pytest

from keyrank.cli import messages

KEYRANK = [sys.executable, "-m", "keyrank"]
ROW = b'{"text": "Solar panels turn sunlight into electricity."}\n'


@pytest.fixture
def rows(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_bytes(ROW * 5000)
    return path


@pytest.mark.parametrize("arguments", [["--help"], ["extract", "--help"], ["methods"]])
def test_help_imports_nothing_heavy(arguments):
    result = subprocess.run([sys.executable, "-X", "importtime", *KEYRANK[1:], *arguments], capture_output=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}
    assert result.returncode == 0
    assert "typer" in imported
    assert not imported & {"numba", "numpy", "pyarrow", "rich", "lxml"}


def test_a_closed_pipe_ends_quietly(rows):
    subprocess.run([*KEYRANK, "extract"], input=b"Compile first, which is not quiet.", capture_output=True, check=True)
    with subprocess.Popen([*KEYRANK, "extract", rows], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_quietly_and_keeps_the_old_output(tmp_path, number):
    output = tmp_path / "out.csv"
    output.write_text("old")
    with subprocess.Popen(
        [*KEYRANK, "extract", "-o", output],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # a background job would ignore it
    ) as process:
        process.stdin.write(ROW * 5000)  # more than a pipe holds, so the run is under way after it
        process.stdin.flush()
        process.send_signal(number)
        process.stdin.close()  # Python sees a signal that falls between two reads only when the second returns
        assert (process.stderr.read(), process.wait()) == (b"", 128 + number)
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_text() == "old"


def test_under_nohup_a_hang_up_is_ignored(tmp_path):
    output = tmp_path / "out.jsonl"
    with subprocess.Popen(
        [*KEYRANK, "extract", "-o", output],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
    ) as process:
        process.stdin.write(ROW * 5000)
        process.stdin.flush()
        process.send_signal(signal.SIGHUP)
    assert (process.returncode, len(output.read_text().splitlines())) == (0, 5000)


@pytest.mark.parametrize("name", ["out.jsonl", "out.parquet", "out.xlsx"])
def test_a_failed_write_keeps_the_old_output(rows, name):
    output = rows.with_name(name)
    output.write_text("old")
    subprocess.run([*KEYRANK, "extract", rows, "-o", output.with_stem("whole")], check=True)
    size = output.with_stem("whole").stat().st_size // 2
    result = subprocess.run(
        [*KEYRANK, "extract", rows, "-o", output],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert (result.returncode, result.stderr) == (2, b"keyrank: error: File too large\n")
    assert output.read_text() == "old"
    assert len(list(rows.parent.iterdir())) == 3


def test_output_redirected_into_the_input_folder_is_not_read(tmp_path):
    (tmp_path / "a.txt").write_text("Solar panels")
    with (tmp_path / "z.jsonl").open("wb") as output:
        subprocess.run([*KEYRANK, "extract", tmp_path, "-f", "jsonl"], stdout=output, check=True)
    assert json.loads((tmp_path / "z.jsonl").read_text())["id"].endswith("a.txt")


def test_dev_stdout_does_not_replace_the_file_behind_it(tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("ab") as output:
        subprocess.run([*KEYRANK, "extract", "-f", "csv", "-o", "/dev/stdout"], input=ROW, stdout=output, check=True)
    assert log.read_text().splitlines()[:2] == ["earlier", "id,keyphrases,error"]


def test_no_escape_code_reaches_a_terminal():
    screen, terminal = pty.openpty()
    row = json.dumps({"id": "\x1b[2J\x9b", "text": "Solar panels"}).encode()
    subprocess.run([*KEYRANK, "extract", "-f", "csv"], input=row, stdout=terminal, check=True)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error
        while piece := os.read(screen, 1000):
            shown += piece
    os.close(screen)
    assert shown.decode().splitlines()[1] == r"\u001b[2J\u009b,Solar panels,"


@pytest.mark.parametrize(
    ("is_terminal", "shown"), [(True, f"\r2 documents done, 1 a second\r{' ' * 28}\r"), (False, "")]
)
def test_progress_shows_on_a_terminal_once_a_run_is_long(monkeypatch, capsys, is_terminal, shown):
    with monkeypatch.context() as patch:
        patch.setattr(sys.stderr, "isatty", lambda: is_terminal)
        patch.setattr(time, "monotonic", iter([0, 0.5, 2, 2.1]).__next__)
        assert list(messages.with_progress("abc")) == ["a", "b", "c"]
    assert capsys.readouterr().err == shown
