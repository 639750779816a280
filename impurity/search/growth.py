"""Grow a tree, one level at a time."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from impurity.measures import Measure
from impurity.search.bins import Bins, Level, by_class, rank
from impurity.search.costs import TERMS, for_stacks
from impurity.search.nodes import SLOTS, Nodes, Questions, laid_flat
from impurity.search.subsets import best_subsets
from impurity.search.thresholds import Best, best_thresholds
from impurity.tables import Table
from impurity.tables.blocks import blocks

FEW_CLASSES = 7  # up to here, counting every class beats following the changes
NONE = np.zeros(0, np.int64)


@dataclass(slots=True)
class Block:
    """A few columns of one kind. One with gaps is in two: gaps last, and gaps first."""

    columns: np.ndarray
    is_text: bool
    gaps_first: bool
    bins: Bins
    pieces: Bins | None


def grow_nodes(table: Table, measure: Measure, max_depth: Any, min_leaf: Any) -> Nodes:
    """Split every node that is mixed and can be split, down to `max_depth`."""
    _require_whole("min_leaf", min_leaf, 1)
    _require_whole("max_depth", 0 if max_depth is None else max_depth, 0)
    n, K = len(table.values), len(table.classes)
    measure, gaps = for_stacks(measure, K), bool(np.isnan(table.values.min()))
    flat, down, across = laid_flat(table.values)
    rows, node = np.arange(n), np.zeros(n, np.intp)
    leaf, numbers, size = node.copy(), np.zeros(1, np.intp), 1
    level = _level(table, rows, node, 1, measure, min_leaf)
    levels: list[tuple] = []
    parts: Any = _blocks(table, level, gaps)
    if max_depth != 1:  # for one level, each block can be forgotten once it is searched
        parts = list(parts)

    is_mixed = table.labels.min() < table.labels.max()
    while is_mixed and len(levels) != max_depth:
        N = level.N
        asks, best, splits, exact = _best_questions(parts, level)
        x = flat.take(rows * down + (asks.column * across).take(node))
        missing = np.bincount(node, np.isnan(x), N) > 0 if gaps else np.zeros(N, bool)
        right = asks.goes_right(node, x, gaps).astype(np.intp)

        # Node j has the children j (left) and N + j (right), until they are numbered.
        child = node + N * right
        left = np.where(splits, np.arange(size, size + 2 * N, 2), numbers)
        weight = np.bincount(child, level.weights, 2 * N)
        levels.append((numbers, left, asks, best, level.sizes, weight, missing, exact))
        numbers, size = np.concatenate((left, left + 1)), size + 2 * N
        leaf[rows] = numbers.take(child)
        if len(levels) == max_depth:
            break

        one_label = np.empty(2 * N, np.intp)
        one_label[child] = level.labels
        is_open = np.zeros(2 * N, bool)
        is_open[child[level.labels != one_label.take(child)]] = True
        is_open[:N] &= splits
        if not len(stays := is_open.take(child).nonzero()[0]):
            break
        right, opened = right.take(stays), is_open.nonzero()[0]
        for part in parts:
            for bins in filter(None, (part.bins, part.pieces)):
                bins.divide(stays, right, opened)
        rows, numbers = rows.take(stays), numbers.take(opened)
        place = np.empty(2 * N, np.intp)
        place[opened] = np.arange(len(opened))
        node = place.take(child.take(stays))
        level = _level(table, rows, node, len(numbers), measure, min_leaf)
    return _gather(table, levels, size, leaf)


def _level(
    table: Table, rows: Any, node: Any, N: int, measure: Measure, min_leaf: int
) -> Level:
    weights = None
    if table.weights is not None:
        # Scale each node's weights to multiples of 2**-52, which add up exactly.
        weights = table.weights.take(rows)
        _, exponent = np.frexp(np.bincount(node, weights))
        whole = np.rint(np.ldexp(weights, (52 - exponent).take(node)))
        weights = np.maximum(whole, 1) * 2.0**-52
    labels, K = table.labels.take(rows), len(table.classes)
    return Level(
        node, labels, weights, N, K, measure, min_leaf, np.bincount(node, weights)
    )


def _blocks(table: Table, root: Level, gaps: bool) -> Any:
    ordered = np.array([column.ordered for column in table.columns])
    kinds = [(ordered, False, False), (~ordered, True, False)]
    if gaps:
        kinds.append((ordered & np.isnan(table.values.min(axis=0)), False, True))
    for chosen, is_text, gaps_first in kinds:
        columns = chosen.nonzero()[0]
        for block in blocks(len(columns), len(root.node) // 4 + 1):
            bins = rank(
                np.ascontiguousarray(table.values.T[columns[block]]), gaps_first
            )
            many = root.K > FEW_CLASSES and root.measure in TERMS and not is_text
            # With few values, the table of counts is small whatever the classes.
            many = many and root.K * len(bins.values) > bins.of_cell.size
            pieces = by_class(bins, root) if many else None
            yield Block(columns[block], is_text, gaps_first, bins, pieces)


def _best_questions(parts: Any, level: Level) -> tuple[Questions, Best, Any, Any]:
    """Keep each node's best of all the blocks. A tie goes to the first column."""
    found: list[Best] = []
    kinds, texts, exact = [], [], True
    for part in parts:
        if part.is_text:
            best, goes_right, sure = best_subsets(part.bins, level)
            texts.append((len(found), part.bins, best.line, goes_right))
            exact &= sure
        else:
            best = best_thresholds(part.bins, part.pieces, part.gaps_first, level)
        found.append(Best(best.saves, best.tie, part.columns[best.line], *best[3:]))
        kinds.append((part.is_text, not part.gaps_first))
    best, (is_text, gaps_right), winner = found[0], kinds[0], 0
    if len(found) > 1:
        each = Best(*map(np.array, zip(*found)))
        beaten = each.saves < each.saves.max(axis=0) - each.tie.max(axis=0)
        column = np.where(beaten, np.inf, each.line)
        winner = np.where(
            column == column.min(axis=0), np.fmin(each.low, 1e308), np.inf
        ).argmin(axis=0)
        best = Best(*(field[winner, np.arange(level.N)] for field in each))
        is_text, gaps_right = np.array(kinds).T[:, winner]
    splits = best.saves > -np.inf
    seen = (
        _categories_seen(texts, np.where(splits, winner, -1)) if texts else (NONE, NONE)
    )
    low = np.where(splits, best.low, np.inf)
    asks = Questions(best.line, low, splits & gaps_right, splits & is_text, *seen)
    return asks, best, splits, exact | ~splits


