"""The build itself, on a one-page copy of the book."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import runtime
from book_files import EXERCISES, ROOT

PAGE = """---
jupytext:
  text_representation: {extension: .md, format_name: myst}
kernelspec: {name: python3, display_name: Python 3}
---

# A page

```{code-cell} ipython3
:tags: [plain]

import impurity
print("gini is", impurity.gini([1, 1]))
```
"""


@pytest.fixture
def book(tmp_path):
    for folder in (
        "impurity",
        "chapters/_ext",
        "chapters/_static",
    ):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in "_config.yml", "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / file, tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: chapters/page\n")
    (tmp_path / "chapters/page.md").write_text(PAGE)
    return tmp_path


def build(book):
    """Build with no npm to be found, and so with no Python in the page."""
    tools = os.path.dirname(sys.executable)
    program = shutil.which("jupyter-book", path=tools)
    env = os.environ | {"PYTHONPATH": str(book), "PATH": tools}
    run = subprocess.run([program, "build", book, "-W"], env=env, capture_output=True)
    if run.returncode:
        raise RuntimeError((run.stdout + run.stderr).decode())
    assert (run.stdout + run.stderr).count(b"npm was not found") == 1
    return (book / "_build/html/chapters/page.html").read_text("utf-8")


def test_without_npm_an_editor_points_to_the_notebook(book, browser):
    exercise = EXERCISES["majority-share"].source
    (book / "chapters/page.md").write_text(f"{PAGE}\n{exercise}\n")
    build(book)
    page = browser.new_page()
    page.goto((book / "_build/html/chapters/page.html").as_uri())
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".judged .status a[href$='page.ipynb']")).to_be_visible()
    assert page.get_by_text("Edit and run").count() == 0
    page.close()


def test_a_download_with_another_hash_is_not_opened(tmp_path):
    (tmp_path / "pyodide-1.tgz").write_text("something else")
    with pytest.raises(RuntimeError, match="hash differs"):
        runtime.unpack(tmp_path)
    assert len(list(tmp_path.iterdir())) == 1


def test_the_runtime_comes_with_its_licences(site):
    notice = (site / "_static/python/NOTICE.txt").read_text("utf-8")
    names = set(re.findall(r"LICENSE-\w+\.txt", notice))
    assert len(names) == 6
    assert all((site / "_static/python" / name).stat().st_size > 999 for name in names)


def test_a_rebuild_is_never_stale(book):
    assert "gini is 0.5" in build(book)
    with (book / "impurity/measures.py").open("a") as measures:
        measures.write("\ndef gini(counts): return 'changed'\n")
    html = build(book)
    assert "gini is changed" in html and "Show the code" not in html
    (book / "chapters/page.md").write_text(PAGE.replace("plain", "hide-input"))
    assert "Show the code" in build(book)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[A link](nowhere.md)", "nowhere"),
        (
            "```{code-cell}\nfrom impurity.symbolic import *\ncheck_equal(1, 2)\n```",
            "This is false",
        ),
        ("% step: a step\n$$\n(K + 1)^2 = K^2 + 1.\n$$", r"line 1\d, the equation \(K"),
        ("$$\n1 = 1\n$$", "needs a note"),
    ],
)
def test_a_warning_or_a_false_step_fails_every_build(book, text, cause):
    (book / "chapters/page.md").write_text(f"{PAGE}\n{text}\n")
    for _ in range(2):
        with pytest.raises(RuntimeError, match=cause):
            build(book)


def test_a_page_that_did_not_change_follows_one_that_did(book):
    (book / "_toc.yml").write_text(
        "format: jb-book\nroot: chapters/page\nchapters: [{file: chapters/other}]\n"
    )
    (book / "chapters/page.md").write_text("# A page\n\n[Go](other.md#Here) to sea.\n")
    (other := book / "chapters/other.md").write_text("# Other\n\n## Here\n\nOne.\n")
    build(book)
    other.write_text("# Other\n\n## Here\n\nTwo.\n")
    build(book)
    index = (book / "_build/html/_static/places.js").read_text("utf-8")
    assert "to sea" in index and "Two." in index and "One." not in index
    other.write_text("# Other\n\n## There\n")
    for _ in range(2):
        with pytest.raises(RuntimeError, match="not found.*Here"):
            build(book)
