import csv
import itertools
import json
from pathlib import Path

import pytest

from keyrank import Extractor, write_report
from keyrank.cli.app import run
from keyrank.report import documents
from tests.samples import tickets

EXAMPLES = Path(__file__).parents[2] / "examples"
TERMS = Extractor(vocabulary=["battery life", "customer service", "head strap", "solar power", "power plant"])
PHONE = 375
WIDE_FONT = "document.body.style.cssText = 'font-family: monospace; letter-spacing: 0.12em'"
TEXTS, SUBJECTS = tickets(400)
MONTHS = [f"2024-{9 + n % 4 if subject == 'refund' else 1 + n % 12:02}" for n, subject in enumerate(SUBJECTS)]
PLANS = ["free" if subject == "password" or n % 3 == 0 else "paid" for n, subject in enumerate(SUBJECTS)]


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    write_report(page := tmp_path_factory.mktemp("report") / "tickets.html", TEXTS, by=PLANS, dates=MONTHS)
    return page


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def card(tab, title):
    return tab.locator(".card").filter(has=tab.get_by_role("heading", name=title, exact=True))


def is_in_view(locator):
    return locator.first.evaluate(
        "n => { const b = n.getBoundingClientRect(); return b.top >= 0 && b.top < innerHeight }"
    )


def go_back(tab):
    """Playwright's own waits for a page to load in Firefox, and none does."""
    tab.evaluate("new Promise(done => { addEventListener('popstate', () => done(), { once: true }); history.back() })")


@pytest.mark.parametrize("width", [1280, PHONE])
def test_a_document_and_its_graph(path, show, width):
    text = (EXAMPLES / "heat-pumps.txt").read_text()
    assert run(["extract", str(EXAMPLES / "heat-pumps.txt"), "-o", str(path)]) == 0
    tab, keyphrases = show(width=width + 1), Extractor().extract(text)
    assert texts(tab, ".text")[0].count("\n\n") == text.count("\n\n")
    assert texts(tab, ".row .label") == texts(tab, ".node") == [each.label for each in keyphrases]

    tab.evaluate(WIDE_FONT)
    tab.set_viewport_size({"width": width - 20, "height": 720})
    tab.wait_for_timeout(300)
    boxes = [node.bounding_box() for node in tab.locator(".node").all()]
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= width - 20 and box["height"] > 16 for box in boxes)
    for a, b in itertools.combinations(boxes, 2):
        assert any(a[at] + a[by] <= b[at] or b[at] + b[by] <= a[at] for at, by in (("x", "width"), ("y", "height")))

    tab.locator(".node").nth(1).click()
    assert texts(tab, ".node[aria-pressed=true]") == [keyphrases[1].label]
    assert is_in_view(tab.locator("mark.current"))


@pytest.mark.parametrize("width", [1280, PHONE])
def test_stepping_through_the_mentions_of_a_long_text(path, show, width):
    write_report(path, ["Some words come first.\n\n" * 80 + ("Battery life.\n\n" + "More words.\n\n" * 40) * 3], TERMS)
    tab = show(width=width)
    tab.locator(".row").first.click()
    for button, position in ((None, 1), ("Next", 2), ("Previous", 1), ("Previous", 3)):
        if button:
            tab.get_by_role("button", name=button).click()
        assert texts(tab, ".position") == [f"{position} of 3"]
        assert is_in_view(tab.locator("mark.current"))


def test_overlapping_mentions_after_an_emoji(path, show):
    write_report(path, ["😀😀 solar power plant"], TERMS)
    tab = show()
    for label in ("solar power", "power plant"):
        tab.locator(".row", has_text=label).click()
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


def test_search_is_by_word_ranked_and_marked(path, show):
    write_report(path, ["A steak instead.", "We had cake, scones, jam and tea.", "Tea, more tea.", None, "\ud800"])
    tab = show()
    tab.get_by_role("searchbox").fill("tea")
    assert texts(tab, ".entry .id") == ["2", "1"]
    assert texts(tab, ".entry mark") == ["Tea", "tea", "tea"]


