import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from book_files import SITE, address

expect.set_options(timeout=60_000)  # Python starts slowly on a busy machine


@pytest.fixture(scope="session")
def site():
    assert (SITE / "index.html").exists(), (
        "build the book first: jupyter-book build . -W"
    )
    return SITE


@pytest.fixture(scope="session")
def chromium():
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium is not installed: put it on PATH, or set CHROMIUM")
    return program


@pytest.fixture(scope="module")
def browser(site, chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Open pages from file://, and fail on any script error or outside request."""
    problems, opened = [], []

    def open_page(stem, beside=None, **options):
        """`beside` opens another tab of the same browser."""
        if beside is None:
            opened.append(browser.new_context(offline=True, **options))
        page = (beside.context if beside else opened[-1]).new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", problems.append)
        page.on("console", lambda m: m.type == "error" and problems.append(m.text))
        page.on(
            "request", lambda r: r.url.startswith("http") and problems.append(r.url)
        )
        page.goto(address(stem))
        if options.get("java_script_enabled", True):
            page.evaluate("window.MathJax?.startup?.promise")
        return page

    yield open_page
    for context in opened:
        context.close()
    assert not problems
