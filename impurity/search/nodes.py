"""A grown tree, as a few arrays with one entry for each node."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from impurity.tables import Column
from impurity.tables.blocks import blocks
from impurity.tables.columns import MOST_CATEGORIES

SLOTS = np.int64(MOST_CATEGORIES + 1)  # the last is for missing cells


@dataclass(eq=False)
class Questions:
    """What each node asks. A leaf asks if a value exceeds infinity."""

    column: np.ndarray
    threshold: np.ndarray
    missing_right: np.ndarray
    is_text: np.ndarray
    seen: np.ndarray  # node * SLOTS + category, in order, for the nodes that are text
    seen_right: np.ndarray

    def goes_right(self, at: np.ndarray, x: np.ndarray, gaps: bool) -> np.ndarray:
        """Ask the nodes `at` about the values `x`. `gaps` says if any may be NaN."""
        if len(self.seen):
            text = (self.is_text.take(at) & (x >= 0)).nonzero()[0]
            keys = at[text] * SLOTS + x[text].astype(np.int64)
            place = np.minimum(self.seen.searchsorted(keys), len(self.seen) - 1)
            x[text] = np.where(self.seen[place] == keys, self.seen_right[place], np.nan)
        right = x > self.threshold.take(at)
        if gaps or len(self.seen):
            right |= np.isnan(x) & self.missing_right.take(at)
        return right


@dataclass(eq=False)
class Nodes(Questions):
    """The left child is `child`, and the right one is next. A leaf is its own child."""

    child: np.ndarray
    gain: np.ndarray
    saw_missing: np.ndarray
    exact: np.ndarray
    columns: list[Column]
    K: int
    training: tuple  # each training row's leaf, class and weight

    @classmethod
    def all_leaves(cls, size: int, *rest: Any) -> "Nodes":
        no, none = np.zeros((3, size), bool), np.zeros(0, np.int64)
        asks = (
            np.zeros(size, np.intp),
            np.full(size, np.inf),
            no[0],
            no[1],
            none,
            none > 0,
        )
        return cls(*asks, np.arange(size), np.zeros(size), no[2], ~no[2], *rest)

    def children(self, number: int) -> tuple[int, ...]:
        left = self.child.item(number)
        return () if left == number else (left, left + 1)

    def question(self, number: int) -> dict[str, Any]:
        """Return the fields of a node's Split."""
        column = self.columns[self.column[number]]
        threshold, names = self.threshold.item(number), column.categories
        left = right = names or ()
        if names and column.ordered:
            cut = int(threshold) + 1
            threshold, left, right = names[cut - 1], names[:cut], names[cut:]
        elif names:
            own = slice(
                *self.seen.searchsorted([number * SLOTS, (number + 1) * SLOTS - 1])
            )
            codes, sides = self.seen[own] % SLOTS, self.seen_right[own]
            left, right = (tuple(names[k] for k in codes[s]) for s in (~sides, sides))
            threshold = None
        return {
            "feature": column.name,
            "gain": self.gain.item(number),
            "threshold": threshold,
            "left": left,
            "right": right,
            "missing_left": not self.missing_right[number],
            "saw_missing": self.saw_missing.item(number),
            "exact": self.exact.item(number),
            "column": column,
        }

    def counts(self, number: int) -> np.ndarray:
        spans, labels, amounts = self._from_left_to_right
        own = slice(*spans[number])
        return np.bincount(labels[own], amounts[own], self.K).astype(amounts.dtype)

    def prune(self, number: int) -> None:
        self.majority[number] = self.counts(number).argmax()
        self.child[number], self.threshold[number] = number, math.inf
        self.missing_right[number] = self.is_text[number] = False

    def asked(self) -> set[int]:
        """Return the columns that some node asks about."""
        inner = self.child != np.arange(len(self.child))
        return set(np.bincount(self.column[inner]).nonzero()[0].tolist())

    def descend(self, rows: np.ndarray, start: int) -> np.ndarray:
        """Return each row's leaf. A block of rows steps down together."""
        flat, down, across = laid_flat(rows)
        offset, leaves = self.column * across, np.empty(len(rows), np.intp)
        for block in blocks(len(rows), 4):
            gaps, row = np.isnan(rows[block].min()), np.arange(block.start, block.stop)
            at = np.full(len(row), start)
            while len(row):
                first = row * down
                for _ in range(5):
                    x = flat.take(first + offset.take(at))
                    at = self.child.take(at) + self.goes_right(at, x, gaps)
                leaves[row] = at
                moving = (self.child.take(at) != at).nonzero()[0]
                row, at = row.take(moving), at.take(moving)
        return leaves

    @cached_property
    def leaf_counts(self) -> tuple[np.ndarray, ...]:
        """The leaf, the class and the count, wherever the count is not 0."""
        leaf, labels, weights = self.training
        pairs, of_row = np.unique(leaf * np.int64(self.K) + labels, return_inverse=True)
        leaf, labels = (x.astype(np.intp) for x in np.divmod(pairs, self.K))
        return leaf, labels, np.bincount(of_row, weights)

    @cached_property
    def majority(self) -> np.ndarray:
        """Each leaf's commonest class; the first, in a tie."""
        leaf, labels, amounts = self.leaf_counts
        firsts = np.diff(leaf, prepend=-1).nonzero()[0]
        most, found = np.zeros((2, len(self.child)))
        most[leaf[firsts]] = np.maximum.reduceat(amounts, firsts)
        tied = (amounts == most[leaf]).nonzero()[0]
        found[leaf[firsts]] = labels[tied[tied.searchsorted(firsts)]]
        return found.astype(np.intp)

    @cached_property
    def _from_left_to_right(
        self,
    ) -> tuple[list[tuple[int, int]], np.ndarray, np.ndarray]:
        """List the leaves' counts so that those below each node lie together."""
        leaf, labels, amounts = self.leaf_counts
        length = np.bincount(leaf, minlength=len(self.child)).tolist()
        inner = [(k, left) for k, left in enumerate(self.child.tolist()) if left != k]
        for node, left in reversed(inner):
            length[node] = length[left] + length[left + 1]
        first = [0] * len(length)
        for node, left in inner:
            first[left], first[left + 1] = first[node], first[node] + length[left]
        order = np.array(first)[leaf].argsort(kind="stable")
        return (
            [(a, a + n) for a, n in zip(first, length)],
            labels[order],
            amounts[order],
        )


def laid_flat(rows: np.ndarray) -> tuple[np.ndarray, int, int]:
    """Return a table's cells in a line, and the steps to the next row and column."""
    if rows.flags.f_contiguous:
        return rows.ravel("F"), 1, len(rows)
    return rows.ravel(), rows.shape[1], 1
