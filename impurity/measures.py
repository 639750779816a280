"""The three measures. Each takes the counts of a node, or of a stack of nodes."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from impurity.tables.counts import one_node_or_many, read_base, shares_and_rest

Measure = Callable[[Any], Any]  # from counts to a number, or to one for each node


@one_node_or_many
def gini(counts: ArrayLike) -> Any:
    """Return the chance that two labels, drawn with replacement, differ.

    >>> round(gini([9, 5]), 3)
    0.459
    >>> gini([[4, 0], [2, 2]])
    array([0. , 0.5])
    """
    p, one_minus_p = shares_and_rest(counts)
    return np.sum(p * one_minus_p, axis=-1)


@one_node_or_many
def entropy(counts: ArrayLike, base: float = 2) -> Any:
    """Return the average surprise of a label, in bits unless `base` says otherwise.

    An absent class adds nothing: 0 log 0 is taken to be 0, its limit.

    >>> entropy([2, 1, 1, 0])
    1.5
    >>> entropy([1, 1], base=4)
    0.5
    """
    p, one_minus_p = shares_and_rest(counts)
    nats = np.sum(p * surprise(p, one_minus_p), axis=-1)
    return nats / math.log(read_base(base))


@one_node_or_many
def misclassification(counts: ArrayLike) -> Any:
    """Return the share of the samples that a guess of the majority class gets wrong.

    >>> misclassification([1, 1, 6])
    0.25
    """
    _, one_minus_p = shares_and_rest(counts)
    return np.min(one_minus_p, axis=-1)  # 1 less the largest share


def coin(p: ArrayLike) -> np.ndarray:
    """Return the two shares (p, 1 - p), for one p or for many.

    >>> coin([0.25, 1]).tolist()
    [[0.25, 0.75], [1.0, 0.0]]
    """
    p = np.asarray(p, float)
    return np.stack([p, 1 - p], axis=-1)


def surprise(p: np.ndarray, one_minus_p: np.ndarray) -> np.ndarray:
    """Return ln(1/p), with care for the two ends of its range."""
    nats = -np.log(p + 1e-300)  # finite at p = 0, so that p times it is exactly 0
    near_one = p > 0.99  # there p has lost digits that 1 - p still has
    nats[near_one] = -np.log1p(-one_minus_p[near_one])
    return nats
