"""Keys for chapter 9."""

from math import log
from random import Random

import numpy as np

from impurity import entropy, gain, gini, misclassification
from impurity.exercises.choices import the_one
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.samples import some_counts
from impurity.measures import Measure

UNWEIGHTED = "The children are not weighted. Weight each by its size."
two, three = [[4, 0], [2, 4]], [[2, 0], [2, 2], [0, 2]]


def unweighted(children: list[list[int]], measure: Measure = gini) -> float:
    return measure(np.sum(children, axis=0)) - measure(children).mean()


def what_is_left(children: list[list[int]]) -> float:
    return gini(np.sum(children, axis=0)) - gain(children)


def some_children(random: Random) -> tuple[list[list[int]]]:
    classes = random.randint(2, 4)
    return ([some_counts(random, classes) for _ in range(random.randint(1, 5))],)


splits = {
    ((6, 3), (2, 1)): "These children have the parent's shares.",
    ((4, 0), (4, 4)): "A tie for the lead is not a change of leader.",
    ((7, 2), (1, 2)): "The best guess changes in the second child.",
}


KEYS: dict[str, Key] = {
    "gini-gain-by-hand": Calculate(
        gain(two),
        {
            UNWEIGHTED: unweighted(two),
            "That is the children's impurity. Take it from the parent's.": (
                what_is_left(two)
            ),
            "That is the information gain. Use Gini impurity.": gain(two, entropy),
        },
    ),
    "information-gain-by-hand": Calculate(
        gain(three, entropy),
        {
            UNWEIGHTED: unweighted(three, entropy),
            "That is in nats, not bits.": gain(three, entropy) * log(2),
            "That is the Gini gain. Use entropy.": gain(three),
        },
        unit="bits",
    ),
    "error-sees-which": Choose(
        {f"${left} \\mid {right}$": why for (left, right), why in splits.items()},
        answer=the_one(gain(split, misclassification) > 0 for split in splits),
    ),
    "gain-from-scratch": Code(
        gain,
        [
            ([[3, 0], [4, 3]],),
            ([[2, 3], [4, 0], [3, 2]],),
            ([[1, 0, 4], [2, 2, 0]],),
            ([[5, 0], [1, 0]],),
            ([[2, 7]],),
        ],
        some_children,
        {
            UNWEIGHTED: unweighted,
            "That is the children's impurity. Take it from the parent's.": what_is_left,
        },
    ),
    "gains-add-up": Prove(),
}