def test_filters_combine_and_live_in_the_address(collection, show):
    tab = show(collection)
    tab.select_option("[name=g0]", "free")
    tab.select_option("[name=from]", "2024-07")
    tab.get_by_role("searchbox").fill("parcel")
    rows = list(zip(TEXTS, PLANS, MONTHS, strict=True))
    wanted = [text for text, plan, month in rows if plan == "free" and month >= "2024-07"]
    status = [f"{sum('parcel' in text for text in wanted)} documents"]
    assert texts(tab, ".status") == status
    address = tab.evaluate("location.hash")
    go_back(tab)
    assert texts(tab, ".status") == [f"{len(wanted)} documents"]
    assert texts(show(collection, address), ".status") == status
    assert tab.input_value("[name=from]") == "2024-07"


def test_a_choice_and_the_focus_outlast_a_visit_to_a_document(collection, show):
    tab = show(collection, "#view=phrases")
    row = tab.locator(".lists .row").first
    label = row.locator(".label").text_content()
    row.press("Enter")
    link = tab.locator(".entry a").nth(4)
    link.press("Enter")
    assert texts(tab, ".document .row[aria-pressed=true] .label") == [label]
    go_back(tab)
    assert link.evaluate("link => link === document.activeElement")


def test_every_view_fits_a_phone_and_a_tap_shows_its_effect(collection, show):
    tab = show(collection, width=PHONE)
    tab.evaluate(WIDE_FONT)
    names = texts(tab, ".tabs .chip")
    assert names == ["Overview", "Topics", "Complaints", "Praise", "Phrases", "Trends", "Groups"]
    for name in names:
        tab.locator(".tabs .chip", has_text=name).click()
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    tab.locator(".lists .row").first.click()
    assert is_in_view(tab.locator(".pick"))
    assert tab.locator(".timeline canvas").is_visible()


def test_what_is_rising(collection, show):
    tab = show(collection, "#view=trends")
    assert "refund" in card(tab, "Rising and new").locator(".label").all_text_contents()


def test_a_late_document_has_its_graph(collection, show):
    assert show(collection, "#doc=400").locator(".node").count() > 0


def test_a_list_is_saved_as_csv_without_formulas(path, show):
    write_report(path, ['=cmd("x") battery life', "Head strap,\nred"], TERMS)
    tab = show()
    tab.evaluate("URL.createObjectURL = (blob) => { window.saved = blob; return '#' }")
    tab.evaluate("HTMLAnchorElement.prototype.click = () => {}")
    tab.get_by_label("Save as CSV: Documents").click()
    rows = list(csv.DictReader(tab.evaluate("saved.text()").splitlines(keepends=True)))
    assert [row["text"] for row in rows] == ['\'=cmd("x") battery life', "Head strap,\nred"]


def test_counts_only_holds_no_text(path, show):
    write_report(path, [*TEXTS[:60], "Marta Okafor was rude."], counts_only=True)
    assert not any(secret in path.read_text("utf-8").lower() for secret in ("okafor", TEXTS[0].lower()))
    tab = show()
    tab.locator(".row").first.click()
    assert "documents" in texts(tab, ".pick .facts")[0]


def test_arabic_after_a_latin_word_runs_right_to_left(path, show):
    write_report(path, ["Google تطلق خدمة جديدة للترجمة الآلية في المنطقة العربية"])
    assert show().locator(".text").get_attribute("dir") == "rtl"


def test_past_its_limits_the_page_says_what_it_leaves_out(path, show, monkeypatch, caplog):
    monkeypatch.setattr(documents, "MAX_DOCUMENTS", 2)
    monkeypatch.setattr(documents, "MAX_CHARACTERS", 1000)
    write_report(path, ["battery life " * 400 + "zebra", "battery life", "battery life"], TERMS)
    tab = show()
    assert "lists only the first 2" in caplog.text
    assert texts(tab, ".row .value") == ["3"]
    tab.get_by_role("searchbox").fill("zebra")
    assert "Not searched: the end of 1 long text, and 1 document past the page's limit." in texts(tab, ".note")


def test_a_failed_document_keeps_its_place(path, show):
    source = path.with_name("rows.jsonl")
    source.write_text('{"text": "Battery life", "stars": 4}\n{oops\n')
    assert run(["extract", str(source), "--keep-columns", "-o", str(path)]) == 1
    first, second = texts(show(), ".entry")
    assert "stars: 4" in first
    assert "line 2" in second


@pytest.mark.parametrize("given", [[], [""], ["Batteries"]])
def test_next_to_nothing(path, show, given):
    write_report(path, given)
    assert texts(show(), ".label") == [text for text in given if text]
