"""Keys for chapter 6."""

from itertools import combinations_with_replacement, count

import sympy as sp

from impurity import gini
from impurity.exercises.kinds import Calculate, Choose, Formula, Key, Prove

x, s, K = sp.symbols("x s K", positive=True)
multiplier = sp.diff(x * (1 - x), x).subs(x, sp.Rational(1, 5))
fewest = next(k for k in count(1) if gini([1] * k) >= 0.87)
tens = [c for c in combinations_with_replacement(range(11), 4) if sum(c) == 10]
best = gini(tens).max()
squares = s**2 + (K - 1) * ((1 - s) / (K - 1)) ** 2

KEYS: dict[str, Key] = {
    "gini-multiplier-five": Calculate(
        multiplier,
        {
            "The sign is flipped: $F$ subtracts the constraint.": -multiplier,
            "That is the multiplier for the other form, $1 - \\sum p_i^2$.": multiplier
            - 1,
            "That is the largest $G$, not the multiplier.": gini([1] * 5),
        },
    ),
    "gini-fewest-classes": Calculate(
        fewest,
        {"Work out the maximum for that many classes. Round up.": fewest - 1},
        digits=0,
        unit="classes",
    ),
    "gini-ten-samples": Calculate(
        best,
        {
            "That needs four equal counts, which cannot add up to 10.": gini([1] * 4),
            "That is the sum of squares. What is left to do?": 1 - best,
            "The node (4, 2, 2, 2) can be made more even.": gini([4, 2, 2, 2]),
        },
    ),
    "gini-which-step": Choose(
        {
            "Step 1: a maximum exists.": "$S$ is continuous, so it does.",
            "Step 2: it is not on the boundary.": (
                "Sharing out a class lowers $S$, and the corners win."
            ),
            "Step 3: the multiplier rule applies.": (
                "$S$ is a polynomial, so its partial derivatives are continuous, as "
                "the rule needs."
            ),
            "Step 4: there is one stationary point.": (
                "There is: equal values of $3p_i^2$ make positive shares equal."
            ),
        },
        answer="b",
    ),
    "gini-one-share-fixed": Formula(
        1 - squares,
        {
            "That is the sum of squares. What is left to do?": squares,
            "Only $K - 1$ classes share what is left.": 1 - s**2 - (1 - s) ** 2 / K,
        },
    ),
    "gini-by-evening-out": Prove(),
}
