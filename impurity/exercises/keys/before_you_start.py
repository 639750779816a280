"""Keys for the readiness test."""

from math import e, log, log2

import numpy as np

from impurity.exercises.kinds import Calculate, Key

heads, tails = 1 / 3, 2 / 3
a = np.array([3, 0, 1, 4])
left, right = np.array([1, 2, 3]), np.array([4, -1, 2])
variance, draws = 12, 4

KEYS: dict[str, Key] = {
    "ready-logarithm": Calculate(
        log2(1 / 8),
        {"A number below one has a negative logarithm.": log2(8)},
        digits=0,
    ),
    "ready-chance": Calculate(
        heads**2 + tails**2,
        {
            "Two tails are a match as well.": heads**2,
            "That is the chance that they differ.": 2 * heads * tails,
        },
    ),
    "ready-derivative": Calculate(
        log(e) + e / e,
        {"The product rule gives two terms. That is one of them.": log(e)},
        digits=0,
    ),
    "ready-code": Calculate(
        (a[a > 1] ** 2).sum(),
        {
            "The mask leaves out the entry that equals one.": (a**2).sum(),
            "Two stars make a power, and not a product.": (a[a > 1] * 2).sum(),
            "Square each entry before you add.": a[a > 1].sum() ** 2,
        },
        digits=0,
    ),
    "ready-dot-product": Calculate(
        left @ right,
        {"One of the products is negative.": left @ abs(right)},
        digits=0,
    ),
    "ready-variance": Calculate(
        draws * variance / draws**2,
        {
            "That is the variance of the sum.": draws * variance,
            "Dividing a draw by a number divides its variance by the square.": variance,
        },
        digits=0,
    ),
}
