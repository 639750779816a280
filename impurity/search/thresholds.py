"""Each node's best threshold in some columns, by running sums."""

from typing import Any, NamedTuple

import numpy as np

from impurity.search.bins import Bins, Level, running
from impurity.search.costs import TERMS, score
from impurity.tables.blocks import blocks


class Best(NamedTuple):
    """Each node's best question in some columns. One with none saves -inf."""

    saves: np.ndarray
    tie: np.ndarray  # savings that differ by less than this are equal
    line: np.ndarray  # which of the columns
    low: np.ndarray  # the last value that goes left
    high: np.ndarray  # the first that goes right


def best_thresholds(
    bins: Bins, pieces: Bins | None, gaps_first: bool, level: Level
) -> Best:
    """`pieces` is the bins cut up by class, if there are many classes."""
    L, starts = len(bins.of_cell), bins.starts
    lasts, nodes = starts[1:] - 1, starts[::L]
    node = np.arange(level.N).repeat(nodes[1:] - nodes[:-1])
    if pieces is None:
        costs = _costs_from_counts(bins, level, node, lasts)
    else:
        costs = _costs_from_changes(bins, pieces, level)
    parent = costs[lasts[::L]]  # after its last bin, a node is all on the left
    costs[lasts] = np.inf
    if level.min_leaf > 1:
        left = running(bins.tally(None), starts)
        right = left[lasts[::L]][node] - left
        costs[np.minimum(left, right) < level.min_leaf] = np.inf
    if gaps_first:  # gaps alone are tried on the right
        costs[np.isnan(bins.values)] = np.inf

    tie = tie_size(parent, level, slice(None))
    enough = np.minimum.reduceat(costs, nodes[:-1]) + tie
    tied = (costs <= enough.take(node)).nonzero()[0]
    cut = tied[tied.searchsorted(nodes[:-1])]  # the first column, the lowest value
    line = lasts.searchsorted(cut) % L
    high = bins.values.take(cut + 1, mode="clip")
    return Best(parent - costs[cut], tie, line, bins.values[cut], high)


def tie_size(parent: np.ndarray, level: Level, nodes: Any) -> np.ndarray:
    rounding = 4e-15 * level.sizes[nodes] if level.measure in TERMS else 0
    return 1e-12 * np.abs(parent) + rounding


def _costs_from_counts(
    bins: Bins, level: Level, node: np.ndarray, lasts: np.ndarray
) -> np.ndarray:
    """Return the cost of a cut after each bin, from the class counts of both sides."""
    K, count, totals = level.K, bins.counter(level), level.counts()
    costs, carried, first = np.empty(len(node)), None, 0
    for block in blocks(len(node), K):
        stop = lasts.searchsorted(block.stop)
        ends, counts, first = lasts[first:stop] - block.start, count(block), stop
        whole = totals.take(node[block], axis=1)
        # Taking off a node's total at the end of each run starts the next one from 0.
        # That end is left with nothing on the left, which costs the same.
        counts[:, ends] = counts.take(ends, axis=1) - whole.take(ends, axis=1)
        if carried is not None:
            counts[:, 0] += carried
        left = counts.cumsum(axis=1, out=counts)
        sides, carried = np.empty((K, 2, left.shape[1])), left[:, -1]
        sides[:, 0], sides[:, 1] = left, np.subtract(whole, left, out=whole)
        costs[block] = score(level.measure, sides)
    return costs


def _costs_from_changes(bins: Bins, pieces: Bins, level: Level) -> np.ndarray:
    """The same for a sum of terms: a piece that crosses changes one on each side."""
    term, cost = TERMS[level.measure]
    begins = np.ones(len(pieces.values) + 1, bool)
    np.not_equal(pieces.values[1:], pieces.values[:-1], out=begins[1:-1])
    begins[pieces.starts] = True
    classes, size = begins.nonzero()[0], pieces.tally(level.weights)
    left = running(size, classes)
    right = left[classes[1:] - 1].repeat(np.diff(classes)) - left
    owner = np.empty(len(size), np.intp)
    owner[pieces.of_cell] = bins.of_cell

    starts, B = bins.starts, len(bins.values)
    S_left = running(np.bincount(owner, term(left) - term(left - size)), starts)
    # The right side is summed from its own end, so that a light one keeps its digits.
    change = np.bincount(owner, term(right + size) - term(right))
    S_right = np.append(running(change[::-1], B - starts[::-1])[-2::-1], 0)
    S_right[starts[1:] - 1] = 0
    n_left = running(np.bincount(owner, size), starts)
    n_right = n_left[starts[1:] - 1].repeat(np.diff(starts)) - n_left
    return cost(n_left, S_left) + cost(n_right, S_right)
