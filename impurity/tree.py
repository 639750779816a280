"""Grow a tree, predict with it, print it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from impurity import search
from impurity.measures import Measure, entropy, gini, misclassification
from impurity.splits import Split, split_at
from impurity.tables import read_like, read_table


@dataclass(frozen=True, repr=False)
class Node:
    """One node of a tree: its class `counts`, its `split` and its two `children`.

    A leaf has no split and no children. `node.prune()` makes any node a leaf. The
    counts are sums of weights, if the rows were weighted.
    """

    nodes: search.Nodes  # the whole tree, as a few arrays
    number: int  # this node's place in them

    @property
    def counts(self) -> np.ndarray:
        return self.nodes.counts(self.number)

    @property
    def split(self) -> Split | None:
        return split_at(self.nodes, self.number)

    @property
    def children(self) -> tuple["Node", ...]:
        return tuple(Node(self.nodes, k) for k in self.nodes.children(self.number))

    def walk(self) -> Iterator[tuple["Node", int]]:
        """Yield this node and all below it, with their depths, left before right."""
        waiting = [(self, 0)]  # a list, since a tree can be too deep for recursion
        while waiting:
            node, depth = waiting.pop()
            yield node, depth
            waiting += [(child, depth + 1) for child in reversed(node.children)]

    def leaves(self) -> list["Node"]:
        """Return the leaves at or below this node, from left to right."""
        return [node for node, _ in self.walk() if not node.children]

    def prune(self) -> None:
        """Cut off everything below this node."""
        self.nodes.prune(self.number)

    def __repr__(self) -> str:
        return f"Node(counts={self.counts!r}, split={self.split!r})"


@dataclass(eq=False)
class Tree:
    """A grown tree. Each node's counts are in the order of `classes`."""

    root: Node
    classes: np.ndarray
    features: list[Any]
    measure: Measure | None = None  # if it is one of the book's three

    def predict(self, X: Any) -> np.ndarray:
        """Return the majority class of each row's leaf; the first class, in a tie.

        Named columns are matched by name, and an array's by position. A column that
        has changed its kind, its unit or its spelling since training is refused. A
        category that a node never saw is treated as a missing cell. A missing cell
        goes where the node's missing cells went in training or, if it had none, to
        the child of greater weight.
        """
        nodes = self.root.nodes
        rows = read_like(X, nodes.columns, needed=nodes.asked())
        leaves = nodes.descend(rows, start=self.root.number)
        return self.classes[nodes.majority[leaves]]

    def says(self, node: Node) -> str:
        """Return a node's question or, for a leaf, its prediction."""
        if split := node.split:
            return f"{split.question()}?"
        return f"{self.classes[node.counts.argmax()]}"

    def _repr_html_(self) -> str | None:
        """Let a notebook draw the tree, unless it is so large that text is better."""
        from impurity.drawing import MAX_LEAVES, draw_tree

        fits = len(self.root.leaves()) <= MAX_LEAVES
        return draw_tree(self)._repr_html_() if fits else None

    def __repr__(self) -> str:
        lines = [f"counts of ({', '.join(map(str, self.classes))})"]
        answer = {self.root: ""}
        for node, depth in self.root.walk():
            answer.update(zip(node.children, ("yes: ", "no:  ")))
            indent = "  " * depth if depth <= 40 else f"{'':80}[depth {depth}] "
            counts = ", ".join(f"{count:.12g}" for count in node.counts.tolist())
            lines.append(f"{indent}{answer[node]}{self.says(node)} ({counts})")
        if not self.root.nodes.exact.all():
            lines.append("Not every subset was tried: a split may not be the best.")
        return "\n".join(lines)


def grow(
    X: Any,
    y: Any,
    measure: Measure = gini,
    *,
    weights: Any = None,
    max_depth: int | None = None,
    min_leaf: int = 1,
) -> Tree:
    """Split each node by its best split, until it is pure or cannot be split.

    The arguments are those of `best_split`; `max_depth` limits how many questions a
    row is asked. A split of zero gain is made too, since a good one may follow it.

    >>> tree = grow([[1], [2], [3]], ["a", "b", "b"])
    >>> print(tree)
    counts of (a, b)
    x[0] <= 1.5? (1, 2)
      yes: a (1, 0)
      no:  b (0, 2)
    >>> tree.predict([[1.5], [9]]).tolist()
    ['a', 'b']
    """
    table = read_table(X, y, weights)
    nodes = search.grow_nodes(table, measure, max_depth, min_leaf)
    features = [column.name for column in table.columns]
    # A reader's own measure is not kept, since it might stop the tree being pickled.
    kept = measure if measure in (gini, entropy, misclassification) else None
    return Tree(Node(nodes, 0), table.classes, features, kept)
