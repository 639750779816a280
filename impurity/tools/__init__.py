"""Small programs with a form, each of which runs in the page and in a notebook.

A tool is a function from what its fields hold to what should now be shown. It keeps
nothing between calls, but for what it puts in a hidden field. All its text is plain.
"""

import json
import os
from collections.abc import Callable, Sequence
from html import escape
from typing import Any
from urllib.parse import quote

BUILDING_BOOK = "IMPURITY_BUILDING_BOOK"  # an environment variable, set by the build

MAX_SCREENS = 150


class Part(dict[str, Any]):
    """One thing to show. A table or a picture shows itself at the end of a cell."""

    def _repr_html_(self) -> str:
        if self["kind"] == "text":
            return f'<p class="{self["tone"]}">{escape(self["text"])}</p>'
        if self["kind"] == "picture":
            source = as_address(self["svg"])
            inner = f'<img class="sketch" src="{source}" alt="{escape(self["alt"])}"'
            inner += ' style="background: white; max-width: none">'
        else:
            tags = ["th"] + ["td"] * len(self["rows"])
            rows = (
                "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
                for tag, row in zip(tags, self["rows"])
            )
            inner = f'<table class="table"><tr>{"</tr><tr>".join(rows)}</tr></table>'
        return (
            f'<div class="scrolls" tabindex="0" style="overflow-x: auto">{inner}</div>'
        )


Form = dict[str, str]  # each field's value, and which button was "pressed"
Tool = Callable[[Form], list[Part]]


def as_address(svg: str) -> str:
    """Return the source of an img. Inside one, no text can turn into markup."""
    return "data:image/svg+xml," + quote(svg, safe=" =:/,;()")


def as_script(data: Any) -> str:
    """Return data for the page's scripts, in an element that no text can close."""
    packed = json.dumps(data, separators=(",", ":")).replace("</", r"<\/")
    packed = packed.replace("<!", r"\u003c!")
    return f'<script type="application/json">{packed}</script>'


def use(tool: Tool, *, remember: bool = True, prebuilt: bool = False) -> None:
    """Show a tool. In the page, the browser keeps its state if `remember` is on.

    A `prebuilt` tool has only buttons and hidden fields. The page stores all that it
    can show, up to 150 screens, and so answers at once without starting Python.
    """
    from IPython.display import HTML, display

    if BUILDING_BOOK in os.environ:
        name = f"{tool.__module__}.{tool.__name__}"
        data = {"name": name, "remember": remember, "parts": tool({})}
        if prebuilt:
            data |= {"remember": False, "screens": every_screen(tool)}
        display(HTML(f'<div class="tool">{as_script(data)}</div>'))
    else:
        from impurity.tools.notebook import show_tool

        show_tool(tool)


def every_screen(tool: Tool) -> list[tuple[list[Part], dict[str, int]]]:
    """List each screen, with the place in the list to which each button leads."""
    screens, leads = [tool({})], list[dict[str, int]]()
    for parts in screens:  # the list grows as new screens are found
        form = {part["name"]: part["value"] for part in parts if "value" in part}
        leads.append({})
        for name in (part["name"] for part in parts if part["kind"] == "button"):
            if (after := tool(form | {"pressed": name})) not in screens:
                screens.append(after)
            leads[-1][name] = screens.index(after)
        if len(screens) > MAX_SCREENS:
            raise ValueError(f"a prebuilt tool may have at most {MAX_SCREENS} screens")
    return list(zip(screens, leads))


def text(words: str, tone: str = "") -> Part:
    """A paragraph. Its tone may be "heading", "right" or "not-yet"."""
    return Part(kind="text", text=words, tone=tone)


def table(*rows: Sequence[Any]) -> Part:
    """The first row is the header."""
    return Part(kind="table", rows=[[*map(str, row)] for row in rows])


def picture(svg: str, alt: str) -> Part:
    return Part(kind="picture", svg=svg, alt=alt)


def draggable(
    svg: str, alt: str, name: str, at: Sequence[float], step: Sequence[float]
) -> Part:
    """A picture with a handle at the point `at`, in the picture's own px.

    A press or a drag anywhere on it runs the tool with `name` as "pressed", and the
    point as that field's value, "x y". The arrow keys move from `at` by `step`, an
    (x, y) pair. In a notebook, a slider stands in for each direction that has a step.
    """
    value = " ".join(f"{number:.6g}" for number in at)
    return Part(picture(svg, alt), name=name, value=value, step=[*map(float, step)])


def field(kind: str, name: str, label: str, value: str, options: Sequence = ()) -> Part:
    """A "line" or "lines" of text, a "choice", a "file" or something "hidden".

    Enter in a line presses the next button. A new choice or file runs the tool at
    once, with the field's name as "pressed". A file's value is its bytes in base 64.
    """
    shown = {"name": name, "label": label, "value": value, "options": [*options]}
    return Part(shown, kind=kind)


def button(name: str, label: str, chosen: bool | None = None) -> Part:
    """`chosen` is for one of a set of buttons, to show which is in force."""
    return Part(kind="button", name=name, label=label, chosen=chosen)
