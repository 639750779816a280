"""Catch the figure that a plot function draws, and hold its axes still."""

import io
import warnings
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
from matplotlib._pylab_helpers import Gcf
from matplotlib.axes import Axes
from matplotlib.colors import same_color, to_rgb
from matplotlib.figure import Figure
from matplotlib.projections.geo import GeoAxes
from matplotlib.transforms import Bbox

from impurity.plots import STYLE

NOTHING_DRAWN = "Nothing was drawn. Make the figure inside the function, or return it."


@contextmanager
def drawing(plot: Callable[[], Any]) -> Iterator[tuple[Figure, str]]:
    """Give the figure and the caption that `plot` makes, and leave pyplot as it was."""
    # Start the back end first. Inside rc_context its settings would be undone, and
    # the notebook would show no plain plot again.
    plt.draw_if_interactive()
    with (
        plt.rc_context(_style()),
        patch.object(Gcf, "figs", OrderedDict()),  # older figures are out of reach
        warnings.catch_warnings(),
    ):
        # The browser sets the text, so it does not matter what fonts we lack.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        try:
            with _last_steps_caught() as shown:
                result = plot()
            returned = result if isinstance(result, tuple) else (result,)
            owners = [getattr(thing, "figure", None) for thing in returned] + shown
            figure = next((f for f in owners if isinstance(f, Figure)), None)
            figure = figure or plt.gcf()
            hint = "" if figure.get_children()[1:] else NOTHING_DRAWN
            yield figure, next((x for x in returned if isinstance(x, str)), hint)
        finally:
            plt.close("all")


def as_svg(figure: Figure) -> str:
    """Return the picture. Its background is left out only if it is plain white."""
    grounds = [figure.get_facecolor(), *(ax.get_facecolor() for ax in figure.axes)]
    plain = all(same_color(x, "white") or same_color(x, "none") for x in grounds)
    paint: Any = {} if plain else {"transparent": False, "facecolor": "auto"}
    svg = io.StringIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Type": None}, **paint)
    return svg.getvalue()


class Layout:
    """Where a figure's axes stand, and limits that widen to take in each frame."""

    def __init__(self, figure: Figure) -> None:
        self.shape = _shape(figure)
        self.limits = [_limits(ax) for ax in figure.axes]
        self.boxes: list[Bbox] = []

    def widen(self, figure: Figure) -> None:
        if _shape(figure) != self.shape:  # such as a tree that grew another level
            return
        for ax, held in zip(figure.axes, self.limits):
            for name, ends in _limits(ax).items():
                low, high = min(*ends, *held[name]), max(*ends, *held[name])
                held[name] = (low, high) if ends[0] < ends[1] else (high, low)
                getattr(ax, f"set_{name}lim")(held[name], auto=None)

    def hold(self, figure: Figure) -> None:
        """Widen the limits, and put the axes where the first frame held had them."""
        self.widen(figure)
        # A colour bar's ticks change with the frame, and so does the room it needs.
        if _shape(figure) != self.shape or any(map(_is_colour_bar, figure.axes)):
            return
        if not self.boxes:
            figure.draw_without_rendering()
            self.boxes = [ax.get_position(original=True) for ax in figure.axes]
        for ax, box in zip(figure.axes, self.boxes):
            ax.set_position(box)


def _style() -> dict[Any, Any]:
    """Return the book's style. Its figures need white, so a dark style is put aside."""
    style = STYLE | {"interactive": False}
    if np.mean(to_rgb(plt.rcParams["text.color"])) > 0.5:
        usual = plt.rcParamsDefault
        style |= {k: usual[k] for k in usual if "color" in k or "prop_cycle" in k}
    return style


@contextmanager
def _last_steps_caught() -> Iterator[list[Figure]]:
    """Catch the calls that end a plotting script. List the figures that they show."""
    shown: list[Figure] = []
    # Going through the back end catches a `show` that was imported by name, too.
    back_end = getattr(plt, "_backend_mod", plt)
    tighten, adjust = Figure.tight_layout, Figure.subplots_adjust

    def tight_layout(figure: Figure, **padding: Any) -> None:
        if not figure.get_constrained_layout():  # which does that job, and would clash
            tighten(figure, **padding)

    def subplots_adjust(figure: Figure, *margins: Any, **named: Any) -> None:
        if figure.get_constrained_layout():  # which would overrule the margins
            with plt.rc_context({"figure.constrained_layout.use": False}):
                figure.set_layout_engine(None)
        adjust(figure, *margins, **named)

    with (
        patch.object(back_end, "show", lambda *_, **__: shown.insert(0, plt.gcf())),
        patch.object(Figure, "show", lambda figure, *_, **__: shown.insert(0, figure)),
        patch.object(Figure, "tight_layout", tight_layout),
        patch.object(Figure, "subplots_adjust", subplots_adjust),
    ):
        yield shown


def _limits(ax: Axes) -> dict[str, tuple[float, float]]:
    """Return the limits that may widen. A colour bar's and a globe's may not."""
    if _is_colour_bar(ax) or isinstance(ax, GeoAxes):
        return {}
    names = "xyz" if ax.name == "3d" else "xy"
    return {name: getattr(ax, f"get_{name}lim")() for name in names}


def _is_colour_bar(ax: Axes) -> bool:
    return hasattr(ax, "_colorbar")


def _shape(figure: Figure) -> tuple[Any, ...]:
    kinds = [
        (ax.name, ax.get_xscale(), ax.get_yscale(), _is_colour_bar(ax))
        for ax in figure.axes
    ]
    return kinds, *figure.get_size_inches()
