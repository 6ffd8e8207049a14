import csv
import datetime
import decimal
import gzip
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from keyrank import Keyphrase
from keyrank.io import Document, read_documents
from keyrank.io.terms import read_terms
from keyrank.io.writers import WriteOptions, workbook
from keyrank.io.writing import choose_format, write_results

PHRASES = [
    Keyphrase("PV", "solar power", 1.0, "pv", ((0, 2), (9, 11))),
    Keyphrase("café", "café", 0.5, "cafe", ((3, 7),)),
]
AS_JSON = [
    {"text": "PV", "label": "solar power", "score": 1.0, "key": "pv", "spans": [[0, 2], [9, 11]], "uri": None},
    {"text": "café", "label": "café", "score": 0.5, "key": "cafe", "spans": [[3, 7]], "uri": None},
]
RESULTS = [(Document("007", "PV café, PV", "in.csv"), PHRASES), (Document(2, "", "in.csv", 3).failed("broken"), [])]


@pytest.fixture
def write(tmp_path):
    def write(name, results, **options):
        path = tmp_path / name
        write_results(results, path, choose_format(None, path), WriteOptions(**options))
        return path

    return write


def rows(*tables):
    return [(Document(number, "", "in", number, columns), PHRASES) for number, columns in enumerate(tables)]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_json_lines(write):
    lines = gzip.decompress(write("out.jsonl.gz", RESULTS, with_text=True).read_bytes()).splitlines()
    assert list(map(json.loads, lines)) == [
        {"id": "007", "keyphrases": AS_JSON, "text": "PV café, PV"},
        {"id": 2, "keyphrases": [], "text": "", "error": "in.csv, line 3: broken"},
    ]


def test_csv(write):
    assert read_csv(write("out.csv", RESULTS)) == [
        ["id", "keyphrases", "error"],
        ["007", "solar power; café", ""],
        ["2", "", "in.csv, line 3: broken"],
    ]


def test_parquet(write):
    assert pq.read_table(write("out.parquet", RESULTS)).to_pylist() == [
        {"id": "007", "keyphrases": AS_JSON, "error": None},
        {"id": "2", "keyphrases": [], "error": "in.csv, line 3: broken"},
    ]


@pytest.mark.parametrize("keep_columns", [False, True])
def test_no_results_still_make_a_valid_file(write, keep_columns):
    assert "keyphrases" in read_csv(write("out.csv", [], keep_columns=keep_columns))[0]
    assert "keyphrases" in pq.read_table(write("out.parquet", [], keep_columns=keep_columns)).column_names


def test_no_csv_cell_is_a_formula(write):
    cells = {"=name": "=1+1", "b": " @SUM(A1)", "c": "-2+3", "d": "\t=1", "e": "+cmd|x", "f": "-1.5", "g": -3}
    assert read_csv(write("out.csv", rows(cells), keep_columns=True)) == [
        ["'=name", "b", "c", "d", "e", "f", "g", "keyphrases"],
        ["'=1+1", "' @SUM(A1)", "'-2+3", "'\t=1", "'+cmd|x", "-1.5", "-3", "solar power; café"],
    ]


def test_a_phone_number_is_no_formula(write):
    phones = ["+44 20 7946 0000", "+1 (202) 555-0143 ext. 7", "+49 (0)30/1234.56"]
    cells = dict(zip("abcd", [*phones, "+1 (A1)"], strict=True))
    assert read_csv(write("out.csv", rows(cells), keep_columns=True))[1][:4] == [*phones, "'+1 (A1)"]


def read_sheets(path):
    sheets = openpyxl.load_workbook(path).worksheets
    assert not any(cell.data_type == "f" or cell.hyperlink for sheet in sheets for row in sheet for cell in row)
    return [list(map(list, sheet.values)) for sheet in sheets]


def test_xlsx(write):
    assert read_sheets(write("out.xlsx", RESULTS)) == [
        [["id", "keyphrases", "error"], ["007", "solar power; café", None], [2, None, "in.csv, line 3: broken"]]
    ]


def test_in_xlsx_text_stays_text_and_other_values_keep_their_types(write):
    same = ["=1+1", "{=A1}", "007", "1e5", "https://example.org", "<r><t>a</t></r>", " a\nb ", "#N/A", 1.5, True]
    same.append(datetime.datetime(2024, 1, 2, 3, 4))
    as_text = {10**17 + 1: "100000000000000001", float("inf"): "inf", datetime.date(1850, 1, 2): "1850-01-02"}
    cells = {f"={number}": value for number, value in enumerate([*same, *as_text])}
    ((header, row),) = read_sheets(write("out.xlsx", rows(cells), keep_columns=True))
    assert (header[:-1], row[:-1]) == (list(cells), [*same, *as_text.values()])


def test_xlsx_loses_nothing_to_excels_limits(write, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 3)
    sheets = read_sheets(write("out.xlsx", rows({}, {}, {})))
    assert [[row[0] for row in sheet] for sheet in sheets] == [["id", 0, 1], ["id", 2]]
    with pytest.raises(ValueError, match="line 0: 'note' is over Excel's limit of 32,767 characters"):
        write("out.xlsx", rows({"note": "a" * 32_768}), keep_columns=True)


