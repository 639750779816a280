"""Keys for chapter 3."""

from math import log, log2

from impurity import entropy, gini
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.samples import some_counts

K = 1 / (1 - 0.9375)

KEYS: dict[str, Key] = {
    "nats-to-bits": Calculate(
        1.2 / log(2),
        {"That turns bits into nats. Go the other way.": 1.2 * log(2)},
        unit="bits",
        also=(1.2 / round(log(2), 3),),
    ),
    "effective-classes": Calculate(
        log2(K),
        {
            "That is the number of classes. What is their entropy?": K,
            "That is in nats, not bits.": log(K),
        },
        unit="bits",
    ),
    "one-more-of-each": Choose(
        {
            "It goes up.": "The shares move towards the even node.",
            "It stays the same.": (
                "Multiplying the counts keeps the shares. Adding to them does not."
            ),
            "It goes down.": (
                "The largest share falls and the absent class appears, so the node is "
                "less pure."
            ),
        },
        answer="a",
    ),
    "split-a-class": Calculate(
        0.6 + 0.4**2 * gini([1, 1]),
        {
            "Gini impurity's weights are squared.": 0.6 + 0.4 * gini([1, 1]),
            "The group must be weighted.": 0.6 + gini([1, 1]),
            "That is the rise. Add it to the old value.": 0.4**2 * gini([1, 1]),
        },
    ),
    "scaled-entropy": Code(
        lambda c: entropy(c) / log2(len(c)),
        [([9, 5],), ([2, 2, 2],), ([4, 2, 1, 1],), ([3, 3, 0],), ([5, 0],)],
        lambda random: (some_counts(random),),
        {
            "That is in bits, which can exceed 1.": entropy,
            "That divides bits by nats.": lambda c: entropy(c) / log(len(c)),
        },
    ),
    "independent-labels": Prove(),
}
