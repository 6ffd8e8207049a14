"""Finding a table's header and its text without losing a row."""

import csv
import io

import pytest
from file_samples import BOILER, GARDEN, PROSE, WINDOW, saved, texts, workbook
from hypothesis import given, settings
from hypothesis import strategies as st

from keyrank.io import read_documents

A, B, C = PROSE


def content(ending, rows, separator=","):
    if ending == "xlsx":
        return saved(workbook(Data=[[cell or None for cell in row] for row in rows]))
    csv.writer(file := io.StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue().encode()


def grid(lines):
    return [line.split("|") if line else [] for line in lines.split("\n")]


TABLES = {
    "a blank line": (f"verdict\n{A}\n\nNo comment\n{B}", [A, "No comment", B]),
    "a blank line after short rows": (f"flat|verdict\nx|Cold\n\ny|Comment\nz|{A}\nw|{B}", ["Cold", "Comment", A, B]),
    "an unnamed index": (f"|verdict\neast|Too cold\nwest|{A}\nnorth|{B}", ["Too cold", A, B]),
    "two unnamed indexes": (f"||verdict\neast|up|Cold\nwest|down|{A}\nnorth|in|{B}", ["Cold", A, B]),
    "no header, but numbers": (f"1|Too cold\n2|{A}\n3|{B}", ["Too cold", A, B]),
    "no header, but codes": (f"F-1|Cold\nF-2|{A}\nF-3|{B}", ["Cold", A, B]),
    "no header, but dates": (f"Is it cold?|2024-01-05\n{A}|2024-01-06\n{B}|2024-02-01", ["Is it cold?", A, B]),
    "no header, but addresses": (f"a@example.org|Cold\nb@example.org|{A}", ["Cold", A]),
    "no header, but a value twice": (f"east|Cold\nwest|{A}\neast|{B}", ["Cold", A, B]),
    "no header, but a sentence": (f"{A}\n{B}", [A, B]),
    "no header, but a short answer": (f"Excellent\n{A}\n{B}", ["Excellent", A, B]),
    "a title and no header": (f"Winter repairs\n\n1|Cold\n2|{A}\n3|{B}", ["Cold", A, B]),
    "a title above one column": (f"Winter repairs\n\nremarks\n{A}\n{B}", [A, B]),
    "a long preamble": (f"Repairs that were asked for in winter\n{C}\n\nverdict|flat\n{A}|x\n{B}|y", [A, B]),
    "export details": (f"Saved|2024-03-05\nBy|Ann\n\nhaus|ort|urteil\nx|y|{A}\nz|w|{B}", [A, B]),
    "a header of groups": (f"Tenant||Repair|\nname|city|stars|text\nAnn|x|5|{A}\nBob|y|4|{B}", [A, B]),
    "a question": (f"Timestamp|What should we fix first?\n3/5/2024|{A}\n3/6/2024|{B}", [A, B]),
    "years for names": (f"id|2020|2021|text\n1|3|4|{A}\n2|5|6|{B}", [A, B]),
    "a repeated header": (f"id|text\n1|{A}\nid|text\n2|{B}", [A, B]),
    "a second table": (f"flat|remarks\nx|{A}\n\nid|text\n1|{B}\n2|{C}", [A, "text", B, C]),
    "a flag named text": (f"id|text|verdict\n1|yes|{A}\n2|no|{B}", [A, B]),
    "a longer flag named text": (f"id|text|body\n1|opted in|{A}\n2|opted out|{B}", [A, B]),
    "a title column": (f"Headline|text\nNoisy boiler|{A}\n|{B}\nNo words|", [f"Noisy boiler\n\n{A}", B, "No words"]),
    "a title that is the text": (f"title|text\n{A}|{A}", [A]),
    "a title of Mr and Dr": (f"title|name|comment\nMr|Roy|{A}\nDr|Lee|{B}", [A, B]),
    "long references": (f"Title|Abstract|References\nBoilers|{A}|{' '.join(PROSE * 3)}", [f"Boilers\n\n{A}"]),
    "a sparse text": (
        f"product|comment\nlarge steel garden gate|{A}" + "\nsmall oak garden gate|" * 20,
        [A] + [""] * 20,
    ),
}


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("name", TABLES)
def test_every_row_is_read(load, name, ending):
    lines, expected = TABLES[name]
    assert texts(load(f"table.{ending}", content(ending, grid(lines)))) == expected


@pytest.mark.parametrize("first", ["Too cold", "Why is the boiler so loud?"])
def test_a_first_row_that_may_be_either_is_left_to_the_user(load, first):
    lines = f"{first}\n{A}\n{B}\n"
    with pytest.raises(ValueError, match=r"line 1 may be data and not a header.*--no-header"):
        load("table.csv", lines)
    assert texts(load("table.csv", lines, header=False)) == [first, A, B]
    assert texts(load("table.csv", lines, text_columns=[first])) == [A, B]


def test_a_numbered_column_is_not_looked_for_among_the_ids(load):
    assert texts(load("table.csv", f"1,{A}\n2,{B}\n", text_columns=["2"])) == [A, B]


def test_what_is_above_the_header_and_beside_the_text_is_named(load, warnings):
    assert texts(load("table.csv", f"Winter repairs\nid,text,reply\n1,{A},{B}\n")) == [A]
    assert warnings() == [
        "left out line 1, above the table: 'Winter repairs'",
        "the text is in column 'text'; to read the prose in 'reply', pass --text-column",
    ]


def test_wider_rows_fail_and_do_not_become_the_header(load):
    documents = load("table.csv", f"flat,verdict\nx,{A}\n\ny,Too cold,fixed\nz,{B},open\nw,{C},open\n")
    assert [document.cell("verdict") for document in documents] == [A, "Too cold", B, C]
    assert [document.error and "has 3 cells" in document.error for document in documents] == [None, True, True, True]


def test_a_row_too_short_to_have_the_text_fails(load):
    whole, without_text, without_note = load("table.csv", f"id,stars,text,note\n1,5,{A},x\n2,{B}\n3,4,{C}\n")
    assert (whole.text, without_note.text) == (A, C)
    assert "line 3: the row has 2 of the header's 4 cells, and 'text' is missing" in without_text.error


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (f'id\ttext\n1\t"{A}\n2\t{B}\n3\tIt is 30"\n', [f'"{A}', B, 'It is 30"']),
        (f'text\tstars\n"{A}\t1\n\nIt is 30"\t2\n', [f'"{A}', 'It is 30"']),
        (f'id\ttext\tsize\n1\t"{A}\t30"\n2\t{B}\t4\n', [f'"{A}', B]),
        (f'id\ttext\n1\t"{A}\n{B}"\n2\t{C}\n', [f"{A}\n{B}", C]),
        (f'id\ttext\n1\t"{A}\nand\tmore"\n2\t{C}\n', [f"{A}\nand\tmore", C]),
    ],
)
def test_stray_quotes_in_a_tsv_do_not_merge_rows(load, lines, expected):
    assert texts(load("table.tsv", lines)) == expected


