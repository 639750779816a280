"""Keys for chapter 13."""

from math import prod, sqrt

from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.samples import some_counts

factor = (1 / 100 + 1 / 9) * 100

KEYS: dict[str, Key] = {
    "some-node-differs": Calculate(
        1 - 0.98**50,
        {
            "That is the chance that they agree everywhere.": 0.98**50,
            "That is the average *number* of disagreements.": 50 * 0.02,
        },
    ),
    "read-an-interval": Choose(
        {
            "Entropy is the better one, probably by about 0.8 points.": (
                "The interval reaches below zero, so Gini impurity may be the better "
                "one."
            ),
            "The two are equally good, but noise has moved the figure by 0.8 points.": (
                "Failing to find a difference is not finding that there is none."
            ),
            "Either could be better, probably by less than 2.5 points.": (
                "The interval says which differences remain believable."
            ),
        },
        answer="c",
    ),
    "how-much-wider": Calculate(
        sqrt(factor),
        {
            "That is the factor for the variance. Take its square root.": factor,
            "Divide the test rows by the *training* rows.": sqrt(1 + 100 / 10),
        },
        unit="times",
    ),
    "root-measure": Code(
        lambda counts: 2 * sqrt(prod(counts)) / sum(counts),
        [([1, 1],), ([9, 5],), ([1, 99],), ([4, 0],)],
        lambda random: (some_counts(random, 2),),
        {
            "Turn the counts into shares first.": lambda c: 2 * sqrt(prod(c)),
            "The factor 2 is missing.": lambda c: sqrt(prod(c)) / sum(c),
        },
    ),
    "agree-on-extremes": Prove(),
}
