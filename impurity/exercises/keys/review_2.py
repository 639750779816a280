"""Keys for the review of Part II."""

from impurity import entropy, gini, misclassification
from impurity.exercises.choices import the_one
from impurity.exercises.kinds import Choose, Key

nodes = {
    (
        6,
        4,
        2,
    ): "Two counts are off by 2, so the squares add up to 8. One node is nearer.",
    (5, 5, 2): "The squares add up to 6, the least of the three.",
    (
        7,
        3,
        2,
    ): "One count is off by 3, and the squares add up to 14. It is the farthest.",
}
moves = {
    (
        7,
        3,
        2,
    ): "That raises $G$ and $H$. The largest count is unchanged, and so is $E$.",
    (8, 3, 1): "That feeds the largest class, so it lowers all three.",
    (6, 5, 1): "The sample leaves the largest class, so even $E$ rises.",
}


def raises_all(node: tuple[int, ...]) -> bool:
    return all(
        m(node) > m([7, 4, 1]) + 1e-12 for m in (gini, entropy, misclassification)
    )


KEYS: dict[str, Key] = {
    "review-stationary": Choose(
        {
            "The maximum is at that point, and not on the boundary.": (
                "That point could be the minimum, as it is for $1 - G$."
            ),
            "The maximum is at that point, or else on the boundary.": (
                "Either can happen."
            ),
            "The maximum is on the boundary, or else there is none.": (
                "A maximum always exists, and for $G$ it is at the stationary point."
            ),
        },
        answer="b",
        reread="[What the rule does not prove]"
        "(05-lagrange-multipliers.md#What-the-rule-does-not-prove)",
    ),
    "review-distance": Choose(
        {f"${node}$": why for node, why in nodes.items()},
        answer=the_one(node == max(nodes, key=gini) for node in nodes),
        reread="[A second proof](06-maximum-of-gini.md#A-second-proof)",
    ),
    "review-cliff": Choose(
        {
            "Gini impurity.": "It is $2x(1 - x)$, whose slope starts at 2.",
            "The entropy.": "Its slope contains $-\\log_2 x$, which has no bound.",
            "The error.": "It is just $x$ there, so its slope is 1.",
        },
        answer="b",
        reread="[the boundary](07-maximum-of-entropy.md#It-is-not-on-the-boundary)",
    ),
    "review-multiplier": Choose(
        {
            "It falls, and tends to 0.": "The shares do, but the slope there does not.",
            "It rises, and tends to 1.": "That is Gini impurity's multiplier.",
            "It rises, without bound.": "It is $\\log_2(K/e)$.",
        },
        answer="c",
        reread="[the stationary point]"
        "(07-maximum-of-entropy.md#There-is-one-stationary-point)",
    ),
    "review-evening": Choose(
        {f"To ${node}$.": why for node, why in moves.items()},
        answer=the_one(map(raises_all, moves)),
        reread="[What all three share](08-maximum-of-error.md#What-all-three-share)",
    ),
}
