"""The build itself, on a one-page copy of the book."""

import os
import shutil
import subprocess
import sys

import pytest

from book_files import ROOT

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
    for folder in "impurity", "chapters/_ext", "chapters/_static":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: chapters/page\n")
    (tmp_path / "chapters/page.md").write_text(PAGE)
    return tmp_path


def build(book):
    program = shutil.which("jupyter-book", path=os.path.dirname(sys.executable))
    env = os.environ | {"PYTHONPATH": str(book)}
    run = subprocess.run([program, "build", book, "-W"], env=env, capture_output=True)
    if run.returncode:
        raise RuntimeError((run.stdout + run.stderr).decode())
    return (book / "_build/html/chapters/page.html").read_text("utf-8")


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
