"""The figures that several chapters share. Each draws on an Axes and returns it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from impurity.drawing import lay_out, twigs
from impurity.language import _
from impurity.measures import Measure, coin, entropy, gini, misclassification
from impurity.sketch import MEASURE_COLOURS, class_colour
from impurity.tree import Tree

STYLE: dict[Any, Any] = {
    "figure.figsize": (4.4, 3.2),  # no wider, or its text is too small on a phone
    "font.size": 11.5,
    "figure.constrained_layout.use": True,
    "axes.titlesize": 11.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.columnspacing": 0.8,
    "legend.handlelength": 1.4,
    "legend.handletextpad": 0.4,
    "lines.linewidth": 2,
    "savefig.transparent": True,
    "savefig.bbox": "standard",
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "impurity",  # the same figure gives the same SVG
}

# One look for each measure throughout the book: ax.plot(x, y, **LINE[gini]).
LINE: dict[Measure, dict[str, Any]] = {
    gini: {
        "color": MEASURE_COLOURS["gini"],
        "linestyle": "-",
        "label": _("Gini impurity"),
    },
    entropy: {
        "color": MEASURE_COLOURS["entropy"],
        "linestyle": "--",
        "label": _("entropy"),
    },
    misclassification: {
        "color": MEASURE_COLOURS["misclassification"],
        "linestyle": "-.",
        "label": _("error"),
    },
}
CLASS_MARKERS = "os^DvP*Xph"
CORNERS = np.array([[0, 0], [1, 0], [0.5, 3**0.5 / 2]])


def class_style(k: int) -> dict[str, Any]:
    """Return the colour and marker of class number k, as keywords for `scatter`."""
    return {"color": class_colour(k), "marker": CLASS_MARKERS[k % 10]}


def plot_curve(
    measure: Measure, ax: Axes | None = None, *, scale: float = 1, **style: Any
) -> Axes:
    """Draw `scale` times a measure of two classes, against the first one's share."""
    ax = ax or plt.gca()
    p = (1 - np.cos(np.linspace(0, np.pi, 121))) / 2  # crowded where entropy is steep
    style = LINE.get(measure, {}) | normalize_kwargs(style, Line2D)  # ls is linestyle
    ax.plot(p, scale * _heights(measure, coin(p)), **style)
    ax.set(xlabel=_("share $p$ of the first class"), ylabel=_("impurity"))
    return ax


def plot_balls(
    counts: Sequence[int], ax: Axes | None = None, *, width: int = 6
) -> Axes:
    """Draw a node as rows of balls, with one colour and shape for each class."""
    ax = ax or plt.gca()
    classes = np.repeat(np.arange(len(counts)), counts)
    row, place = np.divmod(np.arange(len(classes)), width)
    for k in range(len(counts)):
        ax.scatter(place[classes == k], -row[classes == k], s=190, **class_style(k))
    ax.set(xlim=(-0.7, width - 0.3), ylim=(-row.max() - 0.7, 0.7), aspect="equal")
    ax.set_axis_off()
    return ax


def on_triangle(p: ArrayLike) -> np.ndarray:
    """Return the x and y at which `plot_simplex` draws three shares.

    >>> on_triangle([0.5, 0.5, 0]).tolist()
    [0.5, 0.0]
    """
    return (np.asarray(p) @ CORNERS).T


def plot_simplex(
    measure: Measure,
    ax: Axes | None = None,
    *,
    levels: Any = 6,
    label: bool = True,
) -> Axes:
    """Draw all mixtures of three classes as a triangle, with a measure's contours."""
    ax = ax or plt.gca()
    ink = plt.rcParams["text.color"], 0.8  # light, if the style is dark
    ax.fill(*CORNERS.T, fill=False, edgecolor=ink, linewidth=1.2)
    for (x, y), name in zip(CORNERS, ["(1, 0, 0)", "(0, 1, 0)", "(0, 0, 1)"]):
        ax.text(x, y + (0.03 if y else -0.08), name, ha="center")
    n = 120  # a square grid, with its top edge squeezed into the top corner
    a, b = np.mgrid[: n + 1, : n + 1]
    grid = np.stack([a * (n - b), (n - a) * (n - b), n * b], axis=-1) / n**2
    colour = LINE.get(measure, {}).get("color", "0.4")
    x, y = on_triangle(grid)
    heights = _heights(measure, grid).T
    lines = ax.contour(x, y, heights, levels, colors=colour, linewidths=1)
    if label:
        ax.clabel(lines, fmt="%g")
    ax.set(xlim=(-0.15, 1.15), ylim=(-0.1, 0.96), aspect="equal")
    ax.set_axis_off()
    return ax


def plot_tree(tree: Tree, ax: Axes | None = None) -> Axes:
    """Draw a tree of up to 32 leaves from the top down, with Matplotlib.

    Each node shows its mixture of classes, its size and its impurity, and a question
    shows its gain. With no `ax`, the figure is sized to fit. Shown through `explore`,
    text in any script is set by the browser; a PNG needs a font for it.
    """
    shapes, width, height = lay_out(twigs(tree), tree.classes.tolist(), tree.measure)
    installed = {font.name for font in font_manager.fontManager.ttflist}
    japanese = ["Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo"]
    fonts = ["sans-serif", *(name for name in japanese if name in installed)]
    inches = width / 96, height / 96
    drawn = ax or plt.figure(figsize=inches, layout="none").add_axes((0, 0, 1, 1))
    drawn.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
    drawn.set_axis_off()
    drawn.apply_aspect()
    points = 72 * drawn.bbox.width / drawn.figure.dpi / width  # in one px of the sketch
    sides = {"start": "left", "middle": "center"}
    for shape in shapes:
        if shape.words:
            style: Any = {
                "ha": sides[shape.anchor],
                "size": 12 * points,
                "family": fonts,
                # Centred words stand in a pale box, even if the style is dark.
                "color": "black" if shape.anchor == "middle" else None,
            }
            drawn.text(*shape.points[0], shape.words, parse_math=False, **style)
        else:
            paint = {"fc": shape.fill, "ec": shape.stroke, "lw": shape.width * points}
            drawn.add_patch(Polygon(shape.points, closed=False, **paint))
    return drawn


def _heights(measure: Measure, shares: np.ndarray) -> np.ndarray:
    """Return each mixture's impurity, from a measure of stacks or of just one node."""
    nodes = shares.reshape(-1, shares.shape[-1])
    few, takes_stacks = nodes[np.arange(1, 6) * len(nodes) // 7], False
    with suppress(Exception):  # it may work only on one node, or only on a stack
        together = measure(few)
        takes_stacks = np.shape(together) == (len(few),)
        takes_stacks = takes_stacks and np.allclose(together, [*map(measure, few)])
    values = measure(nodes) if takes_stacks else [*map(measure, nodes)]
    return np.asarray(values, float).reshape(shares.shape[:-1])