def test_each_mention_has_its_page(write):
    results = [(Document("a.pdf", "PV café, PV", "a.pdf", page_starts=[0, 3, 3]), PHRASES), *RESULTS]
    expected = [AS_JSON[0] | {"pages": [1, 3]}, AS_JSON[1] | {"pages": [3]}]
    assert json.loads(write("out.jsonl", results).read_text().split("\n")[0])["keyphrases"] == expected
    paged, unpaged, failed = pq.read_table(write("out.parquet", results, with_pages=True))["keyphrases"].to_pylist()
    assert (paged, unpaged[0]["pages"], failed) == (expected, None, [])
    assert read_sheets(write("out.xlsx", results))[0][1][:3] == ["a.pdf", "solar power; café", "1, 3; 3"]
    assert write("out.txt", results).read_text().split("\n")[2] == "  1.000         2  1, 3   solar power"


def test_the_table_shows_escape_codes_as_text(write):
    phrase = PHRASES[0]._replace(label="\x1b[2Jred\x9b [bold]")
    shown = write("out.txt", [(Document("", "\x1b]0;title\x07", "a\x1b.txt"), [phrase])], with_text=True).read_text()
    assert shown.replace("\n", "").isprintable()
    assert r"1.000         2  \u001b[2Jred\u009b [bold]" in shown


def test_lone_surrogates_and_huge_numbers_are_written(write):
    cells = {"n": 10**30, "odd\ud800": "a\ud800b", "nan": float("nan")}
    results = [(Document(10**30, "a\ud800b", "in", 1, cells), [PHRASES[0]._replace(text="\ud800")])]
    record = json.loads(write("out.jsonl", results, keep_columns=True).read_text())
    assert (record["n"], record["odd\ud800"], record["nan"]) == (10**30, "a\ud800b", None)
    assert read_csv(write("out.csv", results, with_text=True))[1] == [str(10**30), "solar power", "a\ufffdb", ""]
    row = pq.read_table(write("out.parquet", results, keep_columns=True)).to_pylist()[0]
    assert (row["n"], row["odd\ufffd"], row["keyphrases"][0]["text"]) == (str(10**30), "a\ufffdb", "\ufffd")


def test_kept_columns_may_appear_or_change_type_late(write):
    results = rows(*[{"a": 1, "b": 1, "c": None}] * 1200, {"a": "x", "b": 1.5, "c": [1], "late": {"k": 1}})
    table = pq.read_table(write("out.parquet", results, keep_columns=True)).drop_columns("keyphrases").to_pylist()
    assert table[0] == {"a": "1", "b": 1.0, "c": None, "late": None}
    assert table[-1] == {"a": "x", "b": 1.5, "c": [1], "late": {"k": 1}}
    header, *_, last = read_csv(write("out.csv", results, keep_columns=True))
    assert (header, last[:4]) == (["a", "b", "c", "late", "keyphrases"], ["x", "1.5", "[1]", '{"k": 1}'])


def test_a_number_too_large_for_a_float_is_kept_exactly(write):
    results = rows(*[{"a": 2**60 + 1}] * 1000, {"a": 0.5})
    assert pq.read_table(write("out.parquet", results, keep_columns=True))["a"][0].as_py() == str(2**60 + 1)


def test_a_kept_column_is_never_overwritten(write):
    results = [*rows({"keyphrases": "mine", "input_keyphrases": "older", "error": "404"}), RESULTS[1]]
    header, first, _ = read_csv(write("out.csv", results, keep_columns=True))
    assert dict(zip(header, first, strict=True)) == {
        **{"input_input_keyphrases": "mine", "input_keyphrases": "older", "input_error": "404", "id": ""},
        **{"keyphrases": "solar power; café", "error": ""},
    }


def test_parquet_columns_keep_their_types(write, tmp_path):
    table = pa.table(
        {
            "text": pa.array(["one", None], pa.large_string()),
            "small": pa.array([1, None], pa.int8()),
            "when": pa.array([datetime.datetime(2024, 1, 2), None], pa.timestamp("ms", "UTC")),
            "whole": pa.array([5000, None], pa.timestamp("ns")),
            "nano": pa.array([1_700_000_000_123_456_789, None], pa.timestamp("ns", "Europe/Paris")),
            "clock": pa.array([5001, 7000], pa.time64("ns")),
            "wait": pa.array([5001, None], pa.duration("ns")),
            "far": pa.array([2**31 - 1, None], pa.date32()),
            "log": pa.array([[{"at": 5001}], None], pa.list_(pa.struct([("at", pa.timestamp("ns"))]))),
            "price": pa.array([decimal.Decimal("1.50"), None], pa.decimal128(9, 2)),
            "kind": pa.array(["a", "b"]).dictionary_encode(),
            "bytes": [b"\xff", None],
            "map": pa.array([[("k", 1)], None], pa.map_(pa.string(), pa.int8())),
        }
    )
    pq.write_table(table, tmp_path / "in.parquet")
    results = [(document, []) for document in read_documents(tmp_path / "in.parquet")]
    written = pq.read_table(write("out.parquet", results, keep_columns=True))
    assert written.drop_columns("keyphrases").equals(pq.read_table(tmp_path / "in.parquet"))
    assert json.loads(write("out.jsonl", results, keep_columns=True).read_text().split("\n")[0])["price"] == "1.50"


def test_a_list_of_terms(tmp_path):
    (tmp_path / "terms").write_text("# ours\nAcme, Inc.\n\n #hashtag \n")
    assert read_terms(tmp_path / "terms") == ["Acme, Inc.", "#hashtag"]
