"""The figures that several chapters share. Each draws on an Axes and returns it."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from impurity.measures import Measure, coin, entropy, gini, misclassification
from impurity.tree import Tree

STYLE: dict[Any, Any] = {
    "figure.figsize": (5.6, 3.5),
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "savefig.transparent": True,
    "savefig.bbox": "standard",
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "impurity",  # the same figure gives the same SVG
}

# One look for each measure throughout the book: ax.plot(x, y, **LINE[gini]).
LINE: dict[Measure, dict[str, Any]] = {
    gini: {"color": "#0072b2", "linestyle": "-", "label": "Gini impurity"},
    entropy: {"color": "#c84b00", "linestyle": "--", "label": "entropy"},
    misclassification: {"color": "#00805c", "linestyle": "-.", "label": "error"},
}
CLASS_COLOURS = ["#8e5bc0", "#d9a300", "#3fb0c4", "#d6608f", "#7a7a7a", "#8c5a3c"]
CLASS_COLOURS += ["#7fa83a", "#33478c", "#f08f6e", "#b5b5e0"]
CLASS_MARKERS = "os^DvP*Xph"
CORNERS = np.array([[0, 0], [1, 0], [0.5, 3**0.5 / 2]])
MAX_LEAVES = 32


def class_style(k: int) -> dict[str, Any]:
    """Return the colour and marker of class number k, as keywords for `scatter`."""
    return {"color": CLASS_COLOURS[k % 10], "marker": CLASS_MARKERS[k % 10]}


def plot_curve(
    measure: Measure, ax: Axes | None = None, *, scale: float = 1, **style: Any
) -> Axes:
    """Draw `scale` times a measure of two classes, against the first one's share."""
    ax = ax or plt.gca()
    p = (1 - np.cos(np.linspace(0, np.pi, 121))) / 2  # crowded where entropy is steep
    ax.plot(p, scale * measure(coin(p)), **LINE.get(measure, {}) | style)
    ax.set(xlabel="share $p$ of the first class", ylabel="impurity")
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
    ax.fill(*CORNERS.T, fill=False, edgecolor="0.2", linewidth=1.2)
    for (x, y), name in zip(CORNERS, ["(1, 0, 0)", "(0, 1, 0)", "(0, 0, 1)"]):
        ax.text(x, y + (0.03 if y else -0.08), name, ha="center")
    n = 120  # a square grid, with its top edge squeezed into the top corner
    a, b = np.mgrid[: n + 1, : n + 1]
    grid = np.stack([a * (n - b), (n - a) * (n - b), n * b], axis=-1) / n**2
    colour = LINE.get(measure, {}).get("color", "0.4")
    x, y = on_triangle(grid)
    lines = ax.contour(x, y, measure(grid).T, levels, colors=colour, linewidths=1)
    if label:
        ax.clabel(lines, fontsize=9, fmt="%g")
    ax.set(xlim=(-0.15, 1.15), ylim=(-0.1, 0.96), aspect="equal")
    ax.set_axis_off()
    return ax


def plot_tree(tree: Tree, ax: Axes | None = None) -> Axes:
    """Draw a tree of up to 32 leaves from the top down, one node to a row.

    A bar shows each node's mixture of classes, and the words beside it give its
    question or its prediction. With no `ax`, the figure is sized to fit. Shown through
    `explore`, text in any script is set by the browser; a PNG needs a font for it.
    """
    nodes = list(tree.root.walk())
    if len(nodes) >= 2 * MAX_LEAVES:
        raise ValueError(
            f"a tree of more than {MAX_LEAVES} leaves is too big to read as a picture: "
            "grow it with a max_depth of 5 or less, or use print(tree)"
        )
    installed = {font.name for font in font_manager.fontManager.ttflist}
    japanese = ["Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Meiryo"]
    fonts = ["sans-serif", *(name for name in japanese if name in installed)]
    as_typed: dict[str, Any] = {"parse_math": False, "family": fonts, "va": "center"}
    drawn, K = ax or plt.subplots()[1], len(tree.classes)

    labels, answer = [], {tree.root: ""}
    row_of = {node: row for row, (node, _) in enumerate(nodes)}
    for row, (node, depth) in enumerate(nodes):
        x, p = 0.4 * depth, node.counts / node.counts.sum()
        colours = [class_style(k)["color"] for k in range(K)]
        drawn.barh(row, p, 0.6, left=x + p.cumsum() - p, color=colours, ec="white")
        for child, word in zip(node.children, ["yes: ", "no: "]):
            answer[child] = word
            ys = [row + 0.3, row_of[child], row_of[child]]
            drawn.plot([x + 0.15, x + 0.15, x + 0.4], ys, color="0.45", linewidth=1)
        counts = ", ".join(f"{count:g}" for count in node.counts)
        text = f"{answer[node]}{tree.says(node)}  ({counts})"
        labels.append(drawn.text(x + 1.12, row, text, **as_typed))
    for k, name in enumerate(tree.classes):
        y = len(nodes) + 0.4 + 0.8 * k
        drawn.barh(y, 0.3, 0.5, color=class_style(k)["color"])
        labels.append(drawn.text(0.42, y, str(name), **as_typed))

    # One unit across is 0.6 inches, and the axes reach to the end of the longest text.
    dpi, rows = drawn.figure.dpi, len(nodes) + 0.8 * K + 1
    right = max(
        t.get_position()[0] + t.get_window_extent().width / dpi / 0.6 for t in labels
    )
    drawn.set(xlim=(-0.1, right + 0.2), ylim=(rows - 0.6, -0.6))
    drawn.set_axis_off()
    if ax is None:
        drawn.set_position((0, 0, 1, 1))
        plt.gcf().set_size_inches(0.6 * (right + 0.3), 0.3 * rows)
    return drawn
