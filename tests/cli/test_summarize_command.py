import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pyarrow.parquet as pq
import pytest

import keyrank

ROWS = [
    *[("1", "2024-03-02", "Customer service was rude.")] * 12,
    *[("5", "2024-04-09 10:15", "The battery life is superb.")] * 16,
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
    expected = keyrank.Extractor(top_k=1).summarize([text for *_, text in ROWS], top_k=2).phrases
    rows = list(map(json.loads, output.splitlines()))
    assert [(row["label"], row["documents"], row["share"]) for row in rows] == [(t[0], t[2], t[3]) for t in expected]
    assert rows[0]["examples"] == [{"id": f"0{index}", "text": text} for index, text in expected[0].examples]


def test_groups(cli):
    expected = [("1", "customer service", 12), ("5", "battery life", 16)]
    assert found(cli, "--by", "stars") == found(cli, "--by", "stars", "--group", 1, "--group", 5) == expected
    assert found(cli, "--by", "stars", "--group", 1) == expected[:1]
    assert [group for group, *_ in found(cli, "--by", "stars", "--by", "date")] == [
        "1, 2024-03-02",
        "5, 2024-04-09 10:15",
    ]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--where", "stars=5"], {"battery life": 16, "customer service": 1}),
        (["--where", "STARS<=2"], {"customer service": 12}),
        (["--where", "stars=1", "--where", "stars="], {"customer service": 12, "head strap": 1}),
        (["--where", "stars!=1", "--where", "date>=2024-04-10"], {"customer service": 1}),
        (["--where", "date=2024-03"], {"customer service": 12}),
        (["--distinct"], {"customer service": 2, "battery life": 1, "head strap": 1}),
    ],
)
def test_chosen_rows(cli, flags, expected):
    assert {label: count for _, label, count in found(cli, *flags)} == expected


def test_periods_and_means(cli):
    flags = "--by", "date", "--period", "month", "--mean", "stars", "-f", "jsonl"
    rows = list(map(json.loads, cli("in.csv", "--vocabulary", "terms.txt", *flags)[1].splitlines()))
    service = [row for row in rows if row["key"] == "customer service"]
    assert [(row["period"], row["share"]) for row in service] == [("2024-03", 1), ("2024-04", 1 / 17)]
    assert (service[0]["trend"], service[0]["mean"]) == ("falling", pytest.approx(17 / 13))


def test_the_table(cli):
    _, output, _ = cli("in.csv", "--vocabulary", "terms.txt", "--by", "stars")
    heading, _, line = output.splitlines()[:3]
    assert heading == "stars: 1, 12 documents"
    assert line.split()[:4] == ["12", "100.0%", "5.6%", "18.0×"]


def test_complaints(cli):
    _, output, _ = cli("in.csv", "--style", "opinions", "--polarity", "negative", "-f", "jsonl")
    first = json.loads(output.splitlines()[0])
    assert (first["key"], first["positive"], first["negative"]) == ("customer service", 0, 12)
    assert first["statements"][0]["label"] == "Customer service was rude"
    assert "battery" not in output


@pytest.mark.parametrize(
    "flags", [[], ["--by", "stars"], ["--by", "date", "--period", "week"], ["--style", "opinions"]]
)
def test_charts(cli, flags):
    assert cli("in.csv", *flags, "-o", "out.svg")[0] == 0
    assert "battery life" in " ".join(ElementTree.parse("out.svg").getroot().itertext()).lower()
    assert cli("in.csv", *flags, "-o", "out.png")[0] == 0
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")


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
    Path("odd.jsonl").write_text("\n".join(map(json.dumps, lines * 9)))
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
        (["in.csv", "--by", "stars", "--period", "month"], "--period needs dates"),
        (["in.csv", "--by", "stars", "--group", "7"], "unknown group '7'"),
        (["in.csv", "--group", "1"], "need --by"),
        (["in.csv", "--where", "stars=7"], "no row has stars=7"),
        (["in.csv", "--mean", "date"], "a mean needs numbers"),
        (["in.csv", "--polarity", "negative"], "needs the style 'opinions'"),
    ],
)
def test_refusals_write_nothing(cli, flags, message):
    status, _, errors = cli(*flags, "-o", "out.csv")
    assert status == 2
    assert message in errors
    assert not Path("out.csv").exists()


def test_the_input_is_never_replaced(cli):
    assert "overwrite the input" in cli("in.csv", "-o", "in.csv")[2]
