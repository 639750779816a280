"""The notebooks that the site offers for download."""

import os
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from book_files import PAGES, pages_with, python_in, slugs_in
from impurity.exercises import all_keys
from notebook_export import export
from pages import exercises
from pages import read as blocks_of
from structure import anchor, walk
from wheel_file import WHEEL

DECIMAL = r"(?<![\d.])\d+\.\d{2,}(?!\.?\d)"


def read(site, stem):
    return nbformat.read(site / "notebooks" / f"{stem}.ipynb", 4)


def prose(notebook):
    return "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")


@pages_with()
def test_plain_markdown_whose_links_work(site, source):
    assert (site / "notebooks" / f"{source.stem}.ipynb").read_bytes() == export(source)
    text = prose(read(site, source.stem))
    assert not re.search(r":::|```\{|^:\w+:|^(> )?% |\$th\b|\.md[#)]", text, re.M)
    page = source.read_text("utf-8")
    proofs = sum(all_keys()[x].kind == "prove" for x in slugs_in(source))
    assert text.count("<details>") == page.count("{dropdown}") + proofs
    for stem, heading in re.findall(r"\]\(([\w-]+)\.ipynb#?([^)]*)\)", text):
        headings = re.findall(r"^(?:> )?#+ (.*)", prose(read(site, stem)), re.M)
        assert not heading or heading in map(anchor, headings)


@pages_with("Your proof must:")
def test_a_proof_has_its_steps_folded_and_a_cell_to_check_them(source):
    cells = [cell.source for cell in nbformat.reads(export(source).decode(), 4).cells]
    for slug in slugs_in(source):
        if (key := all_keys()[slug]).kind == "prove":
            [place] = [i for i, c in enumerate(cells) if f'check("{slug}", "")' in c]
            fold = cells[place - 1].split("<details>\n<summary>Try it on paper")[1]
            assert all(f"({x}) {text}\n" in fold for x, text in key.texts.items())


def test_an_unknown_directive_is_refused(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# Title\n\n:::{note}\nHello\n:::\n")
    with pytest.raises(ValueError, match="note"):
        export(page)


@pages_with()
def test_run_all_spoils_nothing_and_the_printed_solutions_pass(site, source, tmp_path):
    notebook, text = read(site, source.stem), source.read_text("utf-8")
    as_exported = [cell for cell in notebook.cells if cell.cell_type == "code"]
    solutions = []
    for slug in slugs_in(source):
        if all_keys()[slug].kind == "code":
            starter, solution = python_in(slug)
            solutions.append(new_code_cell(f"{solution}\n{starter.splitlines()[-1]}"))
    notebook.cells += solutions
    if as_exported:
        NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    printed = ""
    for cell in as_exported:
        assert all(output.get("name") != "stderr" for output in cell.outputs), cell
        shown = [o.get("text") or o.data["text/plain"] for o in cell.outputs]
        if re.search(r'^check\("', cell.source, re.M):
            assert shown[-1].startswith("No answer yet")
        printed += " ".join(shown)
    for cell in solutions:
        assert cell.outputs[-1].data["text/plain"].startswith("Right"), cell

    # A decimal in a page with cells must also stand in a cell, an output or a key.
    code = " ".join(cell.text for cell in walk(blocks_of(source), "cell"))
    questions = " ".join(x.source for e in exercises(source) for x in e.children[:-2])
    answers = " ".join(re.findall(r"\*\*Answer: .*", text))
    backed = re.findall(DECIMAL, f"{code} {printed} {questions} {answers}")
    assert not code or set(re.findall(DECIMAL, text)) - set(backed) == set()


def test_feedback_links_lead_to_headings():
    headings = {
        f"{page.name}#{anchor(heading)}"
        for page in PAGES
        for heading in re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    }
    reviews = [key for slug, key in all_keys().items() if slug.startswith("review-")]
    for feedback in (said for key in reviews for said in key.feedback.values()):
        assert re.search(r"\]\((.*)\)\.$", feedback.words)[1] in headings
        assert ".ipynb#" in feedback._repr_markdown_()


def test_the_downloads_are_all_that_a_reader_needs(visit, tmp_path):
    page = visit("06-maximum-of-gini")
    for link in "Download as a notebook", "Download the package":
        with page.expect_download() as saving:
            page.get_by_role("link", name=link).click()
        saving.value.save_as(tmp_path / saving.value.suggested_filename)
    notebook = nbformat.read(tmp_path / "06-maximum-of-gini.ipynb", 4)
    assert "Run All" in notebook.cells[0].source
    assert f"%pip install {WHEEL}" in notebook.cells[0].source

    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--target", "installed", WHEEL], cwd=tmp_path, check=True)
    notebook.cells.append(new_code_cell("import impurity; print(impurity.__file__)"))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute(
        env=os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    )
    assert notebook.cells[-1].outputs[0].text.startswith(str(tmp_path))
