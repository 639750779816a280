"""Where the book's sources and built pages are."""

from pathlib import Path

import pytest

from impurity.language import LANGUAGES, language
from pages import exercises
from structure import walk

ROOT = Path(__file__).parents[1]
SITE = ROOT / "_build" / "html"
PAGES = sorted((ROOT / "chapters").glob("*.md"))
EXERCISES = {block.address: block for page in PAGES for block in exercises(page)}


def both_editions(test):
    test = pytest.mark.usefixtures("edition")(test)
    return pytest.mark.parametrize("edition", LANGUAGES, indirect=True)(test)


def python_in(slug):
    """Return a code exercise's starter, and then its solution."""
    return [block.text for block in walk([EXERCISES[slug]], "code")]


def slugs_in(page):
    return [block.address for block in exercises(page)]


def pages_with(*texts):
    """Run a test for each page whose source contains these texts."""
    chosen = [
        page for page in PAGES if all(x in page.read_text("utf-8") for x in texts)
    ]
    return pytest.mark.parametrize("source", chosen, ids=lambda page: page.stem)


def address(stem):
    folder = SITE if language() == "en" else SITE / language()
    return (folder / "chapters" / f"{stem}.html").as_uri()
