"""What is printed is what is checked: every misprint of one symbol must be caught."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import jupytext
import pytest
import sympy as sp

from book_files import PAGES, ROOT, pages_with
from impurity.checks.ticks import history
from printed.latex import LAYOUT, TOKEN, Notation
from printed.notes import Misprint, formulas
from printed.proofs import check, check_page
from printed.ties import last_cell, tie

FORMULAS = [(page, f) for page in PAGES for f in formulas(page.read_text("utf-8"))]
CHECKED = [(page, f) for page, f in FORMULAS if f.kind != "unchecked"]
MISPRINTS = {
    "+": ["-"],
    "-": ["+", ""],
    "=": [r"\le", r"\ge"],
    "<": [">", r"\le", "="],
    ">": ["<", r"\ge", "="],
    r"\le": [r"\ge", "<", "="],
    r"\ge": [r"\le", ">", "="],
    r"\approx": ["="],
    r"\ln": [r"\log_2"],
    r"\lambda": ["z"],
    r"\sqrt": [""],
    r"\cdot": ["+"],
    "/": [r"\cdot"],
    "'": [""],
    "^": [" "],
}


def misprints(latex):
    for match in TOKEN.finditer(latex):
        word, others = match[0], MISPRINTS.get(match[0], [])
        if word[-1].isdigit() and not LAYOUT.fullmatch(word):
            others = [word[:-1] + str((int(word[-1]) + 1) % 10)]
        elif word.isalpha():
            others = ["k" if word in "ij" else "z"]
        for other in others:
            space = " " * (not other.startswith(".") and not other.isdigit())
            yield f"{latex[: match.start()]}{space}{other}{space}{latex[match.end() :]}"


def run_cells(text):
    """Run a page as far as its last check, and return what the cells claimed."""
    cells = jupytext.reads(text, fmt="md:myst").cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    history.clear()
    namespace = {}
    with patch("impurity.widgets.explore"), patch("impurity.tools.use"):
        while "step=" in "".join(code):
            exec(code.pop(0), namespace)
    return list(history)


@cache
def claims_of(page):
    return run_cells(page.read_text("utf-8"))


@pytest.mark.parametrize(
    ("page", "formula"), CHECKED, ids=[f"{p.stem}:{f.line}" for p, f in CHECKED]
)
def test_every_misprint_fails(page, formula):
    def passes(latex):
        try:
            check(altered := replace(formula, latex=latex))
            tie(altered, claims_of(page))
        except Misprint:
            return False
        return True

    altered = list(misprints(formula.latex))
    assert passes(formula.latex) and len(altered) > 5
    assert [latex for latex in altered if passes(latex)] == []


def test_a_false_multiplier_is_named():
    page = (ROOT / "chapters/07-maximum-of-entropy.md").read_text("utf-8")
    for true, false in (r"\frac{K}{e}", r"\frac{e}{K}"), ("= \\log_2(K/e)", "= K/e"):
        with pytest.raises(Misprint, match=f"(?s)equation .*{re.escape(false)}.*false"):
            check_page(page.replace(true, false))


@pytest.mark.parametrize(
    ("chapter", "true", "also_true"),
    [
        ("03", "return sp.Sum(term, (i, 1, K))", "return sp.Sum(term, (i, 2, K + 1))"),
        ("04", 'sp.Limit(d, p, 0, "+")', 'sp.Limit(h, p, 0, "+")'),
        ("07", 'sp.Limit(term(x), x, 0, "+")', 'sp.Limit(term(x), x, 1, "+")'),
        ("09", "in (x * (1 - x), ", "in (x * (2 - x), "),
        ("10", "return sp.Sum(term, (i, 1, K))", "return sp.Sum(term, (i, 2, K + 1))"),
    ],
)
def test_a_cell_cannot_tick_some_other_true_claim(chapter, true, also_true):
    [page] = ROOT.glob(f"chapters/{chapter}-*.md")
    text = page.read_text("utf-8").replace(true, also_true)
    run_cells(text)
    with pytest.raises(Misprint, match="The cell for"):
        exec(last_cell(text), {})


def test_the_appendix_counts_the_equations():
    kinds = Counter(formula.kind for _, formula in FORMULAS)
    text = (ROOT / "chapters/how-the-checks-work.md").read_text("utf-8")
    [sentences] = re.findall(r"Of the book's .* not checked", text)
    counts = [kinds[kind] for kind in ("step", "definition", "unchecked")]
    assert [*map(int, re.findall(r"\d+", sentences))] == [sum(counts), *counts]


@pages_with("check_")
def test_every_tick_has_words_and_a_scope(site, source):
    html = (site / "chapters" / f"{source.stem}.html").read_text("utf-8")
    ticks = re.findall(r'<p class="tick">(.*?)</p>', html, re.S)
    assert ticks
    if source.stem != "how-the-checks-work":  # it shows checks as a reader types them
        assert all(re.match(r"✓ Checked \(.*?\): [a-zA-Z]", tick) for tick in ticks)
    assert not re.search(r"\\log\{|\\left\\\{", html)  # SymPy's log, and its dicts


@pytest.mark.parametrize(
    "latex", [r"x \oplus y = 1", "1/2x = 1", "x = (1", "x = 1)", r"\sum_x x = 1", "x ="]
)
def test_what_is_not_understood_is_an_error(latex):
    with pytest.raises(ValueError):
        Notation().chains(latex)


def test_the_notation_tells_a_product_from_a_value():
    notation = Notation()
    notation.define("h(x) = x^2")
    [chain] = notation.chains(r"p(1 - p) = h(1 - p) = \frac12 p^23")
    p = sp.Symbol("p", real=True)
    assert [x.doit().subs(p, 3) for x in chain.members] == [-6, 4, sp.Rational(27, 2)]
