"""Keys for chapter 10."""

from math import log, log2, nan
from random import Random

from impurity import entropy, gini
from impurity.exercises.choices import the_one
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
from impurity.exercises.samples import some_counts

log_loss = 3 / 4 * log2(4) + 1 / 4 * log2(4 / 3)
squared_loss = 0.3 * ((1 - 0) ** 2 + (0 - 1) ** 2)


def divergence(p: list[float], r: list[float]) -> float:
    return sum(a * log2(a / b) for a, b in zip(p, r) if a)


def two_forecasts(random: Random) -> tuple[list[float], list[float]]:
    """Draw shares p and r, where r is zero only if p is."""
    p = some_counts(random)
    r = [random.randint(1 if n else 0, 9) for n in p]
    return [n / sum(p) for n in p], [n / sum(r) for n in r]


forecasts = {
    0.5: "That ignores the counts, and its average loss is {:.2f}.",
    0.7: (
        "That is the honest forecast, and its average loss is {:.2f}. Another pays "
        "less."
    ),
    1: "This fine rewards exaggeration: the average loss is only {:.2f}.",
}
linear_loss = {r: 0.7 * (1 - r) + 0.3 * r for r in forecasts}

KEYS: dict[str, Key] = {
    "squared-fine-red": Calculate(
        (1 - 0.9) ** 2 + (0 - 0.1) ** 2,
        {
            "The fine adds up the squares for both classes.": (1 - 0.9) ** 2,
            "Square each miss before you add.": (1 - 0.9) + 0.1,
            "That is the fine for a blue ball.": (0 - 0.9) ** 2 + (1 - 0.1) ** 2,
        },
    ),
    "least-log-loss": Calculate(
        entropy([2, 1, 1]),
        {
            "That is the least squared loss. Use the log loss.": gini([2, 1, 1]),
            "That is in nats, not bits.": entropy([2, 1, 1]) * log(2),
            "That is the loss of the even forecast. Another pays less.": log2(3),
        },
        unit="bits",
    ),
    "log-loss-of-a-guess": Calculate(
        log_loss,
        {
            "That is the entropy, the loss of the *best* forecast.": entropy([3, 1]),
            "That is in nats, not bits.": log_loss * log(2),
            "That is only the excess over the entropy.": log_loss - entropy([3, 1]),
        },
        unit="bits",
    ),
    "bold-forecast": Calculate(
        squared_loss,
        {
            "The fine adds up the squares for both classes.": squared_loss / 2,
            "That is the loss of the honest forecast.": gini([7, 3]),
        },
    ),
    "linear-fine": Choose(
        {
            f"$({r:g},\\ {1 - r:g})$": why.format(linear_loss[r])
            for r, why in forecasts.items()
        },
        answer=the_one(
            loss == min(linear_loss.values()) for loss in linear_loss.values()
        ),
    ),
    "divergence": Code(
        divergence,
        [
            ([0.5, 0.5], [0.25, 0.75]),
            ([0.2, 0.3, 0.5], [0.2, 0.3, 0.5]),
            ([1.0, 0.0], [0.5, 0.5]),
            ([0.0, 0.9, 0.1], [0.0, 0.4, 0.6]),
        ],
        two_forecasts,
        {
            "That is in nats, not bits.": lambda p, r: divergence(p, r) * log(2),
            "The ratio is upside down.": lambda p, r: -divergence(p, r),
            "NumPy makes $0 \\log 0$ NaN. Leave those terms out.": lambda p, r: (
                divergence(p, r) if all(p) else nan
            ),
        },
    ),
    "one-question-one-bit": Prove(
        {
            "swap": Step(
                "Mutual information is symmetric, so turning the table of counts on "
                "its side leaves the gain unchanged.",
                gives="a reason why children and classes may swap parts",
            ),
            "turned": Step(
                "In the table turned on its side, the parent has the shares "
                "$(w_1, w_2)$. Each class present is a child, whose shares $c_i$ say "
                "how that class is divided.",
                gives="to describe the table on its side",
            ),
            "formula": Step(
                "The information gain of the split equals "
                r"$H(w_1, w_2) - \sum_i p_i H(c_i)$.",
                gives="a formula for the gain in terms of the children's weights",
                after="swap turned",
            ),
            "average": Step(
                r"No entropy is negative, so $\sum_i p_i H(c_i) \ge 0$. It is zero "
                "exactly when no class appears in both children.",
                gives="the sign of the average that is taken away",
                after="turned",
            ),
            "two": Step(
                r"Two shares have at most $\log_2 2 = 1$ bit. So $H(w_1, w_2) \le 1$, "
                "with equality exactly for children of equal size.",
                gives="a bound on the entropy of the two weights",
            ),
            "bound": Step(
                "The gain's first term is at most 1, and what is taken away is not "
                "negative. So the gain is at most 1 bit.",
                gives="to put the two bounds together",
                after="formula average two",
            ),
            "end": Step(
                "The gain reaches its bound just when both parts are exact: the "
                "children are of equal size, and no class appears in both.",
                after="bound",
            ),
        },
        false={
            "The gain is at most the entropy of the parent's classes, and no "
            "node has more than 1 bit.": (
                r"A node can have up to $\log_2 K$ bits. Four even classes have 2."
            ),
            "When no class appears in both children, both children are pure, "
            "and their entropies are zero.": (
                "A child can hold several whole classes. Divide $(1, 1, 1, 1)$ "
                "into $(1, 1, 0, 0)$ and $(0, 0, 1, 1)$."
            ),
        },
    ),
}
