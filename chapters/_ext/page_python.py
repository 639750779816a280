"""Give the site its Python: the runtime, the package, and the cells that can run."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

import polib
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

import impurity
from impurity.language import language
from in_page.needs import runs_in_page
from runtime import HERE, files_in, pack, prepared


def connect(app: Sphinx) -> None:
    app.connect("builder-inited", fetch_runtime)
    app.connect("doctree-read", mark_cells)
    app.connect("build-finished", add_runtime)


def fetch_runtime(app: Sphinx) -> None:
    if prepared(_cache(app)):
        app.add_js_file(None, body="var pythonIsBuilt = true;")
    else:
        getLogger(__name__).info(
            "npm was not found, so these pages cannot run Python, and their editors "
            "will point to the notebooks. Install Node.js and build again to add it."
        )


def mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    earlier: list[str] = []
    for source in doctree.findall(nodes.container):
        if source.get("nb_element") == "cell_code_source":
            code, cell = source.astext(), source.parent
            if "tag_hide-input" not in cell["classes"] and runs_in_page(code, earlier):
                cell["classes"].append("runnable")
            earlier.append(code)


def add_runtime(app: Sphinx, error: Exception | None) -> None:
    """The Japanese pages load it from the English edition's folder."""
    if error or language() != "en" or not (packs := prepared(_cache(app))):
        return
    target = app.outdir / "_static" / "python"
    for folder in packs, HERE / "licences":
        shutil.copytree(folder, target, dirs_exist_ok=True)
    files = files_in(Path(impurity.__file__).parents[1], "impurity", ".py", ".po")
    files["./polib.py"] = Path(polib.__file__).read_bytes()
    licence = distribution("polib").read_text("LICENSE") or ""
    (target / "LICENSE-polib.txt").write_text(licence, "utf-8")
    files |= files_in(HERE, "in_page", ".py")
    (target / "book.js").write_text(pack("book", files), "ascii")


def _cache(app: Sphinx) -> Path:
    return app.srcdir / ".runtime"
