"""Keys for chapter 2."""

from itertools import permutations
from math import e, nan

import numpy as np

from impurity import entropy, gini, misclassification
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.samples import some_counts

bag, halves = [5, 3, 2], [4, 2, 1, 1]
differ = np.mean([a != b for a, b in permutations("r" * 9 + "b" * 5, 2)])

KEYS: dict[str, Key] = {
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
    "guessing-at-random": Prove(),
}
