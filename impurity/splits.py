"""The gain of a split, and the best split of a table."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from impurity import search
from impurity.measures import Measure, entropy, gini
from impurity.tables import Column, cells_of, read_table
from impurity.tables.counts import read_children, without_noise


def gain(children: ArrayLike, measure: Measure = gini) -> float:
    """Return the parent's impurity less the weighted impurity of its children.

    `children` has one row of class counts for each child. An empty child has no
    weight, so it is passed over.

    >>> round(gain([[2, 3], [4, 0], [3, 2]], entropy), 3)
    0.247
    """
    counts = read_children(children)
    impurity = search.for_stacks(measure, counts.shape[1])
    parent = counts.sum(axis=0)
    weights = counts.sum(axis=1) / parent.sum()
    before, after = impurity(parent), np.sum(weights * impurity(counts))
    return without_noise(before - after, size=before)


def gain_ratio(children: ArrayLike) -> float:
    """Return the information gain divided by the entropy of the children's sizes.

    >>> round(gain_ratio([[2, 3], [4, 0], [3, 2]]), 3)
    0.156
    """
    sizes = read_children(children, at_least=2).sum(axis=1)
    return min(1.0, gain(children, entropy) / entropy(sizes))  # rounding may pass 1


@dataclass
class Split:
    """A yes/no question about one feature. Rows that answer yes go left.

    A number is asked whether it is at most `threshold`. A category is looked up in
    `left` and `right`. A missing cell goes left if `missing_left`, and so does a
    category that is in neither list. Where the node's training rows had no missing
    cell (`saw_missing` is false), that is the side with the greater weight, or the
    left if they are equal. `exact` is false if some column had too many categories
    for every subset to be tried, so that a better split may exist.
    """

    feature: Any
    gain: float
    threshold: Any = None
    left: tuple[Any, ...] = ()
    right: tuple[Any, ...] = ()
    missing_left: bool = False
    saw_missing: bool = False
    exact: bool = True
    column: Column | None = field(default=None, repr=False, compare=False)

    def goes_left(self, X: Any) -> np.ndarray:
        """Return True for each row of the table `X` that goes left."""
        cells = cells_of(
            X, self.column or Column.of(self.feature, self.left + self.right)
        )
        if self.left:
            yes = np.array([cell in self.left for cell in cells], bool)
            no = np.array([cell in self.right for cell in cells], bool)
        else:
            yes, no = cells <= self.threshold, cells > self.threshold
        return ~no if self.missing_left else yes  # a missing cell says neither

    def question(self) -> str:
        name = f"x[{self.feature}]" if isinstance(self.feature, int) else self.feature
        if not self.right and self.threshold in (None, math.inf):
            return f"{name} is not missing"
        if self.threshold is not None:
            words = f"{name} <= {self.threshold}"
        elif isinstance(self.left[0], bool):
            words = f"{name} is {self.left[0]}"
        else:
            words = f"{name} in {{{', '.join(map(str, self.left))}}}"
        return (
            words + " or missing" if self.saw_missing and self.missing_left else words
        )

    def __str__(self) -> str:
        return self.question() + ("" if self.exact else " (may not be the best)")


def best_split(
    X: Any, y: Any, measure: Measure = gini, *, weights: Any = None, min_leaf: int = 1
) -> Split | None:
    """Return the two-way split of greatest gain, or None.

    None means that the rows all have one class, or that no split exists.

    `X` is a dict of columns, a DataFrame, an array or a list of rows, and `y` has one
    label a row. Numbers and ordered pandas categories are cut at a threshold. Text is
    divided by a subset of its categories. That is the best subset if there are at most
    16, or with two classes and `min_leaf=1` (given a concave measure, as the book's
    three are). Otherwise it is the best cut of a few good orderings, and the split
    says that it may not be the best. Missing cells are tried on either side.

    Each side keeps at least `min_leaf` rows. Ties go to the first column, then to
    the lowest threshold. `weights` gives one weight a row, and only their ratios
    matter. A row of weight 0 is left out.

    >>> split = best_split([[1], [2], [3], [4]], ["a", "a", "b", "b"])
    >>> split.feature, split.threshold, split.gain
    (0, 2.5, 0.5)
    """
    nodes = search.grow_nodes(read_table(X, y, weights), measure, 1, min_leaf)
    return split_at(nodes, 0)


def split_at(nodes: search.Nodes, number: int) -> Split | None:
    """Return the question that one of a tree's nodes asks. A leaf asks none."""
    return Split(**nodes.question(number)) if nodes.children(number) else None
