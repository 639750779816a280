"""Turn a chapter into a notebook of plain Markdown and code, for any front end."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

import jupytext
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from impurity.exercises import all_keys
from impurity.exercises.kinds import Calculate, Choose, Key, Prove
from printed.notes import NOTE

FLAGS = re.DOTALL | re.MULTILINE
EXERCISE = re.compile(r"^::::\{exercise\} (\S+) (\S+)\n(.*?)^::::$", FLAGS)
BOX = re.compile(r"^:::\{(\w+)\} ([^\n]*)\n(?::class: [^\n]*\n)?(.*?)^:::$", FLAGS)
PYTHON = re.compile(r"^```python\n(.*?)\n```$", FLAGS)
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
STEPS = """<details>
<summary>Try it on paper first. Then open these steps.</summary>

Put the proof together, in any sound order. Leave out the steps that are false or \
needless.

{}

</details>
"""


def anchor(heading: str) -> str:
    """Name a heading as Jupyter does, so that one link serves page and notebook."""
    return heading.replace(" ", "-")


def exercise_title(page: str, levels: list[str], key: Key) -> str:
    """Name the last of a page's exercises so far, from the levels of them all."""
    level, quick = levels[-1], levels.count("quick")
    number = len(levels) - quick
    if level == "quick":
        return f"Quick question {quick}"
    if level == "review":
        return f"Question {number}"
    chapter = re.match(r"0*(\d+)-", page)
    prefix = f"{chapter[1]}." if chapter else ""
    return f"Exercise {prefix}{number} · {level} · {key.kind}"


def export(page: Path) -> bytes:
    """Return the .ipynb file for a page. The same page always gives the same bytes."""
    cells: list[NotebookNode] = []
    levels: list[str] = []
    for cell in jupytext.read(page, fmt="md:myst").cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "markdown":
            cells += _prose_cells(cell.source, page.stem, levels)
        elif "remove-cell" not in tags:  # those only guard the numbers in the prose
            hidden = "hide-input" in tags or "remove-input" in tags
            folded = {"jupyter": {"source_hidden": True}} if hidden else {}
            cells.append(new_code_cell(cell.source, metadata=folded))
    cells = [cell for cell in cells if cell.source]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return nbformat.writes(notebook).encode()


def _prose_cells(text: str, page: str, levels: list[str]) -> Iterator[NotebookNode]:
    position = 0
    for match in EXERCISE.finditer(text):
        yield from _sections(text[position : match.start()])
        slug, level, body = match.groups()
        levels.append(level)
        if len(levels) == 1:
            yield new_code_cell("from impurity.exercises import check")
        title = exercise_title(page, levels, all_keys()[slug])
        yield from _exercise_cells(slug, title, body)
        position = match.end()
    yield from _sections(text[position:])


def _sections(text: str) -> Iterator[NotebookNode]:
    """Start a cell at each heading, since front ends fold and link by cell."""
    return map(_markdown, re.split(r"\n(?=#{2,3} )", text))


def _exercise_cells(slug: str, title: str, body: str) -> Iterator[NotebookNode]:
    key, fold = all_keys()[slug], body.index(":::{dropdown}")
    question, code = body[:fold], ""
    if starter := PYTHON.search(question):
        question, code = question.replace(starter[0], ""), starter[1]
    if isinstance(key, Choose):
        question += _lettered(key)
    if isinstance(key, Prove):
        question += STEPS.format(_lettered(key))
    if isinstance(key, Calculate | Choose | Prove):
        code = f'# Between the quotes: {key.prompt()}.\ncheck("{slug}", "")'
    yield _markdown(f"***\n\n**{title}**\n\n{question}")
    yield new_code_cell(code)
    yield _markdown(body[fold:])


def _lettered(key: Choose | Prove) -> str:
    return "\n\n".join(f"({x}) {text}" for x, text in key.texts.items())


def _markdown(text: str) -> NotebookNode:
    text = re.sub(r"(\]\([\w-]+)\.md(?=[#)])", r"\1.ipynb", text)
    text = NOTE.sub("", text)
    # On one line, displayed maths survives inside a quotation.
    text = re.sub(r"^\$\$.*?\$\$$", lambda m: " ".join(m[0].split()), text, flags=FLAGS)
    text = BOX.sub(_box, text)
    if unknown := re.search(r"^(:::|```\{).*|\{\w[\w:-]*\}`", text, re.MULTILINE):
        raise ValueError(f"a notebook cannot show {unknown[0]!r}: see CONTRIBUTING.md")
    return new_markdown_cell(text.strip())


def _box(match: re.Match[str]) -> str:
    directive, title, body = match.groups()
    if directive == "dropdown":
        return (
            f"<details>\n<summary>{title}</summary>\n\n{body.strip()}\n\n</details>\n"
        )
    if directive == "admonition":
        return indent(f"**{title}**\n\n{body.strip()}", "> ", lambda line: True)
    return match[0]
