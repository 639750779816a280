"""Keys for chapter 8."""

from itertools import accumulate, combinations_with_replacement
from random import Random

import numpy as np

from impurity import gini, misclassification
from impurity.exercises.choices import the_one
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
from impurity.exercises.samples import some_counts

elevens = [c for c in combinations_with_replacement(range(12), 4) if sum(c) == 11]
worst = misclassification(elevens).max()
evened = gini([0.7, 0.3 / 2, 0.3 / 2])


def ahead(first: list[int], second: list[int]) -> bool:
    sums = zip(accumulate(first), accumulate(second))
    return all(a * sum(second) >= b * sum(first) for a, b in sums)


def two_nodes(random: Random) -> tuple[list[int], list[int]]:
    """Draw two nodes. Often the second has nearly the first's shares, or just them."""
    first = some_counts(random)
    second = [3 * n for n in random.sample(first, len(first))]
    second[0] += random.choice([0, 1])
    return first, random.choice([second, some_counts(random, len(first))])


points = {
    (4, 4, 2): "Two classes tie for the lead, so $E$ has a ridge there.",
    (6, 2, 2): "One class leads alone, and a tie for second place does not matter.",
    (3, 3, 3): "All three classes tie for the lead, so three ridges meet there.",
}
evenings = {
    (
        6,
        2,
        2,
    ): "The leader still has six, so the same four samples are guessed wrongly.",
    (5, 4, 1): "The leader has lost a sample to the second class, so the error rises.",
    (5, 3, 2): "The leader has lost a sample to the third class, so the error rises.",
}


KEYS: dict[str, Key] = {
    "error-ceiling-five": Calculate(
        misclassification([1] * 5),
        {
            "That is the largest share. The error is the rest.": 1 / 5,
            "That is the limit for two classes. Five allow more.": 1 - 1 / 2,
        },
    ),
    "evening-error-still": Choose(
        {f"${node}$": why for node, why in evenings.items()},
        answer=the_one(max(node) == max(6, 3, 1) for node in evenings),
    ),
    "error-eleven-samples": Calculate(
        worst,
        {
            "That needs four equal counts, which cannot add up to 11.": 1 - 1 / 4,
            "That is the largest share. The error is the rest.": 1 - worst,
        },
    ),
    "error-smooth-point": Choose(
        {f"${node}$": why for node, why in points.items()},
        answer=the_one(node.count(max(node)) == 1 for node in points),
    ),
    "gini-given-error": Calculate(
        evened,
        {
            "That is the smallest value. Even out the minority.": gini([0.7, 0.3]),
            "That is the sum of squares. What is left to do?": 1 - evened,
        },
    ),
    "majorises": Code(
        lambda a, b: ahead(sorted(a, reverse=True), sorted(b, reverse=True)),
        [
            ([7, 2, 1], [4, 3, 3]),
            ([4, 3, 3], [7, 2, 1]),
            ([7, 2, 1], [5, 5, 0]),
            ([1, 2, 7], [3, 4, 3]),
            ([5, 2, 2, 1], [4, 4, 1, 1]),
            ([4, 3, 1, 1, 1], [3, 3, 3, 1, 0]),
            ([8, 1, 1], [5, 5, 0]),
            ([2, 0], [5, 5]),
            ([1, 1], [3, 3]),
        ],
        two_nodes,
        {
            "Sort the counts first, from largest to smallest.": ahead,
            "Rounding has spoiled a tie. Compare whole numbers.": lambda a, b: all(
                np.cumsum(np.sort(a)[::-1] / sum(a))
                >= np.cumsum(np.sort(b)[::-1] / sum(b))
            ),
            "The largest share is not enough: compare for every $k$.": lambda a, b: (
                max(a) * sum(b) >= max(b) * sum(a)
            ),
        },
    ),
    "gini-below-twice-error": Prove(
        {
            "largest": Step(
                "By the definition of $E$, the largest share is $1 - E$.",
                gives="the largest share in terms of $E$",
            ),
            "apart": Step(
                r"Write $\sum_i p_i^2 = (1 - E)^2 + T$, where $T$ is the sum of the "
                "squares of the other shares.",
                gives="to set one square apart from the others",
                after="largest",
            ),
            "exact": Step(
                "Taking the sum of squares from 1 gives $G = 2E - E^2 - T$.",
                gives="an exact formula that links $G$ with $E$",
                after="apart",
            ),
            "sign": Step(
                r"No square is negative. So $T \ge 0$, and $T = 0$ just when all the "
                "other shares are zero.",
                gives="the sign of the other squares",
                after="apart",
            ),
            "bound": Step(
                r"Dropping $T$ gives $G \le 2E - E^2$, with equality exactly at pure "
                "nodes.",
                gives="the bound on $G$, with its case of equality",
                after="exact sign",
            ),
            "twice": Step(
                r"Since $E^2 \ge 0$, the bound on $G$ can be loosened to $G \le 2E$.",
                gives="a simpler bound, with no square in it",
                after="bound",
            ),
            "end": Step(
                "The bound $2E$ does not mention $K$. So $G$ is small whenever $E$ "
                "is, whatever the number of classes.",
                after="twice",
            ),
        },
        false={
            "Keeping only the largest term of the sum gives "
            r"$\sum_i p_i^2 \le (1 - E)^2$.": (
                "The terms that you drop are not negative, so the whole sum is "
                "at least the term that you keep."
            ),
            "The other shares add up to $E$, so their squares add up to $E^2$.": (
                "A sum of squares is not the square of the sum. Try the shares "
                "$(1/2, 1/4, 1/4)$."
            ),
        },
        needless={
            "The largest share is at least the average share, so "
            r"$E \le 1 - 1/K$.": ("We want a bound in which $K$ plays no part."),
        },
    ),
}
