"""Every built page, opened from file:// in Chromium."""

import re
from pathlib import Path
from urllib.parse import unquote, urlparse
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from book_files import both_editions, pages_with
from page_layout import lost

PHONE = {"width": 375, "height": 700}
UNFOLD = """document.querySelectorAll('details').forEach(d => d.open = true);
document.querySelectorAll('[data-for]').forEach(p => p.hidden = false)"""
PICTURES = "[...document.querySelectorAll('article img')].map(i => [i.src, i.width])"
PROSE = """() => {
  const copy = document.querySelector('article').cloneNode(true);
  copy.querySelectorAll('pre, code, script, mjx-container').forEach(e => e.remove());
  return copy.textContent;
}"""


@both_editions
@pages_with()
def test_maths_is_typeset_and_links_lead_somewhere(visit, source):
    page = visit(source.stem)
    assert not re.findall(
        r"\$|\\[a-z(\[]|:::|:class:|```|\*\*|\]\(|\{\w+\}`", page.evaluate(PROSE)
    )
    assert page.locator("mjx-merror, mjx-mtext[style*='red']").count() == 0
    assert page.locator(".math").count() == page.locator("mjx-container").count()
    assert page.locator("article a[download][href$='.ipynb']").count() == 1
    for link in set(
        page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")
    ):
        if (url := urlparse(link)).scheme == "file":
            target = Path(url2pathname(url.path)).read_bytes()
            wanted = f'id="{unquote(url.fragment)}"'.encode()
            assert not url.fragment or wanted in target, link
    for image in page.locator("article img").all():
        assert len(image.get_attribute("alt").encode()) > 40
        assert image.evaluate("img => img.naturalWidth") > 0


@both_editions
@pages_with()
def test_on_a_phone(visit, source):
    page = visit(source.stem, viewport=PHONE)
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    # Nor may anything be cut off: what is too wide must scroll, and show it.
    assert lost(page) == []
    for source, shown in page.evaluate(PICTURES):
        drawing = unquote(source)
        width = float(re.search(r'viewBox="0 0 ([\d.]+)', drawing)[1])
        # A whole label's size; its subscripts may be smaller.
        sizes = re.findall(r'<(?:svg|text)[^>]*font(?:-size)?[:=] ?"?([\d.]+)', drawing)
        assert min(map(float, sizes), default=99) * shown / width >= 12
    link = page.locator(".bd-sidebar-primary").locator("li a").nth(2)
    expect(link).not_to_be_in_viewport()
    page.locator(".bd-header-article .primary-toggle").click()
    expect(link).to_be_in_viewport()


@pytest.mark.parametrize(
    ("edition", "theme"),
    [("en", "light"), ("en", "dark"), ("ja", "light")],
    indirect=["edition"],
)
@pages_with()
def test_accessibility(visit, source, edition, theme):
    page = visit(source.stem, color_scheme=theme)
    assert page.evaluate("document.documentElement.dataset.theme") == theme
    page.evaluate(UNFOLD)
    page.evaluate("Promise.all(document.getAnimations().map(a => a.finish()))")
    found = (
        Axe().run(page, "article.bd-article", {"preload": False}).response["violations"]
    )
    assert not [
        (
            fault["id"],
            fault["nodes"][0]["html"][:150],
            fault["nodes"][0]["failureSummary"],
        )
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def test_maths_ignores_a_setting_that_another_page_saved(visit):
    page = visit("06-maximum-of-gini")
    name, setting = "MathJax-Menu-Settings", '{"renderer": "SVG"}'
    page.evaluate("pair => localStorage.setItem(...pair)", [name, setting])
    page.reload()
    expect(page.locator("mjx-container")).to_have_count(page.locator(".math").count())
    assert page.evaluate("name => localStorage.getItem(name)", name) == setting


def test_mathjax_comes_with_its_licences(site):
    folder = site / "_static" / "mathjax"
    assert "MathJax" in (folder / "NOTICE.txt").read_text("utf-8")
    assert "Apache License" in (folder / "LICENSE.txt").read_text("utf-8")
    assert "OPEN FONT LICENSE" in (folder / "LICENSE-fonts.txt").read_text("utf-8")


def test_the_tab_has_an_icon(visit):
    width = """async link => {
      const icon = Object.assign(new Image(), {src: link.href});
      await icon.decode();
      return icon.naturalWidth;
    }"""
    assert visit("welcome").locator("link[rel=icon]").evaluate(width) > 0
