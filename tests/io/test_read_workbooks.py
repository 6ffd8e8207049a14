import io

import pytest
import xlsxwriter
import xlwt
from file_samples import PROSE, opendocument, saved, strict, texts, workbook

A, B, C = PROSE
ROWS = [("id", "text"), (1, A), (2, B)]


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            sheet.write(y, x, value)
    return saved(book)


def ods(rows):
    def cell(value):
        kind = 'value-type="string"' if isinstance(value, str) else f'value-type="float" office:value="{value}"'
        return f"<table:table-cell office:{kind}><text:p>{value}</text:p></table:table-cell>"

    lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return opendocument("spreadsheet", f'<table:table table:name="Data">{lines}</table:table>')


FILES = {
    "strict.xlsx": strict(saved(workbook(Data=ROWS))),
    "old.xls": xls(ROWS),
    "new.xls": saved(workbook(Data=ROWS)),
    "open.ods": ods(ROWS),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_workbook(load, name):
    assert [(row.id, row.text, row.line) for row in load(name, FILES[name])] == [(1, A, 2), (2, B, 3)]


def test_an_xls_file_that_is_not_one(load):
    assert texts(load("tabs.xls", f"id\ttext\n1\t{A}\n")) == [A]
    assert "HTML or XML" in load("page.xls", "<table><tr><td>text</td></tr></table>")[0].error


def test_every_sheet_is_read_or_named(load, warnings):
    book = workbook(
        About=[("Made on a Monday by Ann.",)],
        Jan=ROWS,
        Sums=[("month", "total"), (1, 2)],
        Feb=[("flat", "verdict"), (3, C)],
        Draft=[("text",), ("Not yet",)],
        Empty=[],
    )
    book["Draft"].sheet_state = "hidden"
    assert texts(load("year.xlsx", saved(book))) == PROSE
    hidden, cover, figures = warnings()
    assert ("'Draft'" in hidden, "'About'" in cover, "'Sums'" in figures) == (True, True, True)
    assert texts(load("year.xlsx", saved(book), sheet="draft")) == ["Not yet"]


def test_a_sheet_without_the_named_column_is_named(load, warnings):
    assert texts(load("year.xlsx", saved(workbook(Jan=ROWS, Feb=[("n", "note"), (3, C)])), text_columns=["text"])) == [
        A,
        B,
    ]
    assert warnings()[0].startswith("left out sheet 'Feb': unknown column 'text'")


def test_a_sheet_whose_text_is_unclear_fails_alone(load):
    *read, failed = load("year.xlsx", saved(workbook(Feb=[("pros", "cons"), (A, B)], Jan=ROWS)))
    assert texts(read) == [A, B]
    assert "sheet 'Feb': no column is clearly the text" in failed.error


@pytest.mark.parametrize("convert", [bytes, strict])
def test_a_formula_without_a_value_fails_its_row(load, warnings, convert):
    rows = [("id", "text", "sum"), (1, A, "=1+1"), (2, "=B2"), (None, "=B3")]
    first, *others = load("sums.xlsx", convert(saved(workbook(Data=rows))))
    assert (first.text, first.cell("sum")) == (A, "#N/A")
    assert ["'text' holds a formula with no saved value" in row.error for row in others] == [True, True]
    assert "no value is saved for 3 of its formulas" in warnings()[0]


def test_a_formula_gives_its_saved_value_but_not_an_error_or_a_placeholder(load):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "text")
        for row, value in enumerate([A, "#NAME?", 0], 1):
            sheet.write_formula(row, 0, "=Z1", None, value)
    saved_value, error, placeholder = load("sums.xlsx", file.getvalue())
    assert saved_value.text == A
    assert "the error #NAME?" in error.error
    assert "no saved value" in placeholder.error


def test_a_cell_far_from_the_table_is_refused_before_it_fills_the_memory(load):
    book = workbook(Data=ROWS)
    book["Data"]["XFD1048576"] = "stray"
    assert "spans too many cells" in load("far.xlsx", saved(book))[0].error
