"""Turn a plot function and its controls into a live figure.

Under a kernel, each move of a slider draws the figure anew. For the book's pages,
which have no kernel, every frame is drawn while the book is built.
"""

import inspect
import io
import math
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from html import escape
from itertools import product
from typing import Any

import numpy as np
from IPython.display import HTML, display

from impurity.frames import Layout, as_svg, drawing
from impurity.tools import BUILDING_BOOK, as_address, as_script

MAX_FRAMES = 120


def explore(
    plot: Callable[..., Any], labels: dict[str, str] | None = None, **controls: Iterable
) -> None:
    """Show `plot` with a slider for each keyword, or buttons if its values are names.

    `plot` takes the controls as keywords and draws one figure with pyplot, or returns
    one. Its docstring is the figure's alt text, its default arguments are where the
    sliders start, and any text that it returns becomes the caption. `labels` gives
    controls better names than their keywords. With no controls, the figure is a still
    one. A saved notebook keeps the first frame as a still picture.

    The axes hold still: their limits cover frames from end to end of the controls,
    and widen only if another frame would not fit. A page of the book holds at most
    120 frames of one figure.
    """
    if not callable(plot) or not all(map(np.iterable, controls.values())):
        raise TypeError("give a function and lists of values: explore(f, k=[1, 2, 3])")
    figure = LiveFigure(plot, labels or {}, controls)
    if BUILDING_BOOK in os.environ:
        display(HTML(figure.for_page()))
    elif controls:
        from impurity.stills import show_with_still

        box = figure.for_kernel()
        show_with_still(box, box.children[-1].value, figure.alt)
    else:
        display(HTML(figure.markup(*figure.draw(()))))


