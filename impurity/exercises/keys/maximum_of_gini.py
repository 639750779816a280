"""Keys for chapter 6."""

from itertools import combinations_with_replacement, count

import sympy as sp

from impurity import gini
from impurity.exercises.kinds import Calculate, Choose, Formula, Key, Prove
from impurity.exercises.proofs import Step

x, s, K = sp.symbols("x s K", positive=True)
multiplier = sp.diff(x * (1 - x), x).subs(x, sp.Rational(1, 5))
fewest = next(k for k in count(1) if gini([1] * k) >= 0.87)
tens = [c for c in combinations_with_replacement(range(11), 4) if sum(c) == 10]
best = gini(tens).max()
squares = s**2 + (K - 1) * ((1 - s) / (K - 1)) ** 2

KEYS: dict[str, Key] = {
    "gini-share-out": Calculate(
        gini([3, 4, 3]) - gini([6, 4, 0]),
        {
            "That is $G$ afterwards. How much has it risen?": gini([3, 4, 3]),
            "That is $a^2$. The rise is half of it.": 0.6**2,
        },
    ),
    "gini-from-distance": Calculate(
        gini([1] * 4) - 0.05,
        {
            "The maximum for four classes is $3/4$, not 1.": 1 - 0.05,
            "A node falls short of the maximum, so subtract.": gini([1] * 4) + 0.05,
        },
    ),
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
    "gini-by-evening-out": Prove(
        {
            "exists": Step(
                "$G$ is continuous, and the simplex is closed and bounded, so a "
                "maximum exists. Let $p^*$ be any point where it is reached.",
                gives="to know that a maximum exists",
            ),
            "suppose": Step(
                "Suppose that two shares of $p^*$ are unequal, say $a > b$.",
                gives="to suppose that the maximum has two unequal shares",
                after="exists",
            ),
            "move": Step(
                "Make a new point from $p^*$, by replacing both $a$ and $b$ with "
                "$m = (a + b)/2$.",
                gives="to say what the new point is",
                after="suppose",
            ),
            "simplex": Step(
                "The new shares still add up to 1, and none is negative. So the new "
                "point is on the simplex.",
                gives="to check that the new point is allowed",
                after="move",
            ),
            "change": Step(
                r"Only two terms of $1 - \sum_i p_i^2$ differ at the new point, so "
                "$G$ changes by $a^2 + b^2 - 2m^2$.",
                gives="to work out how $G$ changes",
                after="move",
            ),
            "rise": Step(
                "The change in $G$ simplifies to $(a - b)^2/2$, which is positive "
                "because $a > b$.",
                gives="to show that $G$ strictly rises",
                after="change",
            ),
            "absurd": Step(
                "A point of the simplex beats $p^*$, which is impossible. So no two "
                "shares of $p^*$ differ.",
                gives="to rule out unequal shares at the maximum",
                after="simplex rise",
            ),
            "end": Step(
                "The $K$ equal shares of $p^*$ add up to 1, so $p^* = u$. There is "
                "no other maximum.",
                after="absurd",
            ),
        },
        false={
            "Averaging two shares again and again takes any point to $u$ in "
            "finitely many moves.": (
                "From $(1, 0, 0)$, every share stays a fraction over a power of "
                "2. So no share is ever $1/3$."
            ),
            "Since $2m = a + b$, squaring gives $2m^2 = a^2 + b^2$, and the "
            "sum of squares is unchanged.": (
                "Squaring gives $4m^2 = (a + b)^2$, which has a cross term. Try "
                "$a = 1$ and $b = 0$."
            ),
        },
        needless={
            "At a pure node one share is 1 and the rest are 0, so $G = 0$ there.": (
                "That is the smallest value. The argument treats every uneven "
                "point alike."
            ),
        },
    ),
    "gini-four-steps": Prove(
        {
            "exists": Step(
                "$G$ is continuous, and the simplex is closed and bounded, so a "
                "maximum exists. Let $p^*$ be any point where it is reached.",
                gives="to know that a maximum exists",
            ),
            "edge": Step(
                "At any boundary point, changing two shares from $(0, a)$ to "
                "$(a/2, a/2)$ stays on the simplex, and raises $G$ by $a^2/2 > 0$.",
                gives="to show that every boundary point can be beaten",
            ),
            "inside": Step(
                "No point beats $p^*$, so it is not on the boundary. All its shares "
                "are positive.",
                gives="to know that the maximum is not on the boundary",
                after="exists edge",
            ),
            "smooth": Step(
                "$G$ has continuous partial derivatives everywhere, and the "
                r"constraint's gradient, $(1, \dots, 1)$, is never zero.",
                gives="to check the rule's conditions on the derivatives",
            ),
            "rule": Step(
                "The multiplier rule applies at $p^*$, so $p^*$ is a stationary "
                "point of $F$.",
                gives="to show that the maximum is a stationary point",
                after="inside smooth",
            ),
            "slope": Step(
                "For each class $j$, differentiating gives "
                r"$\partial F/\partial p_j = 1 - 2p_j - \lambda$.",
                gives="the partial derivatives of $F$",
            ),
            "solve": Step(
                r"At a stationary point of $F$, every share equals $(1 - \lambda)/2$.",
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
                "Every maximum $p^*$ is $u$. So $G$ is largest there and nowhere "
                "else, and its value is $1 - 1/K$.",
                after="rule only",
            ),
        },
        false={
            "By the multiplier rule, every stationary point of $F$ in the "
            "interior is a maximum of $G$ on the simplex.": (
                "The rule says that an interior maximum is stationary, and not "
                "the reverse. The same words would make $u$ the maximum of "
                "$1 - G$."
            ),
            "Every boundary point has a share of 0, so $G = 0$ on the whole "
            "boundary, for any $K$.": (
                "With three classes, $(1/2, 1/2, 0)$ is on the boundary, and has "
                "$G = 1/2$."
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
