"""Keys for chapter 14."""

from collections import Counter
from random import Random
from typing import Any

import numpy as np

from impurity import class_counts, gain, misclassification
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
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
    "full-tree-memorises": Prove(),
}
