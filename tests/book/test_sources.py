"""What can be checked in the chapters without building them."""

import re
import subprocess
import sys

import jupytext
import pytest

from book_files import EXERCISES, PAGES, ROOT, pages_with, slugs_in
from impurity.exercises import all_keys, check
from impurity.exercises.kinds import Calculate, Choose, Prove
from pages import exercises, read
from structure import walk

LIVE = r"^explore\(\w+, |^use\((?!own_table)"


def test_every_key_is_used_once():
    slugs = [slug for page in PAGES for slug in slugs_in(page)]
    assert sorted(slugs) == sorted(all_keys())


@pytest.mark.parametrize(
    "page", [p for p in PAGES if p.stem[0].isdigit()], ids=lambda p: p.stem
)
def test_a_chapter_has_graded_exercises_of_all_four_kinds(page):
    found = [(x.address, x.options["level"]) for x in exercises(page)]
    slugs, levels = zip(*(x for x in found if x[1] != "quick"))
    assert 2 <= len(found) - len(slugs) <= 3  # the quick questions
    assert len(slugs) >= 5 and (levels[0], levels[-1]) == ("warm-up", "challenge")
    assert len({all_keys()[slug].kind for slug in slugs}) == 4


@pytest.mark.parametrize("slug", EXERCISES)
def test_the_printed_answer_passes(slug):
    question, solution = EXERCISES[slug].source.split(":::{dropdown} Solution")
    key = all_keys()[slug]
    if isinstance(key, Calculate | Choose):
        [printed] = re.findall(r"\*\*Answer: (.+)\.\*\*", solution)
        assert all(check(slug, form) for form in printed.split(" = "))
    elif isinstance(key, Prove):
        assert "Your proof must:\n\n- " in solution
    else:  # test_notebooks.py runs these
        assert f'check("{slug}", ' in question and "```python" in solution


@pages_with("**Try it.**")
def test_each_live_figure_says_what_to_try(source):
    text = source.read_text("utf-8")
    assert text.count("**Try it.**") == len(re.findall(LIVE, text, re.M))


@pages_with()
def test_no_two_places_share_an_address(source):
    addresses = [block.address.lower() for block in walk(read(source)) if block.address]
    assert len(addresses) == len({*addresses})


def test_ruff_accepts_the_cells(tmp_path):
    for page in PAGES:
        jupytext.write(
            jupytext.read(page, fmt="md:myst"), tmp_path / f"{page.stem}.ipynb"
        )
    command = [sys.executable, "-m", "ruff", "check", "--config", "pyproject.toml"]
    command += ["--output-format=concise", tmp_path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
