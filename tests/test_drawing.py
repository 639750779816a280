"""Trees, drawn from the top down."""

from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from impurity import datasets, entropy, grow
from impurity.drawing import Twig, draw_tree, lay_out, twigs
from impurity.sketch import class_colour


def texts(tree):
    picture = ElementTree.fromstring(draw_tree(tree)["svg"].encode())
    return [x.text for x in picture.findall("{*}text")]


def boxes(root, classes):
    shapes, width, height = lay_out(root, classes)
    corners = [s.points for s in shapes if s.fill in ("white", "#f2f2f2")]
    return [(*points[0], *points[2]) for points in corners], width, height


def test_what_each_node_shows():
    assert "|".join(texts(grow({"m": [1, 2, 3]}, list("abb"), entropy))) == (
        "yes|no|m ≤ 1.5?|n = 3, H = 0.92|gain 0.918|"
        "a|n = 1|H = 0.00|b|n = 2|H = 0.00|a|b"
    )


def test_a_bar_is_the_mixture():
    shapes, *_ = lay_out(Twig("leaf", [1, 3]), "ab")
    bars = [next(s for s in shapes if s.fill == class_colour(k)) for k in (0, 1)]
    first, second = (bar.points[1][0] - bar.points[0][0] for bar in bars)
    assert second == pytest.approx(3 * first)


def test_no_boxes_overlap_or_leave_the_picture():
    tree = grow(*datasets.penguins())
    found, width, height = boxes(twigs(tree), tree.classes)
    assert len(found) == len(list(tree.root.walk()))
    assert all(0 < a < c < width and 0 < b < d < height for a, b, c, d in found)
    for one, other in combinations(found, 2):
        assert one[1] != other[1] or one[2] < other[0]


def test_a_parent_stands_over_its_many_children():
    children = {name: Twig(name, [1, 1]) for name in "abc"}
    parent, _, middle, _ = boxes(Twig("which?", [3, 3], children), "xy")[0]
    assert parent[0] + parent[2] == pytest.approx(middle[0] + middle[2])
    assert parent[3] < middle[1]


def test_a_rows_path_ends_at_its_prediction():
    X, y = datasets.iris()
    tree = grow(X, y)
    for k in 0, 70, 149:
        twig = twigs(tree, X[k : k + 1])
        while twig.children:
            [twig] = [child for child in twig.children.values() if child.marked]
        assert twig.words == y[k]


def test_any_text_stays_text():
    shown = texts(grow([[1], [2]], ["<b>&", "a\x01\ud800\uffffb"]))
    assert "<b>&" in shown and "a   b" in shown


def test_long_names_and_lists_are_shortened():
    shown = texts(grow({"長" * 50: [1, 2]}, list("ab")))
    assert shown[2] == "長" * 10 and "…" in shown[4] and shown[4].endswith("≤ 1.5?")
    states = {"state": [f"s{k % 20:02}" for k in range(200)]}
    assert "s00, s02 and 8 more}" in " ".join(texts(grow(states, np.arange(200) % 2)))


def test_thirty_classes_have_thirty_colours():
    assert len({class_colour(k) for k in range(30)}) == 30


def test_a_tree_shows_itself_unless_it_is_huge():
    assert "<img" in grow([[1], [2]], list("ab"))._repr_html_()
    assert grow(np.c_[:33], np.arange(33) % 2)._repr_html_() is None
