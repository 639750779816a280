"""The reader's own copies of the notebooks, in a folder that version 0.1.0 made."""

import os
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell

import lab

# Version 0.1.0 wrote these bytes, to both page.ipynb and .originals/page.ipynb.
RELEASED = rb"""{
 "cells": [
  {
   "cell_type": "markdown",
   "id": "cell-0",
   "metadata": {},
   "source": [
    "# Old"
   ]
  },
  {
   "cell_type": "code",
   "execution_count": null,
   "id": "cell-1",
   "metadata": {
    "jupyter": {
     "source_hidden": true
    }
   },
   "outputs": [],
   "source": [
    "x = 1\n",
    "x + 1"
   ]
  }
 ],
 "metadata": {
  "kernelspec": {
   "display_name": "Python 3",
   "language": "python",
   "name": "python3"
  }
 },
 "nbformat": 4,
 "nbformat_minor": 5
}"""
NEWER = RELEASED.replace(b"# Old", b"# New")
DAMAGED = [b"", RELEASED[:200], b"\xff\xfe", b"[]", b"{}", b'{"cells": [1]}']


@pytest.fixture
def copy(tmp_path):
    (tmp_path / "page.md").write_text("# New")
    (tmp_path / "notebooks/.originals").mkdir(parents=True)
    for name in "page.ipynb", ".originals/page.ipynb":
        (tmp_path / "notebooks" / name).write_bytes(RELEASED)
    return tmp_path / "notebooks/page.ipynb"


@pytest.fixture
def update(copy, monkeypatch):
    def to_edition(newest):
        monkeypatch.setattr(lab, "export", lambda page: newest)
        return lab.update_copies(copy.parent.parent, copy.parent)

    return to_edition


def save(copy, change):
    notebook = nbformat.read(copy, 4)
    change(notebook)
    nbformat.write(notebook, copy)
    return copy.read_bytes()


def test_an_untouched_copy_follows_the_book(copy, tmp_path):
    for title in "# New", "# Newer still":
        (tmp_path / "page.md").write_text(title)
        assert lab.update_copies(tmp_path, copy.parent) == []
        assert title in copy.read_text()


def test_a_run_copy_keeps_its_outputs_until_the_book_has_something_newer(copy, update):
    save(copy, lambda notebook: NotebookClient(notebook).execute())
    run = save(copy, lambda notebook: notebook.cells.append(new_code_cell()))
    assert b"language_info" in run and b"execute_result" in run
    for same_cells in RELEASED, RELEASED.replace(b"cell-1", b"another-id"):
        assert update(same_cells) == [] and copy.read_bytes() == run
    assert update(NEWER) == [] and copy.read_bytes() == NEWER


@pytest.mark.parametrize(
    "edit",
    [
        lambda nb: nb.cells[1].update(source="x = 2"),
        lambda nb: nb.cells[0].update(cell_type="raw"),
        lambda nb: nb.cells[0].update(attachments={"a.png": {"image/png": "aGk="}}),
        lambda nb: nb.cells.extend([new_markdown_cell("My notes"), new_code_cell()]),
        lambda nb: nb.cells.reverse(),
        lambda nb: nb.cells.pop(),
    ],
)
def test_an_edited_copy_is_kept(copy, update, edit):
    mine = save(copy, edit)
    assert update(RELEASED) == []
    for _ in range(2):
        [note] = update(NEWER)
        assert "newer page.ipynb" in note
    shutil.rmtree(copy.parent / ".originals")
    assert len(update(NEWER)) == 1 and copy.read_bytes() == mine

    copy.rename(copy.with_name("mine.ipynb"))
    assert update(NEWER) == [] and copy.read_bytes() == NEWER


@pytest.mark.parametrize("name", ["page.ipynb", ".originals/page.ipynb"])
@pytest.mark.parametrize("damage", DAMAGED, ids=range(len(DAMAGED)))
def test_a_damaged_file_is_kept_and_named(copy, update, name, damage):
    (copy.parent / name).write_bytes(damage)
    before = copy.read_bytes()
    [note] = update(NEWER)
    assert note.startswith(f"{name} cannot be read")
    assert (copy.parent / name).read_bytes() == damage and copy.read_bytes() == before

    copy.rename(copy.with_name("mine.ipynb"))  # as the note says
    assert update(NEWER) == update(NEWER) == [] and copy.read_bytes() == NEWER


def test_a_copy_that_cannot_be_opened_does_not_stop_the_rest(copy, update, tmp_path):
    copy.unlink()
    copy.mkdir()
    (tmp_path / "summary.md").touch()
    [note] = update(NEWER)
    assert note.startswith("page.ipynb cannot be read") and copy.is_dir()
    assert copy.with_name("summary.ipynb").read_bytes() == NEWER


@pytest.mark.parametrize("written", [0, 1])
def test_a_full_disk_leaves_whole_files(copy, update, monkeypatch, written):
    room = [None] * written

    def fsync(descriptor):
        if not room:
            raise OSError("No space left on device")
        room.pop()

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", fsync)
        [note] = update(NEWER)
    assert "page.ipynb" in note and "No space" in note
    files = [x.read_bytes() for x in copy.parent.rglob("*") if x.is_file()]
    assert sorted(files) == sorted([[RELEASED, NEWER][written], RELEASED])
    assert update(NEWER) == [] and copy.read_bytes() == NEWER
