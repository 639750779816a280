"""Keys for chapter 16."""

from random import Random

import numpy as np
from numpy.typing import ArrayLike

from impurity import entropy, gain, gini
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step

box, root, left = [10, 5, 5], np.array([30, 20]), np.array([28, 2])
children = np.array([left, root - left])


def shares(amounts: ArrayLike) -> np.ndarray:
    return np.divide(amounts, np.sum(amounts))


def balanced(totals: list[int]) -> np.ndarray:
    """Return the weight of each class, as scikit-learn's "balanced" sets it."""
    return sum(totals) / (len(totals) * np.array(totals))


def leaf_and_root(random: Random) -> tuple[list[int], list[int]]:
    totals = [random.randint(1, 200) for _ in range(random.randint(2, 6))]
    leaf = [random.randint(0, total) for total in totals]
    return (leaf, totals) if any(leaf) else leaf_and_root(random)


KEYS: dict[str, Key] = {
    "sklearn-read-a-box": Calculate(
        gini(box),
        {
            "That is the sum of squares. What is left to do?": 1 - gini(box),
            "That is the entropy, and the box shows Gini impurity.": entropy(box),
        },
    ),
    "sklearn-weighted-leaf": Calculate(
        shares([2 * 4, 12])[0],
        {
            "That is the share of the rows. Use the weights.": shares([2, 12])[0],
            "That is the forecast for well.": shares([2 * 4, 12])[1],
            "Divide by the total weight, not the number of rows.": 2 * 4 / (2 + 12),
        },
    ),
    "sklearn-which-score": Choose(
        {
            "Accuracy in cross-validation.": (
                "Each tree is scored on rows that it has not seen, and the test rows "
                "are saved for the end."
            ),
            "Accuracy on the training rows.": (
                "That rewards memorising, so it favours the deepest tree."
            ),
            "Accuracy on the final test rows.": (
                "Rows that help to choose a tree can no longer judge it fairly."
            ),
            "Average purity of the leaves.": (
                "Purity is measured on the training rows, and no split lowers it."
            ),
        },
        answer="a",
    ),
    "sklearn-gain-from-plot": Calculate(
        gain(children, gini),
        {
            "The children are not weighted.": gini(root) - gini(children).mean(),
            "That is the children's average. Take it from the root's impurity.": (
                gini(root) - gain(children, gini)
            ),
            "The right child counts too.": gini(root) - gini(left),
        },
    ),
    "sklearn-sure-leaf": Choose(
        {
            "The new row is certain to belong to the second class.": (
                "The shares describe training rows. A new row can differ from them."
            ),
            "The new row is far from every threshold.": (
                "Every row in a leaf gets the same forecast, wherever it lies."
            ),
            "Many training rows are like the new row.": (
                "A leaf of one row gives the same forecast as a pure leaf of a hundred."
            ),
            "The training rows in its leaf are of one class.": (
                "The forecast is their shares, and it says nothing of their number."
            ),
        },
        answer="d",
    ),
    "sklearn-undo-weights": Calculate(
        shares([0.8, 0.2] / balanced([50, 950]))[0],
        {
            "That is the share of the weight, not of the rows.": 0.8,
            "That is the share in the whole table.": shares([50, 950])[0],
            "That compares the ill with the well. Compare them with the whole leaf.": (
                0.8 / 0.2 * 50 / 950
            ),
            "That applies the weights again. Divide by them to undo them.": (
                shares([0.8, 0.2] * balanced([50, 950]))[0]
            ),
        },
    ),
    "sklearn-balanced-forecast": Code(
        lambda leaf, totals: shares(leaf * balanced(totals)),
        [
            ([4, 19], [50, 950]),
            ([10, 90], [10, 90]),
            ([0, 7], [20, 30]),
            ([1, 2, 3], [2, 8, 12]),
        ],
        leaf_and_root,
        {
            "Those are the shares of the rows. Weight each class first.": (
                lambda leaf, totals: shares(leaf)
            ),
            "Those are the sums of the weights. Turn them into shares.": (
                lambda leaf, totals: leaf * balanced(totals)
            ),
            "Those are the right proportions, but they must add up to 1.": np.divide,
            "A common class must weigh less, not more.": (
                lambda leaf, totals: shares(np.multiply(leaf, totals))
            ),
        },
    ),
    "sklearn-loss-is-entropy": Prove(
        {
            "rows": Step(
                "Let $q_{ji}$ be the share of class $i$ in leaf $j$. The leaf has "
                "$n_j q_{ji}$ rows of that class.",
                gives="to count the rows of each class in a leaf",
            ),
            "fine": Step(
                "Leaf $j$ forecasts its shares, so each of its rows of class $i$ pays "
                r"$\log_2(1/q_{ji})$.",
                gives="to say what each row pays",
                after="rows",
            ),
            "absent": Step(
                "A class that is absent from a leaf pays no fines there, and adds "
                "nothing to the leaf's entropy.",
                gives="to deal with the absent classes",
            ),
            "leaf": Step(
                "Summed over the classes, the fines in leaf $j$ come to $n_j H(q_j)$.",
                gives="to add up the fines in one leaf",
                after="fine absent",
            ),
            "tree": Step(
                "Each row is in exactly one leaf, so the average loss is "
                r"$\sum_j (n_j/n)\,H(q_j)$.",
                gives="the formula for the whole tree's loss",
                after="leaf",
            ),
            "split": Step(
                "Splitting leaf $j$ changes only its own term of the average loss, "
                "which falls by $n_j/n$ times the information gain.",
                gives="to work out how a split changes the loss",
                after="tree",
            ),
            "gain": Step(
                "Entropy is concave, so information gain is never negative.",
                gives="to know the sign of the gain",
            ),
            "end": Step(
                "The fall in the loss is at least zero, so no split raises the "
                "training loss.",
                after="split gain",
            ),
        },
        false={
            "Each child of a split has an entropy no greater than its parent's.": (
                "Split $(3, 1)$ into $(2, 0)$ and $(1, 1)$. The second child has more "
                "entropy than its parent. Only the weighted average cannot rise."
            ),
            "A row pays nothing if its class is the commonest in its leaf.": (
                "That is the zero-one loss. Under the log loss, a row pays nothing "
                "only if its leaf is pure."
            ),
        },
        needless={
            r"With $K$ classes, no leaf has an entropy of more than $\log_2 K$ bits.": (
                "That bounds the loss, but does not say how a split changes it."
            ),
        },
    ),
}
