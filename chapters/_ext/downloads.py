"""What a reader can take away: each page's notebook, the package, and the PDF."""

import json
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

import impurity
from editions import folder_of
from impurity.language import LANGUAGES, _, speaking
from notebook_export import export
from wheel_file import WHEEL, build_wheel

PDF = "impurity.pdf"


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", add_links)
    app.connect("doctree-resolved", add_notebook)
    app.connect("build-finished", add_wheel)
    app.connect("build-finished", drop_old_pdfs, priority=950)
    app.add_js_file("pdf.js", priority=900, loading_method="defer")


def add_links(app: Sphinx, doctree: nodes.document) -> None:
    files = {
        f"{Path(app.env.docname).name}.ipynb": _("Download as a notebook"),
        WHEEL: _("Download the package"),
    }
    links = " ".join(
        f'<a href="../notebooks/{name}" download>{words}</a>'
        for name, words in files.items()
    )
    line = nodes.raw("", f'<p class="download">{links}</p>', format="html")
    next(doctree.findall(nodes.section)).insert(1, line)


def add_notebook(app: Sphinx, doctree: nodes.document, page: str) -> None:
    (folder := app.outdir / "notebooks").mkdir(exist_ok=True)
    notebook, name = export(Path(app.env.doc2path(page))), f"{Path(page).name}.ipynb"
    (folder / name).write_bytes(notebook)
    script = f"Book.save({json.dumps(name)}, {json.dumps(notebook.decode())});\n"
    (folder / f"{name}.js").write_text(script, "ascii")  # for download.js


def add_wheel(app: Sphinx, error: Exception | None) -> None:
    if not error:
        build_wheel(app.outdir / "notebooks")


def drop_old_pdfs(app: Sphinx, error: Exception | None) -> None:
    """The site never offers a PDF that may say something other than its pages."""
    if error:
        return
    package = Path(impurity.__file__).parent
    sources: list[Path] = [
        *app.srcdir.glob("chapters/**/*.md"),
        *app.srcdir.glob("_toc.yml"),
    ]
    sources += package.rglob("*.p[yo]")
    changed = max(source.stat().st_mtime for source in sources)
    for code in LANGUAGES:
        with speaking(code):
            pdf = folder_of(app.outdir) / PDF
            if pdf.exists() and changed > pdf.stat().st_mtime:
                pdf.unlink()
                said = f"{pdf} was older than the pages, so it is gone. See: make pdf"
                logging.getLogger(__name__).info(said)
            if pdf.parent.exists():
                offer_pdf(pdf.parent)


def offer_pdf(site: Path) -> None:
    """Write the script that gives each page a link to the PDF, if there is one."""
    link = {"href": f"../{PDF}", "textContent": _("Download the book as a PDF")}
    script = f"Book.offer({json.dumps(link)});\n" if (site / PDF).exists() else ""
    (site / "_static/pdf.js").write_text(script, "ascii")
