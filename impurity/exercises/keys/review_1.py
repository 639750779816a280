"""Keys for the review of Part I."""

from impurity import entropy, gini
from impurity.exercises.kinds import Choose, Key

middle, end = (
    (entropy(a) - entropy(b)) / (gini(a) - gini(b))
    for a, b in [([5, 5], [4, 6]), ([1, 9], [0, 10])]
)

KEYS: dict[str, Key] = {
    "review-zero": Choose(
        {
            "It is zero only for pure nodes.": (
                "Any node with an absent class scores zero."
            ),
            "It is largest for the even node.": (
                "The smallest share is at most the average share, so this one holds."
            ),
            "It ignores the classes' names.": (
                "A minimum does not depend on the order, so this one holds."
            ),
        },
        answer="a",
        reread="[the requirements](01-what-impure-means.md#What-a-measure-must-do)",
    ),
    "review-games": Choose(
        {
            "Draw two balls.": (
                "With two classes, two draws differ at most half of the time."
            ),
            "Ask yes/no questions.": "With two classes, entropy goes up to 1 bit.",
            "Guess the majority class.": (
                "With two classes, that guess is wrong at most half of the time."
            ),
        },
        answer="b",
        reread="[The even node](03-purity-properties.md#The-even-node)",
    ),
    "review-base": Choose(
        {
            "It is reversed.": (
                "Every score is multiplied by $\\ln 2$, which is positive."
            ),
            "It changes if there are three or more classes.": (
                "The factor between the units does not depend on the classes."
            ),
            "It stays the same for any classes.": "The base is only a unit.",
        },
        answer="c",
        reread="[The base](03-purity-properties.md#The-base-of-the-logarithm)",
    ),
    "review-grouping": Choose(
        {
            "It rises by 1 bit.": "Each label needs one more question.",
            "It doubles.": "Stages add; they do not multiply.",
            "It stays the same.": (
                "There is more to find out: which half the sample is in."
            ),
        },
        answer="a",
        reread="[The grouping rule](03-purity-properties.md#The-grouping-rule)",
    ),
    "review-bend": Choose(
        {
            "The step from 0.5 to 0.4.": f"That ratio is only {middle:.2f}.",
            "The step from 0.1 to 0.": f"It is {end:.2f}, against {middle:.2f}.",
            "It depends on the base.": "The base scales both ratios alike.",
        },
        answer="b",
        reread="[sharpness](04-comparing-the-curves.md#Is-Gini-sharper?)",
    ),
}
