"""Copy the chapters into notebooks/ and open JupyterLab there.

Run it as `python chapters/_ext/lab.py`. `--edition ja` gives the Japanese notebooks, in
notebooks/ja/. Any other arguments are passed on to JupyterLab.
"""

import os
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat

from impurity.language import LANGUAGES, _, speaking
from notebook_export import export
from pages import CHAPTERS


def update_copies(chapters: Path, folder: Path) -> list[str]:
    """Refresh the copies that the reader has not edited, and report on the others."""
    originals = folder / ".originals"  # each copy as it was handed over
    originals.mkdir(parents=True, exist_ok=True)
    notes = []
    for page in sorted(chapters.glob("*.md")):
        name, newest = f"{page.stem}.ipynb", export(page)
        try:
            notes.append(update_copy(folder / name, originals / name, newest))
        except OSError as error:
            notes.append(f"{name} could not be brought up to date: {error}")
    return [note for note in notes if note]


def update_copy(copy: Path, original: Path, newest: bytes) -> str:
    """Bring one copy up to date if that loses no work. Return a note, or nothing."""
    if os.path.lexists(copy):
        mine, handed_over, new = read_work(copy), read_work(original), work_in(newest)
        if mine is None:
            return _(
                "{name} cannot be read as a notebook, so it was kept as it is. "
                "To get a fresh one as well, rename it and run this again."
            ).format(name=copy.name)
        if handed_over is None and os.path.lexists(original):
            return _(
                "{original} cannot be read as a notebook, "
                "so there is no telling whether you changed {name}. Both were "
                "kept. To get a fresh one as well, rename yours and run this again."
            ).format(original=f"{original.parent.name}/{original.name}", name=copy.name)
        if mine not in (handed_over, new):
            if handed_over == new:
                return ""
            return _(
                "The book has a newer {name}. You changed yours, so it was kept. "
                "To get the new one as well, rename yours and run this again."
            ).format(name=copy.name)
        never_saved = handed_over and copy.read_bytes() == original.read_bytes()
        if mine == new and not never_saved:  # it keeps its outputs
            write_whole(original, newest)
            return ""
    write_whole(copy, newest)  # first, or a stop here would make it look edited
    write_whole(original, newest)
    return ""


def work_in(notebook: bytes) -> list[tuple[str, str, Any]]:
    """List what a reader can write. Opening or running a notebook changes the rest."""
    cells = [
        (cell.cell_type, cell.source, cell.get("attachments") or {})
        for cell in nbformat.v4.reads(notebook.decode()).cells
    ]
    while cells and cells[-1][1:] == ("", {}):  # Shift+Enter adds one at the end
        cells.pop()
    return cells


def read_work(path: Path) -> list[tuple[str, str, Any]] | None:
    try:
        return work_in(path.read_bytes())
    except Exception:  # a damaged file can trip nbformat in any number of ways
        return None


def write_whole(path: Path, data: bytes) -> None:
    """Leave either the old file or the new, even if the disk fills or power fails."""
    with suppress(OSError):
        if path.read_bytes() == data:  # or an open JupyterLab would see a change
            return
    path = path.resolve()  # a link stays a link
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def main() -> None:
    from jupyterlab.labapp import main as open_lab

    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--edition", choices=LANGUAGES, default="en")
    options, others = parser.parse_known_args()
    folder = CHAPTERS.parent / "notebooks"
    if options.edition != "en":
        folder /= options.edition
    with speaking(options.edition):
        for note in update_copies(CHAPTERS, folder):
            print(note, flush=True)
    settings = [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/lab/tree/welcome.ipynb",
    ]
    open_lab(argv=settings + others)


if __name__ == "__main__":
    main()
