"""Keys for chapter 5."""

import sympy as sp

from impurity.exercises.choices import the_one
from impurity.exercises.kinds import Calculate, Choose, Formula, Key, Prove
from impurity.exercises.proofs import Step

p1, p2, p3, lam, m, n = sp.symbols("p1 p2 p3 lambda m n", positive=True)


def stationary(f: sp.Expr, *p: sp.Symbol) -> list[dict]:
    F = f - lam * (sum(p) - 1)
    return sp.solve([F.diff(x) for x in (*p, lam)], [*p, lam], dict=True)


f = p1 * p2**2 + 3 * p1
point = {p1: sp.Rational(1, 4), p2: sp.Rational(3, 4)}
slope = {1: 5, 2: 2, 3: 4}
rates = {(j, i): slope[i] - slope[j] for j, i in [(3, 1), (2, 3), (2, 1), (1, 2)]}
[bowl] = stationary(p1**2 + 3 * p2**2, p1, p2)
[two_reds] = stationary(p1**2 * p2, p1, p2)
directions = [(1, 3), (-3, -1), (3, -1), (1, -3)]
[bag] = stationary(m * sp.log(p1) + n * sp.log(p2), p1, p2)

KEYS: dict[str, Key] = {
    "along-the-contour": Choose(
        {
            f"$({a}, {b})$": f"Its dot product with the gradient is ${3 * a + b}$."
            for a, b in directions
        },
        answer=the_one(3 * a + b == 0 for a, b in directions),
    ),
    "multiplier-of-the-bag": Calculate(
        two_reds[lam],
        {
            "That is the chance of winning. The multiplier is a slope.": (
                two_reds[p1] ** 2 * two_reds[p2]
            ),
            "The sign is flipped: $F$ subtracts the constraint.": -two_reds[lam],
        },
    ),
    "partial-derivative": Calculate(
        f.diff(p2).subs(point),
        {
            "That is the derivative with respect to $p_1$.": f.diff(p1).subs(point),
            "That is the value of $f$, not its slope.": f.subs(point),
            "The term $3p_1$ is a constant here, so its derivative is 0.": (
                f.diff(p2) + 3 * p1
            ).subs(point),
        },
    ),
    "which-way-uphill": Choose(
        {
            f"From class {j} to class {i}.": (
                f"That move changes $f$ at the rate ${slope[i]} - {slope[j]}$."
            )
            for j, i in rates
        },
        answer=the_one(rate == max(rates.values()) for rate in rates.values()),
    ),
    "multiplier-of-a-bowl": Calculate(
        bowl[lam],
        {
            "The multiplier's sign is flipped: $F$ subtracts the constraint.": -bowl[
                lam
            ],
            "That is $p_1$, and also $f$ there. Now find the multiplier.": bowl[p1],
        },
    ),
    "no-stationary-point": Choose(
        {
            "$f$ has no maximum on the simplex.": (
                "$f$ is continuous, so the extreme value theorem gives it one."
            ),
            "The maximum is on the boundary.": "It exists, and it cannot be interior.",
            "The maximum is at the centre.": (
                "That is an interior point, so it would have to be stationary."
            ),
        },
        answer="b",
    ),
    "best-bag": Formula(
        bag[p1],
        {"That is the share of blue.": bag[p2], "That is the multiplier.": bag[lam]},
    ),
    "product-of-shares": Prove(
        {
            "exists": Step(
                "The product $P$ of the shares is continuous, and the simplex is "
                "closed and bounded. So $P$ has a maximum, at some point $p^*$.",
                gives="to know that a maximum exists",
            ),
            "edge": Step(
                "The product of the shares is zero on the boundary, and positive at "
                "$u$.",
                gives="to compare the boundary with the interior",
            ),
            "inside": Step(
                "No point beats $p^*$, so $P$ is positive there, and $p^*$ is "
                "interior.",
                gives="to know that the maximum is not on the boundary",
                after="exists edge",
            ),
            "rule": Step(
                "$P$ is a polynomial, and the constraint's gradient is not zero. By "
                r"the multiplier rule, $P/p_i = \lambda$ at $p^*$ for every $i$.",
                gives="the equations that hold at the maximum",
                after="inside",
            ),
            "equal": Step(
                r"Since $P > 0$ at $p^*$, $\lambda$ is not zero. Every share of $p^*$ "
                r"is $P/\lambda$, so $p^* = u$.",
                gives="to find where the maximum is",
                after="rule",
            ),
            "bound": Step(
                r"The product at $u$ is $(1/K)^K$, so $p_1 \cdots p_K \le (1/K)^K$ "
                "all over the simplex.",
                gives="the bound on a product of shares",
                after="equal",
            ),
            "scale": Step(
                "Given positive numbers $x_i$, let $S$ be their sum. The numbers "
                "$x_i/S$ are shares.",
                gives="to turn the numbers $x_i$ into shares",
            ),
            "end": Step(
                r"The bound for shares gives $x_1 \cdots x_K / S^K \le (1/K)^K$. "
                "Multiply by $S^K$ and take roots: "
                r"$\sqrt[K]{x_1 \cdots x_K} \le S/K$.",
                after="bound scale",
            ),
        },
        false={
            "By the multiplier rule, any interior point where all the partial "
            "derivatives are equal is a maximum.": (
                "The rule goes the other way. Such a point is only a candidate, "
                "and could be a minimum."
            ),
            "At an interior maximum on the simplex, every partial derivative "
            "of the product is zero.": (
                "That is the test with no constraint. Here they need only be "
                "equal, and in fact all are positive."
            ),
        },
    ),
}
