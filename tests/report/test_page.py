"""The report, opened from a file in headless Chromium."""

import json
import shutil
from pathlib import Path

import pytest

from keyrank import Extractor, Keyphrase
from keyrank.cli.app import run
from keyrank.io import Document
from keyrank.report import page as page_module
from keyrank.report import write_report
from keyrank.report.page import Page

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")

EXAMPLES = Path(__file__).parents[2] / "examples"
TERMS = Extractor(vocabulary=["battery life", "customer service", "head strap"])


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "report.html"


@pytest.fixture
def show(browser, path):
    """Opens the report, and afterwards checks that it had no error and asked for nothing but itself."""
    tab, faults, requests = browser.new_page(offline=True), [], set()
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("console", lambda message: faults.append(message.text))
    tab.on("request", lambda request: requests.add(request.url))

    def show():
        tab.goto(path.as_uri())
        return tab

    yield show
    tab.close()
    assert (faults, requests) == ([], {path.as_uri()})


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def save(path, results):
    page = Page(None)
    for number, (text, keyphrases) in enumerate(results):
        page.add(Document(number, text, "made-up.txt"), keyphrases)
    with path.open("wb") as stream:
        page.write(stream)


def phrase(label, *spans):
    return Keyphrase(label, label, 1.0, label, spans)


def test_a_document(path, show):
    text = (EXAMPLES / "heat-pumps.txt").read_text()
    assert run(["extract", str(EXAMPLES / "heat-pumps.txt"), "-o", str(path)]) == 0
    tab, keyphrases = show(), Extractor().extract(text)
    assert texts(tab, "h1") == ["heat-pumps.txt"]
    assert texts(tab, ".text")[0].strip().split("\n\n") == [
        part.replace("\n", " ") for part in text.strip().split("\n\n")
    ]
    assert texts(tab, ".row .label") == texts(tab, ".node:not(.other) text") == [p.label for p in keyphrases]

    styles = "paths => [...new Set(paths.map(p => getComputedStyle(p).stroke + getComputedStyle(p).strokeDasharray))]"
    assert len(tab.locator(".graph path").evaluate_all(styles)) == 2
    assert texts(tab, ".legend") == ["occur togetherclose in meaning"]
    boxes = [label.bounding_box() for label in tab.locator(".node text").all()]
    for index, a in enumerate(boxes):
        for b in boxes[:index]:
            assert any(
                a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at] for at, size in (("x", "width"), ("y", "height"))
            )

    tab.locator(".row").nth(1).click()
    assert "".join(texts(tab, "mark.chosen")) == "".join(text[start:end] for start, end in keyphrases[1].spans)
    assert tab.locator(".node.faded").count() > 0


def test_overlapping_mentions_after_an_emoji(path, show):
    save(path, [("😀😀 solar power plant", [phrase("solar power", (3, 14)), phrase("power plant", (9, 20))])])
    tab = show()
    for rank, label in enumerate(["solar power", "power plant"]):
        tab.locator(".row").nth(rank).click()
        assert "".join(texts(tab, "mark.chosen")) == label


@pytest.mark.parametrize("rows", [1, 2])
def test_users_text_stays_text(path, show, rows):
    markup = "</script><!--<script><b id=made>x</b> $title ${data} & \u2028"
    source = path.with_name("<b id=made>.jsonl")
    source.write_text(f"{json.dumps({'id': markup, markup: markup, 'text': markup + ' battery life'})}\n" * rows)
    assert run(["summarize", str(source), "--text-column", "text", "--by", markup, "-o", str(path)]) == 0
    tab = show()
    assert texts(tab, ".text, .passage") == [f"{markup} battery life"] * rows
    assert texts(tab, "h1") == [source.name]
    assert tab.locator("#made").count() == 0


def test_a_collection_is_filtered_by_phrase_group_and_search(path, show):
    reviews = ["Poor battery life.", "Rude customer service.", "Battery life and head strap, in red.", None, "\ud800"]
    write_report(path, reviews, TERMS, by=[1, 1, 5, 5, None])
    tab = show()
    assert texts(tab, ".chart .label")[0] == "battery life"
    assert texts(tab, ".chart .value") == ["2", "1", "1"]
    tab.locator(".chart .row").first.click()
    assert sorted(texts(tab, ".entry a")) == ["0", "2"]
    assert sorted(texts(tab, ".entry mark")) == ["Battery life", "battery life"]
    tab.get_by_role("searchbox").fill("IN RED")
    assert texts(tab, ".entry a") == ["2"]

    tab.locator(".entry a").click()
    assert tab.locator(".text").text_content() == reviews[2]
    tab.go_back()
    tab.get_by_role("searchbox").fill("")
    tab.locator(".groups .chip").nth(1).click()
    assert texts(tab, ".chart .label") == ["customer service"]
    assert texts(tab, ".entry a") == ["0", "1"]


def test_ten_thousand_documents_are_drawn_a_page_at_a_time(path, show):
    save(path, ((f"topic {n % 7} of row {n}", [phrase(f"topic {n % 7}", (0, 7))]) for n in range(10_000)))
    tab = show()
    assert texts(tab, ".status strong") == ["10,000 documents"]
    assert tab.locator("*").count() < 1000
    tab.locator(".chart .row").first.click()
    tab.get_by_text("Show more").click()
    assert texts(tab, ".status strong") == ["1,429 documents"]
    assert texts(tab, ".entry a") == [str(7 * n) for n in range(60)]


def test_past_its_limits_the_page_says_what_it_leaves_out(path, show, monkeypatch, caplog):
    monkeypatch.setattr(page_module, "MAX_DOCUMENTS", 2)
    monkeypatch.setattr(page_module, "MAX_CHARACTERS", 1000)
    save(path, [(text, [phrase("word", (0, 4))]) for text in ("word " * 1000, "word", "word")])
    tab = show()
    assert "lists only the first 2" in caplog.text
    assert "the first 2 are listed" in texts(tab, "header")[0]
    assert texts(tab, ".chart .value") == ["3"]
    tab.locator(".entry a").first.click()
    shown = len(tab.locator(".text").text_content())
    assert 700 < shown < 1000
    assert f"The first {shown} of 5,000 characters are shown." in texts(tab, ".note")


def test_a_failed_document_keeps_its_place(path, show):
    source = path.with_name("rows.jsonl")
    source.write_text('{"text": "Battery life", "stars": 4}\n{oops\n')
    assert run(["extract", str(source), "--keep-columns", "-o", str(path)]) == 1
    first, second = texts(show(), ".entry")
    assert "stars: 4" in first
    assert "line 2" in second


@pytest.mark.parametrize("documents", [[], [""], ["Batteries"]])
def test_next_to_nothing(path, show, documents):
    write_report(path, documents)
    assert texts(show(), ".label") == [text for text in documents if text]
