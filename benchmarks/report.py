"""Time a report of 50,000 reviews in headless Chromium: python -m benchmarks.report DATA"""

import argparse
import shutil
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import sync_playwright

import keyrank
from keyrank.io import read_documents

DOCUMENTS = 50_000
VIEWS = ("Topics", "Complaints", "Praise", "Phrases", "Trends", "Groups", "Overview")
TIMED = """async ([element, query]) => {
  const start = performance.now();
  if (query) {
    element.value = query;
    element.dispatchEvent(new Event("input", { bubbles: true }));
  } else element.click();
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    rows = list(islice(cycle(read_documents(parser.parse_args().data / "exports" / "food_reviews.csv.gz")), DOCUMENTS))
    ratings, dates = ([row.cell(name) for row in rows] for name in ("rating", "date"))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        page, start = Path(folder, "report.html"), time.perf_counter()
        keyrank.write_report(page, (row.text for row in rows), by=ratings, dates=dates, values=ratings)
        print(f"written in {time.perf_counter() - start:.0f} s, {page.stat().st_size / 1e6:.0f} MB")
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
        tab, start = browser.new_page(offline=True), time.perf_counter()
        tab.goto(page.as_uri())
        tab.locator(".row").first.wait_for()
        print(f"opened in {time.perf_counter() - start:.1f} s")
        for view in VIEWS:
            targets = tab.get_by_text(view, exact=True).first, tab.locator(".row").first
            times = (tab.evaluate(TIMED, [target.element_handle(), ""]) for target in targets)
            print(f"{view}, then its first line:", *(f"{each:.0f} ms" for each in times))
        tab.goto(page.as_uri())
        for query in ("tea", "the", "dog food"):
            box = tab.get_by_role("searchbox").element_handle()
            print(f"search for {query!r}: {tab.evaluate(TIMED, [box, query]):.0f} ms")


if __name__ == "__main__":
    main()
