"""Take the manual's pictures of the report, in headless Chromium.

python -m benchmarks.screenshot
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from keyrank.cli.app import run

ROOT = Path(__file__).parents[1]
COLLECTION = "--by platform --by date --period month --mean stars"
PICTURES = {
    "report.png": ["extract", str(ROOT / "examples" / "heat-pumps.txt")],
    "report-collection.png": ["summarize", str(ROOT / "examples" / "app-reviews.csv"), *COLLECTION.split()],
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
        tab = browser.new_page(viewport={"width": 1240, "height": 1000}, device_scale_factor=1.5, offline=True)
        for name, command in PICTURES.items():
            page = Path(folder, name).with_suffix(".html")
            run([*command, "--output", str(page)])
            tab.goto(page.as_uri())
            tab.wait_for_timeout(500)
            height = min(tab.evaluate("document.body.offsetHeight"), 1000)
            tab.screenshot(path=ROOT / "docs" / "images" / name, clip={"x": 0, "y": 0, "width": 1240, "height": height})


if __name__ == "__main__":
    main()
