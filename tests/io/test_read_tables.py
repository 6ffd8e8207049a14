import csv
import datetime
import gzip
import io
import json
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from file_samples import saved, workbook
from hypothesis import given, settings
from hypothesis import strategies as st

from keyrank.io import decoding, limits, read, read_documents

ROWS = [("007", "The café’s espresso machine, sadly, leaks."), ("008", ""), ("009", "Fast delivery\nand a fair price")]
CLEAN = 'id,review\n007,"The café’s espresso machine, sadly, leaks."\n008,\n009,"Fast delivery\nand a fair price"\n'
SEMICOLONS = 'id;review\n007;The café’s espresso machine, sadly, leaks.\n008;\n009;"Fast delivery\nand a fair price"\n'
RECORDS = [{"id": name, "review": text} for name, text in ROWS]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def pairs(documents):
    assert [document.error for document in documents] == [None] * len(documents)
    return [(document.id, document.text) for document in documents]


def parquet(table):
    pq.write_table(table, file := io.BytesIO())
    return file.getvalue()


SAME_TABLE = {
    "clean.csv": CLEAN,
    "UPPER.CSV": CLEAN.replace("id,review", "ID,Review "),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf16.csv": CLEAN.encode("utf-16"),
    "utf16-no-bom.csv": CLEAN.encode("utf-16-le"),
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": SEMICOLONS,
    "stated.csv": "sep=;\n" + SEMICOLONS,
    "tabs.tsv": SEMICOLONS.replace(";", "\t"),
    "tabs.csv": SEMICOLONS.replace(";", "\t"),
    "pipes.csv": SEMICOLONS.replace(";", "|"),
    "title.csv": "Reviews, March 2024\n\n" + CLEAN,
    "title-like-a-column.csv": "Feedback\n" + CLEAN,
    "padded-title.csv": "Reviews;\n;\n" + SEMICOLONS,
    "metadata.csv": "Exported by,Ann\nDescription,All of March\n" + CLEAN,
    "blank-rows.csv": "\n" + CLEAN.replace("008,\n", "008,\n\n,\n  \n") + ",\n",
    "typed.csv": CLEAN.replace("id,", "id, ").replace(',"', ', "'),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "lines.jsonl": LINES,
    "lines.jsonl.gz": gzip.compress(LINES.encode()),
    "utf16.ndjson": LINES.encode("utf-16"),
    "lines.json": LINES,
    "no-ending": LINES,
    "array.json": json.dumps(RECORDS),
    "array.jsonl": json.dumps(RECORDS, indent=1),
    "indented.jsonl": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "wrapped.json": json.dumps({"description": "An export", "data": RECORDS}),
    "frame.json": json.dumps({key: {str(n): row[key] for n, row in enumerate(RECORDS)} for key in RECORDS[0]}),
    "sheet.xlsx": saved(workbook(Data=[("id", "review"), *ROWS])),
    "offset.xlsx": saved(workbook(Data=[("Reviews",), (), (None, "ID", "Review"), *[(None, *row) for row in ROWS]])),
    "notes.xlsx": saved(workbook(Notes=[("Notes",), ("Made on a Monday by Ann",)], Data=[("id", "review"), *ROWS])),
    "table.parquet": parquet(pa.Table.from_pylist(RECORDS)),
    "table.parquet.gz": gzip.compress(parquet(pa.Table.from_pylist(RECORDS))),
}


@pytest.mark.parametrize("name", SAME_TABLE)
@pytest.mark.parametrize("options", [{}, {"text_columns": ["REVIEW"], "id_column": "Id"}])
def test_a_table_as_people_save_it_gives_the_clean_result(load, name, options):
    assert pairs(load(name, SAME_TABLE[name], **options)) == ROWS


