"""Draw a tree as SVG, with no plotting library, so that a browser can do it too."""

from html import escape
from unicodedata import east_asian_width

from impurity.tree import Node, Tree

COLOURS = ["#8e5bc0", "#d9a300", "#3fb0c4", "#d6608f", "#7a7a7a", "#8c5a3c"]
COLOURS += ["#7fa83a", "#33478c", "#f08f6e", "#b5b5e0"]
OTHERS = "#dddddd"  # for the rarer classes, when the colours run out
WIDE, HIGH, BOX = 150, 125, 80  # in px: the room for a node, and the height of its box
ROOM = 132  # for a line of text


def layout(root: Node) -> dict[Node, tuple[float, int]]:
    """Give each leaf a column of its own, and put a parent between its children."""
    column = {leaf: float(k) for k, leaf in enumerate(root.leaves())}
    nodes = list(root.walk())
    for node, _ in reversed(nodes):
        if node.children:
            column[node] = sum(column[child] for child in node.children) / 2
    return {node: (column[node], depth) for node, depth in nodes}


def tree_svg(tree: Tree) -> str:
    """Draw a tree from the top down, with a bar for each node's mixture of classes."""
    places = layout(tree.root)
    at = {node: (WIDE * (x + 0.5), HIGH * y + 8) for node, (x, y) in places.items()}
    named = sorted((-tree.root.counts).argsort(kind="stable")[: len(COLOURS)].tolist())
    colour, shapes = dict(zip(named, COLOURS)), []
    for node, (x, y) in at.items():
        for child, answer, side in zip(node.children, ("yes", "no"), (-1, 1)):
            to, low = at[child]
            path = f"M{x} {y + BOX}v14H{to}V{low}"
            shapes.append(f'<path d="{path}" fill="none" stroke="#666"/>')
            shapes.append(_text(to + 16 * side, low - 10, answer))
        fill = "white" if node.children else "#f3f3f3"
        shapes.append(_box(x - 71, y, 142, BOX, fill, stroke="#666"))
        lines = _wrap(words := tree.says(node), 3)
        if node.split and lines[-1].endswith("…"):  # a long name must not hide the rest
            name = str(node.split.feature)
            lines = _wrap(name, 2)
            lines += _wrap(words.removeprefix(name), 3 - len(lines))
        for k, line in enumerate(lines):
            shapes.append(_text(x, y + 37 - 7 * len(lines) + 14 * k, line))
        left, size = x - ROOM / 2, node.counts.sum()
        for k in node.counts.nonzero()[0].tolist():
            length = ROOM * node.counts[k] / size
            shapes.append(_box(left, y + 51, length, 10, colour.get(k, OTHERS)))
            left += length
        shapes.append(_text(x, y + 75, f"n = {size:.8g}"))

    key = [(str(tree.classes[k]), colour[k]) for k in named]
    key += [("other classes", OTHERS)] * (len(tree.classes) > len(named))
    width = WIDE * len(tree.root.leaves()) + 10
    across, top = max(1, width // (WIDE + 10)), max(y for _, y in at.values()) + BOX
    for k, (name, fill) in enumerate(key):
        x, y = 4 + (WIDE + 10) * (k % across), top + 28 + 20 * (k // across)
        shapes.append(_box(x, y - 11, 12, 12, fill))
        shapes.append(_text(x + 17, y, "".join(_wrap(name, 1)), "start"))
    height = y + 12
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}px" '
        f'height="{height}px" viewBox="0 0 {width} {height}" font-size="12" '
        f'font-family="sans-serif">{_box(0, 0, width, height, "white")}'
        f"{''.join(shapes)}</svg>"
    )


def _wrap(words: str, most: int) -> list[str]:
    """Break at spaces where there are any, and end with … if the text is too long."""
    rest = "".join(c if c.isprintable() else " " for c in words).strip()
    lines: list[str] = []
    while rest and len(lines) < most:
        end = max(k for k in range(30) if _width(rest[:k]) <= ROOM)
        if rest[end:] and len(lines) == most - 1:
            return [*lines, rest[: end - 1] + "…"]
        if rest[end:] and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].strip()
    return lines


def _width(words: str) -> float:
    """Estimate the width in px. A Japanese character is about two letters wide."""
    wide = (east_asian_width(c) in "WF" or c in "mwMW" for c in words)
    return sum(12 if w else 9 if c.isupper() else 6.7 for c, w in zip(words, wide))


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def _box(
    x: float, y: float, w: float, h: float, fill: str, stroke: str = "none"
) -> str:
    size = f'x="{x:.1f}" y="{y}" width="{w:.1f}" height="{h}"'
    return f'<rect {size} fill="{fill}" stroke="{stroke}"/>'
