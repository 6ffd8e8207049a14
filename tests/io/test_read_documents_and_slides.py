"""Word processors' files, slides, books, subtitles and archives."""

import gzip
import io

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from file_samples import PROSE, opendocument, saved, strict, texts, zipped
from PIL import Image

from keyrank.io import limits

A, B, C = PROSE


def word(body, styles=""):
    document = docx.Document()
    for parent, markup in ((document.element.body, body), (document.styles.element, styles)):
        parent.extend(parse_xml(f"<w:any {nsdecls('w')}>{markup}</w:any>"))
    return saved(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.mark.parametrize("convert", [bytes, strict])
def test_docx_leaves_out_what_is_not_shown(load, convert):
    styles = (
        '<w:style w:styleId="TM1"><w:name w:val="toc 1"/></w:style>'
        '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Note"><w:basedOn w:val="Secret"/></w:style>'
    )
    by_style, shown = '<w:rStyle w:val="Note"/>', '<w:vanish w:val="0"/>'
    ruby = f"<w:r><w:ruby><w:rt>{run('まど')}</w:rt><w:rubyBase>{run('窓')}</w:rubyBase></w:ruby></w:r>"
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="TM1"/></w:pPr>{run("Sommaire 2")}</w:p>'
        f"<w:p>{run('Old')}{run(' x', '<w:vanish/>')}{run(' y', by_style)}{run(' boiler', by_style + shown)}"
        f'<w:r><w:br w:type="page"/></w:r>{ruby}</w:p>'
    )
    assert texts(load("report.docx", convert(word(body, styles)))) == ["Old boiler\n窓"]


def test_odt(load):
    styles = '<style:style style:name="T1"><style:text-properties text:display="none"/></style:style>'
    body = f"""<text:tracked-changes><text:p>Deleted</text:p></text:tracked-changes>
    <text:table-of-content><text:p>Repairs 1</text:p></text:table-of-content><text:h>Repairs</text:h>
    <text:p>Old<text:s/>boi<text:span>ler</text:span><text:span text:style-name="T1">hidden</text:span>
    <office:annotation><text:p>Check</text:p></office:annotation></text:p>
    <table:table><table:table-row>
    <table:table-cell><text:p>{A}</text:p></table:table-cell></table:table-row></table:table>
    <text:p><draw:frame><draw:text-box><text:p>{B}</text:p></draw:text-box></draw:frame></text:p>"""
    assert texts(load("report.odt", opendocument("text", body, styles))) == [f"Repairs\n\nOld boiler\n\n{A}\n\n{B}"]


def test_rtf(load):
    content = (
        rb"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0 Arial;}}{\header Page}\'ca\'ee\'f2" b"\xb8\xeb" rb"\par "
        rb"Old {\v hidden }{\deleted gone }boiler \u-10179?\u-8704?\line C:\\par\par "
        rb'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt {\ul the guide}}}\par '
        rb"\trowd one\cell two\cell\row}"
    )  # fmt: skip
    assert texts(load("report.rtf", content)) == ["Котёл\n\nOld boiler 😀\nC:\\par\n\nthe guide\n\none\n\ntwo"]
    assert "not RTF" in load("plain.rtf", A)[0].error


@pytest.mark.parametrize("convert", [bytes, strict])
def test_slides_have_pages(load, warnings, convert):
    deck = pptx.Presentation()
    first, picture, hidden, last = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (1, 6, 1, 6))
    first.shapes.title.text, first.placeholders[1].text = "Repairs", A
    first.shapes.title._element.getparent().append(first.shapes.title._element)  # drawn last, but read first
    first.notes_slide.notes_text_frame.text = "Say it slowly."
    Image.new("L", (4, 4)).save(image := io.BytesIO(), "PNG")
    picture.shapes.add_picture(image, 0, 0)
    hidden.shapes.title.text = "Draft"
    hidden.element.set("show", "0")
    last.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = B
    last.shapes.add_table(1, 1, 0, 0, 9, 9).table.cell(0, 0).text = C
    (document,) = load("talk.pptx", convert(saved(deck)))
    assert document.text.split("\n\n") == ["Repairs", A, "Say it slowly.", B, C]
    assert document.pages((document.text.index(text), 0) for text in PROSE) == [1, 4, 4]
    assert warnings() == ["left out the hidden slide 3", "could not read slide 2 of 4 (pictures with no text)"]


BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="book/index.opf"/></container>',
    "book/index.opf": """<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="a" href="a.xhtml"/>
        <item id="z" href="../z%20z.xhtml"/><item id="n" href="n.xhtml" properties="nav"/><item id="m" href="m.xhtml"/>
        </manifest><spine><itemref idref="n"/><itemref idref="z"/><itemref idref="m"/><itemref idref="a"/></spine>
        </package>""",
    "book/n.xhtml": "<p>Contents</p>",
    "z z.xhtml": f"<html><head><title/></head><body><h1>One</h1><p>{A}</p></body></html>",
    "book/a.xhtml": '<?xml version="1.0" encoding="utf-16"?><p>Caf&eacute; crème</p>'.encode("utf-16"),
}


def test_epub_is_read_in_the_order_of_its_spine(load, warnings):
    assert texts(load("book.epub", zipped(BOOK))) == [f"One\n\n{A}\n\nCafé crème"]
    assert warnings() == ["the book lists chapters that it does not hold: 'book/m.xhtml'"]


def test_a_locked_book_is_refused(load):
    lock = {"META-INF/encryption.xml": '<encryption><CipherReference URI="book/a.xhtml"/></encryption>'}
    assert "DRM" in load("book.epub", zipped(BOOK | lock))[0].error


@pytest.mark.parametrize("name", ["a.docx", "a.pptx", "a.odt", "a.epub", "a.ods", "a.zip"])
def test_a_package_that_unpacks_past_the_limit_is_refused(load, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_PACKAGE_BYTES", 1000)
    monkeypatch.setattr(limits, "MAX_HELD_BYTES", 1000)
    assert "over the limit of 1,000 bytes" in load(name, zipped({"a.txt": " " * 2000}))[0].error


def cues(*lines, mark=".", start="WEBVTT\n\nNOTE by Ann\n\n"):
    times = "{0}\n00:00:0{0}.000 --> 00:00:0{0}.900".replace(".", mark)
    return start + "\n\n".join(f"{times.format(number)}\n{line}" for number, line in enumerate(lines, 1))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["The <i>old</i>", "boiler &amp; pipes\nrattle. [Music]"], "The old boiler & pipes rattle."),
        (["<v Ann>It is</v>", "<v Ann>cold</v>", "<v Bob Roy>Yes</v>"], "It is cold\n\nYes"),
        (["Ann Lee: It is", "Ann Lee: cold", "Bob: Yes"], "It is cold\n\nYes"),
        (["the old", "the old\nboiler<00:00:02.500><c> rattles</c>", "boiler rattles"], "the old boiler rattles"),
        (["- Is it cold?\n- Yes.", "Note: it is", "-5 outside."], "Is it cold?\n\nYes. Note: it is -5 outside."),
    ],
)
def test_subtitles_give_what_is_said(load, lines, expected):
    assert texts(load("talk.vtt", cues(*lines))) == [expected]
    plain = [line.replace("<00:00:02.500>", "") for line in lines]
    assert texts(load("talk.srt", cues(*plain, mark=",", start=""))) == [expected]


def test_subtitles_that_are_broken_are_named(load, warnings):
    assert texts(load("talk.vtt", cues("It is cold.") + "\n\n0:0 --> soon\nLost words")) == ["It is cold."]
    assert warnings() == ["left out 1 of 2 blocks, which are no valid cues"]
    assert "no subtitles" in load("talk.srt", A)[0].error


def test_an_archive_is_read_like_a_folder(load, warnings, tmp_path):
    members = {
        "z.txt.gz": gzip.compress(C.encode()),
        "a/report.docx": word(f"<w:p>{run(A)}</w:p>"),
        "b.csv": f"text\n{B}\n",
        "c.pdf": "no PDF",
        "d.zip": zipped({"inner.txt": A}),
        "__MACOSX/._b.csv": "x",
        "photo.png": "x",
    }
    first, second, broken, inner, last = load("all.zip", zipped(members))
    assert texts([first, second, last]) == PROSE
    assert (first.id, second.id) == (f"{tmp_path}/all.zip/a/report.docx", f"{tmp_path}/all.zip/b.csv:1")
    assert ("damaged" in broken.error, "inside an archive" in inner.error) == (True, True)
    assert warnings() == ["skipped 1 of 6 files for their type: photo.png"]
