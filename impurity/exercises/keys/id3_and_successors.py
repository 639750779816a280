"""Keys for chapter 12."""

from copy import deepcopy
from itertools import islice, pairwise
from math import log
from random import Random

import numpy as np

from impurity import entropy, gain, gain_ratio, gini
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
from impurity.measures import Measure

sunny, three = [[2, 0], [1, 1], [0, 1]], [[4, 0], [0, 2], [0, 2]]
Splits = list[list[list[int]]]


def best_ratios(splits: Splits, measure: Measure = entropy) -> list[int]:
    """List the positions that tie for the best ratio, among gains not below average."""
    gains = np.array([gain(split, measure) for split in splits])
    eligible = np.flatnonzero(gains >= gains.mean() - 1e-12).tolist()
    ratios = {k: gain_ratio(splits[k]) for k in eligible}
    return [k for k in eligible if ratios[k] >= max(ratios.values()) - 1e-9]


def some_splits(random: Random) -> tuple[Splits]:
    """Draw splits of one node. Now and then, they are three copies of one split."""
    parent = [random.randint(2, 12) for _ in range(random.randint(2, 3))]
    rows = [label for label, n in enumerate(parent) for _ in range(n)]

    def split() -> list[list[int]]:
        random.shuffle(rows)
        cuts = sorted(random.sample(range(1, len(rows)), random.randint(1, 3)))
        children = [rows[a:b] for a, b in pairwise([0, *cuts, len(rows)])]
        return [[child.count(k) for k in range(len(parent))] for child in children]

    if random.random() < 0.2:
        only = split()
        return ([deepcopy(only) for _ in range(3)],)
    return ([split() for _ in range(random.randint(2, 6))],)


def rounds_up(split: list[list[int]]) -> bool:
    """Tell whether rounding puts the mean of three such gains above each of them."""
    return 3 * gain(split, entropy) / 3 > gain(split, entropy)


small_splits = ([[a, 1], [2, b]] for a in range(2, 20) for b in range(2, 20))
three_equal = [([split] * 3,) for split in islice(filter(rounds_up, small_splits), 3)]

