"""Keys for chapter 13."""

from math import prod, sqrt

from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
from impurity.exercises.samples import some_counts

factor = (1 / 100 + 1 / 9) * 100

KEYS: dict[str, Key] = {
    "two-roots": Choose(
        {
            "The two features have nearly the same gain.": (
                "A few rows are enough to settle a near tie either way."
            ),
            "One of the two programs has a mistake in it.": (
                "One program gave the wines different roots, with five rows left out."
            ),
            "Neither feature says much about the label.": (
                "Two very useful features can be close rivals, as with the wines."
            ),
        },
        answer="a",
    ),
    "standard-error-by-hand": Calculate(
        sqrt(36 / 16),
        {
            "That is the variance of the average. Take its square root.": 36 / 16,
            "That is for one trial. Divide the variance by 16 first.": sqrt(36),
            "Divide by 16 before you take the square root.": sqrt(36) / 16,
            "That is the reach of the bar, two standard errors.": 2 * sqrt(36 / 16),
        },
    ),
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
    "agree-on-extremes": Prove(
        {
            "strict": Step(
                "Gini impurity and entropy are both strictly concave functions of "
                "the shares.",
                gives=(
                    "the property of the two measures that settles when a gain is zero"
                ),
            ),
            "zero": Step(
                "For either measure, the case of equality in Jensen's inequality "
                "says that the gain is zero exactly when every child has the "
                "parent's shares.",
                gives="to describe a gain of zero by the children's shares",
                after="strict",
            ),
            "worst": Step(
                "Having the parent's shares does not depend on the measure. So one "
                "gain is zero exactly when the other is.",
                gives="to show that the measures agree about the worst splits",
                after="zero",
            ),
            "full": Step(
                "For either measure $I$, the gain equals the parent's impurity "
                r"exactly when $\sum_j w_j I(q_j) = 0$.",
                gives="to turn the largest gain into a condition on a sum",
            ),
            "terms": Step(
                "The weights are positive, and neither measure $I$ is negative. So "
                r"$\sum_j w_j I(q_j)$ is zero exactly when every $I(q_j)$ is.",
                gives="to pass from the sum to its separate terms",
            ),
            "pure": Step(
                "For either measure, a child's impurity is zero exactly when that "
                "child is pure.",
                gives="to say which nodes have no impurity",
            ),
            "best": Step(
                "One gain equals the parent's impurity exactly when the other does, "
                "since both mean that every child is pure.",
                gives="to show that the measures agree about the best splits",
                after="full terms pure",
            ),
            "end": Step(
                "The two measures agree about the worst that a split can be, and "
                "about the best.",
                after="worst best",
            ),
        },
        false={
            "Entropy rises whenever Gini impurity does, so the two measures "
            "put any two splits in the same order.": (
                "They can rank two splits differently, even with two classes. A "
                "gain averages over children, and averages need not keep an "
                "order."
            ),
            "For any concave measure, the gain is zero only when every child "
            "has the parent's shares.": (
                "Misclassification error is concave, yet it gains nothing when "
                "$(5, 1)$ is split into $(3, 0)$ and $(2, 1)$."
            ),
        },
        needless={
            "Both measures are largest at the even mixture, where "
            r"$G = 1 - 1/K$ and $H = \log_2 K$.": (
                "The extremes here are those of the gain, and the parent need "
                "not be even."
            ),
        },
    ),
}
