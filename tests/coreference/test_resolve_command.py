import json
from pathlib import Path

import pytest

from keyrank.cli.app import run

TEXT = "Jane loves to sing. She is friends with James."
RESOLVED = "Jane loves to sing. Jane is friends with James."


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("jane.txt").write_text(TEXT + "\n")
    return lambda *arguments: (run(arguments), *capsys.readouterr())


def test_the_rewritten_text(cli):
    assert cli("resolve", "jane.txt")[:2] == (0, RESOLVED + "\n")


def test_clusters(cli):
    assert cli("resolve", "jane.txt", "--format", "clusters")[1] == "jane.txt\n  Jane: Jane [0:4], She [20:23]\n"


def test_json_lines_keep_a_failed_row_in_its_place(cli):
    Path("rows.jsonl").write_text(json.dumps({"text": TEXT + " \ud800"}) + "\n{broken\n")
    status, _, errors = cli("resolve", "rows.jsonl", "--output", "out.jsonl", "--with-text")
    good, bad = map(json.loads, Path("out.jsonl").read_text().splitlines())
    assert (good["clusters"], good["main_mentions"]) == ([[[0, 4], [20, 23]]], [[0, 4]])
    assert (good["text"][:-2], good["original"][:-2]) == (RESOLVED, TEXT)
    assert status == 1
    assert "line 2" in bad["error"]
    assert "line 2" in errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--model", "fats"), "'fast'"),
        (("-o", "jane.txt"), "overwrite"),
        (("-o", "a.csv"), ".jsonl"),
        (("-f", "x"), "format"),
    ],
)
def test_refusals(cli, arguments, message):
    status, _, errors = cli("resolve", "jane.txt", *arguments)
    assert status == 2
    assert message in errors


def test_extract_takes_the_flag(cli):
    _, out, _ = cli("extract", "jane.txt", "--coreference", "--format", "jsonl")
    assert {each["text"]: each["spans"] for each in json.loads(out)["keyphrases"]}["Jane"] == [[0, 4], [20, 23]]
