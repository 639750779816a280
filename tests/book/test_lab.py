"""The reader's own copies, and JupyterLab itself."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from book_files import ROOT
from lab import update_copies


def test_only_an_untouched_copy_is_replaced(tmp_path):
    folder = tmp_path / "notebooks"
    for stem in "edited", "untouched":
        (tmp_path / f"{stem}.md").write_text("# Old")
    assert update_copies(tmp_path, folder) == []
    (folder / "edited.ipynb").write_text("my work")
    assert update_copies(tmp_path, folder) == []

    for stem in "edited", "untouched":
        (tmp_path / f"{stem}.md").write_text("# New")
    for _ in range(2):
        [note] = update_copies(tmp_path, folder)
        assert "newer edited.ipynb" in note
    assert "# New" in (folder / "untouched.ipynb").read_text()

    shutil.rmtree(folder / ".originals")
    assert len(update_copies(tmp_path, folder)) == 1
    assert (folder / "edited.ipynb").read_text() == "my work"

    (folder / "edited.ipynb").rename(folder / "mine.ipynb")
    assert update_copies(tmp_path, folder) == []
    assert "# New" in (folder / "edited.ipynb").read_text()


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

    readout = page.locator(".readout")
    expect(readout).to_have_text("G = 0.320, H = 0.722, E = 0.200", timeout=90_000)
    page.locator(".noUi-handle").press("ArrowRight")
    expect(readout).to_have_text("G = 0.343, H = 0.760, E = 0.220", timeout=30_000)

    page.get_by_role("link", name="chapter 10").click()
    heading = page.get_by_role("heading", name="Entropy as the length of a code")
    expect(heading).to_be_in_viewport(timeout=30_000)
    page.close()
