"""Simple shapes, and their SVG. It needs no plotting library, so it runs in the page.

Lengths are in px, with y running down. A sketch 340 wide fits a phone unshrunk.
"""

import math
from collections.abc import Iterable
from colorsys import hls_to_rgb
from html import escape
from typing import Any, NamedTuple

CLASS_COLOURS = ["#8e5bc0", "#d9a300", "#3fb0c4", "#d6608f", "#7a7a7a", "#8c5a3c"]
CLASS_COLOURS += ["#7fa83a", "#33478c", "#f08f6e", "#b5b5e0"]
MEASURE_COLOURS = {
    "gini": "#0072b2",
    "entropy": "#c84b00",
    "misclassification": "#00805c",
}
INK, FAINT, FONT = "#222222", "#999999", 13


class Shape(NamedTuple):
    """A line through `points`, which may be filled, or else `words` at a point."""

    points: list[tuple[float, float]]
    stroke: str = "none"
    fill: str = "none"
    width: float = 1
    words: str = ""
    anchor: str = "middle"


def decimals(value: float, places: int = 3) -> str:
    """Write a number for a caption. An exact half rounds up, as it does by hand.

    >>> decimals(63 / 80), decimals(39 / 80), decimals(-1e-17, 1)
    ('0.788', '0.488', '0.0')
    """
    return f"{value + math.copysign(1e-12, value):z.{places}f}"


def class_colour(k: int) -> str:
    """Return the colour of class k. After ten, hues go round by the golden angle."""
    if k < len(CLASS_COLOURS):
        return CLASS_COLOURS[k]
    parts = hls_to_rgb(k * 0.382 % 1, (0.35, 0.55, 0.75)[k % 3], 0.7)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)


def line(points: Iterable[Any], colour: str = INK, width: float = 1) -> Shape:
    return Shape([(x, y) for x, y in points], colour, width=width)


def polygon(
    points: Iterable[Any], fill: str, stroke: str = "none", width: float = 1
) -> Shape:
    corners = [(x, y) for x, y in points]
    return Shape([*corners, corners[0]], stroke, fill, width)


def box(x: float, y: float, w: float, h: float, *paint: Any) -> Shape:
    """A rectangle from its top left corner. `paint` is as for `polygon`."""
    return polygon([(x, y), (x + w, y), (x + w, y + h), (x, y + h)], *paint)


def dot(x: float, y: float, radius: float = 5, colour: str = INK) -> Shape:
    return Shape([(x, y), (x, y)], colour, width=2 * radius)  # a line with round ends


def token(x: float, y: float, k: int, radius: float = 8) -> Shape:
    """A sample of class k: a circle, a square or a triangle, in the class's colour."""
    r, colour = radius, class_colour(k)
    square = box(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r, colour)
    triangle = polygon([(x, y - r), (x + r, y + r), (x - r, y + r)], colour)
    return [dot(x, y, r, colour), square, triangle][k % 3]


def label(
    x: float, y: float, words: Any, anchor: str = "middle", colour: str = INK
) -> Shape:
    """Text on the baseline y. Its anchor is "start", "middle" or "end"."""
    text = "".join(c if c.isprintable() else " " for c in str(words))
    return Shape([(x, y)], fill=colour, words=text or " ", anchor=anchor)


def moved(shapes: Iterable[Shape], dx: float, dy: float) -> list[Shape]:
    return [s._replace(points=[(x + dx, y + dy) for x, y in s.points]) for s in shapes]


def svg(shapes: Iterable[Shape], width: float, height: float) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" '
        f'height="{height:g}" viewBox="0 0 {width:g} {height:g}" font-size="{FONT}" '
        'stroke-linecap="round" font-family="sans-serif">'
        f"{''.join(map(_element, shapes))}</svg>"
    )


def _element(shape: Shape) -> str:
    points = [(f"{round(x, 1):g}", f"{round(y, 1):g}") for x, y in shape.points]
    if shape.words:
        [(x, y)] = points
        place = f'x="{x}" y="{y}" text-anchor="{shape.anchor}" fill="{shape.fill}"'
        return f"<text {place}>{escape(shape.words)}</text>"
    path = " ".join(map(" ".join, points))
    edge = f' stroke="{shape.stroke}" stroke-width="{shape.width:g}"'
    return f'<path d="M{path}" fill="{shape.fill}"{edge * (shape.stroke != "none")}/>'
