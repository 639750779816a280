"""On a phone: what scrolls shows that it does, and the reader keeps their place."""

import re

import pytest
from playwright.sync_api import expect

from book_files import address
from page_layout import PHONE, lost, run_in_a_cell

CHAPTER = "07-maximum-of-entropy"
# With no smooth scrolling, a jump has happened by the time that we look.
STILL = {**PHONE, "reduced_motion": "reduce"}
ONLY_RIGHT = re.compile(r"^none, linear-gradient")
ONLY_LEFT = re.compile(r"^linear-gradient.*, none$")
BELOW_THE_HEADER = """id => {
  const header = document.querySelector('.bd-header-article').getBoundingClientRect();
  const gap = document.getElementById(id).getBoundingClientRect().top - header.bottom;
  return gap >= 0 && gap < 30;
}"""


def tap(page, selector):
    """A finger, unlike Playwright's own tap, does not scroll to what it touches."""
    box = page.locator(selector).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def assert_the_shade_follows(box):
    expect(box).to_have_css("background-image", ONLY_RIGHT)
    box.hover()
    box.page.mouse.wheel(5000, 0)
    expect(box).to_have_css("background-image", ONLY_LEFT)


@pytest.mark.parametrize(
    ("stem", "selector"),
    [
        ("06-maximum-of-gini", "span.math"),
        ("06-maximum-of-gini", "pre"),
        ("12-id3-and-successors", ".scrolls"),
        ("14-your-own-table", ".scrolls"),
    ],
)
def test_the_shade_is_on_the_side_that_has_more(visit, stem, selector):
    page = visit(stem, **STILL)
    assert_the_shade_follows(page.locator(f"{selector}[data-more]:visible").first)


def test_a_formula_is_shaded_only_while_it_is_too_wide(visit):
    page = visit(CHAPTER, **STILL)
    formula = page.locator("#there-is-one-stationary-point > div.math").last
    page.set_viewport_size({"width": 240, "height": 700})
    assert_the_shade_follows(formula)
    page.set_viewport_size({"width": 700, "height": 375})
    expect(formula).to_have_css("background-image", "none")


def test_a_long_tick_from_the_readers_own_code_scrolls(visit):
    page = visit(CHAPTER, **STILL)
    code = """import sympy as sp
from impurity.symbolic import check_equal
x = sp.symbols("x:16", positive=True)
check_equal(x[0], 1 - sum(x[1:]), given=[sp.Eq(sum(x), 1)], scope="16 classes")"""
    cell = run_in_a_cell(page, code)
    assert_the_shade_follows(cell.locator(".status .tick .math[data-more]").last)
    assert lost(page) == []


@pytest.mark.parametrize("way", ["tap", "Escape"])
@pytest.mark.parametrize(("side", "beside"), [("primary", 365), ("secondary", 10)])
def test_shutting_a_menu_keeps_the_place(visit, side, beside, way):
    page = visit(CHAPTER, **STILL)
    page.evaluate("document.fonts.ready.then(() => scrollTo(0, 3000))")
    menu = page.locator(f".bd-sidebar-{side}")
    tap(page, f".{side}-toggle")
    expect(menu.locator("a").first).to_be_focused()
    if way == "tap":
        page.touchscreen.tap(beside, 400)
    else:
        page.keyboard.press(way)
    expect(menu).to_be_hidden()
    expect(page.locator(f".{side}-toggle")).to_be_focused()
    assert page.evaluate("scrollY") == 3000
    # The theme makes a tooltip for the button that has the focus.
    expect(page.locator(".tooltip")).to_be_attached()
    expect(page.locator(".tooltip")).to_be_hidden()


def test_choosing_a_section_shuts_the_contents(visit):
    page = visit(CHAPTER, **PHONE)
    contents = page.locator(".bd-sidebar-secondary")
    tap(page, ".secondary-toggle")
    contents.get_by_role("link", name="A second proof").tap()
    expect(contents).to_be_hidden()
    page.wait_for_function(BELOW_THE_HEADER, arg="a-second-proof")
    tap(page, ".bd-header-article .search-button")
    expect(page.get_by_role("searchbox")).to_be_focused()
    assert page.evaluate(BELOW_THE_HEADER, "a-second-proof")


@pytest.mark.parametrize(
    ("stem", "target"),
    [(CHAPTER, "a-second-proof"), ("01-what-impure-means", "majority-share")],
)
def test_a_link_lands_below_the_header_though_the_maths_is_late(visit, stem, target):
    page = visit("welcome", **PHONE)
    # Like Safari, do not make up for changes above the screen. And hold the maths back.
    page.add_init_script("""
      const sheet = new CSSStyleSheet();
      sheet.replaceSync('* { overflow-anchor: none }');
      document.adoptedStyleSheets = [sheet];
      document.addEventListener('readystatechange', () => {
        if (!window.MathJax) return;
        const held = new Promise(go => { window.typeset = go });
        MathJax.startup = {
          pageReady: () => held.then(() => MathJax.startup.defaultPageReady()),
        };
      }, {once: true});""")
    page.goto(f"{address(stem)}#{target}")
    page.wait_for_function(BELOW_THE_HEADER, arg=target)
    assert page.locator("mjx-container").count() == 0
    page.evaluate("typeset(), MathJax.startup.promise.then(() => document.fonts.ready)")
    page.wait_for_function(BELOW_THE_HEADER, arg=target)

    # Once the reader moves on, a change of height does not pull them back.
    page.locator("summary", has_text="Hint").last.tap()
    assert lost(page) == []  # which also waits for the page to be drawn
    assert not page.evaluate(BELOW_THE_HEADER, target)
