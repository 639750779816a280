"""Keys for chapter 11."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from impurity import gain, gini, grow
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step


def gain_at(threshold: float, values: Sequence[float], labels: list[int]) -> float:
    children = [[0, 0], [0, 0]]
    for value, label in zip(values, labels):
        children[value > threshold][label] += 1
    return gain(children)


def best_gain(values: Sequence[float], labels: list[int]) -> float:
    return max(gain_at(value, values, labels) for value in set(values))


def some_rows(random: Random) -> tuple[list[float], list[int]]:
    """Draw a column, with repeated, negative and fractional values, and its labels."""
    rows, step = random.randint(2, 12), random.choice([1, 0.25, 10])
    values = [step * random.randint(-3, 6) for _ in range(rows)]
    return values, random.choices([0, 1], k=rows)


values = [3, 1, 3, 7, 1, 9, 7, 3]
x, y = [1, 2, 4, 7, 8], [0, 1, 0, 1, 1]
midpoints = [(a + b) / 2 for a, b in pairwise(x)]
saved = 10 / 100 * gini([8, 2])
students = grow(
    [[1, 8], [2, 6], [3, 7], [4, 8], [5, 4], [6, 6]],
    ["fail", "fail", "pass", "pass", "fail", "pass"],
).root
nodes, leaves = len([*students.walk()]), len(students.leaves())
mixed_leaf = 10 / 25 * gini([1, 9])

KEYS: dict[str, Key] = {
    "follow-a-row": Choose(
        {
            "Pass, after one question.": (
                "The answer no leads to a second question, and not to a leaf."
            ),
            "Pass, after two questions.": (
                "A value that equals the threshold answers yes, and goes left."
            ),
            "Fail, after one question.": "6 is more than 2.5, so the root says no.",
            "Fail, after two questions.": (
                "6 is more than 2.5, and then 5 is at most 5."
            ),
        },
        answer="d",
    ),
    "calls-of-build": Calculate(
        nodes,
        {
            "Those calls ask a question. A leaf takes a call too.": nodes - leaves,
            "Those calls make leaves. A question takes a call too.": leaves,
            "Count the first call as well, with all six students.": nodes - 1,
        },
        digits=0,
        unit="calls",
    ),
    "cost-with-rent": Calculate(
        mixed_leaf + 3 * 0.1,
        {
            "That is the rent. Add the cost of the mixed leaf.": 3 * 0.1,
            "All three leaves pay rent, not only the mixed one.": mixed_leaf + 0.1,
            "All three leaves pay rent, not only the extra two.": mixed_leaf + 2 * 0.1,
            "The mixed leaf holds only 10 of the 25 rows.": gini([1, 9]) + 3 * 0.1,
        },
    ),
    "count-the-thresholds": Calculate(
        len(set(values)) - 1,
        {
            "No threshold can come between two equal values.": len(values) - 1,
            "Count the gaps between the values, not the values.": len(set(values)),
        },
        digits=0,
        unit="thresholds",
    ),
    "best-threshold-by-hand": Calculate(
        max(midpoints, key=lambda threshold: gain_at(threshold, x, y)),
        {
            "That is the gain. Which threshold gives it?": best_gain(x, y),
            "That makes a pure child, but a smaller one than another cut does.": 1.5,
            "That is the right cut. Give the midpoint of its gap.": x[2],
        },
    ),
    "rescale-a-feature": Choose(
        {
            "Nothing, not even the thresholds.": (
                "The questions are now about logarithms, so their numbers change."
            ),
            "The thresholds, and nothing else.": (
                "Only the order of the values matters to the gains."
            ),
            "The thresholds, and the tree's shape.": (
                "A gain depends on which rows go left, not on how far apart they are."
            ),
        },
        answer="b",
    ),
    "rent-of-a-branch": Calculate(
        saved / 2,
        {
            "The node holds only a tenth of the rows.": gini([8, 2]) / 2,
            "Pruning leaves one leaf, so only two are extra.": saved / 3,
            "That is the whole saving. Share it among the extra leaves.": saved,
            "That counts the cost in rows. Divide by the rows of the whole tree.": (
                100 * saved / 2
            ),
        },
    ),
    "best-gain-by-running-sums": Code(
        best_gain,
        [
            ([1, 2, 3, 4], [0, 0, 1, 1]),
            ([5, 1, 4, 2, 3], [1, 0, 0, 0, 1]),
            ([1, 1, 2, 2, 2], [0, 0, 0, 1, 1]),
            ([3, 3, 3], [0, 1, 1]),
            ([1, 2], [0, 0]),
            ([7], [1]),
            ([1, 2, 3, 4, 5, 6], [1, 0, 0, 0, 0, 0]),
        ],
        some_rows,
        {
            "That tries only the mean. Try every threshold.": lambda x, y: gain_at(
                sum(x) / len(x), x, y
            ),
            "Sort the rows by value first.": lambda x, y: best_gain(range(len(x)), y),
            "No threshold can come between two equal values.": lambda x, y: best_gain(
                range(len(x)), [label for _, label in sorted(zip(x, y))]
            ),
        },
    ),
    "mean-is-best": Prove(
        {
            "expand": Step(
                r"Write $y_k - c = (y_k - \bar y) + (\bar y - c)$, and square: "
                r"$(y_k - \bar y)^2 + 2(\bar y - c)(y_k - \bar y) + (\bar y - c)^2$.",
                gives="to expand one squared error about the mean",
            ),
            "zero": Step(
                r"By the definition of the mean, the differences $y_k - \bar y$ "
                "average to zero.",
                gives="a reason for the cross term to vanish",
            ),
            "error": Step(
                "Average the expanded square over $k$. The cross term vanishes, so "
                r"predicting $c$ has the average squared error $V + (\bar y - c)^2$.",
                gives="the error of predicting any $c$ in one leaf",
                after="expand zero",
            ),
            "names": Step(
                "Split the node, and let child $j$ have the weight $w_j$, the mean "
                r"$\bar y_j$ and the variance $V_j$.",
                gives="names for the children's weights, means and variances",
            ),
            "child": Step(
                "Within child $j$, predicting the parent's mean has the average "
                r"squared error $V_j + (\bar y_j - \bar y)^2$.",
                gives="the error of the parent's mean within one child",
                after="error names",
            ),
            "total": Step(
                r"Counted child by child, predicting $\bar y$ for every row costs "
                r"$\sum_j w_j\,[V_j + (\bar y_j - \bar y)^2]$ on average.",
                gives="to count the error child by child",
                after="child",
            ),
            "whole": Step(
                r"By the definition of the variance, predicting $\bar y$ for every "
                "row of the node costs $V$ on average.",
                gives="to count the error over the whole node at once",
            ),
            "end": Step(
                "The two counts of the cost must agree, so the gain "
                r"$V - \sum_j w_j V_j$ equals $\sum_j w_j(\bar y_j - \bar y)^2$.",
                after="total whole",
            ),
        },
        false={
            "For each single row, the squared error is "
            r"$(y_k - c)^2 = (y_k - \bar y)^2 + (\bar y - c)^2$.": (
                "The cross term is missing. It vanishes on average, but not row by row."
            ),
            "The children share out the parent's rows, so their variances "
            r"average to the parent's: $V = \sum_j w_j V_j$.": (
                "Then no split would gain anything. Each $V_j$ is measured from "
                "the child's own mean."
            ),
        },
    ),
}
