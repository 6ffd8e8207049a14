import csv
import json
from pathlib import Path

import openpyxl
import pytest

from keyrank import Extractor
from tests.samples import tickets

TEXTS, SUBJECTS = tickets(120)


@pytest.fixture
def cli(run_cli):
    with Path("in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("topic", "text"), *zip(SUBJECTS, TEXTS, strict=True)])
    return lambda *arguments: run_cli("topics", "in.csv", *arguments)


def test_the_command_gives_what_the_library_gives(cli):
    rows = map(json.loads, cli("--count", 4, "-f", "jsonl")[1].splitlines())
    expected = Extractor().topics(TEXTS, 4).topics
    assert [(row["label"], row["documents"]) for row in rows] == [(each.label, each.documents) for each in expected]


def test_rows_keep_their_columns_and_saved_topics_give_the_same(cli):
    assert cli("--count", 4, "--keep-columns", "--save", "saved", "-o", "first.csv")[0] == 0
    assert cli("--topics", "saved", "--keep-columns", "-o", "second.csv")[0] == 0
    assert Path("first.csv").read_bytes() == Path("second.csv").read_bytes()
    header, *rows = csv.reader(Path("first.csv").read_text("utf-8-sig").splitlines())
    assert [tuple(row[:2]) for row in rows] == list(zip(SUBJECTS, TEXTS, strict=True))
    assert len({(row[0], row[header.index("topic")]) for row in rows}) == 4


@pytest.mark.parametrize("name", ["out.xlsx", "out.parquet", "out.svg", "out.html"])
@pytest.mark.parametrize("flags", [[], ["--by", "topic"]])
def test_formats(cli, name, flags):
    assert cli("--count", 4, *flags, "-o", name)[0] == 0
    if name.endswith("xlsx"):
        assert len(list(openpyxl.load_workbook(name).active.values)) == (9 if flags else 5)
    else:
        assert b"attery" in Path(name).read_bytes()


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--save", "in.csv"], "overwrite"), (["--topics", "in.csv"], "in.csv"), (["--count", 500], "too few")],
)
def test_refusals(cli, flags, message):
    status, _, errors = cli(*flags)
    assert (status, message in errors) == (2, True)