KEYS: dict[str, Key] = {
    "rainy-wind": Calculate(
        gain([[2, 0], [0, 3]], entropy),
        {
            "That is the children's entropy. Take it from the parent's.": 0,
            "The parent is now the five rainy mornings, not all fourteen.": (
                entropy([5, 9])
            ),
            "That is the Gini gain. ID3 uses entropy.": gain([[2, 0], [0, 3]], gini),
        },
        unit="bits",
    ),
    "luckiest-column": Choose(
        {
            "The season in which they were born.": (
                "Four large children will each look much like the parent."
            ),
            "The month of the year in which they were born.": (
                "Twelve children gain something by luck, but another column makes more."
            ),
            "The day of the week on which they were born.": (
                "That makes only seven children. Smaller ones look purer."
            ),
            "The day of the month on which they were born.": (
                "It makes the most children, and small children look pure by luck."
            ),
        },
        answer="d",
    ),
    "sunny-temperature": Calculate(
        gain(sunny, entropy),
        {
            "The parent is now the five sunny mornings, not all fourteen.": (
                gain(sunny, entropy) - entropy([3, 2]) + entropy([9, 5])
            ),
            "The children are not weighted.": entropy([3, 2]) - entropy(sunny).mean(),
            "That is in nats, not bits.": gain(sunny, entropy) * log(2),
        },
        unit="bits",
    ),
    "ratio-by-hand": Calculate(
        gain_ratio(three),
        {
            "That is the gain. Divide by the entropy of the weights.": (
                gain(three, entropy)
            ),
            "The children are not of equal size.": 1 / entropy([1, 1, 1]),
            "That is upside down.": 1 / gain_ratio(three),
        },
    ),
    "birth-month": Calculate(
        gini([50, 50]) * (12 - 1) / (100 - 1),
        {
            "Even noise gains something, since small children look too pure.": 0,
            "Multiply by the parent's impurity.": (12 - 1) / (100 - 1),
            "Take 1 from both $m$ and $n$.": gini([50, 50]) * 12 / 100,
        },
    ),
    "copied-column": Choose(
        {
            "Half of what the original had.": (
                "Only the column that is asked about earns anything, and a tie is not "
                "shared."
            ),
            "All of what the original had.": (
                "Ties go to the first column, and the copy is the last."
            ),
            "None of what the original had.": "It loses every tie.",
        },
        answer="c",
    ),
    "c45-choice": Code(
        lambda splits: best_ratios(splits)[0],
        [
            ([[[2, 2], [4, 2], [3, 1]], [[2, 3], [4, 0], [3, 2]], [[6, 2], [3, 3]]],),
            ([[[9, 4], [0, 1]], [[6, 2], [3, 3]], [[2, 3], [4, 0], [3, 2]]],),
            ([[[2, 0], [2, 0], [0, 2], [0, 2]], [[4, 1], [0, 3]], [[2, 2], [2, 2]]],),
            ([[[3, 1], [1, 3]]],),
            ([[[0, 1], [9, 4]], [[3, 4], [6, 1]]],),
            *three_equal,
        ],
        some_splits,
        {
            "That is ID3's rule, the greatest gain.": lambda splits: np.argmax(
                [gain(split, entropy) for split in splits]
            ),
            "That averages the Gini gains. Give `gain` the measure `entropy`.": (
                lambda splits: best_ratios(splits, gini)[0]
            ),
            "First rule out the gains that are below average.": lambda splits: (
                np.argmax([gain_ratio(split) for split in splits])
            ),
        },
        ties=best_ratios,
    ),
    "ratio-of-one": Prove(
        {
            "ratio": Step(
                "The gain ratio is the information gain divided by $H(w)$, which is "
                "positive when two or more children hold rows.",
                gives="to say what the gain ratio divides by",
            ),
            "lists": Step(
                "For each class $i$ that is present, let $c_i$ list how it is shared "
                "among the children.",
                gives="to say what the lists $c_i$ are",
            ),
            "swap": Step(
                "Mutual information is symmetric, so the information gain is "
                r"$H(w) - \sum_i p_i H(c_i)$.",
                gives="a formula for the gain that contains $H(w)$",
                after="lists",
            ),
            "one": Step(
                r"The ratio is 1 exactly when $\sum_i p_i H(c_i) = 0$.",
                gives="to turn a ratio of 1 into a condition on a sum",
                after="ratio swap",
            ),
            "terms": Step(
                "Each $p_i$ is positive, and no entropy is negative. So "
                r"$\sum_i p_i H(c_i)$ is zero exactly when every $H(c_i)$ is.",
                gives="to pass from the sum to its separate terms",
                after="lists",
            ),
            "pure": Step(
                "Entropy is zero exactly for a pure list. So $H(c_i) = 0$ exactly "
                "when class $i$ lies in one child.",
                gives="to say what a zero entropy means for a class",
                after="lists",
            ),
            "claim": Step(
                "The ratio is 1 exactly when no class appears in more than one child.",
                gives="to prove when the ratio is 1",
                after="one terms pure",
            ),
            "end": Step(
                "Setting apart the only row of a class, with all the other rows "
                "together, divides no class. So it has a ratio of 1, however little "
                "it gains.",
                after="claim",
            ),
        },
        false={
            "The ratio is 1 exactly when the gain is the parent's whole "
            "entropy, so that every child is pure.": (
                "The ratio divides by the entropy of the children's sizes, and "
                "not by the parent's entropy. A child may hold several whole "
                "classes."
            ),
            "Setting apart one row of many makes $H(w)$ close to zero, so the "
            "gain ratio is close to zero too.": (
                "$H(w)$ is the divisor. A small divisor cannot make the ratio small."
            ),
        },
    ),
}
