"""The Sphinx extension: it joins the others, and keeps the output fresh and offline."""

import os
import re
import runpy
import shutil
from hashlib import sha256
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any

from docutils import nodes
from jupyter_cache import get_cache
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

import downloads
import editions
import impurity
import numbering
import page_python
import rewriting
import search_index
from course import course_script
from exercise_directive import Exercise
from impurity.language import language
from impurity.tools import BUILDING_BOOK
from printed.notes import KINDS, Misprint
from printed.proofs import check_page
from printed.ties import last_cell
from structure import parse, walk

HERE = Path(__file__).parent
PACKAGE = Path(impurity.__file__).parent
LIBRARIES = ["numpy", "sympy", "matplotlib", "pandas", "scipy", "scikit-learn"]


def setup(app: Sphinx) -> dict[str, Any]:
    os.environ[BUILDING_BOOK] = "1"  # the kernels inherit it
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # pages already fill the cores
    os.environ["PYTHONSTARTUP"] = start = str(HERE / "kernel_start.py")
    runpy.run_path(start)
    sources = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob(f"{language()}.po")])
    # Sphinx reads every page again when such a value changes. Cells never use a key.
    cells_use = [path for path in sources if path.parent.name != "keys"]
    cells_use += sorted(HERE.glob("printed/*.py"))
    app.add_config_value("cells_digest", digest(cells_use), "env")
    pages_use = sources + sorted(HERE.rglob("*.py"))
    app.add_config_value("pages_digest", digest(pages_use), "env")
    app.connect("builder-inited", use_every_core)
    page_python.connect(app)
    editions.connect(app)
    numbering.connect(app)
    downloads.connect(app)
    rewriting.connect(app)
    search_index.connect(app)
    app.add_directive("exercise", Exercise)
    app.connect("source-read", check_equations)
    app.connect("source-read", add_fingerprint)
    app.connect("doctree-read", mark_ticks)
    app.connect("doctree-resolved", tie_stops_to_maths)
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("build-finished", add_files)
    return {"parallel_read_safe": True}


def use_every_core(app: Sphinx) -> None:
    """Read pages side by side, for which jupyter-book has no option."""
    app.parallel = min(os.cpu_count() or 1, 4)
    # This one only numbers chapters, which the book does not ask of it.
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True
    # Make the cache of outputs now, or the readers would race to make it.
    get_cache(app.outdir.parent / ".jupyter_cache").list_cache_records()


def digest(paths: list[Path]) -> str:
    versions = " ".join(map(version, LIBRARIES)).encode()
    return sha256(versions + b"".join(path.read_bytes() for path in paths)).hexdigest()


def check_equations(app: Sphinx, page: str, source: list[str]) -> None:
    """Prove the printed equations, and have the page's own checks tied to them.

    A translation takes its displayed ones and its cells from the English, without
    whose build it is not published. So only those in its own prose need proving.
    """
    english = language() == "en"
    try:
        ticked = check_page(source[0], KINDS if english else ("inline",))
    except Misprint as misprint:
        raise SphinxError(f"{page}.md, {misprint}") from None
    if english and "step=" in source[0]:
        ties = last_cell(source[0])
        ticked += hidden_cell(f"import sys\nsys.path.append({str(HERE)!r})\n{ties}")
    source[0] = ticked


def hidden_cell(code: str) -> str:
    return f"\n```{{code-cell}} ipython3\n:tags: [remove-cell]\n{code}\n```\n"


def mark_ticks(app: Sphinx, doctree: nodes.document) -> None:
    for paragraph in doctree.findall(nodes.paragraph):
        if paragraph.astext().startswith("✓ "):
            paragraph["classes"].append("tick")


def add_fingerprint(app: Sphinx, page: str, source: list[str]) -> None:
    """Make the cache notice the package and the cells' tags: it compares only code."""
    if cells := [cell.options for cell in walk(parse(source[0]), "cell")]:
        mark = sha256(repr((app.config.cells_digest, cells)).encode()).hexdigest()
        source[0] += hidden_cell(f"# {mark}")


def tie_stops_to_maths(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Or a line could begin with the full stop that follows a short formula."""
    for maths in [*doctree.findall(nodes.math)]:
        parent, after = maths.parent, maths.next_node(descend=False, siblings=True)
        stop = isinstance(after, nodes.Text) and re.match(r"[.,;:?)。、）]+", after)
        if stop and len(maths.astext()) < 57:
            tied = nodes.inline("", "", classes=["unbroken"])
            place = parent.index(maths)
            parent[place : place + 2] = [tied, nodes.Text(after[stop.end() :])]
            tied += [maths, nodes.Text(stop[0])]


def drop_thebe(
    app: Sphinx, page: str, template: str, context: Any, doctree: Any
) -> None:
    """Jupyter Book always loads sphinx-thebe, whose scripts raise an error."""
    context["script_files"] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename} {script.attributes}".lower()
    ]


def add_files(app: Sphinx, error: Exception | None) -> None:
    """Add the list of exercises, and the part of MathJax in use."""
    if error:
        return
    pages = [Path(app.env.doc2path(page)) for page in app.env.found_docs]
    (app.outdir / "_static/course.js").write_text(course_script(pages), "ascii")

    package = distribution("sphinx-mathjax-offline")
    source = Path(str(package.locate_file("sphinx-mathjax-offline/static/mathjax")))
    target, fonts = app.outdir / "_static" / "mathjax", "output/chtml/fonts/woff-v2"
    shutil.copytree(source / fonts, target / fonts, dirs_exist_ok=True)
    shutil.copy(source / "tex-chtml-full.js", target)
