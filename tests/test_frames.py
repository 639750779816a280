"""`explore` among the things that people do in Matplotlib."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from impurity.frames import NOTHING_DRAWN
from impurity.widgets import LiveFigure

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
WIDGET = "application/vnd.jupyter.widget-view+json"


def frames(plot, values=(1, 2, 900)):
    figure = LiveFigure(plot, {}, {"k": values})
    return [figure.draw((place,))[0] for place in range(len(values))]


def words(svg):
    return re.findall(r">([^<>\n]+)</text>", svg)


def test_in_a_kernel_each_cell_shows_just_what_it_should():
    first = """
import matplotlib.pyplot as plt
from matplotlib.pyplot import show
from impurity.widgets import explore
def line(k=1):
    "A line."
    plt.plot([0, k])
    plt.title(f"slope {k}")
explore(line, k=[1, 2])"""
    endings = "plt.show()", "show()", "plt.gcf().show()", "plt.show(), plt.close()"
    cells = [first, "plt.plot([1, 2]);"]
    cells += ["plt.plot([1, 2])\nexplore(lambda: (plt.close('all'), line()))"]
    cells += [f"explore(lambda k: [line(k), {end}], k=[3, 1])" for end in endings]
    notebook = new_notebook(cells=[*map(new_code_cell, cells)])
    NotebookClient(notebook).execute()

    live, plain, both, *shown = [[o.data for o in c.outputs] for c in notebook.cells]
    assert ["image/png" in data for data in plain + both] == [True, False, True]
    assert live[1]["text/plain"] == "A line."
    for widget, still in [live, *shown]:
        assert widget.keys() == {WIDGET, "text/plain"}
        assert "slope 1" in still["text/html"]


def in_three_dimensions(k):
    plt.figure().add_subplot(projection="3d").plot([0, 1], [0, 1], [0, k])


def with_twin_axes(k):
    figure, ax = plt.subplots()
    ax.twinx().plot([0, k])
    figure.tight_layout()
    return figure


def without_pyplot(k):
    ax = Figure().subplots()
    ax.plot([0, k])
    return ax


def with_margins(k):
    plt.subplots(1, 2)[1][0].plot([0, k])
    plt.subplots_adjust(wspace=0.6)


def closed_and_returned(k):
    figure, ax = plt.subplots()
    ax.plot([0, k])
    plt.close(figure)
    return figure, ax


@pytest.mark.parametrize(
    "plot",
    [
        in_three_dimensions,
        with_twin_axes,
        without_pyplot,
        with_margins,
        closed_and_returned,
        lambda k: plt.polar([0, 1], [0, k]),
        lambda k: plt.imshow(np.ones((k, 900))),
    ],
)
def test_any_kind_of_axes_holds_still(plot):
    low, _, high = frames(plot)
    assert low != high and words(low) == words(high) and "800" in words(low)
    assert plt.get_fignums() == []


def test_axes_with_rules_of_their_own_raise_no_complaint(caplog):
    for plot in [
        lambda k: plt.subplot(projection="mollweide").plot([0, 1 / k]),
        lambda k: (plt.plot([0, k]), plt.axis("equal")),
        lambda k: (plt.plot([0, 1, k]), plt.yscale("log" if k > 2 else "linear")),
    ]:
        assert len({*frames(plot)}) == 3
    assert "Ignoring" not in caplog.text


def test_a_colour_bar_spans_its_own_frame():
    def plot(k):
        plt.colorbar(plt.imshow([[0, k]]))
        plt.tight_layout()

    low, _, high = map(words, frames(plot))
    assert "0.8" in low and "800" not in low and "800" in high


def test_there_is_room_for_the_ticks_of_the_widest_frame():
    def left_edge(values):
        svg = frames(lambda k=1: plt.plot([0, k]), values)[0]
        return float(re.search(r'<clipPath.*?<rect x="([\d.]+)"', svg, re.S)[1])

    assert left_edge([1, 900_000]) == left_edge([900_000]) > left_edge([1])


def test_a_dark_style_is_put_aside_unless_the_function_asks_for_it():
    def dark(k):
        with plt.style.context("dark_background"):
            plt.plot([0, k])

    usual = frames(lambda k: plt.plot([0, k]), [1])
    with plt.style.context("dark_background"):
        assert frames(lambda k: plt.plot([0, k]), [1]) == usual
        assert plt.rcParams["text.color"] == "white"
    ground = r'<g id="patch_1">\s*<path[^>]*fill: none'
    assert re.search(ground, *usual) and not re.search(ground, *frames(dark, [1]))


def test_an_error_at_one_value_takes_the_place_of_that_frame():
    figure = LiveFigure(lambda k: plt.plot([0, 1 / k]), {}, {"k": [-1, 0, 1]})
    slider, picture = figure.for_kernel().children
    for place in 1, 2, 1, 0:
        slider.index = place
        assert ("k = 0. ZeroDivisionError" in picture.value) == (place == 1)
        assert ("<img" in picture.value) == (place != 1)
    with pytest.raises(ZeroDivisionError):
        figure.for_page()


def test_an_error_at_every_value_is_raised_and_printing_is_not_repeated(capsys):
    def plot(k):
        print("trying", k)
        plt.plot([0, k], colour="red")

    with pytest.raises(AttributeError, match="colour"):
        LiveFigure(plot, {}, {"k": [1, 2, 3]}).for_kernel()
    assert capsys.readouterr().out == "trying 2\n"


def test_drawing_on_an_older_figure_earns_a_hint():
    ax = Figure().subplots()
    assert LiveFigure(lambda: ax.plot([0, 1]), {}, {}).draw(())[1] == NOTHING_DRAWN
    assert LiveFigure(lambda: (ax, "mine"), {}, {}).draw(())[1] == "mine"