def test_stray_quotes_in_a_numbered_csv_do_not_merge_rows(load):
    first, *others = load("table.csv", f'id,text\n1,"{A}\n2,{B}\n3,It is 30"\n')
    assert "line 2: a quote is never closed" in first.error
    assert texts(others) == [B, 'It is 30"']


SENTENCE = st.sampled_from([BOILER, WINDOW, GARDEN, 'It is 30" wide, and "far" too low.'])
OTHER = st.sampled_from(["east", "west", "text", "id", "Comment", "7", "2024-03-05", "n/a", ""])
NAME = st.sampled_from(["", "flat", "id", "stars", "Ort", "2020"])


@st.composite
def tables(draw):
    """A table with prose in one column, with any of a title, a header, blank rows, short answers and wider rows."""
    before, after = draw(st.integers(0, 2)), draw(st.integers(0, 2))

    def row(cell, others):
        return [*(draw(others) for _ in range(before)), cell, *(draw(others) for _ in range(after))]

    rows = draw(st.sampled_from([[], [["Repairs"]], [["Repairs of the winter"], []], [["Saved", "2024-03-05"], []]]))
    rows = rows + [row(draw(st.sampled_from(["text", "verdict", "Remarks", ""])), NAME)] * draw(st.booleans())
    prose = []
    for number in range(draw(st.integers(1, 6))):
        rows += [[]] * draw(st.booleans())
        rows += [row(draw(st.sampled_from(["No comment", "Cold", "Too loud"])), OTHER)] * draw(st.booleans())
        prose.append(f"Flat {number} writes: {draw(SENTENCE)}" + " Why?" * (number % 3 == 1))
        rows.append(row(prose[-1], OTHER) + ["late"] * (draw(st.integers(0, 5)) == 0))
    return rows, prose


@settings(max_examples=2 * settings().max_examples)
@given(tables(), st.sampled_from(["csv", "csv", "tsv", "xlsx"]))
def test_no_table_loses_a_cell_of_prose(tmp_path_factory, table, ending):
    """Each is in a document's text, unless its row fails or the table is refused with a reason."""
    rows, prose = table
    path = tmp_path_factory.getbasetemp() / f"any.{ending}"
    path.write_bytes(content(ending, rows, "\t" if ending == "tsv" else ","))
    try:
        documents = list(read_documents(path))
    except ValueError as error:
        assert "--text-column" in str(error)
        return
    failed = {document.line for document in documents if document.error}
    for cell in prose:
        line = next(number for number, row in enumerate(rows, 1) if cell in row)
        assert line in failed or any(cell in document.text for document in documents)
