import ast
import math
import pickle
import re
import tracemalloc
from copy import deepcopy
from pathlib import Path

import jupytext
import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from impurity import datasets, entropy, gini, grow


def column(values):
    return [[value] for value in values]


@pytest.mark.parametrize(
    ("X", "y"),
    [
        (column(range(1767225600, 1767225650, 10)), ["ok", "ok", "late", "late", "ok"]),
        (column([1.0000000000000002, 1.0000000000000004] * 2), [0, 1, 0, 1]),
        (column([-math.inf, 1.2e308, 1.6e308, math.inf]), list("abab")),
        (column([-math.inf, math.inf, None]), list("abc")),
        (column([0.0011, 0.0013, 0.0017, 0.0019, 0.0023]), list("llhhl")),
        (column([-5e-324, 0.0, 5e-324]), list("aba")),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], ["even", "odd", "odd", "even"]),
        (column([4, 4, None, 4, None]), ["seen", "seen", "gone", "seen", "gone"]),
        (column(range(5)), [0, 0, "unsure", 1, 1]),
        (column(range(3)), [True, False, True]),
        (column(range(4)), [0.5, 0.5, 1.5, 1.5]),
        (column(range(2)), [2**63 + 1, -1]),
        (column(range(1500)), [0, 1] * 750),
        ([[1]], ["alone"]),
    ],
)
def test_a_full_tree_and_its_printed_thresholds_fit_the_training_rows(X, y):
    tree = grow(X, y)
    assert repr(tree.predict(X).tolist()) == repr(y)
    printed = re.findall(r"<= ([^ ?]+)", str(tree))
    splits = [node.split for node, _ in tree.root.walk() if node.split]
    assert list(map(float, printed)) == [s.threshold for s in splits if "<=" in str(s)]


def test_a_row_on_the_printed_threshold_goes_left():
    tree = grow(column([0.1, 0.2]), ["left", "right"])
    assert "x[0] <= 0.15?" in str(tree)
    beyond = math.nextafter(0.15, 1)
    assert tree.predict(column([0.15, beyond])).tolist() == ["left", "right"]


def test_columns_are_matched_by_name():
    X, y = datasets.penguins()
    tree = grow(X, y)
    reordered = X[X.columns[::-1]].assign(extra="?")
    assert (tree.predict(reordered) == tree.predict(X.to_numpy())).all()
    assert tree.predict(X.iloc[:0]).shape == (0,)
    with pytest.raises(ValueError, match="no column 'flipper_length_mm'"):
        tree.predict(X.drop(columns="flipper_length_mm"))
    with pytest.raises(ValueError, match="3 columns"):
        tree.predict(X.to_numpy()[:, :3])
    with pytest.raises(ValueError, match="'flipper_length_mm' held numbers"):
        tree.predict(X.assign(flipper_length_mm="long"))


@pytest.mark.parametrize(
    ("cells", "y", "weights", "expected"),
    [
        (["p", "q", "q"], "abb", None, "b"),  # the larger child
        (["p", "p", "q"], "aab", None, "a"),
        (["p", "q", "q"], "abb", [5, 1, 1], "a"),  # the heavier child
        (["p", None, "q", "q", "q"], "aabbb", None, "a"),  # where missing cells went
        ([1, 2, 3], "abb", None, "b"),
        ([1, 2], "ba", None, "b"),  # equal children: the left
        ([1, 1], "ba", None, "a"),  # equal classes: the first
        ([1, None, 2, 3, 4], "aabbb", None, "a"),
    ],
)
def test_what_training_never_saw(cells, y, weights, expected):
    tree = grow(column(cells), list(y), weights=weights)
    new = [None, "new"] if isinstance(cells[0], str) else [None]
    assert set(tree.predict(column(new))) == {expected}


def test_odd_names_print_as_themselves():
    tree = grow(pd.DataFrame({"$<幅>$": ["小", "<b>"]}), ["$1", "雨"])
    for text in "$<幅>$ in {<b>}?", "$1", "雨":
        assert text in str(tree)


def test_depth_and_pruning():
    X, y = datasets.iris()
    assert grow(X, y, max_depth=0).root.split is None
    tree = grow(X, y)
    for node, depth in list(tree.root.walk()):
        if depth == 2:
            node.prune()
    assert str(tree) == str(grow(X, y, max_depth=2))
    assert np.mean(tree.predict(X) == y) == 144 / 150


def test_a_tree_of_any_depth_pickles_and_copies():
    X, y = column(range(1500)), [0, 1] * 750
    tree = grow(X, y)
    assert max(depth for _, depth in tree.root.walk()) == 1499
    for copy in pickle.loads(pickle.dumps(tree)), deepcopy(tree):
        assert copy.predict(X).tolist() == y
        copy.root.prune()
        assert set(copy.predict(X)) == {0} and tree.predict(X).tolist() == y


def test_many_classes_and_categories_need_little_memory():
    rng = np.random.default_rng(0)
    X, y = {"c": rng.choice(list("abcdefghijklmnop"), 10_000)}, np.arange(10_000) % 1000
    tracemalloc.start()
    grow(X, y, max_depth=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6


def chapters_pruning_path():
    """Pruning lives in its chapter, so take the functions from there."""
    page = Path(__file__).parents[1] / "chapters" / "11-growing-a-tree.md"
    namespace = {}
    for cell in jupytext.read(page, fmt="md:myst").cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "code" and "remove-cell" not in tags:
            code = ast.parse(cell.source)
            kinds = ast.FunctionDef, ast.Import, ast.ImportFrom
            code.body = [line for line in code.body if isinstance(line, kinds)]
            exec(compile(code, page, "exec"), namespace)
    return namespace["pruning_path"]


@pytest.mark.parametrize("measure", [gini, entropy])
@pytest.mark.parametrize("seed", range(4))
def test_same_tree_and_pruning_path_as_scikit_learn(measure, seed):
    # Random weights and large leaves leave no ties.
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(600, 4)).astype(np.float32)
    y = (X[:, :3] + rng.normal(size=(600, 3))).argmax(axis=1)
    weights = rng.uniform(0.5, 2, 600)
    ours = grow(X, y, measure, weights=weights, min_leaf=15)
    theirs = DecisionTreeClassifier(criterion=measure.__name__, min_samples_leaf=15)
    theirs.fit(X, y, weights)

    splits = [node.split for node, _ in ours.root.walk() if node.split]
    inner = theirs.tree_.feature >= 0
    assert [split.feature for split in splits] == theirs.tree_.feature[inner].tolist()
    thresholds = [split.threshold for split in splits]
    assert thresholds == pytest.approx(theirs.tree_.threshold[inner])
    new = rng.normal(size=(500, 4))
    assert (ours.predict(new) == theirs.predict(new)).all()
    if measure is gini:
        alphas = theirs.cost_complexity_pruning_path(X, y, weights).ccp_alphas
        assert [a for a, _ in chapters_pruning_path()(ours)] == pytest.approx(alphas)
