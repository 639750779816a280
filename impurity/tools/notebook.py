"""Draw a tool's parts in a notebook, with ipywidgets."""

from base64 import b64encode
from html import escape
from typing import Any

import ipywidgets as widgets

from impurity.tools import Form, Part, Tool

TONES = {
    "heading": "font-weight: bold; font-size: 1.15em",
    "right": "border-left: 4px solid #00805c; padding-left: 0.5em",
    "not-yet": "border-left: 4px solid #c84b00; padding-left: 0.5em",
}


def as_widget(tool: Tool) -> widgets.VBox:
    """Return a box that runs the tool again whenever the reader presses something."""
    box = widgets.VBox()
    fields: dict[str, Any] = {}
    uploads: dict[str, widgets.FileUpload] = {}  # kept, since each holds its file

    def press(name: str) -> None:
        show({key: _value(held) for key, held in fields.items()} | {"pressed": name})

    def show(form: Form) -> None:
        parts, shown = tool(form), []
        fields.clear()
        for k, part in enumerate(parts):
            if part["kind"] == "hidden":
                fields[part["name"]] = part["value"]
            elif part["kind"] == "button":
                shown.append(widgets.Button(description=part["label"]))
                shown[-1].layout.width = "max-content"
                shown[-1].on_click(lambda _, name=part["name"]: press(name))
            elif "name" in part:
                buttons = [p["name"] for p in parts[k:] if p["kind"] == "button"]
                fields[part["name"]] = control(part, buttons)
                shown += [widgets.HTML(escape(part["label"])), fields[part["name"]]]
            else:
                shown.append(widgets.HTML(_html(part)))
        old, box.children = box.children, shown
        for widget in {*old} - {*uploads.values()}:
            widget.close()

    def control(part: Part, buttons: list[str]) -> Any:
        kind, name, value = part["kind"], part["name"], part["value"]
        if kind == "lines":
            return widgets.Textarea(value, rows=5, layout={"width": "95%"})
        if kind == "line":
            line = widgets.Text(value)
            if buttons:  # the only message that a line sends is for Enter
                line.on_msg(lambda *_: press(buttons[0]))
            return line
        if kind == "choice":
            chosen = value if value in part["options"] else None
            made = widgets.Dropdown(options=part["options"], value=chosen)
        elif name in uploads:
            return uploads[name]
        else:
            made = uploads[name] = widgets.FileUpload()
        made.observe(lambda _: press(name), "value")
        return made

    show({})
    return box


def _value(held: Any) -> str:
    if isinstance(held, widgets.FileUpload):
        return b64encode(held.value[0]["content"]).decode() if held.value else ""
    return held if isinstance(held, str) else held.value or ""


def _html(part: Part) -> str:
    if part["kind"] == "text":
        return f'<p style="{TONES.get(part["tone"], "")}">{escape(part["text"])}</p>'
    if part["kind"] == "picture":
        url = "data:image/svg+xml;base64," + b64encode(part["svg"].encode()).decode()
        return f'<img src="{url}" alt="{escape(part["alt"])}" style="max-width: none">'
    rows = ""
    for k, row in enumerate(part["rows"]):
        tag, style = "td" if k else "th", "text-align: left; padding-right: 1em"
        cells = (f'<{tag} style="{style}">{escape(cell)}</{tag}>' for cell in row)
        rows += f"<tr>{''.join(cells)}</tr>"
    return f"<table>{rows}</table>"
