"""Decide which pages to write again, besides those whose own source has changed."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment


def connect(app: Sphinx) -> None:
    app.connect("env-updated", pages_to_write)
    app.connect("build-finished", tidy)


def pages_to_write(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """A changed heading or number can spoil a link in a page that did not change."""
    record = _record(app)
    same = record.exists() and record.read_text("utf-8") == _outline(app)
    record.unlink(missing_ok=True)  # so that after a failure, all are written again
    return [] if same else sorted(env.found_docs)


def tidy(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    _record(app).write_text(_outline(app), "utf-8")
    stems = {Path(page).name for page in app.env.found_docs}
    built = [
        *app.outdir.glob("chapters/*.html"),
        *app.outdir.glob("notebooks/*.ipynb*"),
    ]
    for file in built:
        if file.name.split(".")[0] not in stems:  # renamed or removed
            file.unlink()


def _record(app: Sphinx) -> Path:
    return app.outdir / ".outline"


def _outline(app: Sphinx) -> str:
    places = [
        (page, address, name)
        for page in sorted(app.env.found_docs)
        for address, (_, _, name) in app.env.metadata[page]["myst_slugs"].items()
    ]
    return repr(places) + (app.srcdir / "_toc.yml").read_text("utf-8")
