"""Lay a tree out from the top down, for the page, the notebook and `plot_tree`."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from impurity.language import _
from impurity.measures import Measure, gini
from impurity.sketch import (
    FAINT,
    INK,
    Shape,
    box,
    class_colour,
    decimals,
    label,
    line,
    svg,
)
from impurity.splits import Split, gain
from impurity.tools import Part, picture
from impurity.tree import Node, Tree

MAX_LEAVES = 32
LETTERS = {"gini": "G", "entropy": "H", "misclassification": "E"}
ROW, GAP, BRANCH = 16, 8, 38  # in px: a line of text, between boxes, between levels

Drawing = tuple[list[Shape], float, float]  # with its width and its height


@dataclass(eq=False)
class Twig:
    """A node to draw: its question or prediction, and a child for each answer."""

    words: str
    counts: Any
    children: dict[str, "Twig"] = field(default_factory=dict)
    marked: bool = False  # on a row's path, or chosen by the reader


def draw_tree(tree: Tree, row: Any = None) -> Part:
    """Return a picture of a tree. `row`, a table of one row, has its path marked.

    A tree that is the last thing in a cell draws itself in this way.
    """
    alt = _("A tree, drawn from the top down, with its {tree}").format(tree=tree)
    return picture(svg(*lay_out(twigs(tree, row), tree.classes, tree.measure)), alt)


def twigs(tree: Tree, row: Any = None) -> Twig:
    if len(tree.root.leaves()) > MAX_LEAVES:
        raise ValueError(
            f"a tree of more than {MAX_LEAVES} leaves is too big to read as a picture: "
            "grow it with a max_depth of 5 or less, or use print(tree)"
        )

    def twig(node: Node, marked: bool) -> Twig:
        made, split = Twig(tree.says(node), node.counts, marked=marked), node.split
        if split:
            words = _("{question}?").format(question=question(split, brief=True))
            made.words = words.replace(" <= ", " ≤ ")
            yes = marked and split.goes_left(row)[0]
            made.children[_("yes")] = twig(node.children[0], marked and yes)
            made.children[_("no")] = twig(node.children[1], marked and not yes)
        return made

    return twig(tree.root, row is not None)


def question(split: Split, brief: bool = False) -> str:
    """Word `split.question()` in the reader's language. `brief` cuts a long list."""
    name = f"x[{split.feature}]" if isinstance(split.feature, int) else split.feature
    left = split.left
    if not split.right and split.threshold in (None, math.inf):
        return _("{name} is not missing").format(name=name)
    if split.threshold is not None:
        words = f"{name} <= {split.threshold}"
    elif isinstance(left[0], bool):
        words = _("{name} is {truth}").format(name=name, truth=left[0])
    else:
        some = ", ".join(map(str, left))
        if brief and len(left) > 3:
            some = _("{first}, {second} and {count} more").format(
                first=left[0], second=left[1], count=len(left) - 2
            )
        words = _("{name} in {categories}").format(name=name, categories=f"{{{some}}}")
    if split.saw_missing and split.missing_left:
        return _("{question} or missing").format(question=words)
    return words


