"""Keys for chapter 2."""

from itertools import permutations
from math import e, nan

import numpy as np

from impurity import entropy, gini, misclassification
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
from impurity.exercises.samples import some_counts

bag, halves = [5, 3, 2], [4, 2, 1, 1]
differ = np.mean([a != b for a, b in permutations("r" * 9 + "b" * 5, 2)])

KEYS: dict[str, Key] = {
    "quick-three-and-one": Calculate(
        gini([3, 1]),
        {
            "That is the chance of a match.": 1 - gini([3, 1]),
            "The blue ball can come first or second.": gini([3, 1]) / 2,
        },
    ),
    "quick-surprise": Calculate(
        np.log2(32 / 2),
        {
            "That is the surprise of one ball. There are two white ones.": np.log2(32),
            "That is one over the share. Now take its logarithm.": 32 / 2,
        },
        digits=0,
        unit="bits",
    ),
    "quick-best-guess": Calculate(
        misclassification([3, 5, 2]),
        {
            "That is Gini impurity, from the game of two draws.": gini([3, 5, 2]),
            "The best guess is the commonest class, and not the first.": 1 - 3 / 10,
        },
    ),
    "gini-two-draws": Calculate(
        gini(bag),
        {
            "That is the sum of squares. What is left to do?": 1 - gini(bag),
            "That is without replacement. The ball goes back.": gini(bag) * 10 / 9,
            "That is the error, from the guessing game.": misclassification(bag),
            "Red then blue, and blue then red, are two pairs.": gini(bag) / 2,
        },
    ),
    "entropy-by-halving": Calculate(
        entropy(halves),
        {
            "That is in nats. Use logarithms to base 2.": entropy(halves, e),
            "That is in base 10. Use logarithms to base 2.": entropy(halves, 10),
            "The minus sign is missing: a surprise is positive.": -entropy(halves),
            "Weight each surprise by its share.": np.log2(8 / np.array(halves)).mean(),
        },
        unit="bits",
    ),
    "which-measure-moves": Choose(
        {
            "All three of the measures.": (
                "The largest share is still 0.6, so the error cannot move."
            ),
            "Gini impurity and entropy.": "The error sees only the largest share.",
            "Entropy, and neither of the others.": (
                "Two balls from the old second class can now differ, so $G$ rises too."
            ),
            "None of the three measures.": (
                "Two of the measures look at every class, and the minority is now more "
                "mixed."
            ),
        },
        answer="b",
    ),
    "without-replacement": Calculate(
        differ,
        {
            "That is with replacement. The second draw is from 13.": gini([9, 5]),
            "Red then blue, and blue then red, are two pairs.": differ / 2,
            "That is the chance that they match.": 1 - differ,
        },
    ),
    "entropy-from-scratch": Code(
        entropy,
        [([1, 1], 2), ([9, 5], 4), ([1, 2, 3, 4], 2), ([3, 0, 1], 10), ([7], 2)],
        lambda random: (some_counts(random), random.choice([2, e, 3, 10, 1.5])),
        {
            "That is always in nats. Use the base.": lambda c, _: entropy(c, e),
            "That is always in bits. Use the base.": lambda c, _: entropy(c),
            "The minus sign is missing.": lambda c, base: -entropy(c, base),
            "NumPy makes $0 \\log 0$ NaN. Leave those terms out.": lambda c, base: (
                entropy(c, base) if all(c) else nan
            ),
        },
    ),
    "guessing-at-random": Prove(
        {
            "both": Step(
                "The ball and the guess are independent, so both are of class $i$ "
                "with chance $p_i r_i$.",
                gives=(
                    "the chance that the ball and the guess are both of one given class"
                ),
            ),
            "wrong": Step(
                "The $K$ ways to be right exclude each other, so their chances add. "
                r"You are wrong with chance $1 - \sum_i p_i r_i$.",
                gives="a formula for the chance of being wrong",
                after="both",
            ),
            "largest": Step(
                "Let $m$ be the largest share, so that $E = 1 - m$.",
                gives="to say what $m$ is",
            ),
            "term": Step(
                r"No $r_i$ is negative, so $p_i r_i \le m r_i$ for every class.",
                gives="a bound on each term of the sum",
                after="largest",
            ),
            "total": Step(
                r"Adding the bounds on the terms gives $\sum_i p_i r_i \le m$, "
                "because the $r_i$ add up to 1.",
                gives=r"a bound on $\sum_i p_i r_i$",
                after="term",
            ),
            "bound": Step(
                "Whatever the $r_i$ are, you are wrong with chance at least $1 - m$.",
                gives="a bound on the chance of being wrong, for any $r_i$",
                after="wrong total",
            ),
            "copy": Step(
                "With $r_i = p_i$, the chance of being wrong becomes "
                r"$1 - \sum_i p_i^2$.",
                gives="the chance of being wrong when you copy the node",
                after="wrong",
            ),
            "end": Step(
                "No way of guessing at random beats $E$, and copying the node is "
                "wrong with chance $G$.",
                after="bound copy",
            ),
        },
        false={
            "The ball and the guess are independent, so both are of class $i$ "
            "with chance $p_i + r_i$.": (
                "The chances of independent events multiply. That sum could even "
                "exceed 1."
            ),
            r"The sum $\sum_i p_i r_i$ is largest when the guesses "
            "follow the shares, with $r_i = p_i$.": (
                "Try the shares $(3/4, 1/4)$. Copying gives $5/8$, but always "
                "naming the first class gives $3/4$."
            ),
        },
    ),
}
