"""Keys for chapter 3."""

from math import log, log2

from impurity import entropy, gini
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
from impurity.exercises.samples import some_counts

K = 1 / (1 - 0.9375)

KEYS: dict[str, Key] = {
    "even-node-of-five": Calculate(
        gini([7] * 5),
        {
            "That is the chance that two draws match.": 1 - gini([7] * 5),
            "$K$ counts the classes, not the samples in each.": gini([5] * 7),
        },
    ),
    "two-stages-of-bits": Calculate(
        entropy([8] + [1] * 8),
        {
            "Only half of the days need the second stage.": 1 + log2(8),
            "That is the second stage. Add the first.": log2(8) / 2,
            "The nine classes do not have equal shares.": log2(9),
        },
        unit="bits",
    ),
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
    "independent-labels": Prove(
        {
            "groups": Step(
                "Leave out any absent colours, and group the pairs by colour. Group "
                r"$i$ has the total share $\sum_j a_i b_j = a_i$.",
                gives="to form the groups and find their shares",
            ),
            "within": Step(
                "Within group $i$, shape $j$ has the share $a_i b_j / a_i = b_j$.",
                gives="the shares within each group",
                after="groups",
            ),
            "rule_h": Step(
                r"For entropy, the grouping rule gives $H = H(a) + \sum_i a_i H(b)$.",
                gives="to write the entropy in terms of the groups",
                after="within",
            ),
            "entropy": Step(
                "The weights on $H(b)$ add up to 1, so $H = H(a) + H(b)$.",
                gives="to finish the sum for entropy",
                after="rule_h",
            ),
            "rule_g": Step(
                "For Gini impurity, the grouping rule gives "
                r"$G = G(a) + \sum_i a_i^2\, G(b)$.",
                gives="to write the Gini impurity in terms of the groups",
                after="within",
            ),
            "gini": Step(
                "The weights on $G(b)$ add up to $1 - G(a)$, so "
                r"$G = G(a) + (1 - G(a))\,G(b)$.",
                gives="$G$ in terms of $G(a)$ and $G(b)$ alone",
                after="rule_g",
            ),
            "end": Step(
                "Take $G$ from 1 and factorise: $1 - G = (1 - G(a))(1 - G(b))$. With "
                "the sum for $H$, both claims are proved.",
                after="entropy gini",
            ),
        },
        false={
            "For Gini impurity, the grouping rule gives "
            r"$G = G(a) + \sum_i a_i\, G(b)$.": (
                "Both draws must land in group $i$, so its weight is not $a_i$."
            ),
            "Colour and shape are independent, so "
            r"$\log_2(a_i b_j) = \log_2 a_i \cdot \log_2 b_j$.": (
                "The logarithm of a product is a sum. Try $a_i = b_j = 1/2$: the "
                "left side is $-2$, and the right side is 1."
            ),
        },
        needless={
            "Neither $H(a)$ nor $H(b)$ is negative, and each is zero only for "
            "a pure list.": (
                "The claims are identities, and their signs play no part."
            ),
        },
    ),
}
