"""Keys for chapter 9."""

from math import log
from random import Random

import numpy as np

from impurity import entropy, gain, gini, misclassification
from impurity.exercises.choices import the_one
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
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
halves = {
    ((3, 0), (3, 3)): "One child is pure and the parent is not, so the shares differ.",
    ((3, 1), (3, 2)): "The counts of red are equal, but the shares of red are not.",
    ((4, 1), (2, 2)): "One child is even and the parent is not, so the shares differ.",
    ((2, 1), (4, 2)): "The sizes differ, but both children have the parent's shares.",
}


KEYS: dict[str, Key] = {
    "gain-perfect-split": Calculate(
        gain([[3, 0], [0, 1]]),
        {
            "That is the children's impurity. Take it from the parent's.": 0,
            "That is the sum of squares. What is left to do?": 1 - gini([3, 1]),
        },
    ),
    "gain-zero-which": Choose(
        {f"${left} \\mid {right}$": why for (left, right), why in halves.items()},
        answer=the_one(gain(split) < 1e-12 for split in halves),
    ),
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
    "gains-add-up": Prove(
        {
            "names": Step(
                "Let the node have the shares $p$, and its children $q_1$ and $q_2$. "
                "Let the grandchildren have the shares $a$ and $b$, and the weights "
                "$v$ and $1 - v$ within the first child.",
                gives="names for the shares and the weights",
            ),
            "weights": Step(
                "Within the whole node, the grandchildren weigh $w_1 v$ and "
                "$w_1(1 - v)$.",
                gives="the grandchildren's weights within the whole node",
                after="names",
            ),
            "three": Step(
                "The three-way gain is "
                "$I(p) - w_1 v I(a) - w_1(1 - v) I(b) - w_2 I(q_2)$.",
                gives="to write down the three-way gain",
                after="weights",
            ),
            "first": Step(
                "The first split gains $A = I(p) - w_1 I(q_1) - w_2 I(q_2)$.",
                gives="to write down the gain of the first split",
                after="names",
            ),
            "second": Step(
                "The second split gains $B = I(q_1) - v I(a) - (1 - v) I(b)$.",
                gives="to write down the gain of the second split",
                after="names",
            ),
            "regroup": Step(
                "Subtract $w_1 I(q_1)$ from the three-way gain, and add it back. The "
                "terms regroup as $A + w_1 B$.",
                gives="to link the three gains",
                after="three first second",
            ),
            "sign": Step(
                r"For a concave measure, gain is never negative. So $B \ge 0$.",
                gives="the sign of the second gain",
                after="second",
            ),
            "end": Step(
                "Since $w_1 > 0$, the three-way gain is at least $A$. The second "
                "split cannot lower the total.",
                after="regroup sign",
            ),
        },
        false={
            "Within the whole node, the three parts weigh $v$, $1 - v$ and $w_2$.": (
                "Those add up to more than 1. The weight $v$ is a fraction of "
                "the first child only."
            ),
            "Each child is at least as pure as its parent, so "
            r"$I(a) \le I(q_1)$ and $I(b) \le I(q_1)$.": (
                "Only the weighted average must be as pure. The node $(3, 1)$ "
                "can have the child $(1, 1)$."
            ),
        },
    ),
}
