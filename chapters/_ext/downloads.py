"""What a reader can take away: each page's notebook, and the package."""

import json
import shutil
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from impurity.language import _
from notebook_export import export
from wheel_file import WHEEL, build_wheel


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", add_links)
    app.connect("build-finished", add_files)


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


def add_files(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    folder = app.outdir / "notebooks"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for page in map(Path, map(app.env.doc2path, app.env.found_docs)):
        notebook, name = export(page), f"{page.stem}.ipynb"
        (folder / name).write_bytes(notebook)
        script = f"Book.save({json.dumps(name)}, {json.dumps(notebook.decode())});\n"
        (folder / f"{name}.js").write_text(script, "ascii")  # for download.js
    build_wheel(folder)
