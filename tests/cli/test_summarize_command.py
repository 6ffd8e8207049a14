import csv
import io
import json
from pathlib import Path

import openpyxl
import pyarrow.parquet as pq
import pytest

import keyrank
from keyrank.collection.summary import summarize

ROWS = [
    *[("1", "2024-03-02", "Customer service was rude.")] * 3,
    *[("5", "2024-04-09 10:15", "The battery life is superb.")] * 4,
    (" 5 ", "2024/04/30", "Customer service was kind."),
    ("", "", "The head strap slips."),
]


@pytest.fixture
def cli(run_cli):
    with Path("in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("id", "Stars", "date", "text"), *((f"0{n}", *row) for n, row in enumerate(ROWS))])
    Path("terms.txt").write_text("customer service\nbattery life\nhead strap\n")
    return lambda *arguments, **keywords: run_cli("summarize", *arguments, **keywords)


def test_a_summary_as_a_workbook(cli):
    assert cli("in.csv", "-o", "out.xlsx")[0] == 0
    header, *rows = openpyxl.load_workbook("out.xlsx").active.values
    expected = [
        (row["label"], row["documents"]) for row in map(json.loads, cli("in.csv", "-f", "jsonl")[1].splitlines())
    ]
    assert [(row[0], row[header.index("documents")]) for row in rows] == expected


def found(cli, *flags):
    status, output, errors = cli("in.csv", "--vocabulary", "terms.txt", "-f", "jsonl", *flags)
    assert (status, errors) == (0, "keyrank: in.csv: the text is in column 'text'\n")
    return [(row.get("group"), row["label"], row["documents"]) for row in map(json.loads, output.splitlines())]


def test_the_command_gives_what_the_library_gives(cli):
    _, output, _ = cli("in.csv", "--format", "jsonl", "--top-k", 2, "--per-document", 1)
    expected = summarize(keyrank.Extractor(top_k=1), [text for *_, text in ROWS], top_k=2).phrases
    rows = list(map(json.loads, output.splitlines()))
    assert [(row["label"], row["documents"], row["share"]) for row in rows] == [(t[0], t[2], t[3]) for t in expected]
    assert rows[0]["examples"] == [{"id": f"0{index}", "text": text} for index, text in expected[0].examples]


def test_groups(cli):
    expected = [("1", "customer service", 3), ("5", "battery life", 4), (None, "head strap", 1)]
    assert found(cli, "--by", "stars") == expected
    assert found(cli, "--by", "stars", "--group", 1, "--group", 5) == expected[:2]
    assert [group for group, *_ in found(cli, "--by", "date", "--period", "month")] == ["2024-03", "2024-04", None]


def test_the_table(cli):
    _, output, _ = cli("in.csv", "--vocabulary", "terms.txt", "--by", "stars")
    heading, _, line = output.splitlines()[:3]
    assert heading == "stars: 1, 3 documents"
    assert line.split() == ["3", "100.0%", "16.7%", "customer", "service", "00,", "01,", "02"]


def test_csv_and_parquet_agree(cli):
    for name in ("out.csv", "out.parquet"):
        assert cli("in.csv", "--by", "stars", "-o", name)[0] == 0
    rows = list(csv.DictReader(io.StringIO(Path("out.csv").read_text())))
    assert rows
    for row, record in zip(rows, pq.read_table("out.parquet").to_pylist(), strict=True):
        assert (row["label"], float(row["distinction"])) == (record["label"], record["distinction"])
        assert row["example"] == record["examples"][0]["text"]


def test_users_text_stays_text(cli):
    lines = [{"id": "\x1b[2J", "g": "=cmd()", "text": "=SUM(A1) battery life \ud800"}, {"g": "b", "text": "head strap"}]
    Path("odd.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert "\x1b" not in cli("odd.jsonl", "--by", "g")[1]
    cells = [cell for row in csv.reader(io.StringIO(cli("odd.jsonl", "--by", "g", "-f", "csv")[1])) for cell in row]
    assert "'=cmd()" in cells
    assert not any(cell.startswith("=") for cell in cells)
    assert cli("odd.jsonl", "-o", "out.parquet")[0] == 0


def test_a_broken_line_is_reported_and_the_rest_is_counted(cli):
    status, output, errors = cli(stdin='{"text": "Battery life"}\n{oops\n{"text": "Battery life"}\n')
    assert status == 1
    assert "line 2" in errors
    assert output.startswith("2 documents\n")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["in.csv", "--by", "colour"], "colour"),
        (["terms.txt", "--by", "stars"], "table"),
        (["in.csv", "--by", "stars", "--period", "month"], "line 2: --period needs dates"),
        (["in.csv", "--by", "stars", "--group", "7"], "unknown group '7'"),
        (["in.csv", "--group", "1"], "need --by"),
    ],
)
def test_refusals_write_nothing(cli, flags, message):
    status, _, errors = cli(*flags, "-o", "out.csv")
    assert status == 2
    assert message in errors
    assert not Path("out.csv").exists()


def test_the_input_is_never_replaced(cli):
    assert "overwrite the input" in cli("in.csv", "-o", "in.csv")[2]
