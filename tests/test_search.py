"""The search, against brute force in exact fractions."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from impurity import best_split, entropy, gini, grow, misclassification
from impurity.search import growth
from impurity.tables import blocks

EXACT = {
    gini: lambda p: 1 - sum(x * x for x in p),
    misclassification: lambda p: 1 - max(p),
    entropy: lambda p: -sum(x * math.log2(x) for x in p if x),
}


def left_sides(cells):
    """Yield every left side, with the lowest threshold first."""
    present = sorted({cell for cell in cells if cell is not None})
    if present and isinstance(present[0], str):
        groups = [c for r in range(len(present)) for c in combinations(present, r + 1)]
    else:
        groups = [present[: k + 1] for k in range(len(present))]
    for group in groups:
        yield [cell in group for cell in cells]
        yield [cell in group or cell is None for cell in cells]


def brute_force(rows, y, weights, measure, min_leaf):
    def cost(side):
        counts = Counter()
        for label, weight, inside in zip(y, weights, side):
            counts[label] += Fraction(int(weight)) * inside
        return counts.total() * EXACT[measure](
            [c / counts.total() for c in counts.values()]
        )

    best, parent = None, cost([True] * len(y))
    for feature, cells in enumerate(zip(*rows)):
        for left in left_sides(cells):
            if parent and min_leaf <= sum(left) <= len(y) - min_leaf:
                drop = (parent - cost(left) - cost([not b for b in left])) / int(
                    sum(weights)
                )
                if best is None or drop > best[0] + 1e-13:
                    best = drop, feature, left
    return best


def random_table(rng, n):
    columns = []
    for _ in range(rng.integers(1, 4)):
        values = rng.integers(0, rng.integers(1, 7), n).tolist()
        as_text, gaps = rng.random() < 0.4, rng.choice([0, 0.25])
        scale = rng.choice([1, 10])
        cells = ["abcdefg"[v] if as_text else (v - 3) / scale for v in values]
        columns.append([None if rng.random() < gaps else cell for cell in cells])
    return np.array(columns, object).T, rng.integers(0, rng.integers(2, 5), n)


@pytest.mark.parametrize("seed", range(300))
def test_every_node_has_the_best_split(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    monkeypatch.setattr(blocks, "BLOCK", int(rng.choice([1, 16, 2**16])))
    monkeypatch.setattr(growth, "FEW_CLASSES", int(rng.choice([1, 9])))
    X, y = random_table(rng, rng.integers(2, 40))
    measure, min_leaf = list(EXACT)[seed // 3 % 3], rng.choice([1, 1, 2, 3])
    whole = rng.integers(1, 5, len(y)) if seed % 3 else np.ones(len(y), int)
    weights = whole * 0.1 if seed % 3 else None

    tree = grow(X, y, measure, weights=weights, min_leaf=min_leaf)
    assert (
        best_split(X, y, measure, weights=weights, min_leaf=min_leaf) == tree.root.split
    )
    waiting = [(tree.root, np.arange(len(y)))]
    while waiting:
        node, rows = waiting.pop()
        best = brute_force(X[rows].tolist(), y[rows], whole[rows], measure, min_leaf)
        assert (node.split is None) == (best is None)
        assert node.counts == pytest.approx(
            [
                (whole if weights is None else weights)[rows][y[rows] == k].sum()
                for k in tree.classes
            ]
        )
        assert best or set(tree.predict(X[rows])) == {
            tree.classes[node.counts.argmax()]
        }
        if best:
            left = node.split.goes_left(X[rows])
            assert node.split.gain == pytest.approx(best[0], abs=1e-12)
            assert not np.signbit(node.split.gain)
            assert node.split.feature == best[1]
            assert left.tolist() == best[2] or node.split.threshold is None
            waiting += zip(node.children, [rows[left], rows[~left]])


@pytest.mark.parametrize("seed", range(6))
def test_sorting_many_categories_finds_the_best_subset(seed):
    rng = np.random.default_rng(seed)
    cells = rng.choice(np.array([*"abcdefghi", None]), 60)
    y = rng.integers(0, 2, 60)
    drop, *_ = brute_force([[cell] for cell in cells], y, [1] * 60, gini, 1)
    split = best_split(cells[:, None], y)
    left = split.goes_left(cells[:, None])
    achieved, *_ = brute_force([[int(side)] for side in left], y, [1] * 60, gini, 1)
    assert achieved == drop == pytest.approx(split.gain)


def test_values_that_differ_only_in_their_last_digits_are_sorted():
    x = np.random.default_rng(0).permutation(1000) - 500
    for step in 2.0**-52, -(2.0**-52):
        split = best_split((np.sign(step) + (x + 500) * step)[:, None], x > 123)
        assert split.gain == pytest.approx(gini([376, 624]))


def test_three_classes_are_not_sorted():
    counts = [[0, 3, 2], [2, 1, 0], [2, 2, 6], [2, 3, 3], [2, 7, 2]]
    X = pd.DataFrame({"c": np.repeat(list("abcde"), 3)})
    split = best_split(X, [0, 1, 2] * 5, weights=np.ravel(counts))
    assert round(split.gain, 4) == 0.0436
