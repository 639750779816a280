"""The site in each language. The English build starts the Japanese one beside it."""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import SphinxError
from sphinx.locale import get_translation

from impurity.language import LANGUAGES, N_, VARIABLE, _, catalogue, language
from pages import CHAPTERS, source, translation_of

# What the theme says, and does not itself translate.
THEME = [N_("Skip to main content"), N_("Back to top"), N_("light/dark"), N_("Page")]


def connect(app: Sphinx) -> None:
    app.connect("config-inited", set_words)
    app.connect("html-page-context", add_twin)
    if language() != "en":
        app.connect("source-read", translate_page, priority=100)
        app.connect("doctree-read", translate_parts, priority=400)
    elif (CHAPTERS / "ja").exists():
        app.connect("builder-inited", start_japanese, priority=900)


def site_of(english: Path) -> Path:
    """Return the folder of the site in the language that is in force."""
    return english if language() == "en" else english / language()


def build_of(english: Path) -> Path:
    """Likewise for the folder in which it is built."""
    return english if language() == "en" else english / language() / "_build"


def set_words(app: Sphinx, config: Config) -> None:
    config.language = language()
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
    """Give the templates the book's words, and the way to this page's twin."""
    words, theirs = catalogue(language()), get_translation("sphinx")
    context["_"] = lambda text: words.get((None, text)) or theirs(text)
    if (CHAPTERS / "ja").exists():
        other, folder = ("ja", "ja") if language() == "en" else ("en", "..")
        address = f"{'../' * page.count('/')}{folder}/{page}.html"
        context["twin"] = {"code": other, "name": LANGUAGES[other], "address": address}


def start_japanese(app: Sphinx) -> None:
    folder, log = app.outdir.parent / "ja", TemporaryFile()  # noqa: SIM115
    program = "from jupyter_book.cli.main import main; main()"
    command = [sys.executable, "-c", program, "build", str(app.srcdir), "-W", "-q"]
    build = subprocess.Popen(
        [*command, "--path-output", str(folder)],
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
        shutil.copytree(folder / "_build/html", app.outdir / "ja", dirs_exist_ok=True)
