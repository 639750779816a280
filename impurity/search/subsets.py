"""Each node's best subset of categories, in some columns of text."""

from functools import cache

import numpy as np

from impurity.search.bins import Bins, Level
from impurity.search.costs import score
from impurity.search.thresholds import Best, tie_size
from impurity.tables.blocks import blocks

EVERY_SUBSET = 16  # categories, which have 32,767 splits
ORDERED_BY = 8  # classes, the commonest


def best_subsets(bins: Bins, level: Level) -> tuple[Best, np.ndarray, np.ndarray]:
    """Also mark the bins that go right, and the nodes whose best is surely found."""
    L, K, count = len(bins.of_cell), level.K, bins.counter(level)
    firsts, lengths = bins.starts[:-1], np.diff(bins.starts)
    rows = bins.tally(None) if level.min_leaf > 1 else None
    one_order = K == 2 and rows is None  # then the best subset is a cut of it
    saves, parents = np.full(len(firsts), -np.inf), np.zeros(len(firsts))
    goes_right = np.zeros(len(bins.values), bool)
    for m in np.unique(lengths[lengths > 1]).tolist():
        alike = (lengths == m).nonzero()[0]
        by_order = m > (8 if one_order else EVERY_SUBSET)
        for block in blocks(len(alike), K * (m if by_order else 2 ** (m - 1))):
            runs = alike[block]
            which = firsts[runs, None] + np.arange(m)
            counts = count(which.ravel()).reshape(K, -1, m).astype(float)
            sizes = None if rows is None else rows[which][None].astype(float)
            search = _cuts_of_orders if by_order else _every_subset
            costs, masks = search(counts, sizes, level)
            parents[runs] = parent = score(level.measure, _sides(counts, counts.sum(2)))
            tie = tie_size(parent, level, runs // L)
            best = (costs <= (costs.min(axis=1) + tie)[:, None]).argmax(axis=1)
            saves[runs], left = parent - costs[np.arange(len(runs)), best], masks(best)
            goes_right[which] = left == left[:, -1:]  # the last, or the gaps, go right

    by_node, nodes = saves.reshape(-1, L), np.arange(level.N)
    tie = tie_size(np.abs(parents).reshape(-1, L).max(axis=1), level, nodes)
    line = (by_node >= (by_node.max(axis=1) - tie)[:, None]).argmax(axis=1)
    exact = one_order | (lengths.reshape(-1, L).max(axis=1) <= EVERY_SUBSET)
    half = np.full(level.N, 0.5)  # a category is turned into 0 or 1 by its side
    return Best(by_node[nodes, line], tie, line, half, half), goes_right, exact


def _every_subset(counts: np.ndarray, sizes: np.ndarray | None, level: Level) -> tuple:
    K, R, m = counts.shape
    masks, costs = _masks(m), []
    for block in blocks(masks.shape[1], K * R // 4 + 1):
        some = masks[:, block]
        rows = None if sizes is None else sizes @ some
        left = (counts.reshape(-1, m) @ some).reshape(K, R, -1)
        costs.append(_costs(counts, left, sizes, rows, level))
    return np.hstack(costs), lambda best: masks.T[best]


def _cuts_of_orders(
    counts: np.ndarray, sizes: np.ndarray | None, level: Level
) -> tuple:
    orders, m, costs = _orders(counts), counts.shape[2], []
    for order in orders:
        left = np.take_along_axis(counts, order[None], 2).cumsum(2)[..., :-1]
        rows = None
        if sizes is not None:
            rows = np.take_along_axis(sizes, order[None], 2).cumsum(2)[..., :-1]
        costs.append(_costs(counts, left, sizes, rows, level))

    def masks(best: np.ndarray) -> np.ndarray:
        order = orders[best // (m - 1), np.arange(len(best))]
        return order.argsort() <= (best % (m - 1))[:, None]

    return np.hstack(costs), masks


def _orders(counts: np.ndarray) -> np.ndarray:
    """Order the categories by their share of a class, and along their main axis.

    That axis, the first principal component, is Coppersmith, Hong and Hosking's idea.
    """
    weights = counts.sum(axis=0)
    shares = counts / weights
    if len(counts) == 2:
        return shares[:1].argsort(kind="stable")
    totals = counts.sum(axis=2, keepdims=True)
    commonest = np.take_along_axis(shares, (-totals).argsort(0, kind="stable"), 0)
    away = (shares - totals / totals.sum(axis=0)).transpose(1, 2, 0)
    axis = np.linalg.svd(away * np.sqrt(weights)[..., None], full_matrices=False)[2]
    along = (away @ axis[:, 0, :, None])[None, ..., 0]
    return np.vstack([along, commonest[:ORDERED_BY]]).argsort(kind="stable")


def _costs(
    counts: np.ndarray,
    left: np.ndarray,
    sizes: np.ndarray | None,
    rows: np.ndarray | None,
    level: Level,
) -> np.ndarray:
    costs = score(level.measure, _sides(counts, left))
    if sizes is not None and rows is not None:
        smaller = np.minimum(rows, sizes.sum(axis=2, keepdims=True) - rows)[0]
        costs[smaller < level.min_leaf] = np.inf
    return costs


def _sides(counts: np.ndarray, left: np.ndarray) -> np.ndarray:
    total = counts.sum(axis=2, keepdims=left.ndim == 3)
    return np.stack([left, total - left], axis=1)


@cache
def _masks(m: int) -> np.ndarray:
    """One column of 0s and 1s for each split of m categories; the last goes right."""
    return (np.arange(1, 2 ** (m - 1)) >> np.arange(m)[:, None] & 1).astype(float)
