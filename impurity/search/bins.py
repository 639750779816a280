"""A *bin* is the rows of one node that have one value in one column.

Bins are numbered by node, then by column, then by value. The cells are ranked once.
After a split, the rows that go right add the number of bins to theirs, and closing the
gaps gives the next level's numbers, still in order.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from impurity.measures import Measure
from impurity.tables import blocks


@dataclass(slots=True)
class Level:
    """The rows that are in the nodes of one depth, and how their splits are judged."""

    node: np.ndarray
    labels: np.ndarray
    weights: np.ndarray | None
    N: int  # nodes
    K: int  # classes
    measure: Measure
    min_leaf: int
    sizes: np.ndarray  # each node's total weight
    _counts: np.ndarray | None = None

    def counts(self) -> np.ndarray:
        """Return each node's class counts."""
        if self._counts is None:
            cells, size = self.labels * self.N + self.node, self.K * self.N
            self._counts = np.bincount(cells, self.weights, size).reshape(self.K, -1)
        return self._counts


@dataclass(slots=True)
class Bins:
    """The bins of a few columns. A *run* is the bins of one node in one column."""

    of_cell: np.ndarray  # one line for each column, with the bin of each row
    values: np.ndarray  # of each bin
    starts: np.ndarray  # of each run, and then the number of bins

    def divide(
        self, stays: np.ndarray, right: np.ndarray, children: np.ndarray
    ) -> None:
        """Keep the rows `stays`, which are in the listed children."""
        L, B = len(self.of_cell), len(self.values)
        keys = self.of_cell.take(stays, axis=1)
        keys += right * B
        kept = _close_gaps(keys, 2 * B)
        starts = self.starts[:-1]
        both = np.concatenate((starts, starts + B)).reshape(-1, L)
        self.starts = np.empty(len(children) * L + 1, np.intp)
        self.starts[:-1] = kept.searchsorted(both.take(children, axis=0).ravel())
        self.starts[-1] = len(kept)
        self.of_cell, self.values = keys, self.values.take(kept, mode="wrap")

    def tally(self, weights: np.ndarray | None) -> np.ndarray:
        """Return the weight of each bin, or its number of rows."""
        return np.bincount(self.of_cell.ravel(), _each(weights, self.of_cell))

    def counter(self, level: Level) -> Callable[[Any], np.ndarray]:
        """Return a function from a slice or a list of bins to their class counts."""
        B, K, weights = len(self.values), level.K, _each(level.weights, self.of_cell)
        if max(4 * self.of_cell.size, 8 * blocks.BLOCK) >= K * B:
            cells = self.of_cell + level.labels * B
            table = np.bincount(cells.ravel(), weights, K * B).reshape(K, B)
            return lambda which: table[:, which]
        # That table would be large and nearly empty, so count only when asked.
        order, sizes = self.of_cell.ravel().argsort(), self.tally(None)
        firsts = sizes.cumsum() - sizes

        def count(which: Any) -> np.ndarray:
            lengths = sizes[which]
            place = np.arange(len(lengths)).repeat(lengths)
            shift = firsts[which] - (lengths.cumsum() - lengths)
            cells = order[np.arange(len(place)) + shift[place]]
            place += level.labels[cells % len(level.labels)] * len(lengths)
            each = None if weights is None else weights[cells]
            return np.bincount(place, each, K * len(lengths)).reshape(K, -1)

        return count


def rank(lines: np.ndarray, missing_first: bool = False) -> Bins:
    """Return the root's bins, for some columns of floats. Gaps share one bin."""
    L, n = lines.shape
    low, high = lines.min(), lines.max()
    if -(2**30) < low <= high < min(2**30, low + n) and low % 1 == 0:  # whole numbers?
        keys = lines.astype(np.intp)
        if (keys == lines).all():
            span = int(high - low) + 1
            firsts = np.arange(L + 1) * span
            keys += firsts[:-1, None] - int(low)
            kept = _close_gaps(keys, L * span)
            return Bins(keys, kept % span + low, kept.searchsorted(firsts))
    if missing_first:
        order, values = _sort(-lines, False)
        order, values = order[:, ::-1], -values[:, ::-1]
    else:
        order, values = _sort(lines, bool(-np.inf < low and high < np.inf))
    is_new = np.ones(lines.shape, bool)
    np.not_equal(values[:, 1:], values[:, :-1], out=is_new[:, 1:])
    if np.isnan(low):
        is_new[:, 1:] &= ~(np.isnan(values[:, 1:]) & np.isnan(values[:, :-1]))
    values = values[is_new]
    is_new[0, 0] = False  # so that the bins are numbered from 0
    numbers = np.arange(L * n) if len(values) == L * n else is_new.cumsum()
    of_cell = np.empty(L * n, np.intp)
    of_cell[order.ravel()] = numbers
    return Bins(of_cell.reshape(L, n), values, np.append(numbers[::n], len(values)))


def by_class(bins: Bins, level: Level) -> Bins:
    """Return the root's bins cut up by class: in order of column, class and value."""
    L, B = len(bins.of_cell), len(bins.values)
    group = np.arange(L, dtype=np.int64)[:, None] * level.K + level.labels
    keys, of_cell = np.unique(group * B + bins.of_cell, return_inverse=True)
    starts = keys.searchsorted(np.arange(L + 1, dtype=np.int64) * level.K * B)
    return Bins(of_cell.reshape(L, -1), keys // B % level.K, starts)


def running(x: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Return running sums that begin afresh at each start. The last is the end."""
    lasts, totals = starts[1:] - 1, np.add.reduceat(x, starts[:-1])
    sums = x.astype(float)
    sums[lasts] -= totals  # so that a large sum never swamps the next small one
    sums.cumsum(out=sums)
    if (rounding := sums[lasts[:-1]]).any():
        sums[starts[1] :] -= rounding.repeat(np.diff(starts[1:]))
    sums[lasts] = totals
    return sums


def _sort(lines: np.ndarray, is_finite: bool) -> tuple[np.ndarray, np.ndarray]:
    """Sort each line, with NaN last. Return the cells' places, and their values."""
    L, n = lines.shape
    if is_finite and n > 256:
        # Put each cell's place in its last digits, since a plain sort is much faster.
        mask = np.int64(2 ** (L * n).bit_length() - 1)
        order = lines.view(np.int64) & ~mask
        order |= np.arange(L * n).reshape(L, n)
        order.view(float).sort()
        order = np.bitwise_and(order, mask, out=order).astype(np.intp, copy=False)
        values = lines.take(order)
        if (values[:, 1:] >= values[:, :-1]).all():
            return order, values
        again = values.argsort(kind="stable")  # quick, as only close values are astray
        order = np.take_along_axis(order, again, 1)
    else:
        order = lines.argsort() + np.arange(0, L * n, n)[:, None]
    return order, lines.take(order)


def _close_gaps(keys: np.ndarray, bound: int) -> np.ndarray:
    """Number the keys 0, 1, 2, ... in their order. Return the old key of each."""
    seen = np.zeros(bound, bool)
    seen[keys] = True
    kept = seen.nonzero()[0]
    number = np.empty(bound, np.intp)
    number[kept] = np.arange(len(kept))
    number.take(keys, out=keys, mode="clip")
    return kept


def _each(weights: np.ndarray | None, cells: np.ndarray) -> np.ndarray | None:
    return None if weights is None else np.tile(weights, len(cells))
