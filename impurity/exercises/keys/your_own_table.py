"""Keys for chapter 14."""

from collections import Counter
from random import Random
from typing import Any

import numpy as np

from impurity import class_counts, gain, misclassification
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
from impurity.exercises.samples import some_labels

PENGUINS = {"Adelie": 152, "Chinstrap": 68, "Gentoo": 124}
error = misclassification(list(PENGUINS.values()))


def balanced(labels: Any) -> list[float]:
    sizes = Counter(labels)
    return [1 / sizes[label] for label in labels]


def list_or_column(random: Random) -> tuple[Any]:
    """Draw labels: a list, or a table's column after some rows have been dropped."""
    labels = some_labels(random)
    index = random.sample(range(99), len(labels))
    if random.random() < 0.5:
        return (labels,)
    try:
        import pandas as pd
    except ImportError:
        return (np.array(labels),)
    return (pd.Series(labels, index),)


KEYS: dict[str, Key] = {
    "gives-it-away": Choose(
        {
            "Nights spent in hospital.": (
                "That is known only afterwards, and it gives the label away."
            ),
            "Age at the first visit.": (
                "That is known on the day, so the tree may use it."
            ),
            "Temperature at the first visit.": (
                "It may say a lot, but the doctor has it in time."
            ),
            "Distance from home to hospital.": (
                "It may be of little use, but it gives nothing away."
            ),
        },
        answer="a",
    ),
    "beat-the-lazy-rule": Calculate(
        180 - 176,
        {
            "That is how many the tree gets wrong.": 200 - 176,
            "That is how many the lazy rule gets wrong.": 200 - 180,
        },
        digits=0,
        unit="rows",
    ),
    "lazy-rule": Calculate(
        1 - error,
        {
            "That is how often it is wrong.": error,
            "The three species are not equally common.": 1 / 3,
        },
    ),
    "which-options": Choose(
        {
            '`read_csv(file, sep=";", decimal=".")`': (
                "The cells are divided rightly, but the mass stays text."
            ),
            '`read_csv(file, sep=",", decimal=",")`': (
                "The cells are still divided at the comma."
            ),
            '`read_csv(file, sep=";", decimal=",")`': (
                "Semicolons divide the cells, and the comma marks the decimals."
            ),
        },
        answer="c",
    ),
    "missing-either-side": Calculate(
        gain([[4, 0], [0, 2]]),
        {
            "That leaves out the missing rows. They count too.": gain([[2, 0], [0, 2]]),
            "Try the missing rows on the other side.": gain([[2, 0], [2, 2]]),
        },
    ),
    "count-the-subsets": Calculate(
        2**5 - 1,
        {
            "That counts each way twice, once for each side.": 2**6 - 2,
            "One of those leaves a side empty.": 2**5,
            "The missing cells may also be set against all the rest.": 2 * (2**4 - 1),
            "The missing cells can go to either side.": 2**4 - 1,
            "Categories have no order, so any subset may go left.": 5 - 1,
        },
        digits=0,
        unit="ways",
    ),
    "balanced-weights": Code(
        balanced,
        [(["a", "b", "a", "a"],), (["x"],), (["p", "q", "r"],), ([5, 0, 5, 2, 0, 5],)],
        list_or_column,
        {
            "Give one weight for each row, not for each class.": lambda labels: (
                1 / class_counts(labels)
            ),
            "A rare class needs *more* weight on each row.": lambda labels: [
                Counter(labels)[label] / len(labels) for label in labels
            ],
        },
    ),
    "full-tree-memorises": Prove(
        {
            "rows": Step(
                "Take any mixed node, and pick two of its rows that have different "
                "labels.",
                gives="to pick two rows from a mixed node",
            ),
            "feature": Step(
                "By the assumption, the two chosen rows differ in some feature.",
                gives="a feature in which the two rows differ",
                after="rows",
            ),
            "split": Step(
                "A question about the feature that differs separates the two rows. "
                "So any mixed node has a split with two non-empty children.",
                gives="to show that a mixed node has a split",
                after="feature",
            ),
            "made": Step(
                "The split that exists may gain nothing, as with XOR. But zero gain "
                "is allowed, so the tree never stops at a mixed node.",
                gives="to show that the tree does split every mixed node",
                after="split",
            ),
            "ends": Step(
                "Each child has fewer rows than its parent, and a count cannot fall "
                "for ever. So the growth ends.",
                gives="to show that the growth ends",
            ),
            "pure": Step(
                "The tree is finite, and every one of its leaves is pure.",
                gives="to know what the finished leaves are like",
                after="made ends",
            ),
            "route": Step(
                "A training row answers each question as it did while the tree grew, "
                "so it follows the nodes that hold it.",
                gives="to know where a training row goes",
            ),
            "end": Step(
                "Each training row reaches a pure leaf that holds it, and that leaf "
                "predicts its label.",
                after="pure route",
            ),
        },
        false={
            "A mixed node has a positive impurity, so some split of it has a "
            "positive gain.": (
                "XOR is mixed, and yet every split of its root gains nothing."
            ),
            "Each child has a lower impurity than its parent, so the impurity "
            "must reach zero in the end.": (
                "A child can be more impure than its parent. The node $(3, 1)$ "
                "can have the child $(1, 1)$."
            ),
        },
        needless={
            "With no limit on its depth, the tree may fit noise, and do badly "
            "on new rows.": ("The claim is only about the training rows."),
        },
    ),
}
