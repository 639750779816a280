"""A tool in a notebook, worked by setting values and clicking."""

from datetime import datetime

import ipywidgets as widgets
import pytest

from impurity.sketch import svg
from impurity.tools import (
    button,
    draggable,
    every_screen,
    field,
    picture,
    table,
    text,
    use,
)
from impurity.tools.notebook import as_widget
from impurity.tools.own_table import own_table


def find(box, kind):
    return [child for child in box.children if isinstance(child, kind)]


def upload(box, data):
    file = {"name": "a.csv", "type": "", "size": len(data), "content": memoryview(data)}
    find(box, widgets.FileUpload)[0].value = [file | {"last_modified": datetime.now()}]


def test_every_field_is_passed_back_with_what_was_pressed():
    forms = []

    def tool(form):
        forms.append(form)
        return [
            button("before", "Before"),
            field("file", "f", "File", ""),
            field("line", "a", "Line", form.get("a", "")),
            field("choice", "c", "Choice", form.get("c", "x"), ["x", "y"]),
            field("hidden", "calls", "", str(len(forms))),
            button("go", "Go"),
        ]

    box = as_widget(tool)
    upload(box, b"hi")
    find(box, widgets.Text)[0].value = "typed"
    find(box, widgets.Dropdown)[0].value = "y"
    find(box, widgets.Button)[0].click()
    find(box, widgets.Text)[0]._handle_custom_msg({"event": "submit"}, [])
    assert [form.get("pressed") for form in forms] == [None, "f", "c", "before", "go"]
    assert forms[-1] == {
        "f": "aGk=",
        "a": "typed",
        "c": "y",
        "calls": "4",
        "pressed": "go",
    }


def test_text_stays_text():
    bad = '"><b>'
    parts = [text(bad), table([bad], [bad]), picture("<svg/>", bad)]
    box = as_widget(lambda _: [*parts, field("lines", "a", bad, "")])
    html = "".join(child.value for child in find(box, widgets.HTML))
    assert "<b>" not in html and html.count("&quot;&gt;&lt;b&gt;") == 5
    assert 'src="data:image/svg+xml,%3Csvg/%3E"' in html


def test_the_still_is_the_first_screen_and_its_text_stays_text(monkeypatch):
    shown, bad, numbers = [], '"></textarea><i>', iter(range(9))
    monkeypatch.setattr("impurity.stills.display", shown.append)
    fields = [
        field(kind, kind, bad, bad, [bad]) for kind in ("line", "lines", "choice")
    ]
    fields += [field("hidden", "key", "", "the answer"), button("go", bad)]
    use(lambda _: [text(f"Question {next(numbers)}"), *fields])
    live, still = shown[0].children[0].children[0].value, shown[1]._repr_html_()
    assert "Question 0" in live and live in still and "the answer" not in still
    assert "<i>" not in still and still.count("&lt;i&gt;") == 7


def test_from_a_file_to_a_prediction():
    box = as_widget(own_table)
    upload(box, b"m,kind\n" + b"1,small\n9,large\n" * 6)
    find(box, widgets.Dropdown)[-1].value = "kind"
    find(box, widgets.Textarea)[-1].value = "m\n20"
    find(box, widgets.Button)[-1].click()
    assert ">large<" in box.children[-1].value and ">20<" in box.children[-1].value


def test_a_draggable_picture_has_sliders_in_a_notebook():
    def snaps(form):
        x = 20 * round(float(form.get("at", "40 0").split()[0]) / 20)
        drawn = draggable(svg([], 340, 100), "A point", "at", (x, 7), (20, 0))
        return [drawn, text(f"x is {x}")]

    box = as_widget(snaps)
    _, slider, _ = box.children
    slider.value = 125
    assert box.children[1] is slider and slider.value == 120
    assert "x is 120" in box.children[2].value


def test_a_prebuilt_tool_lists_its_screens_and_must_have_few():
    def counter(form, top=3):
        n = (int(form.get("n", -1)) + 1) % top
        return [field("hidden", "n", "", str(n)), button("more", "More")]

    assert [leads["more"] for _, leads in every_screen(counter)] == [1, 2, 0]
    with pytest.raises(ValueError, match="at most 150"):
        every_screen(lambda form: counter(form, 999))
