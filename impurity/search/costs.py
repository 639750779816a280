"""A node's cost is its size times its impurity. Here a row of counts is a class."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from impurity.measures import Measure, entropy, gini, misclassification

TINY = 1e-300  # gives an empty node the cost 0


class Terms(NamedTuple):
    """A cost that needs only the size n, and the sum S of a term for each class."""

    term: Callable[[np.ndarray], np.ndarray]
    cost: Callable[[np.ndarray, np.ndarray], np.ndarray]


def _x_log_x(x: np.ndarray) -> np.ndarray:
    return x * np.log(x + TINY)


TERMS: dict[Measure, Terms] = {
    gini: Terms(np.square, lambda n, S: n - S / (n + TINY)),
    entropy: Terms(_x_log_x, lambda n, S: (_x_log_x(n) - S) / math.log(2)),
}


def score(measure: Measure, sides: np.ndarray) -> np.ndarray:
    """Return what each candidate split costs. The least cost has the greatest gain.

    `sides[k, 0]` holds each candidate's count of class k on the left, and
    `sides[k, 1]` on the right.
    """
    n = _over_classes(sides)
    if terms := TERMS.get(measure):
        costs = terms.cost(n, _over_classes(terms.term(sides)))
    else:
        costs = np.zeros(n.shape)
        costs[n > 0] = n[n > 0] * measure(sides[:, n > 0].T)
    return costs[0] + costs[1]


def _over_classes(x: np.ndarray) -> np.ndarray:
    return x[0] + x[1] if len(x) == 2 else x.sum(axis=0)  # the first is much quicker


def for_stacks(measure: Measure, K: int) -> Measure:
    """Let a reader's measure take a stack of nodes, even if written for one node."""
    if measure in (gini, entropy, misclassification):
        return measure
    if not callable(measure):
        raise TypeError(f"the measure must be a function such as gini, not {measure!r}")

    def one_by_one(stack: np.ndarray) -> np.ndarray:
        return np.array([measure(node) for node in stack], float)

    probe = np.arange(2.0, K * (K + 1) + 2).reshape(K + 1, K)
    expected = one_by_one(probe)
    if expected.shape != (K + 1,) or np.isnan(expected).all():
        raise ValueError("the measure must return one number for a node")
    with np.errstate(all="ignore"):
        pure = one_by_one(np.eye(1, K) * [[1], [2]])
    if pure[0] == 0 > pure[1]:
        raise ValueError("the measure is given counts: divide them by their total")
    try:
        together = measure(probe)
        takes_stacks = together.shape == (K + 1,) and np.allclose(together, expected)
    except Exception:  # whatever it raised, it does work on one node at a time
        takes_stacks = False

    def checked(counts: np.ndarray) -> np.ndarray:
        stack = counts.reshape(-1, K).astype(float)
        values = (measure if takes_stacks else one_by_one)(stack)
        if not np.isfinite(values).all():
            node = stack[np.isfinite(values).argmin()].tolist()
            raise ValueError(
                f"the measure is not finite at {node}: is 0 log 0 set to 0?"
            )
        return values.reshape(counts.shape[:-1])

    return checked
