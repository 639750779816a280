import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from impurity import best_split, datasets, entropy, gain, gain_ratio, gini, grow
from impurity import misclassification as error

child = st.lists(st.integers(0, 50), min_size=3, max_size=3).filter(any)


@given(st.lists(child, min_size=2, max_size=5))
def test_gain_lies_between_zero_and_the_parent(children):
    for measure in gini, entropy, error:
        assert 0 <= gain(children, measure) <= measure(np.sum(children, axis=0))
    assert 0 <= gain_ratio(children) <= 1


@given(child, st.integers(1, 99))
def test_a_zero_gain_is_plus_zero(counts, times):
    for measure in gini, entropy, error:
        for children in [counts, np.multiply(counts, times)], [[1, 3], [5, 15]]:
            assert repr(gain(children, measure)) == "0.0"


def test_an_empty_child_has_no_weight():
    assert gain([[2, 0], [0, 0], [0, 2]]) == 0.5


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gain([9, 5]), "one row of counts a child"),
        (lambda: gain([[0, 0], [0, 0]]), "all zero"),
        (lambda: gain([[3, -1], [0, 2]]), "negative"),
        (lambda: gain_ratio([[9, 5], [0, 0]]), "two children"),
        (lambda: gain([[1, 2], [2, 1]], "gini"), "must be a function"),
        (lambda: gain([[1, 2], [2, 1]], lambda p: 1 - sum(p**2)), "given counts"),
        (lambda: gain([[1, 2], [2, 1]], lambda c: c), "one number"),
        (lambda: gain([[1, 2], [2, 1]], lambda c: None), "one number"),
        (
            lambda: gain([[1, 0], [2, 1]], lambda c: 1 if all(c) else math.nan),
            "0 log 0",
        ),
    ],
)
def test_bad_children_and_measures(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()


@pytest.mark.parametrize(
    "measure",
    [
        lambda c: 1 - sum((n / sum(c)) ** 2 for n in c),  # wrong axis for a stack
        lambda c: 1 - ((c / c.sum()) ** 2).sum(axis=-1),  # right shape, wrong values
        lambda c: gini(c) if max(c) > 0 else 0,  # raises on a stack
        lambda c: 1e-20 * gini(c),
    ],
)
def test_a_readers_own_gini_grows_the_same_tree(measure):
    X, y = datasets.penguins()
    assert str(grow(X, y, measure)) == str(grow(X, y))


TINY = [[1, 1e-8], [2, 2e-8], [1, 3e-8], [2, 4e-8], [2, 5e-8], [2, 6e-8]]
TIED = [[k, 10 * k, 7 - k] for k in range(1, 7)]
TWINS = [[4, 8], [4, 6], [4, 7], [4, 5], [9, 2], [9, 1], [9, 3]]
STEPS = [[1, 1], [2, 2], [1, 3], [2, 4], [1, 5]]
GAPS = [[None, 1], [None, 2], [1, 1], [2, 2], [6, 1], [7, 2], [8, 2], [9, 2]]
WINDS = list(zip(range(1, 9), ["east", "north", "south", "west"] * 2))


@pytest.mark.parametrize(
    ("X", "y", "weights", "feature", "expected"),
    [
        (TINY, "aaabbb", None, 1, 0.5),
        ([[0.1], [0.1], [0.2], [0.2], [0.7]], "00111", None, 0, 0.48),
        (TIED, "aabbba", None, 0, 0.25),
        (TWINS, "0000111", [0.1] * 7, 0, 24 / 49),
        (STEPS, "aaabb", np.array([1, 2, 1, 4, 1]) * 1e-200, 1, 40 / 81),
        (STEPS, "aaabb", np.array([1, 2, 1, 4, 1]) * 4e307, 1, 40 / 81),
        (GAPS, "aaaabbba", None, 0, 0.28125),
        (WINDS, "ynynynyy", None, 1, 0.28125),
    ],
)
def test_awkward_tables(X, y, weights, feature, expected):
    split = best_split(X, list(y), gini, weights=weights)
    assert (split.feature, split.gain) == (feature, pytest.approx(expected, abs=1e-12))


def test_none_when_there_is_nothing_to_split():
    assert best_split([[7, 2]] * 4, list("abab")) is None
    assert best_split([[None]] * 2, list("ab")) is None
    assert best_split([[1], [2]], list("aa")) is None
    assert best_split([[1], [2], [3]], list("abb"), min_leaf=2) is None


def test_an_ordered_category_is_cut_in_its_order():
    sizes = pd.Categorical(list("SMLSML"), categories=list("SML"), ordered=True)
    split = best_split(pd.DataFrame({"size": sizes}), list("abaaba"))
    assert (str(split), split.gain) == ("size <= S", pytest.approx(1 / 9))
    new = pd.DataFrame({"size": ["S", "L"]})
    assert split.goes_left(new).tolist() == [True, False]


@pytest.mark.parametrize(
    ("m", "K", "min_leaf", "exact"),
    [
        (16, 3, 1, True),
        (50, 2, 1, True),
        (50, 3, 1, False),
        (50, 2, 9, False),
        (50, 40, 1, False),
    ],
)
def test_fifty_states_work_with_any_number_of_classes(m, K, min_leaf, exact):
    state = np.arange(2000) % m
    X, y = {"state": [f"s{k}" for k in state]}, state * 7 % m % K
    split, tree = best_split(X, y, min_leaf=min_leaf), grow(X, y, min_leaf=min_leaf)
    assert (tree.predict(X) == y).all() and split.exact == exact
    assert ("may not be the best" in str(split)) == ("may not" in str(tree)) != exact
    sides = split.goes_left(X), ~split.goes_left(X)
    assert not set(y[sides[0]]) & set(y[sides[1]])
    assert split.gain == pytest.approx(
        gain([np.bincount(y[s], minlength=K) for s in sides])
    )


def test_what_a_split_prints():
    assert (
        str(best_split([[None], [1], [2], [3]], list("aabb")))
        == "x[0] <= 1.5 or missing"
    )
    assert str(best_split([[1], [2], [3], [None]], list("aabb"))) == "x[0] <= 2.5"
    assert str(best_split({"wet": [True, False]}, ["a", "b"])) == "wet is False"


def test_a_tiny_weight_still_counts():
    tree = grow([[1], [2], [3]], list("aab"), weights=[1, 1, 1e-30])
    assert tree.predict([[1], [3]]).tolist() == ["a", "b"]
    assert best_split([[1], [2]], ["a", "b"], weights=[1, 1e-30]).threshold == 1.5
