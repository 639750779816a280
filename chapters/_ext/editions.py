"""The site in each language. The English build starts the Japanese one beside it."""

import os
import shutil
import subprocess
import sys
from functools import partial
from gettext import NullTranslations
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from docutils import nodes
from jupyter_book.sphinx import build_sphinx
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import SphinxError

from impurity.language import LANGUAGES, N_, VARIABLE, _, language
from pages import CHAPTERS, source, translation_of

# What Sphinx and the theme say, and may not themselves translate.
THEME = [N_("Skip to main content"), N_("Back to top"), N_("light/dark"), N_("Page")]
THEME += [N_("Link to this heading")]


class BookWords(NullTranslations):
    def gettext(self, message: str) -> str:
        return _(message)


def connect(app: Sphinx) -> None:
    app.connect("config-inited", set_words)
    app.connect("html-page-context", add_twin)
    if language() != "en":
        app.connect("source-read", translate_page, priority=100)
        app.connect("doctree-read", translate_parts, priority=400)
    elif (CHAPTERS / "ja").exists():
        app.connect("builder-inited", start_japanese, priority=900)


def folder_of(english: Path) -> Path:
    """Return where the language in force keeps what English keeps in a folder."""
    return english if language() == "en" else english / language()


def set_words(app: Sphinx, config: Config) -> None:
    app.translator.add_fallback(BookWords())
    config.author = _("the Impurity authors")
    config.nb_code_prompt_show = _("Show the code")
    config.nb_code_prompt_hide = _("Hide the code")
    config.html_theme_options["search_bar_text"] = _("Search this book")
    if language() != "en":
        notice = _("No native speaker has reviewed this translation.")
        config.html_theme_options["extra_footer"] = f"<p>{notice}</p>"


def translate_page(app: Sphinx, name: str, text: list[str]) -> None:
    page = Path(app.env.doc2path(name))
    app.env.note_dependency(str(translation_of(page)))
    text[0] = source(page)


def translate_parts(app: Sphinx, doctree: nodes.document) -> None:
    for part in doctree.findall(addnodes.toctree):
        part["caption"] = part["caption"] and _(part["caption"])


def add_twin(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    """Tell the templates the way to this page in the other edition."""
    if (CHAPTERS / "ja").exists():
        other, folder = ("ja", "ja") if language() == "en" else ("en", "..")
        address = f"{'../' * page.count('/')}{folder}/{page}.html"
        context["twin"] = {"code": other, "name": LANGUAGES[other], "address": address}


def start_japanese(app: Sphinx) -> None:
    folder, log = app.outdir.parent / "ja/html", TemporaryFile()  # noqa: SIM115
    build = subprocess.Popen(
        [sys.executable, __file__, app.srcdir, folder],
        env=os.environ | {VARIABLE: "ja"},
        stdout=log,
        stderr=log,
    )
    app.connect("build-finished", partial(join, build, log, folder), priority=900)


def join(
    build: subprocess.Popen, log: IO[bytes], folder: Path, app: Sphinx, error: Any
) -> None:
    if error:
        build.terminate()
    elif build.wait():
        log.seek(0)
        report = log.read().decode(errors="replace")
        raise SphinxError(f"the Japanese edition did not build:\n{report}")
    else:
        for old in "chapters", "notebooks":
            shutil.rmtree(app.outdir / "ja" / old, ignore_errors=True)
        shutil.copytree(folder, app.outdir / "ja", dirs_exist_ok=True)


def build_translation(book: Path, folder: Path) -> None:
    settings = {"language": language(), "external_toc_path": str(book / "_toc.yml")}
    settings |= {"latex_individualpages": ""}  # it must be given
    failure = build_sphinx(
        book,
        folder,
        noconfig=True,
        path_config=book / "_config.yml",
        confoverrides=settings,
        quiet=True,
        warningiserror=True,
    )
    sys.exit(1 if failure else 0)


if __name__ == "__main__":
    build_translation(*map(Path, sys.argv[1:]))
