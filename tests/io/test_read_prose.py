import io
import sys

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from file_samples import PROSE
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from keyrank.io import read, read_documents
from keyrank.io.readers.pdf import _is_garbled
from keyrank.io.readers.pdf_layout import Line

TEXT = "Zoë’s café\n\nCrème brûlée costs €5.\n"


def pdf(*pages, **options):
    """Draw pages of (height, size, text) lines."""
    canvas = Canvas(file := io.BytesIO(), **options)
    for page in pages:
        canvas.rect(10, 10, 50, 50)
        for height, size, text in page:
            canvas.setFont("Helvetica", size)
            canvas.drawString(72, height, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def stamped_scan():
    canvas = Canvas(file := io.BytesIO())
    canvas.drawInlineImage(Image.new("L", (8, 8)), 0, 0, 595, 842)
    canvas.drawString(72, 20, "Scanned with PocketScan")
    canvas.save()
    return file.getvalue()


def block(top, *lines):
    return [(top - 12 * number, 10, line) for number, line in enumerate(lines)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_in_any_usual_encoding(save, encoding, line_end):
    assert read(save("note.txt", TEXT.replace("\n", line_end).encode(encoding))) == [TEXT]


@pytest.mark.parametrize("text", ["café", "Größe", "It’s 5 °C today, and the kettle’s lid is frozen shut.", "", "a\0b"])
def test_a_very_short_windows_file(save, text):
    assert read(save("note.txt", text.encode("cp1252"))) == [text]


def test_an_encoding_can_be_named(save):
    assert read(save("note.txt", "Привет".encode("cp1251")), encoding="cp1251") == ["Привет"]
    with pytest.raises(ValueError, match="unknown encoding"):
        read(save("note.txt", "x"), encoding="cp9999")


def test_markdown_loses_its_markup_and_blocks_of_code(save):
    source = """---
title: "Solar &amp; wind"
layout: post
---
## Why *solar* panels

Read [the guide](https://example.org/guide) &amp; run `make install` today. ![logo](logo.png)

```python
import secret_module
```

<div align="center">Centred <b>words</b><script>hidden()</script></div>

| Part | Price |
|---|---|
| Inverter | high |

- first item
"""
    assert read(save("post.md", source))[0].split("\n\n") == [
        *["Solar & wind", "Why solar panels", "Read the guide & run make install today.", "Centred words"],
        *["Part", "Price", "Inverter", "high", "first item"],
    ]


@pytest.mark.parametrize("repeats", [1, 30])
@pytest.mark.parametrize("wrapper", ["article", "main", "div"])
def test_html_gives_its_main_content(save, repeats, wrapper):
    sentence = "Solar <b>panels</b>\n turn light into power. "
    page = f"""<html><head><title>Solar power | Acme</title><style>p {{ color: red }}</style></head><body>
    <nav><a href="/">Home page</a></nav><div class="menu"><a href="/shop">Shop now</a></div>
    <{wrapper}><h1>Solar power</h1><p>{sentence * repeats}</p>
    <pre>import code</pre><p>Caf&eacute; roofs suit them.</p></{wrapper}>
    <script>track()</script><footer>Cookie policy</footer></body></html>"""
    body = " ".join(["Solar panels turn light into power."] * repeats)
    assert read(save("page.html", page)) == [f"Solar power\n\n{body}\n\nCafé roofs suit them."]


@pytest.mark.parametrize(("page", "text"), [("", ""), ("<!-- -->", ""), ("<p>One line.</p>", "One line.")])
def test_a_scrap_of_html(save, page, text):
    assert read(save("page.htm", page)) == [text]


def test_a_short_main_part_is_not_drowned_by_a_long_menu(save):
    menu = "".join(f'<li><a href="/{number}">Chapter {number}</a></li>' for number in range(200))
    page = f'<html><body><div><ul>{menu}</ul></div><div role="main"><p>This page has moved.</p></div></body></html>'
    assert read(save("page.html", page)) == ["This page has moved."]


@pytest.mark.parametrize("wrapper", ["article", 'article class="tag-cookies"', 'div class="post"', "section"])
@pytest.mark.parametrize("around", ["div", "main"])
def test_every_article_of_a_page_is_read(save, wrapper, around):
    end = wrapper.split()[0]
    posts = "".join(
        f"<{wrapper}><h2>Flat {n}</h2><p>{text}</p><ul><li>Open</ul></{end}>" for n, text in enumerate(PROSE)
    )
    notice = '<div class="cookie-banner"><p>We use cookies to give you the best experience on this site.</p></div>'
    expected = [part for number, text in enumerate(PROSE) for part in (f"Flat {number}", text, "Open")]
    assert read(save("blog.html", f"<body>{notice}<{around}>{posts}</{around}>"))[0].split("\n\n") == expected


def test_prose_in_pre_and_inline_code_is_read_but_no_block_of_code(save):
    first, second, third = PROSE
    wrapped = second.replace(" the", "\n  the")
    page = f"""<p>Run <code>bleed</code> on every radiator.</p><pre>  {first}\n\n  {wrapped}</pre>
    <pre><code>open the valve and wait</code></pre><pre>for valve in valves: open(valve, turns=2)</pre>
    </body></html><p>{third}</p>"""
    assert read(save("memo.html", page))[0].split("\n\n") == ["Run bleed on every radiator.", *PROSE]


def test_a_page_that_is_nearly_all_links_says_so(save, warnings):
    links = "".join(f'<li><a href="/{number}">Repairs in flat {number}</a></li>' for number in range(100))
    assert read(save("index.html", f'<p>{PROSE[0]}</p><ul class="menu">{links}</ul>')) == PROSE[:1]
    assert warnings()[0].startswith("left out most of its text")


def test_docx_gives_paragraphs_and_cells_with_changes_accepted(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Company confidential"
    document.add_heading("Solar power")
    paragraph = document.add_paragraph("Panels are ")._p
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>dear</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>cheap</w:t></w:r></w:ins>"))
    table = document.add_table(1, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Merged cell"
    document.add_paragraph("The end.")
    document.save(tmp_path / "report.docx")
    assert read(tmp_path / "report.docx") == ["Solar power\n\nPanels are cheap\n\nMerged cell\n\nThe end."]


def test_a_pdf_loses_its_running_lines_and_references(save):
    def page(number, *lines):
        return [(810, 9, f"Journal of Energy 12, page {number}"), (30, 9, str(number)), *lines]

    content = pdf(
        page(1, (740, 18, "Solar power"), *block(710, "Panels turn light into elec-", "tricity on the")),
        page(2, *block(740, "roofs of houses.", "They last long."), *block(700, "Batteries store it.")),
        page(
            3,
            (740, 14, "References"),
            *block(720, "[1] A. Lee. Cells. In Proceedings,", "2019.", "[2] B. Roy. Grids. 2020.", "Energy Press."),
            (650, 14, "A Measurements"),
            *block(630, "We measured in 2021."),
        ),
    )
    assert read(save("paper.pdf", content))[0].split("\n\n") == [
        "Solar power",
        "Panels turn light into elec-\ntricity on the\nroofs of houses.\nThey last long.",
        *["Batteries store it.", "A Measurements", "We measured in 2021."],
    ]


def test_a_pdf_names_its_scanned_pages_and_knows_the_page_of_each_span(load, warnings):
    (document,) = load("report.pdf", pdf([], block(700, PROSE[0]), [], [], block(500, *PROSE[1:])))
    assert document.pages((document.text.index(text), 0) for text in PROSE) == [2, 5, 5]
    assert warnings() == ["could not read pages 1, 3-4 of 5 (pictures with little or no text); run it through OCR"]


def test_a_garbled_page_is_named_and_a_garbled_file_refused(load, warnings):
    garbled = block(700, "Õîçÿèí êâàðòèðû îáåùàë ïî÷èíèòü ñòàðûé êîòåë")
    assert load("part.pdf", pdf(block(700, PROSE[0]), garbled))[0].text == PROSE[0]
    assert "page 2 of 2 (garbled text)" in warnings()[0]
    assert "garbled" in load("all.pdf", pdf(garbled))[0].error


@pytest.mark.parametrize(
    ("text", "is_garbled"),
    [
        ("".join(chr(0xF000 + ord(letter)) for letter in PROSE[0]), True),
        ("".join(chr(ord(letter) - 29) for letter in PROSE[0]), True),
        ("!\"#$%&'$(%)&#*$*+,,&#-$#.#*/$0%*1)12$(#3%*#$:;<=", True),
        ("\uf0b7 Yes", False),
        ("The \x0crst boiler was \x0cxed on the ground \x0coor of the o\x0ece in the old part of town", False),
        ("1,200 (12%) 3,400 (34%) 5,600 (56%) 7,800 (78%) 9,000 (90%) 1,100 (11%) 2,200 (22%)", False),
        ("房東答應在過年以前修好舊的熱水器\ue001可是我們的房間到現在還是很冷", False),
    ],
)
def test_garbled_text_is_told_from_sound_text(text, is_garbled):
    assert _is_garbled([Line(text, 0, 0, 0)]) == is_garbled


def test_a_pdf_keeps_body_lines_that_repeat_and_references_that_cite_nothing(save):
    lines = ["Solar panels are cheap.", "References", "are available on request.", *["More of the same."] * 9]
    text = read(save("form.pdf", pdf(*[block(770, *lines)] * 3)))[0]
    assert text.split("\n") == lines * 3


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("scan.pdf", pdf([], []), "scanned"),
        ("stamped.pdf", stamped_scan(), "scanned"),
        ("locked.pdf", pdf(block(700, "Secret"), encrypt="password"), "encrypted"),
        ("cut.pdf", pdf(block(700, "Text"))[:300], "damaged"),
        ("locked.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"),
        ("broken.docx", b"PK\x03\x04 and no more", "damaged"),
        ("broken.xlsx", b"", "damaged"),
        ("broken.parquet", b"PAR1", "damaged"),
        ("old.doc", b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_says_why(save, name, content, reason):
    path = save(name, content)
    first, second = read_documents([path, save("good.txt", "Fine")])
    assert first.error.startswith(f"{path}: ")
    assert reason in first.error
    assert second.text == "Fine"
    with pytest.raises(ValueError, match=reason):
        read(path)


def test_a_folder_is_read_in_the_order_of_its_names(save, tmp_path):
    for name in ["b.txt", "a/z.MD", "a/b/c.txt", ".git/x.txt", "~$open.docx", "photo.png"]:
        save(name, name)
    save("c.csv", "text\nrow\n")
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    assert read(tmp_path) == ["a/b/c.txt", "a/z.MD", "b.txt", "row"]
    assert [document.id for document in read_documents(tmp_path)][-2:] == [f"{tmp_path}/b.txt", f"{tmp_path}/c.csv:1"]


def test_wildcards_are_expanded_where_no_shell_does(save, tmp_path):
    for name in ["[1] b.txt", "[1] a.txt", "1 c.txt", "sub/d.txt", "~$[1] e.txt"]:
        save(name, name)
    assert read(tmp_path / "*[1]*.txt") == ["[1] a.txt", "[1] b.txt"]
    assert read(tmp_path / "**" / "?.txt") == ["sub/d.txt"]
    with pytest.raises(FileNotFoundError, match=r"\*\.pdf"):
        read(tmp_path / "*.pdf")


def test_a_wrong_path_or_option_is_named(save, tmp_path):
    path = save("notes.txt", "")
    with pytest.raises(FileNotFoundError, match=r"did you mean .*notes\.txt"):
        read(tmp_path / "note.txt")
    with pytest.raises(TypeError, match="did you mean 'text_columns'"):
        read(path, text_column="text")
    with pytest.raises(TypeError, match="list of names"):
        read(path, text_columns="text")


def test_a_missing_extra_is_named(save, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(ImportError, match=r"pip install '\.\[files\]'"):
        read(save("paper.pdf", b"%PDF-"))
