"""Run a reader's code as a notebook would, and collect what it shows."""

import ast
import builtins
import linecache
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from traceback import walk_tb
from typing import Any

from impurity.drawing import draw_tree
from impurity.language import _
from impurity.tools import Part
from impurity.tree import Tree
from in_page.needs import NOT_IN_PAGE, needed_by

FILE = "<your code>"
LONGEST = 20_000  # characters of output


class Shown:
    """Stands in for the screen: a list of text, Markdown, tables and pictures."""

    def __init__(self) -> None:
        self.outputs: list[dict[str, str]] = []
        self.error, self.room = "", LONGEST

    def write(self, text: str) -> int:
        if self.room > 0:
            if not self.outputs or "text" not in self.outputs[-1]:
                self.outputs.append({"text": ""})
            self.outputs[-1]["text"] += text[: self.room]
            self.room -= len(text)
        return len(text)

    def flush(self) -> None:
        """There is nothing to wait for."""

    def display(self, thing: Any) -> None:
        if isinstance(thing, Tree) and thing._repr_html_():
            thing = draw_tree(thing)
        if isinstance(thing, Part):
            self.outputs.append(thing)
            return
        for method in "_repr_markdown_", "_repr_latex_":
            if self.room > 0 and hasattr(type(thing), method):
                self.outputs.append({"markdown": getattr(thing, method)()})
                self.room -= len(self.outputs[-1]["markdown"])
                return
        self.write(f"{thing!r}\n")

    def printed(self) -> list[dict[str, str]]:
        return [output for output in self.outputs if "text" in output]


def run(earlier: list[str], code: str, names: dict[str, Any]) -> Shown:
    """Run the code in `names`, after the earlier statements that it depends on."""
    shown, where = Shown(), ""
    linecache.cache[FILE] = len(code), None, code.splitlines(keepends=True), FILE
    try:
        body = ast.parse(code, FILE).body
        where = _("In an earlier cell, which this one depends on:") + "\n"
        with redirect_stdout(StringIO()):
            builtins.display = Shown().display  # type: ignore[attr-defined]
            for statement in needed_by(code, earlier):
                _execute([statement.node], "<earlier>", names)
        where, builtins.display = "", shown.display  # type: ignore[attr-defined]
        last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
        screen: Any = shown
        with redirect_stdout(screen), redirect_stderr(screen):
            _execute(body, FILE, names)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), FILE, "eval"), names)
                if value is not None:
                    shown.display(value)
    except BaseException as error:  # sys.exit() too
        shown.error = _describe(error, code, where)
        shown.outputs.append({"error": shown.error})
    vars(builtins).pop("display", None)
    return shown


def _execute(body: list[ast.stmt], file: str, names: dict[str, Any]) -> None:
    exec(compile(ast.Module(body, []), file, "exec"), names)


def _describe(error: BaseException, code: str, where: str) -> str:
    """Name the error and the reader's own line, and none of ours."""
    words = f"{type(error).__name__}: {error}"
    lines = [
        n
        for frame, n in walk_tb(error.__traceback__)
        if frame.f_code.co_filename == FILE
    ]
    if isinstance(error, SyntaxError) and error.filename in (FILE, "cell"):
        words, where = f"{type(error).__name__}: {error.msg}", ""
        lines = [error.lineno or 1] * (error.filename == FILE)
    elif isinstance(error, ImportError) and str(error.name).startswith(NOT_IN_PAGE):
        words = _("This needs {name}, which only the notebook has.").format(
            name=error.name
        )
    source = code.splitlines()
    if lines and lines[-1] <= len(source):
        where = _("line {number}:   {code}").format(
            number=lines[-1], code=source[lines[-1] - 1].strip() + "\n"
        )
    return where + words[:2000]
