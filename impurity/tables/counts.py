"""Check counts, and take the care over digits that the formulas leave out."""

import math
from collections.abc import Callable
from functools import wraps
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from impurity.tables.blocks import blocks


def shares_and_rest(counts: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return the shares p, and 1 - p with no digits lost in a nearly pure node."""
    # With few classes, NumPy is much faster if each class lies together in memory.
    p = counts.astype(float, order="F" if counts.shape[-1] < 16 else "K")
    n = p.sum(axis=-1, keepdims=True)
    if not n.all():
        raise ValueError("the counts of a node are all zero, so it has no shares")
    if counts.dtype.kind != "f":  # whole numbers are subtracted exactly
        rest = n - p
        return np.divide(p, n, out=p), np.divide(rest, n, out=rest)
    p /= n
    small = p <= 0.5  # for a share near 1, adding the others beats subtracting from 1
    return p, np.where(small, 1 - p, (p * small).sum(axis=-1, keepdims=True))


def one_node_or_many(measure: Callable[..., Any]) -> Callable[..., Any]:
    """Check the counts, and give a measure a large stack a little at a time.

    That keeps its work in the processor's cache. One node's value is a plain float.
    """

    @wraps(measure)
    def checked(counts: ArrayLike, *more: Any, **options: Any) -> Any:
        array = as_counts(counts)
        if array.ndim == 1:
            return float(measure(array, *more, **options))
        nodes = array.reshape(-1, array.shape[-1])
        values = np.empty(len(nodes))
        for block in blocks(len(nodes), 2 * nodes.shape[1]):
            values[block] = measure(nodes[block], *more, **options)
        return values.reshape(array.shape[:-1])

    return checked


def without_noise(difference: float, size: float) -> float:
    """Return 0.0 for a difference that is only the rounding of numbers of this size."""
    return 0.0 if abs(difference) <= 1e-14 * abs(size) else float(difference)


def read_base(base: Any) -> Any:
    if not isinstance(base, Number) or not 1 < base < math.inf:  # type: ignore[operator]
        raise ValueError(f"the base must be a finite number above 1, not {base!r}")
    return base


def read_children(children: ArrayLike, at_least: int = 1) -> np.ndarray:
    """Return the counts of those children that are not empty."""
    counts = as_counts(children)
    if counts.ndim != 2:
        raise ValueError("expected one row of counts a child, as in [[2, 3], [4, 0]]")
    if not counts.any():
        raise ValueError("the counts are all zero")
    counts = counts[counts.any(axis=1)]
    if len(counts) < at_least:
        raise ValueError("the gain ratio needs at least two children that hold samples")
    return counts


def as_counts(counts: ArrayLike) -> np.ndarray:
    """Return an array that is safe to add up, or say why these cannot be counts."""
    try:
        array = np.asarray(counts)
    except ValueError:
        raise ValueError("every node needs one count for each class") from None
    if array.ndim == 0:
        raise TypeError(f"expected a list of counts such as [9, 5], not {counts!r}")
    if array.size == 0:
        raise ValueError("the counts are empty")
    if array.dtype == object and all(hasattr(n, "__float__") for n in array.flat):
        largest = np.abs(array).max()  # Python's integers can outgrow any float
        array = (array / largest if 1e300 < largest < math.inf else array).astype(float)
    if array.dtype.kind not in "iuf":
        raise TypeError(
            "expected counts, not labels or missing cells: "
            "class_counts(labels) turns labels into counts"
        )
    lowest, highest = float(array.min()), float(array.max())
    if not math.isfinite(highest):
        raise ValueError("the counts must not be NaN or infinite")
    if lowest < 0:
        raise ValueError(f"the counts must not be negative, but one is {lowest:g}")
    if array.dtype.kind != "f" and highest * array.size < 2**53:
        return array.astype(np.int64, copy=False)  # even a float holds their sums
    return safe_to_add(array, highest)


def safe_to_add(array: np.ndarray, highest: float) -> np.ndarray:
    """Return floats in the same ratios, scaled down if their sum could overflow."""
    return np.divide(array, 2.0**64 if highest > 1e290 else 1, dtype=float)
