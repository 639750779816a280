"""The notebooks in JupyterLab itself."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from book_files import ROOT
from lab import work_in


@pytest.fixture
def lab_address(tmp_path):
    shutil.copytree(ROOT / "chapters", tmp_path / "chapters")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    command = [sys.executable, tmp_path / "chapters/_ext/lab.py", "--no-browser"]
    command += ["--allow-root", "--ip=127.0.0.1", "--LabApp.news_url=None"]
    command += ["--LabApp.extension_manager=readonly", "--expose-app-in-browser"]
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    env = os.environ | dict.fromkeys(private, str(tmp_path / "jupyter"))
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=env
    ) as server:
        pattern = r"(http://127\.0\.0\.1:\d+)\S*(\?token=\w+)"
        yield next(
            filter(None, (re.search(pattern, x) for x in server.stderr))
        ).groups()
        server.terminate()
        server.communicate()


def test_a_real_slider_and_a_link_in_jupyterlab(browser, lab_address):
    host, token = lab_address
    page = browser.new_page(viewport={"width": 1200, "height": 6000})
    page.set_default_timeout(90_000)
    page.goto(f"{host}/lab/tree/02-three-measures.ipynb{token}")
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")

    readout = page.locator(".readout:visible")
    expect(readout).to_have_text("G = 0.320, H = 0.722, E = 0.200", timeout=90_000)
    page.locator(".noUi-handle").press("ArrowRight")
    expect(readout).to_have_text("G = 0.343, H = 0.760, E = 0.220", timeout=30_000)

    page.get_by_role("link", name="chapter 10").click()
    heading = page.get_by_role("heading", name="Entropy as the length of a code")
    expect(heading).to_be_in_viewport(timeout=30_000)
    page.close()


FIGURE = """import matplotlib.pyplot as plt
from impurity.widgets import explore
def line(k=1):
    plt.plot([0, k])
    return f"rises by {k}"
explore(line, k=[1, 2, 3])"""
TOOL = """from impurity.tools import use
from impurity.tools.practice import practice
use(practice)"""


def test_a_reopened_notebook_shows_stills(browser, lab_address, tmp_path):
    host, token = lab_address
    path = tmp_path / "notebooks/mine.ipynb"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [new_code_cell(FIGURE), new_code_cell(TOOL)]
    nbformat.write(new_notebook(cells=cells, metadata=kernel), path)
    handed_over = path.read_bytes()
    page = browser.new_page(viewport={"width": 1000, "height": 1500})
    page.set_default_timeout(90_000)
    pictures, caption = page.locator(".frame:visible"), page.locator(".readout:visible")
    notes = page.locator("em:visible", has_text="This is a still picture")
    errors = page.get_by_text("model not found")

    def reopen():
        page.goto(f"{host}/lab/tree/mine.ipynb{token}")
        page.get_by_text("| Idle").wait_for()

    def run_and_move_the_slider():
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(page.locator("button.jupyter-button").first).to_be_visible()
        page.locator(".noUi-handle").press("ArrowRight")
        expect(caption).to_have_text(["rises by 2"])
        expect(pictures).to_have_count(1)
        expect(notes).to_have_count(0)

    def expect_stills():
        expect(notes).to_have_count(2)
        expect(caption).to_have_text(["rises by 1"])
        expect(pictures).to_have_count(1)
        assert pictures.evaluate("img => img.decode().then(() => img.naturalWidth)")
        expect(page.locator(".jp-OutputArea button:visible").first).to_be_disabled()
        expect(errors.locator("visible=true")).to_have_count(0)

    session = "jupyterapp.shell.currentWidget.sessionContext"
    reopen()
    run_and_move_the_slider()
    page.evaluate(f"{session}.restartKernel()")
    expect_stills()
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.evaluate(f"{session}.shutdown()")
    assert work_in(path.read_bytes()) == work_in(handed_over)
    reopen()
    expect(errors).to_have_count(2)  # JupyterLab has given up on the widgets
    expect_stills()
    run_and_move_the_slider()

    # A notebook from elsewhere is not trusted, so it gets no widgets and no styles.
    notebook = nbformat.read(path, 4)
    notebook.cells[0].source += "  # by a friend"
    nbformat.write(notebook, path.with_name("theirs.ipynb"))
    page.goto(f"{host}/lab/tree/theirs.ipynb{token}")
    page.get_by_text("by a friend").wait_for()
    expect(notes).to_have_count(2)
    assert not page.evaluate(
        "jupyterapp.shell.currentWidget.model.cells.get(0).trusted"
    )
    assert pictures.evaluate("img => img.decode().then(() => img.naturalWidth)")
    page.close()