CELL = st.text(st.sampled_from('ab é,;|\t"\n\\'), max_size=12)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        numbered = [(number, *row) for number, row in enumerate(rows)]
        csv.writer(file, delimiter=separator).writerows([("id", "text", "other"), *numbered])
    assert [(row.text, row.cell("other")) for row in read_documents(path)] == rows


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=30), min_size=1, max_size=8), st.sampled_from([None, 0, 2]), st.integers(1, 20))
def test_a_json_array_is_the_same_wherever_its_blocks_end(tmp_path_factory, texts, indent, block):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps([{"text": text, "n": [1.5e-7, True, None]} for text in texts], indent=indent))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "BLOCK_BYTES", block)
        assert read(path, encoding="utf-8") == texts


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(load, encoding):
    content = "id,text\n" + "1,plain words only\n" * 20_000 + "2,crème brûlée\n"
    assert load("late.csv", content.encode(encoding))[-1].text == "crème brûlée"


def test_bytes_in_another_encoding_fail_their_row_alone(load):
    content = ("id,text\n" + "1,crème brûlée\n" * 10_000).encode() + b"2,caf\xe9 noir\n3,tea\n"
    *_, mixed, last = load("mixed.csv", content)
    assert "line 10002: holds bytes" in mixed.error
    assert last.text == "tea"


def test_a_named_encoding_fails_only_the_row_with_a_stray_byte(load):
    content = b"id,text\n1,caf\xe9 noir\n" + "2,crème brûlée\n3,日本茶\n".encode()
    stray, *others = load("mixed.csv", content, encoding="utf-8")
    assert "line 2: holds bytes" in stray.error
    assert [document.text for document in others] == ["crème brûlée", "日本茶"]


def test_a_very_long_cell(load):
    assert load("long.csv", "id,text\n1," + "word " * 100_000)[0].text == "word " * 100_000


@pytest.mark.parametrize("header", ["text", "Review", "opinion", "# Source: survey\ntext"])
def test_a_lone_column_needs_no_quotes_and_keeps_its_empty_cell(load, header):
    documents = load("one.csv", f'{header}\nGreat kettle, honest review\n""\nBad lid, bad handle\n')
    assert pairs(documents) == [(1, "Great kettle, honest review"), (2, ""), (3, "Bad lid, bad handle")]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("product,text\nA much longer name than the text,Short and sweet\n", "Short and sweet"),
        ("stars,reviewText,reviewerName\n5,Good kettle,Ann Lee\n", "Good kettle"),
        ("review,opinion\n5,The lid does not close\n", "The lid does not close"),
        (",opinion\n0,The lid does not close\n1,Nor does mine at all\n", "The lid does not close"),
        ("kind,opinion\ntext,The lid does not close\nimage,Nor does mine\n", "The lid does not close"),
        ("n,What did you think of the kettle?\n1,The lid does not close\n", "The lid does not close"),
        ("名前,感想\n田中,配送がとても早くて助かりました\n", "配送がとても早くて助かりました"),
    ],
)
def test_an_obvious_text_column_is_found(load, content, text):
    assert load("table.csv", content)[0].text == text


def test_a_choice_of_columns_is_left_to_the_user(load):
    content = "pros,cons\nboils water very fast,the lid is loose\n"
    with pytest.raises(ValueError, match="--text-column among 'pros', 'cons'"):
        load("table.csv", content)
    with pytest.raises(ValueError, match="unknown column 'con'; did you mean 'cons'"):
        load("table.csv", content, text_columns=["con"])
    assert load("table.csv", content, text_columns=["cons", "pros"])[0].text == (
        "the lid is loose\n\nboils water very fast"
    )


