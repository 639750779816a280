"""Turn a chapter into a notebook of plain Markdown and code, for any front end."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from impurity.exercises import all_keys
from impurity.exercises.kinds import Calculate, Choose, Prove
from impurity.language import _, language
from pages import exercise_title, exercises, places, read
from structure import Block, anchor, inlines, page_links
from wheel_file import WHEEL

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def export(page: Path) -> bytes:
    """Return the .ipynb file for a page. The same page always gives the same bytes."""
    cells: list[NotebookNode] = []
    for piece in _pieces(page):
        if not isinstance(piece, str):
            cells.append(piece)
        elif cells and cells[-1].cell_type == "markdown":
            cells[-1].source += f"\n\n{piece}"
        else:
            cells.append(new_markdown_cell(piece))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            cell.source = _relinked(cell.source, page.parent)
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return nbformat.writes(notebook).encode()


def _pieces(page: Path) -> Iterator[NotebookNode | str]:
    """Yield new cells, and Markdown that goes on in the current one."""
    for block in read(page):
        if block.kind == "exercise":
            if block is exercises(page)[0]:
                yield new_code_cell("from impurity.exercises import check")
            yield from _exercise_cells(block)
        elif block.kind == "cell":
            yield from _code_cell(block)
        elif block.address:  # front ends fold and link by cell
            yield new_markdown_cell(_markdown(block))
        elif block.kind != "front":
            yield _markdown(block)
        if block.level == 1 and {"cell", "exercise"} & {b.kind for b in read(page)}:
            yield _how_to_run()
            if language() != "en":
                yield new_code_cell(
                    f'from impurity import set_language\n\nset_language("{language()}")'
                )


def _how_to_run() -> str:
    return _(
        "> **To start,** choose *Run All Cells* from the *Run* menu, or *Run All* in "
        "VS Code. That draws the figures and makes them move.\n>\n"
        "> If Python cannot find `impurity`, choose *Download the package* at the top "
        "of this page in the book, and save it beside this notebook. Then run "
        "`%pip install {wheel}` in a new cell, once, and restart the kernel. You need "
        "Python 3.11 or newer."
    ).format(wheel=WHEEL)


def _code_cell(cell: Block) -> Iterator[NotebookNode | str]:
    if cell.label:
        yield f"**{cell.label}**"
    if "remove-cell" not in cell.tags:  # those only guard the numbers in the prose
        hidden = {"hide-input", "remove-input"} & {*cell.tags}
        folded = {"jupyter": {"source_hidden": True}} if hidden else {}
        yield new_code_cell(cell.text, metadata=folded)


def _exercise_cells(exercise: Block) -> Iterator[NotebookNode | str]:
    key, (*question, hint, solution) = all_keys()[exercise.address], exercise.children
    yield new_markdown_cell(f"***\n\n**{exercise_title(exercise)}**")
    starter = None
    if not isinstance(key, Calculate | Choose | Prove):
        starter = next(block for block in question if block.kind == "code")
    yield from (_markdown(block) for block in question if block is not starter)
    if isinstance(key, Choose):
        yield _lettered(key)
    if isinstance(key, Prove):
        how = _(
            "Put the proof together, in any sound order. Leave out the steps that are "
            "false or needless."
        )
        title = _("Try it on paper first. Then open these steps.")
        yield _folded(title, f"{how}\n\n{_lettered(key)}")
    if isinstance(key, Calculate | Choose | Prove):
        comment = _("Between the quotes: {form}.").format(form=key.prompt())
        yield new_code_cell(f'# {comment}\ncheck("{exercise.address}", "")')
    elif starter:
        yield new_code_cell(starter.text)
    yield from map(_markdown, [hint, solution])


def _lettered(key: Choose | Prove) -> str:
    return "\n\n".join(f"({x}) {text}" for x, text in key.texts.items())


def _folded(title: str, body: str) -> str:
    return f"<details>\n<summary>{title}</summary>\n\n{body}\n\n</details>"


def _markdown(block: Block) -> str:
    body = "\n\n".join(map(_markdown, block.children))
    if block.kind == "dropdown":
        return _folded(block.text, body)
    if block.kind == "admonition":  # a link in a notebook can land only on a heading
        title = f"#### {block.label}" if block.label else f"**{block.text}**"
        return indent(f"{title}\n\n{body}", "> ", lambda line: True)
    if block.kind == "maths":  # on one line, it survives inside a quotation
        return " ".join(block.source.split())
    if "}`" in block.source and (roles := inlines(block.source, "myst_role")):
        raise ValueError(f"a notebook cannot show the role {roles[0].meta['name']}")
    return block.source


def _relinked(text: str, folder: Path) -> str:
    for written, stem, address in page_links(text):
        link = f"{stem}.ipynb"
        if address:
            place = places(folder / f"{stem}.md")[address]
            link += f"#{anchor(place.label or place.text)}"
        text = text.replace(f"]({written})", f"]({link})")
    return text
