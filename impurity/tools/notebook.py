"""Draw a tool's parts in a notebook, with ipywidgets."""

import re
from base64 import b64encode
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from impurity.language import _
from impurity.stills import show_with_still
from impurity.tools import Form, Part, Tool


def show_tool(tool: Tool) -> None:
    """Show a tool, and leave its first screen for the notebook to save."""
    first = tool({})  # just once, since a tool may start at random
    box = as_widget(lambda form: tool(form) if form else first)
    words = _("A tool, which needs a notebook program that can show widgets.")
    show_with_still(box, "".join(map(_as_still, first)), words)


def as_widget(tool: Tool) -> widgets.VBox:
    """Return a box that runs the tool again whenever the reader presses something."""
    box = widgets.VBox()
    fields: dict[str, Any] = {}
    uploads: dict[str, widgets.FileUpload] = {}  # kept, since each holds its file

    sliders: dict[tuple[str, int], widgets.FloatSlider] = {}  # kept, to keep the focus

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
                shown[-1].button_style = "info" if part["chosen"] else ""
                shown[-1].on_click(lambda _, name=part["name"]: press(name))
            elif "step" in part:
                shown += handle(part)
            elif "name" in part:
                buttons = [p["name"] for p in parts[k:] if p["kind"] == "button"]
                fields[part["name"]] = control(part, buttons)
                shown += [widgets.HTML(escape(part["label"])), fields[part["name"]]]
            else:
                shown.append(widgets.HTML(part._repr_html_()))
        old, box.children = box.children, shown
        for widget in {*old} - {*shown, *uploads.values()}:
            widget.close()

    def handle(part: Part) -> list[Any]:
        """Return a draggable picture, with a slider for each way that it can move."""
        name, shown = part["name"], [widgets.HTML(part._repr_html_())]
        fields[name] = part["value"]
        sizes = re.findall(r'(?:width|height)="([\d.]+)"', part["svg"])
        for axis, way in enumerate([_("across"), _("down")]):
            if part["step"][axis]:
                slider = sliders.setdefault((name, axis), widgets.FloatSlider())
                slider.unobserve_all("value")
                slider.description, slider.readout = way, False
                slider.max, slider.step = float(sizes[axis]), part["step"][axis]
                slider.value = float(part["value"].split()[axis])
                slider.observe(partial(drag, name, axis), "value")
                shown.append(slider)
        return shown

    def drag(name: str, axis: int, change: Any) -> None:
        point = fields[name].split()
        point[axis] = str(change["new"])
        fields[name] = " ".join(point)
        press(name)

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


def _as_still(part: Part) -> str:
    if part["kind"] == "hidden":
        return ""
    if "label" not in part:
        return part._repr_html_()
    label, value = escape(part["label"]), escape(part.get("value", ""))
    if part["kind"] == "button":
        label = f"<b>{label}</b>" if part["chosen"] else label
        return f"<button disabled>{label}</button> "
    if part["kind"] == "lines":
        held = f'<textarea disabled rows="5" style="width: 95%">\n{value}</textarea>'
    else:
        held = f'<input disabled value="{value}">'
    return f"<p><label>{label}<br>{held}</label></p>"


def _value(held: Any) -> str:
    if isinstance(held, widgets.FileUpload):
        return b64encode(held.value[0]["content"]).decode() if held.value else ""
    return held if isinstance(held, str) else held.value or ""
