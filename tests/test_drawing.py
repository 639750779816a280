"""Trees drawn as SVG."""

from xml.etree import ElementTree

from impurity import grow
from impurity.drawing import layout, tree_svg


def texts(tree):
    picture = ElementTree.fromstring(tree_svg(tree).encode())
    return [x.text for x in picture.findall("{*}text")]


def test_a_parent_stands_between_its_children():
    tree = grow([[1], [2], [3], [4]], list("aabc"))
    assert [*layout(tree.root).values()] == [
        (0.75, 0),
        (0, 1),
        (1.5, 1),
        (1, 2),
        (2, 2),
    ]


def test_questions_answers_sizes_and_legend():
    tree = grow({"m": [1, 2, 3]}, list("abb"))
    assert "|".join(texts(tree)) == "yes|no|m <= 1.5?|n = 3|a|n = 1|b|n = 2|a|b"
    assert 'width="44.0" height="10"' in tree_svg(tree)  # a third of the root's bar


def test_any_text_stays_text():
    shown = texts(grow([[1], [2]], ["<b>&", "a\x01\ud800\uffffb"]))
    assert "<b>&" in shown and "a   b" in shown


def test_long_text_is_wrapped_and_then_shortened():
    shown = texts(grow({"長" * 50: [1, 2]}, list("ab")))
    assert shown[2:5] == ["長" * 11, "長" * 10 + "…", "<= 1.5?"]


def test_a_lone_leaf_with_more_classes_than_colours():
    shown = texts(grow([[0]] * 13, list("abcdefghijkll")))
    assert shown == ["l", "n = 13", *"abcdefghil", "other classes"]
