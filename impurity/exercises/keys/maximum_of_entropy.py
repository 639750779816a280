"""Keys for chapter 7."""

from itertools import count
from math import ceil, e, exp, log, log2

import numpy as np

from impurity import entropy
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
from impurity.exercises.samples import some_counts

multiplier = -log2(1 / 8) - 1 / log(2)
fewest = next(k for k in count(1) if entropy([1] * k) >= 3.4)
half_first = [4, 1, 1, 1, 1]


def shortfall(counts: list[int]) -> float:
    return log2(len(counts)) - entropy(counts)


KEYS: dict[str, Key] = {
    "entropy-share-out": Calculate(
        entropy([1, 2, 1]),
        {
            "That is the rise. Add it to what the node had.": entropy([1, 2, 1]) - 1,
            "The three shares are not equal.": log2(3),
        },
        unit="bits",
    ),
    "tangent-at-zero": Calculate(
        1 / 4,
        {
            "That is the slope of the line, not its height.": log(4) - 1,
            "The line touches the curve at $1/K$, and nowhere else.": 0,
        },
    ),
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
    "root-impurity-maximum": Prove(
        {
            "slope": Step(
                r"At $x = 1/K$, the curve $\sqrt{x}$ has the height $1/\sqrt{K}$ and "
                r"the slope $\sqrt{K}/2$.",
                gives="the curve's height and slope where the line will touch it",
            ),
            "line": Step(
                "The tangent at $1/K$ is the line "
                r"$t(x) = x\sqrt{K}/2 + 1/(2\sqrt{K})$.",
                gives="the equation of the tangent",
                after="slope",
            ),
            "square": Step(
                r"For every $x \ge 0$, the gap $t(x) - \sqrt{x}$ equals "
                r"$(\sqrt{K}/2)(\sqrt{x} - 1/\sqrt{K})^2$.",
                gives="a formula for the gap between the line and the curve",
                after="line",
            ),
            "below": Step(
                r"A square is never negative, so $\sqrt{p_i} \le t(p_i)$ for every "
                "share, even a share of 0.",
                gives="to know that the curve is never above the line",
                after="square",
            ),
            "lines": Step(
                "The shares add up to 1, so "
                r"$\sum_i t(p_i) = \sqrt{K}/2 + K/(2\sqrt{K})$, which is $\sqrt{K}$.",
                gives="to add up the line's heights at the $K$ shares",
                after="line",
            ),
            "bound": Step(
                r"Adding the $K$ inequalities gives $\sum_i \sqrt{p_i} \le \sqrt{K}$, "
                "with equality just when each one is exact.",
                gives=r"a bound on $\sum_i \sqrt{p_i}$",
                after="below lines",
            ),
            "touch": Step(
                "The square in the gap is zero only at $x = 1/K$, so the line meets "
                "the curve nowhere else.",
                gives="to say where the line meets the curve",
                after="square",
            ),
            "end": Step(
                r"$R(p) \le \sqrt{K} - 1$ on the simplex, with equality only when "
                "every share is $1/K$.",
                after="bound touch",
            ),
        },
        false={
            "The shares add up to 1, so the sum of their roots is "
            r"$\sum_i \sqrt{p_i} = \sqrt{1} = 1$.": (
                "A sum of roots is not the root of the sum. Try $(1/2, 1/2)$."
            ),
            r"The curve $\sqrt{x}$ rises for every $x > 0$, so it lies above "
            "each of its tangents.": (
                "The bend decides that, and not the rise. This curve bends downwards."
            ),
        },
    ),
    "entropy-four-steps": Prove(
        {
            "exists": Step(
                r"With $0 \log_2 0 = 0$, $H$ is continuous on the closed and bounded "
                "simplex, so a maximum exists. Let $p^*$ be any point where it is "
                "reached.",
                gives="to know that a maximum exists",
            ),
            "edge": Step(
                "At any boundary point, changing two shares from $(0, a)$ to "
                "$(a/2, a/2)$ stays on the simplex, and raises $H$ by $a > 0$.",
                gives="to show that every boundary point can be beaten",
            ),
            "inside": Step(
                "No point beats $p^*$, so it is not on the boundary. All its shares "
                "are positive.",
                gives="to know that the maximum is not on the boundary",
                after="exists edge",
            ),
            "smooth": Step(
                "Near any interior point, $H$ has continuous partial derivatives. "
                r"The constraint's gradient, $(1, \dots, 1)$, is never zero.",
                gives="to check the rule's conditions on the derivatives",
            ),
            "stationary": Step(
                "The multiplier rule applies at $p^*$, so $p^*$ is a stationary "
                "point of $F$.",
                gives="to show that the maximum is a stationary point",
                after="inside smooth",
            ),
            "slope": Step(
                "Where $p_j > 0$, differentiating gives "
                r"$\partial F/\partial p_j = -\log_2 p_j - 1/\ln 2 - \lambda$.",
                gives="the partial derivatives of $F$",
            ),
            "solve": Step(
                r"At a stationary point of $F$, every share equals $2^{-\lambda}/e$.",
                gives="to solve for each share at a stationary point",
                after="slope",
            ),
            "only": Step(
                "The shares at a stationary point are equal and add up to 1, so $u$ "
                "is the only one.",
                gives="to find all the stationary points",
                after="solve",
            ),
            "end": Step(
                "Every maximum $p^*$ is $u$. So $H$ is largest there and nowhere "
                r"else, and its value is $\log_2 K$.",
                after="stationary only",
            ),
        },
        false={
            "Where $p_j > 0$, differentiating gives "
            r"$\partial F/\partial p_j = -\log_2 p_j - 1 - \lambda$.": (
                r"The derivative of $\log_2 x$ is $1/(x \ln 2)$. The constant is "
                "1 only in nats."
            ),
            r"Since $0 \log_2 0 = 0$, $H$ has continuous partial derivatives "
            "on the whole simplex, boundary included.": (
                "The convention makes $H$ continuous, but not smooth. The slope "
                r"of $-x \log_2 x$ grows without bound as $x$ falls to 0."
            ),
        },
        needless={
            "The bordered determinants at $u$ alternate in sign, so $u$ beats "
            "all the points near it.": (
                "That test says nothing of points far away, and the four steps "
                "do without it."
            ),
        },
    ),
}
