"""Small programs with a form, each of which runs in the page and in a notebook.

A tool is a function from what its fields hold to what should now be shown. It keeps
nothing between calls, but for what it puts in a hidden field. All its text is plain.
"""

import json
import os
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

BUILDING_BOOK = "IMPURITY_BUILDING_BOOK"  # an environment variable, set by the build

Part = dict[str, Any]
Form = dict[str, str]  # each field's value, and which button was "pressed"
Tool = Callable[[Form], list[Part]]


def use(tool: Tool, *, remember: bool = True) -> None:
    """Show a tool. In the page, the browser keeps its state if `remember` is on."""
    from IPython.display import HTML, display

    if BUILDING_BOOK in os.environ:
        name = f"{tool.__module__}.{tool.__name__}"
        data = escape(
            json.dumps({"name": name, "remember": remember, "parts": tool({})})
        )
        display(HTML(f'<div class="tool" data-tool="{data}"></div>'))
    else:
        from impurity.tools.notebook import as_widget

        display(as_widget(tool))


def text(words: str, tone: str = "") -> Part:
    """A paragraph. Its tone may be "heading", "right" or "not-yet"."""
    return {"kind": "text", "text": words, "tone": tone}


def table(*rows: Sequence[Any]) -> Part:
    """The first row is the header."""
    return {"kind": "table", "rows": [[*map(str, row)] for row in rows]}


def picture(svg: str, alt: str) -> Part:
    return {"kind": "picture", "svg": svg, "alt": alt}


def field(kind: str, name: str, label: str, value: str, options: Sequence = ()) -> Part:
    """A "line" or "lines" of text, a "choice", a "file" or something "hidden".

    Enter in a line presses the next button. A new choice or file runs the tool at
    once, with the field's name as "pressed". A file's value is its bytes in base 64.
    """
    shown = {"name": name, "label": label, "value": value, "options": [*options]}
    return {"kind": kind} | shown


def button(name: str, label: str) -> Part:
    return {"kind": "button", "name": name, "label": label}