def _categories_seen(texts: list, winner: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    keys, sides = [], []
    for place, bins, line, goes_right in texts:
        run = np.arange(len(bins.starts) - 1).repeat(np.diff(bins.starts))
        node, own_line = np.divmod(run, len(bins.of_cell))
        won = (winner[node] == place) & (line[node] == own_line) & (bins.values >= 0)
        keys.append(node[won] * SLOTS + bins.values[won].astype(np.int64))
        sides.append(goes_right[won])
    return _in_order(keys, sides)


def _in_order(keys: list, sides: list) -> tuple[np.ndarray, np.ndarray]:
    """Join lists of categories and of their sides, sorted so that they can be found."""
    joined = np.concatenate(keys)
    order = joined.argsort()
    return joined[order], np.concatenate(sides)[order]


def _gather(table: Table, levels: list[tuple], size: int, leaf: np.ndarray) -> Nodes:
    """Lay the levels' questions out by the numbers of their nodes."""
    K = len(table.classes)
    rows = leaf, table.labels.astype(np.int16), table.weights
    nodes = Nodes.all_leaves(size, table.columns, K, rows)
    if not levels:
        return nodes
    numbers, left, asks, bests, sizes, weights, missing, exact = zip(*levels)
    at, best = np.concatenate(numbers), Best(*map(np.concatenate, zip(*bests)))
    keys = [
        n[a.seen // SLOTS] * SLOTS + a.seen % SLOTS
        for n, a in zip(numbers, asks)
        if len(a.seen)
    ]
    if keys:
        sides = [a.seen_right for a in asks if len(a.seen)]
        nodes.seen, nodes.seen_right = _in_order(keys, sides)
    splits, saw = best.saves > -np.inf, np.concatenate(missing)
    on_left, on_right = np.concatenate([w.reshape(2, -1) for w in weights], axis=1)
    gaps_right = np.concatenate([a.missing_right for a in asks])
    is_number = np.array([column.categories is None for column in table.columns])
    threshold = np.where(is_number[best.line], _between(best.low, best.high), best.low)

    nodes.child[at], nodes.column[at] = np.concatenate(left), best.line
    nodes.threshold[at] = np.where(splits, threshold, np.inf)
    nodes.missing_right[at] = np.where(saw, gaps_right, on_right > on_left) & splits
    nodes.is_text[at] = np.concatenate([a.is_text for a in asks])
    is_real = splits & (np.abs(best.saves) > best.tie)
    nodes.gain[at] = np.where(is_real, best.saves / np.concatenate(sizes), 0)
    nodes.saw_missing[at], nodes.exact[at] = saw, np.concatenate(exact)
    return nodes


def _between(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Return the midpoints, tidied to 12 digits: 0.15 and not 0.15000000000000002."""
    with np.errstate(all="ignore"):
        middle = low / 2 + high / 2  # the sum could overflow
        scale = 10 ** np.maximum(11 - np.floor(np.log10(np.abs(middle))), 0)
        threshold = np.where(np.isnan(high), np.inf, low)  # if no float lies between
        for better in middle, np.rint(middle * scale) / scale:
            threshold = np.where((low < better) & (better < high), better, threshold)
    return threshold


def _require_whole(name: str, value: Any, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(
            f"{name} must be a whole number, {least} or more, not {value!r}"
        )
