"""The report, opened from a file in headless Chromium and Firefox."""

import shutil

import pytest

BROWSERS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox-esr", "firefox")}


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if (program := next(filter(None, map(shutil.which, BROWSERS[request.param])), None)) is None:
        pytest.skip(f"{request.param} is not installed")
    with playwright.sync_playwright() as driver:
        if request.param == "chromium":
            launched = driver.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
        else:
            launched = driver.firefox.launch(channel="moz-firefox", executable_path=program)
        yield launched
        launched.close()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "report.html"


@pytest.fixture
def show(browser, path):
    """Opens a report, and afterwards checks that it had no error and asked for nothing but itself."""
    tab, faults, requests = browser.new_page(), [], set()
    tab.set_default_timeout(15_000)
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("console", lambda message: faults.append(message.text))
    tab.on("request", lambda request: requests.add(request.url.partition(":")[0]))

    def show(page=path, address="", width=1280):
        tab.set_viewport_size({"width": width, "height": 720})
        tab.goto("about:blank")
        tab.goto(page.as_uri() + address)
        return tab

    yield show
    tab.close()
    assert (faults, requests - {"file", "blob", "about"}) == ([], set())