class LiveFigure:
    """A plot function, the values of its controls, and where its axes stand."""

    def __init__(
        self, plot: Callable[..., Any], labels: dict[str, str], controls: dict[str, Any]
    ) -> None:
        self.plot = plot
        self.alt = " ".join((plot.__doc__ or "A figure").split())
        self.values = {name: list(values) for name, values in controls.items()}
        self.labels = [labels.get(name, name) for name in controls]
        self.start = tuple(self._start(name) for name in controls)
        self.layout: Layout | None = None
        if controls:
            self._measure_axes()

    def draw(self, places: tuple[int, ...]) -> tuple[str, str]:
        """Return the SVG and the caption, for the controls at these places."""
        with drawing(self._plot_at(places)) as (figure, caption):
            if self.layout:
                self.layout.hold(figure)
            return as_svg(figure), caption

    def markup(self, svg: str, caption: str) -> str:
        """Return one frame as HTML."""
        return (
            f'<img class="frame" src="{as_address(svg)}" alt="{escape(self.alt)}" '
            'style="background: white">'
            f'<p class="readout" aria-live="polite">{escape(caption)}</p>'
        )

    def for_kernel(self) -> Any:
        """Return real sliders, and a picture that they redraw."""
        import ipywidgets

        sliders = [
            (
                ipywidgets.ToggleButtons
                if _are_names(values)
                else ipywidgets.SelectionSlider
            )(
                options=[(_show(value), place) for place, value in enumerate(values)],
                index=start,
                description=label,
                style={"description_width": "initial"},
                layout={"width": "32em", "max_width": "95%"},
            )
            for label, values, start in zip(
                self.labels, self.values.values(), self.start
            )
        ]
        picture = ipywidgets.HTML()

        def redraw(change: Any = None) -> None:
            places = tuple(slider.index for slider in sliders)
            try:
                picture.value = self.markup(*self.draw(places))
            except Exception as error:
                if change is None and not self.layout:  # no frame could be drawn
                    raise
                # Left to itself, the error would go to a log and the old frame stay.
                picture.value = self._apology(places, error)

        for slider in sliders:
            slider.observe(redraw, "index")
        redraw()
        return ipywidgets.VBox([*sliders, picture])

    def for_page(self) -> str:
        """Return the starting frame, with every other frame stored for figures.js."""
        lengths = [len(values) for values in self.values.values()]
        if math.prod(lengths) > MAX_FRAMES:
            raise ValueError(
                f"this figure needs {math.prod(lengths)} frames, one for each setting "
                f"of its controls, but a page stores at most {MAX_FRAMES} so that it "
                "loads quickly: give the controls fewer values"
            )
        drawn = {places: self.draw(places) for places in product(*map(range, lengths))}
        html = self.markup(*drawn[self.start])
        if not lengths:
            return f'<div class="figure-box">{html}</div>'
        lines: dict[str, int] = {}  # frames share most of their lines
        frames = [
            ([lines.setdefault(line, len(lines)) for line in _pieces(svg)], caption)
            for svg, caption in drawn.values()
        ]
        shown = [[*map(_show, values)] for values in self.values.values()]
        data = {"lines": [*lines], "frames": frames, "values": shown}
        controls = "".join(map(_control, self.labels, self.values.values(), self.start))
        return f'<div class="figure-box live">{controls}{html}{as_script(data)}</div>'

    def _start(self, name: str) -> int:
        values = self.values[name]
        if not values:
            raise ValueError(f"the control {name!r} has no values")
        parameter = inspect.signature(self.plot).parameters.get(name)
        shown, default = [*map(_show, values)], _show(parameter and parameter.default)
        return shown.index(default) if default in shown else len(values) // 2

    def _measure_axes(self) -> None:
        """Widen the limits to take in a few frames, then lay out the starting one."""
        last = np.array([len(values) - 1 for values in self.values.values()])
        others = {tuple(last * k // 4) for k in range(5)} - {self.start}
        for places in [self.start, *others]:
            with _quietly(), drawing(self._plot_at(places)) as (figure, _):
                if figure.axes:
                    self.layout = self.layout or Layout(figure)
                    self.layout.widen(figure)
        if self.layout:
            with _quietly(), drawing(self._plot_at(self.start)) as (figure, _):
                self.layout.hold(figure)

    def _plot_at(self, places: tuple[int, ...]) -> partial[Any]:
        chosen = {k: values[i] for (k, values), i in zip(self.values.items(), places)}
        return partial(self.plot, **chosen)

    def _apology(self, places: tuple[int, ...], error: Exception) -> str:
        chosen = self._plot_at(places).keywords
        where = ", ".join(f"{name} = {_show(value)}" for name, value in chosen.items())
        words = f"There is no picture for {where}. {type(error).__name__}: {error}"
        return f'<p class="readout" aria-live="polite">{escape(words)}</p>'


@contextmanager
def _quietly() -> Iterator[None]:
    """Leave a frame's errors and printing until the reader asks for that frame."""
    with suppress(Exception), redirect_stdout(io.StringIO()):
        yield


def _are_names(values: list[Any]) -> bool:
    return all(isinstance(value, str) for value in values)


def _control(label: str, values: list[Any], start: int) -> str:
    """Return a slider for numbers, or buttons for names. figures.js enables them."""
    label, shown = escape(label), [escape(_show(value)) for value in values]
    if not _are_names(values):
        return (
            f'<label class="control"><span>{label}</span><input type="range" disabled '
            f'min="0" max="{len(values) - 1}" value="{start}" autocomplete="off">'
            f'<span class="value">{shown[start]}</span></label>'
        )
    buttons = "".join(
        f'<label><input type="radio" name="choice" value="{k}" disabled'
        f"{' checked' * (k == start)}>{name}</label>"
        for k, name in enumerate(shown)
    )
    group = f'role="radiogroup" aria-label="{label}"'
    return f'<form class="control" autocomplete="off" {group}>{buttons}</form>'


def _pieces(svg: str) -> list[str]:
    """Cut an SVG before each group, such as one curve or one tick."""
    return re.split("(?=<g id=)", svg)


def _show(value: Any) -> str:
    if not isinstance(value, float):
        return str(value)
    return f"{value:.4g}" if abs(value) < 100 else f"{value:.10g}"
