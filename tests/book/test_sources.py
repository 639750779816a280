"""What can be checked in the chapters without building them."""

import re
import subprocess
import sys

import jupytext
import pytest

from book_files import PAGES, ROOT, pages_with
from impurity.exercises import all_keys, check
from impurity.exercises.kinds import Calculate, Choose, Prove
from notebook_export import EXERCISE

LIVE = r"^explore\(\w+, |^use\((?!own_table)"
BY_PAGE = {page.stem: EXERCISE.findall(page.read_text("utf-8")) for page in PAGES}
BODIES = {slug: body for found in BY_PAGE.values() for slug, _, body in found}


def test_every_key_is_used_once():
    slugs = [slug for found in BY_PAGE.values() for slug, _, _ in found]
    assert sorted(slugs) == sorted(all_keys())


@pytest.mark.parametrize("stem", [stem for stem in BY_PAGE if stem[0].isdigit()])
def test_a_chapter_has_graded_exercises_of_all_four_kinds(stem):
    slugs, levels, _ = zip(*(x for x in BY_PAGE[stem] if x[1] != "quick"))
    assert 2 <= len(BY_PAGE[stem]) - len(slugs) <= 3  # the quick questions
    assert len(slugs) >= 5 and (levels[0], levels[-1]) == ("warm-up", "challenge")
    assert len({all_keys()[slug].kind for slug in slugs}) == 4


@pytest.mark.parametrize("slug", BODIES)
def test_the_printed_answer_passes(slug):
    question, solution = BODIES[slug].split(":::{dropdown} Solution")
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


def test_ruff_accepts_the_cells(tmp_path):
    for page in PAGES:
        jupytext.write(
            jupytext.read(page, fmt="md:myst"), tmp_path / f"{page.stem}.ipynb"
        )
    command = [sys.executable, "-m", "ruff", "check", "--config", "pyproject.toml"]
    command += ["--output-format=concise", tmp_path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
