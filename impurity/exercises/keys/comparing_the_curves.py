"""Keys for chapter 4."""

from math import log, sqrt

import numpy as np

from impurity import entropy, gini
from impurity.exercises.choices import the_one
from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step
from impurity.exercises.samples import some_counts

chord = gini([[1, 9], [5, 5]]).mean()
crossing = (1 - sqrt(1 - 1 / (2 * log(2)))) / 2


def terms_needed(counts: list[int]) -> int:
    p, m = np.array(counts) / sum(counts), np.arange(1, 999)
    sums = np.append(0, np.cumsum((1 - p) ** m[:, None] @ p / m))
    return int(np.sum(entropy(counts, np.e) - sums > 0.01))


reports = {
    (0.75, 0.75, 2): "The node $(1, 1, 1, 1)$ has just these scores.",
    (0.1, 0.18, 0.469): "The node $(9, 1)$ has just these scores.",
    (0.35, 0.455, 0.65): "No node has $G$ above $H/2$.",
}
scaled = {
    (1, 1, 1): "Both scaled measures are 1 there.",
    (1, 1, 0): "The absent class lowers scaled entropy more.",
    (8, 1, 1): "Entropy makes much of two rare classes, and is higher.",
}


KEYS: dict[str, Key] = {
    "chord-between-pure-bags": Calculate(
        gini([[1, 0], [0, 1]]).mean(),
        {"That is the curve. Score each bag first, and then average.": gini([1, 1])},
    ),
    "pour-without-loss": Choose(
        {
            "It is more than 0.6 bits.": "The curve is strictly above its chord.",
            "It is exactly 0.6 bits.": "That needs the bags to have the same shares.",
            "It is less than 0.6 bits.": "An arch never dips below its chord.",
            "It may be on either side of 0.6 bits.": (
                "Jensen's inequality holds for any shares and any weights."
            ),
        },
        answer="a",
    ),
    "least-entropy-for-gini": Calculate(
        2 * 0.6,
        {
            "It is $H$ that is halved in the theorem, so double $G$.": 0.6 / 2,
            "That is the bound in base 4. Turn it into bits.": 0.6,
        },
        unit="bits",
    ),
    "above-the-chord": Calculate(
        gini([3, 7]) - chord,
        {
            "The curve is above the chord, so subtract the other way.": (
                chord - gini([3, 7])
            ),
            "That is the height of the chord. How far above is the curve?": chord,
            "For two classes $G = 2p(1 - p)$: the 2 is missing.": (
                (gini([3, 7]) - chord) / 2
            ),
        },
    ),
    "impossible-scores": Choose(
        {f"$E = {E}$, $G = {G}$, $H = {H}$": why for (E, G, H), why in reports.items()},
        answer=the_one(not E <= G <= H / 2 for E, G, H in reports),
    ),
    "where-bends-match": Calculate(
        crossing,
        {
            "That is the root above $1/2$.": 1 - crossing,
            "That is $p(1 - p)$. Now solve for $p$.": crossing * (1 - crossing),
            "That is the answer in nats, not in base 4.": 1 / 2,
        },
    ),
    "scaled-order": Choose(
        {f"${node}$": why for node, why in scaled.items()},
        answer=the_one(
            gini(node) / (2 / 3) > entropy(node, 3) + 1e-12 for node in scaled
        ),
    ),
    "entropy-series": Code(
        terms_needed,
        [([1, 1],), ([2, 1, 1],), ([99, 1],), ([3, 0, 1],), ([4],), ([999, 1],)],
        lambda random: (some_counts(random),),
        {"That is one term too many.": lambda counts: terms_needed(counts) + 1},
    ),
    "entropy-above-collision": Prove(
        {
            "present": Step(
                "Leave out the absent classes, which changes neither measure. The "
                "shares that remain are positive, and add up to 1.",
                gives="to deal with the zero shares, which have no logarithm",
            ),
            "bend": Step(
                r"For $x > 0$, the second derivative of $\ln x$ is $-1/x^2$, which is "
                r"negative. So $\ln x$ is strictly concave.",
                gives="to know which way the logarithm bends",
            ),
            "jensen": Step(
                "Jensen's inequality, with the shares as both points and weights, "
                r"gives $\sum_i p_i \ln p_i \le \ln \sum_i p_i^2$.",
                gives=(
                    r"an inequality between $\sum_i p_i \ln p_i$ and a single "
                    "logarithm"
                ),
                after="present bend",
            ),
            "squares": Step(
                r"By the definition of Gini impurity, $\sum_i p_i^2 = 1 - G$.",
                gives="to connect the sum of squares with $G$",
            ),
            "signs": Step(
                "Changing the signs reverses the inequality: "
                r"$-\sum_i p_i \ln p_i \ge -\ln(1 - G)$.",
                gives="to turn the inequality into one about entropy",
                after="jensen squares",
            ),
            "equal": Step(
                "The concavity is strict, so our use of Jensen's inequality is exact "
                "just when all its points $p_i$ are the same.",
                gives="to say when the inequality is exact",
                after="jensen",
            ),
            "end": Step(
                r"The entropy in nats is at least $-\ln(1 - G)$, with equality "
                "exactly when the classes present have equal shares.",
                after="signs equal",
            ),
        },
        false={
            "Jensen's inequality, with the shares as both points and weights, "
            r"gives $\sum_i p_i \ln p_i \ge \ln \sum_i p_i^2$.": (
                "That is the direction for a convex curve. A concave curve lies "
                "above its chords."
            ),
            "The logarithm can be taken inside the sum, so "
            r"$\ln \sum_i p_i^2 = \sum_i 2 \ln p_i$.": (
                "The logarithm of a product is a sum. There is no such rule for "
                "the logarithm of a sum."
            ),
        },
    ),
}
