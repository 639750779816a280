from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from impurity import datasets, entropy, gini, grow, plots
from impurity.widgets import LiveFigure


@pytest.fixture
def ax():
    yield plt.figure().gca()
    plt.close("all")


def test_a_curve_is_its_measure(ax):
    assert plots.plot_curve(entropy, ax, scale=0.5) is ax
    p, height = ax.lines[0].get_data()
    assert (p[0], p[-1]) == (0, 1)
    assert height == pytest.approx(entropy(plots.coin(p), base=4))


def test_a_curve_takes_short_and_long_keywords(ax):
    plots.plot_curve(gini, ax, ls=":", c="red", lw=5, label="mine")
    plots.plot_curve(gini, ax, linestyle="--", color="green")
    looks = [(x.get_linestyle(), x.get_color(), x.get_label()) for x in ax.lines]
    assert looks == [(":", "red", "mine"), ("--", "green", "Gini impurity")]


@pytest.mark.parametrize(
    "measure",
    [
        lambda counts: 1 - sum((n / sum(counts)) ** 2 for n in counts),
        lambda counts: 1 - np.sum((counts / np.sum(counts)) ** 2, axis=-1),
        lambda counts: float(gini(list(counts))),
        lambda shares: 1 - np.sum(shares**2),
        lambda stack: 1 - np.sum(stack**2, axis=1),
    ],
)
def test_a_readers_own_gini_is_drawn_like_the_books(ax, measure):
    p, height = plots.plot_curve(measure, ax).lines[0].get_data()
    assert height == pytest.approx(2 * p * (1 - p))
    plots.plot_simplex(measure, ax, levels=[0.6], label=False)
    points = ax.collections[0].get_paths()[0].vertices - plots.on_triangle([1 / 3] * 3)
    assert np.hypot(*points.T) == pytest.approx(((2 / 3 - 0.6) / 2) ** 0.5, abs=1e-3)


def test_a_tree_can_be_read_under_a_dark_style(ax):
    with plt.style.context("dark_background"):
        plots.plot_tree(grow(*datasets.weather(), max_depth=1), ax)
    colour = {text.get_text(): text.get_color() for text in ax.texts}
    assert (colour["n = 4"], ax.texts[-1].get_color()) == ("black", "white")


def test_measures_differ_without_colour():
    assert len({line["linestyle"] for line in plots.LINE.values()}) == 3


def test_balls(ax):
    plots.plot_balls([3, 0, 8], ax)
    assert [len(balls.get_offsets()) for balls in ax.collections] == [3, 0, 8]


def test_gini_contours_are_circles_about_the_centre(ax):
    plots.plot_simplex(gini, ax, levels=[0.6], label=False)
    points = ax.collections[0].get_paths()[0].vertices - plots.on_triangle([1 / 3] * 3)
    assert np.hypot(*points.T) == pytest.approx(((2 / 3 - 0.6) / 2) ** 0.5, abs=1e-3)


def test_a_tree_is_drawn_on_the_axes_given(ax):
    assert plots.plot_tree(grow(*datasets.weather(), max_depth=1), ax) is ax
    height = {text.get_text(): text.get_position()[1] for text in ax.texts}
    assert height["gain 0.102"] < height["n = 4"] == height["n = 10"]
    assert ax.yaxis_inverted()


def test_odd_names_are_drawn_as_themselves():
    tree = grow(pd.DataFrame({"$a_1$ <幅>": [1, 2]}), ["$\\frac$", "_雨&"])
    svg, _ = LiveFigure(lambda: plots.plot_tree(tree), {}, {}).draw(())
    text = "".join(ElementTree.fromstring(svg).itertext())
    for name in "$a_1$ <幅> ≤ 1.5?", "$\\frac$", "_雨&":
        assert name in text


def test_a_huge_tree_is_refused():
    with pytest.raises(ValueError, match="32 leaves"):
        plots.plot_tree(grow(np.c_[:33], np.arange(33) % 2))
