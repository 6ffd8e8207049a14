import json
from pathlib import Path

import pytest

from keyrank import Extractor
from keyrank.cli.app import run

ROWS = [
    {"id": 1, "text": "The heat pump is in the house.", "keyphrases": ["heat pumps", "energy"]},
    {"id": 2, "text": "The bees are near the pump.", "keyphrases": ["bees"]},
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("set.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    Path("theirs.jsonl").write_text('{"id": 1, "keyphrases": ["heat pump", "house"]}\n')


def test_fit_saves_what_extract_then_uses(capsys):
    assert run(["fit", "set.jsonl", "-m", "expandrank", "-k", "1", "-o", "model"]) == 0
    assert "fitted on 2 documents" in capsys.readouterr().err
    assert run(["extract", "set.jsonl", "--model", "model", "-f", "jsonl"]) == 0
    out, err = capsys.readouterr()
    assert "fitted" not in err
    assert [phrase["text"] for phrase in json.loads(out.splitlines()[0])["keyphrases"]] == ["heat pump"]


def test_fit_goes_on_past_a_bad_row(capsys):
    Path("set.jsonl").write_text(Path("set.jsonl").read_text() + "{broken\n")
    assert run(["fit", "set.jsonl", "-o", "model"]) == 1
    assert "line 3" in capsys.readouterr().err
    assert Extractor.load("model").corpus.documents == 2


@pytest.mark.parametrize("output", ["set.jsonl", ".", "-", "nowhere/model"])
def test_fit_refuses_a_bad_output(output):
    before = Path("set.jsonl").read_text()
    assert run(["fit", "set.jsonl", "-o", output]) == 2
    assert Path("set.jsonl").read_text() == before


@pytest.mark.parametrize(
    ("flags", "precision", "recall"),
    [
        ([], 1 / 4, 1 / 3),
        (["--exact"], 0, 0),
        (["--present-only", "--precision-by", "returned", "--stemmer", "english"], 1 / 2, 1 / 2),
    ],
)
def test_evaluate_scores_a_file_of_predictions(capsys, flags, precision, recall):
    assert run(["evaluate", "set.jsonl", "--predictions", "theirs.jsonl", "-k", "2", "-f", "jsonl", *flags]) == 0
    out, err = capsys.readouterr()
    assert list(json.loads(out)["micro"].values())[:2] == pytest.approx([precision, recall])
    assert "no row for 1 of 2 documents" in err


def test_evaluate_compares_methods_with_the_first_row(capsys):
    flags = ["--predictions", "theirs.jsonl", "-m", "tfidf", "--against", "expandrank", "-k", "2"]
    assert run(["evaluate", "set.jsonl", *flags]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[3].split() == ["tfidf", "50.0", "66.7", "57.1", "50.0", "75.0", "58.3", lines[3].split()[-1]]
    assert lines[-1] == "expandrank less theirs.jsonl, micro.f1: +28.6 (95%: +0.0 to +66.7)"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--gold-column", "tags"], "unknown column 'tags'"),
        (["-f", "json"], "'jsonl'"),
        (["--measure", "mapp"], "'map'"),
        (["--stemmer", "x"], "stemmer"),
    ],
)
def test_evaluate_refuses_in_one_line(capsys, flags, message):
    assert run(["evaluate", "set.jsonl", *flags]) == 2
    assert message in capsys.readouterr().err
