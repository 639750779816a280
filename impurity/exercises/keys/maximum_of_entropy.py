"""Keys for chapter 7."""

from itertools import count
from math import ceil, e, exp, log, log2

import numpy as np

from impurity import entropy
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.samples import some_counts

multiplier = -log2(1 / 8) - 1 / log(2)
fewest = next(k for k in count(1) if entropy([1] * k) >= 3.4)
half_first = [4, 1, 1, 1, 1]


def shortfall(counts: list[int]) -> float:
    return log2(len(counts)) - entropy(counts)


KEYS: dict[str, Key] = {
    "entropy-multiplier-eight": Calculate(
        multiplier,
        {
            "The sign is flipped: $F$ subtracts the constraint.": -multiplier,
            "That is in nats, and $H$ is in bits.": multiplier * log(2),
            "The constant in the derivative is $1/\\ln 2$, not 1.": log2(8) - 1,
            "That is the largest entropy, not the multiplier.": log2(8),
        },
        unit="bits",
    ),
    "entropy-fewest-classes": Calculate(
        fewest,
        {
            "Work out the maximum for that many classes. Round up.": fewest - 1,
            "That treats the entropy as nats, and it is in bits.": ceil(exp(3.4)),
        },
        digits=0,
        unit="classes",
    ),
    "tangent-elsewhere": Choose(
        {
            "Nothing, since the curve crosses that tangent.": (
                "A concave curve lies below every one of its tangents."
            ),
            "The same bound as before, $\\ln 4$.": (
                "Added up over four shares, the new line gives more than $\\ln 4$."
            ),
            "A true bound that no node reaches.": "Four shares cannot all be $1/2$.",
        },
        answer="c",
    ),
    "entropy-one-share-fixed": Calculate(
        entropy(half_first),
        {
            "That is in nats, not bits.": entropy(half_first, base=e),
            "That needs five equal shares, but the first is $1/2$.": log2(5),
            "The second group's entropy must be weighted by its share.": 1 + log2(4),
        },
        unit="bits",
    ),
    "entropy-shortfall": Code(
        shortfall,
        [([9, 5],), ([2, 1, 1],), ([3, 3, 3],), ([4, 4, 0, 0],), ([0, 7, 0],)],
        lambda random: (some_counts(random),),
        {
            "That is in nats, not bits.": lambda c: shortfall(c) * log(2),
            "An absent class still counts towards $K$.": lambda c: shortfall(
                [n for n in c if n]
            ),
            "NumPy makes $0 \\log 0$ NaN. Leave those terms out.": lambda c: (
                shortfall(c) if all(c) else np.nan
            ),
        },
    ),
    "root-impurity-maximum": Prove(),
}