def lay_out(root: Twig, classes: Any, measure: Measure | None = gini) -> Drawing:
    """Set each node over its children, and pack neighbours as closely as they fit."""
    texts = {twig: _lines(twig, measure) for twig in _walk(root)}
    widths = {twig: max(56, 10 + max(map(_width, texts[twig]))) for twig in texts}
    high = ROW * max(map(len, texts.values())) + 22
    places = _places(root, widths)
    shift = 2 - min(x - widths[twig] / 2 for twig, (x, _) in places.items())
    at = {t: (x + shift, 2 + (high + BRANCH) * d) for t, (x, d) in places.items()}
    shapes = []
    for twig, (x, y) in at.items():
        for answer, child in twig.children.items():
            to, low = at[child]
            path = [(x, y + high), (x, y + high + 12), (to, y + high + 12), (to, low)]
            shapes.append(line(path, *((INK, 3) if child.marked else (FAINT, 1))))
            shapes.append(label(to + 5, low - 8, _wrap(answer, 1)[0], "start"))
        left, wide = x - widths[twig] / 2, widths[twig]
        edge = (INK, 3) if twig.marked else (FAINT, 1)
        shapes.append(
            box(left, y, wide, high, "white" if twig.children else "#f2f2f2", *edge)
        )
        shapes += [
            label(x, y + ROW * k, words) for k, words in enumerate(texts[twig], 1)
        ]
        ends = (wide - 10) * np.cumsum([0, *twig.counts]) / np.sum(twig.counts)
        for k in np.flatnonzero(twig.counts).tolist():
            length = ends[k + 1] - ends[k]
            shapes.append(
                box(left + 5 + ends[k], y + high - 15, length, 10, class_colour(k))
            )
    width = max(150, 2 + max(x + widths[twig] / 2 for twig, (x, _) in at.items()))
    answers = (shape for shape in shapes if shape.words and shape.anchor == "start")
    width = max([width, *(s.points[0][0] + _width(s.words) for s in answers)])
    x, y = 2.0, max(y for _, y in at.values()) + high + 24
    for k in sorted(np.argsort(np.negative(root.counts), kind="stable")[:30]):
        name = _wrap(str(classes[k]), 1)[0]
        if x > 2 and x + 18 + _width(name) > width:
            x, y = 2, y + 20
        shapes += [
            box(x, y - 11, 12, 12, class_colour(k)),
            label(x + 16, y, name, "start"),
        ]
        x += 30 + _width(name)
    return shapes, round(width), round(y + 8)


def _places(twig: Twig, widths: dict[Twig, float]) -> dict[Twig, tuple[float, int]]:
    """Return each node's centre and depth, measured from this one."""
    placed: dict[Twig, tuple[float, int]] = {}
    for child in twig.children.values():
        new = _places(child, widths)
        clear = [
            x + (widths[a] + widths[b]) / 2 + GAP - other
            for a, (x, depth) in placed.items()
            for b, (other, same) in new.items()
            if depth == same
        ]
        placed |= {t: (x + max(clear, default=0), d) for t, (x, d) in new.items()}
    centres = [placed[child][0] for child in twig.children.values()] or [0]
    middle = (centres[0] + centres[-1]) / 2
    return {twig: (0, 0)} | {t: (x - middle, d + 1) for t, (x, d) in placed.items()}


def _walk(twig: Twig) -> Iterator[Twig]:
    yield twig
    for child in twig.children.values():
        yield from _walk(child)


def _lines(twig: Twig, measure: Measure | None) -> list[str]:
    size = f"n = {np.sum(twig.counts):.6g}"
    if measure is None:
        return [*_wrap(twig.words, 3), size]
    score = (
        f"{LETTERS.get(measure.__name__, 'I')} = {decimals(measure(twig.counts), 2)}"
    )
    if not twig.children:
        return [*_wrap(twig.words, 2), size, score]
    gained = gain([child.counts for child in twig.children.values()], measure)
    worth = _("gain {amount}").format(amount=decimals(gained))
    return [*_wrap(twig.words, 3), f"{size}, {score}", worth]


def _wrap(words: str, most: int, room: float = 140) -> list[str]:
    """Break at spaces where there are any. Text that is too long loses its middle."""
    rest, lines = words.strip(), list[str]()
    while _width(rest) > room and len(lines) < most - 1:
        end = max(k for k in range(30) if _width(rest[:k]) <= room)
        end = rest.rindex(" ", 0, end + 1) if " " in rest[: end + 1] else end
        lines, rest = [*lines, rest[:end]], rest[end:].strip()
    if _width(rest) > room:
        start = max(k for k in range(1, 30) if _width(rest[-k:]) <= room - 40)
        rest = f"{rest[:2]}…{rest[-start:]}"
    return [*lines, rest]


def _width(words: str) -> float:
    """Estimate the width in px. A Japanese character is about two letters wide."""
    wide = (east_asian_width(c) in "WF" or c in "mwMW" for c in words)
    return sum(13 if w else 9.5 if c.isupper() else 7 for c, w in zip(words, wide))
