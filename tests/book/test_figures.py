"""The live figures in the built pages."""

import re
from functools import partial
from io import BytesIO
from urllib.parse import unquote

import jupytext
import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from book_files import pages_with
from impurity import tools, widgets


def figures_in(source, monkeypatch):
    """Run a page's cells, to draw afresh what its controls should show."""
    figures = []

    def collect(plot, labels=None, **controls):
        if controls:
            figures.append(widgets.LiveFigure(plot, labels or {}, controls))
            # Later cells may reuse a name, so draw both ends of each control now.
            figures[-1].ends = {
                (k, key): figures[-1].draw((*start[:k], place, *start[k + 1 :]))
                for start in [figures[-1].start]
                for k in range(len(start))
                for key, place in [("Home", 0), ("End", -1)]
            }

    monkeypatch.setattr(widgets, "explore", collect)
    monkeypatch.setattr(tools, "use", lambda *_, **options: None)
    cells = [
        c for c in jupytext.read(source, fmt="md:myst").cells if c.cell_type == "code"
    ]
    namespace = {}
    while "explore(" in "".join(cell.source for cell in cells):
        exec(cells.pop(0).source, namespace)
    return figures


def shapes(svg):
    """The drawing, without the names that Matplotlib makes up for its parts."""
    return re.findall(r' (?:d|x|y)="[^"]*"|>[^<>\n]+</text>', svg)


@pages_with("explore(plot")
def test_every_control_shows_the_right_frame(visit, source, monkeypatch):
    figures, page = figures_in(source, monkeypatch), visit(source.stem)
    boxes = page.locator(".figure-box.live").all()
    assert len(boxes) == len(figures)
    for box, figure in zip(boxes, figures):
        seen = set()
        for (k, key), (svg, caption) in figure.ends.items():
            before = page.locator(".readout").all_text_contents()
            inputs = box.locator(".control").nth(k).locator("input")
            if is_slider := inputs.count() == 1:
                inputs.press(key)
            else:
                inputs.nth(-(key == "End")).press("Space")
            frame = box.locator(".frame").get_attribute("src").partition(",")[2]
            assert shapes(unquote(frame)) == shapes(svg)
            assert box.locator(".readout").text_content() == caption
            value = list(figure.values.values())[k][-(key == "End")]
            if is_slider:
                shown = box.locator(".control").nth(k).locator(".value").text_content()
                assert float(shown) == pytest.approx(value, rel=1e-3)
            after = page.locator(".readout").all_text_contents()
            assert sum(a != b for a, b in zip(before, after)) <= 1
            seen.add(frame)
            start = figure.start[k]
            inputs.fill(str(start)) if is_slider else inputs.nth(start).check()
        assert len(seen) > 1


@pages_with("\nuse(", "**Try it.**")
def test_every_figure_to_touch_answers(visit, source):
    page = visit(source.stem, has_touch=True, viewport={"width": 375, "height": 700})
    assert (found := page.locator(".tool:has(img)").all())
    for tool in found:
        image = tool.locator("img").first
        pictures = "t => [...t.querySelectorAll('img')].map(i => i.src).join()"

        def changes(action, tool=tool, pictures=pictures):
            before = tool.evaluate(pictures)
            action()
            expect(tool.locator("form")).not_to_have_attribute("aria-busy", "true")
            return tool.evaluate(pictures) != before

        if (handle := tool.locator(".handle")).count():
            keys = "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"
            if handle.get_attribute("role"):  # otherwise its buttons do the same
                assert any(changes(partial(handle.press, key)) for key in keys)
            points = (
                {"x": x, "y": y} for y in (40, 80, 120, 160) for x in (60, 120, 220)
            )
            assert any(changes(partial(image.tap, position=at)) for at in points)
        buttons = tool.locator("form button")
        presses = (
            partial(buttons.nth(k).press, "Enter") for k in range(buttons.count())
        )
        assert any(map(changes, presses))
        assert tool.locator(".status .not-yet").count() == 0
    assert source.stem[:2] not in ("01", "02") or not page.workers


def test_a_figure_stands_out_in_both_themes(visit):
    for theme, paper, ink in ("light", 1, 0), ("dark", 0, 1):
        frame = visit("02-three-measures", color_scheme=theme).locator(".frame")
        grey = imread(BytesIO(frame.screenshot()))[..., :3].mean(axis=-1)
        assert abs(np.median(grey) - paper) < 0.15
        assert np.mean(abs(grey - ink) < 0.2) > 0.005


def test_by_touch(visit):
    page = visit(
        "02-three-measures", has_touch=True, viewport={"width": 375, "height": 700}
    )
    page.get_by_role("slider").tap()  # in the middle
    expect(page.locator(".readout")).to_have_text("G = 0.500, H = 1.000, E = 0.500")


def test_without_javascript_and_in_print(visit):
    page = visit("02-three-measures", java_script_enabled=False)
    expect(page.get_by_role("slider")).to_be_disabled()
    for media in "screen", "print":
        page.emulate_media(media=media)
        expect(page.locator(".frame")).to_be_visible()
        expect(page.locator(".readout")).to_have_text("G = 0.320, H = 0.722, E = 0.200")