def test_a_first_row_of_data_is_not_lost_as_a_header(load):
    content = "1,The lid does not close\n2,The handle gets very hot\n"
    assert pairs(load("table.csv", content))[0] == (1, "The lid does not close")
    assert pairs(load("table.csv", content, header=False, id_column="1"))[0] == ("1", "The lid does not close")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("quote.csv", 'id,text\n1,one\n2,"never closed\n3,three\n4,"four"\n', "line 3: a quote is never closed"),
        ("shifted.csv", "id,text\n1,one\n2,two, too\n3,three\n4,four\n", "line 3: the row has 3 cells"),
        ("cut.jsonl", '{"text":"one"}\n\n{"text":\n{"text":"three"}\n"four"\n', "line 3: invalid JSON"),
        ("number.jsonl", '{"text":"one"}\n7\n{"text":"three"}\n"four"\n', "line 2: the record is neither"),
        ("field.jsonl", '{"text":"one"}\n{"txt":"two"}\n{"Text":"three"}\n"four"\n', "line 2: the row has no 'text'"),
        ("deep.jsonl", '{"text":"one"}\n' + "[" * 100_000 + '\n{"text":"three"}\n"four"\n', "line 2: invalid JSON"),
        ("array.json", '[\n {"text":"one"},\n {"text" 2},\n {"text":"three"},\n "four"\n]', "line 3: invalid JSON"),
    ],
    ids=lambda value: value[:12],
)
def test_a_broken_row_keeps_its_place_and_the_rest_is_read(load, name, content, reason):
    documents = load(name, content)
    assert [document.text for document in documents] == ["one", "", "three", "four"]
    assert [bool(document.error) for document in documents] == [False, True, False, False]
    assert f"{name}, {reason}" in documents[1].error


def test_quotes_in_a_tsv_without_quoting_are_text(load):
    documents = load("plain.tsv", 'id\ttext\n1\t"Great" kettle\n2\t"Unclosed\n3\tfine\n')
    assert [text for _, text in pairs(documents)] == ['"Great" kettle', '"Unclosed', "fine"]


def test_a_file_of_stray_quotes_is_given_up(load):
    assert "too many quotes" in load("quotes.csv", "id,text\n" + 'a","b\n' * 2000)[-1].error


def test_a_cut_off_gzip_file_gives_the_rows_before_the_cut(load):
    rows = 30_000
    packed = gzip.compress("".join(f'{{"text": "row {n}"}}\n' for n in range(rows)).encode())
    *whole, last = load("cut.jsonl.gz", packed[: len(packed) * 3 // 4])
    assert [document.text for document in whole] == [f"row {n}" for n in range(len(whole))]
    assert len(whole) > rows // 2
    assert "damaged" in last.error


def test_a_cut_off_json_array_is_reported(load):
    assert "ends before" in load("cut.json", '[{"text": "one"},')[-1].error


def test_json_values_keep_their_meaning(load):
    content = '{"id": 123456789012345678901234567890, "text": ["One.", "Two."]}\n{"id": null, "text": NaN}\n'
    assert pairs(load("odd.jsonl", content)) == [(123456789012345678901234567890, "One.\n\nTwo."), (2, "")]


def test_a_sheet_shows_ids_as_excel_does(load):
    book = workbook(Data=[("id", "text"), (7, "one_x000D_\ntwo"), (8, 42), (datetime.date(2024, 1, 2), None)])
    book["Data"]["A2"].number_format = "000"
    assert pairs(load("ids.xlsx", saved(book))) == [("007", "one\ntwo"), (8, "42"), ("2024-01-02", "")]


def test_every_sheet_of_text_is_read_unless_one_is_named(load):
    content = saved(
        workbook(Jan=[("n", "text"), (1, "one")], Sums=[("a", "b"), (1, 2)], Feb=[("n", "text"), (1, "two")])
    )
    assert pairs(load("months.xlsx", content)) == [(1, "one"), (2, "two")]
    assert pairs(load("months.xlsx", content, sheet="feb")) == [(1, "two")]
    with pytest.raises(ValueError, match="did you mean 'Feb'"):
        load("months.xlsx", content, sheet="Febr")


def test_an_archive_that_unpacks_past_the_limit_is_refused(load, monkeypatch):
    monkeypatch.setattr(limits, "MAX_HELD_BYTES", 100_000)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 200_000)
    assert "over the limit of 100,000 bytes" in load("big.xlsx", file.getvalue())[0].error
    assert "over the limit of 100,000 bytes" in load("big.parquet.gz", gzip.compress(b" " * 200_000))[0].error


@pytest.mark.parametrize("name", ["big.txt.gz", "big.csv.gz", "big.jsonl.gz", "big.json.gz"])
def test_text_past_the_limit_is_refused(load, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_TEXT_SIZE", 200_000)
    assert "over the limit of 200,000 characters" in load(name, gzip.compress(b'"' + b"word " * 200_000))[-1].error
