"""A page printed from the browser."""

import re

import pytest
from playwright.sync_api import expect

from page_layout import run_in_a_cell, too_wide

CHAPTER = "07-maximum-of-entropy"
A4 = {"width": 642, "height": 971}  # in pixels, inside margins of 20 mm
SCREEN = """[
  document.documentElement.dataset.theme, localStorage.theme, localStorage.mode,
  scrollY, document.querySelector('article').innerText,
  document.querySelector('article').offsetHeight,
]"""
INKS = """[...document.querySelectorAll('article :is(p, a, pre span, mjx-math)')]
  .filter(e => e.checkVisibility()).map(e => getComputedStyle(e).color)"""


def preview(page):
    """Stop at the moment when the browser lays out the sheets."""
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size(A4)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_ink_is_dark(visit, theme):
    page = visit(CHAPTER, color_scheme=theme)
    preview(page)
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("img.frame").first).to_have_css("filter", "none")
    inks = [list(map(int, re.findall(r"\d+", ink))) for ink in page.evaluate(INKS)]
    assert max(0.3 * r + 0.6 * g + 0.1 * b for r, g, b in inks) < 128


def test_a_slip_is_corrected_but_no_answer_is_given_away(visit):
    page = visit(CHAPTER)
    exercise = page.locator(".exercise").first
    exercise.get_by_text("Hint", exact=True).click()
    preview(page)
    expect(page.get_by_text("All three survive")).to_be_visible()
    expect(exercise.get_by_text("It had 1 bit")).to_be_visible()
    expect(page.locator(".exercise .sd-card-body:visible")).to_have_count(1)


@pytest.mark.parametrize("stem", ["how-the-checks-work", "14-your-own-table"])
def test_the_widest_code_and_pictures_fit(visit, stem):
    page = visit(stem)
    preview(page)
    assert too_wide(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= A4["width"]


def test_the_readers_own_code_and_formula_fit(visit):
    page = visit(CHAPTER)
    code = f"""import sympy as sp
from impurity.symbolic import show
# {"and so on " * 30}
show(sp.expand((sp.Symbol("x") + 1) ** 14))"""
    cell = run_in_a_cell(page, code)
    expect(cell.locator(".status .math[data-more]")).to_be_visible()
    preview(page)
    assert too_wide(page) == []
    assert cell.locator("pre:visible").inner_text() == code


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_afterwards_the_screen_is_as_it_was(visit, theme):
    page = visit(CHAPTER, color_scheme=theme, reduced_motion="reduce")
    page.evaluate("document.fonts.ready")
    page.locator(".exercise").last.get_by_text("Hint", exact=True).click()
    before = page.evaluate(SCREEN)
    page.evaluate("addEventListener('afterprint', () => { window.printed = true })")
    page.pdf(format="A4")
    page.wait_for_function("window.printed")
    assert page.evaluate(SCREEN) == before
