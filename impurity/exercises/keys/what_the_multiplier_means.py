"""Keys for chapter 15."""

from math import log, log2
from random import Random

import numpy as np

from impurity.exercises.kinds import Calculate, Choose, Code, Key, Prove
from impurity.exercises.proofs import Step

faces = np.arange(1, 7)
doubling = 2.0**faces
ratio = max(np.roots([3 - 17 / 7, 2 - 17 / 7, 1 - 17 / 7]))
spinner = ratio ** np.arange(3) / sum(ratio ** np.arange(3))
effective = 1 / (1 - 0.8)


def normalised(exponents: np.ndarray, base: float = np.e) -> list[float]:
    with np.errstate(all="ignore"):
        weights = base**exponents
        return [float(weight / weights.sum()) for weight in weights]


def softmax(scores: list[float]) -> list[float]:
    return normalised(np.array(scores) - max(scores))


def some_scores(random: Random) -> tuple[list[float]]:
    return ([round(random.uniform(-6, 6), 1) for _ in range(random.randint(1, 7))],)


KEYS: dict[str, Key] = {
    "price-of-a-constraint": Calculate(
        50 + 3 * 0.2,
        {
            "That is the rise. Add it to the old maximum.": 3 * 0.2,
            "The constraint moved by less than a whole unit.": 50 + 3,
            "A positive multiplier means that the maximum rises.": 50 - 3 * 0.2,
        },
    ),
    "softmax-next-face": Calculate(
        doubling[-1] / doubling.sum(),
        {
            "The chances are multiplied at each step, not added to.": 6 / faces.sum(),
            "That is the chance of face 1.": doubling[0] / doubling.sum(),
        },
    ),
    "die-mirrored": Choose(
        {
            "Faces 1 and 2.": "Without those two, the mean would be at least 3.",
            "Face 6 alone.": "The line reaches zero one face sooner.",
            "Faces 4, 5 and 6.": "The best such die has $G = 2/3$, which is below 0.7.",
            "Faces 5 and 6.": "It is the die for the mean 5, turned over.",
        },
        answer="d",
    ),
    "longer-fence": Calculate(
        16 / 2,
        {
            "That is the largest area, not its rate of growth.": 16**2 / 4,
            "That is the average over all the fence, not the slope.": 16**2 / 4 / 16,
        },
    ),
    "zero-multiplier": Choose(
        {
            "A slightly different mean costs almost no entropy.": (
                "The greatest entropy has the slope 0 there, at its peak."
            ),
            "The greatest entropy for this mean is exactly zero.": (
                r"The multiplier is the slope, not the height. The height is $\ln 6$."
            ),
            "The greatest entropy is the same for every mean.": (
                "The slope is 0 at this one mean. At the mean 5 it is negative."
            ),
            "The best die for this mean lies on the boundary.": (
                "With $b = 0$ the die is fair, so every face has some chance."
            ),
        },
        answer="a",
    ),
    "three-faced-die": Calculate(
        spinner[2],
        {
            "That is the chance of a 1.": spinner[0],
            "That is the straight line, which is best for Gini impurity.": (
                1 / 3 + (17 / 7 - 2) / 2
            ),
            "Equal chances would have the mean 2.": 1 / 3,
        },
    ),
    "gini-die-boundary": Calculate(
        faces @ (faces - 1) / sum(faces - 1),
        {
            "That is where face 2 goes. Face 1 goes sooner.": (
                faces[1:] @ (faces[1:] - 2) / sum(faces[1:] - 2)
            ),
            "That line is zero at 0. It must be zero at face 1.": (
                faces @ faces / sum(faces)
            ),
        },
    ),
    "softmax-from-scratch": Code(
        softmax,
        [
            ([1, 2, 3],),
            ([0, 0],),
            ([-1.5, 0.5, 0.5, 2.0],),
            ([1000, 1001],),
            ([-1000, -1002, -1001],),
            ([1000, 0, -1000],),
        ],
        some_scores,
        {
            "The weights overflow. Shift the scores before you raise $e$ to them.": (
                lambda scores: normalised(np.array(scores))
            ),
            "Scores far apart still overflow. Subtract the largest.": (
                lambda scores: normalised(np.array(scores) - min(scores))
            ),
            "Softmax uses powers of $e$, not of 2.": (
                lambda scores: normalised(np.array(scores) - max(scores), 2.0)
            ),
        },
    ),
    "least-entropy-for-a-gini": Calculate(
        log2(effective),
        {
            "That is the effective number of classes. Take its logarithm.": effective,
            "That is in nats, not bits.": log(effective),
            "The bound $2G$ is true, but no such node reaches it.": 2 * 0.8,
        },
        unit="bits",
    ),
    "cut-off-line-wins": Prove(
        {
            "expand": Step(
                "Multiplying out the squares, $G(q) - G(p)$ equals "
                r"$\sum_i (p_i - q_i)^2 + 2\sum_i q_i(p_i - q_i)$.",
                gives="a formula for the shortfall",
            ),
            "line": Step(
                "The dice have the same total and the same mean, so "
                r"$\sum_i (a + bi)(p_i - q_i) = 0$.",
                gives="to use the two constraints",
            ),
            "lift": Step(
                "Put $s_i = q_i - (a + bi)$. It is 0 except where the line is "
                "negative, and there $s_i > 0$ and $q_i = 0$.",
                gives="to say how far $q$ lies above the line",
            ),
            "remove": Step(
                "Taking away the line's part of the sum leaves "
                r"$\sum_i q_i(p_i - q_i) = \sum_i s_i(p_i - q_i)$.",
                gives="to remove the line from the sum",
                after="line lift",
            ),
            "signs": Step(
                "Each term $s_i(p_i - q_i)$ is 0 or $s_i p_i$. No chance is "
                "negative, so no such term is.",
                gives="the sign of each term on the faces that were cut off",
                after="lift",
            ),
            "cross": Step(
                r"The sum $\sum_i q_i(p_i - q_i)$ is at least 0.",
                gives=r"the sign of $\sum_i q_i(p_i - q_i)$",
                after="remove signs",
            ),
            "end": Step(
                r"The shortfall is at least $\sum_i (p_i - q_i)^2$, which is positive "
                "for every die $p$ other than $q$.",
                after="expand cross",
            ),
        },
        false={
            "Every boundary point can be beaten by sharing out a face, so the "
            "best die has no chance of 0.": (
                "Sharing out a face changes the mean. The best die for the mean 5 "
                "is on the boundary."
            ),
            r"The differences $p_i - q_i$ add up to 0, so $\sum_i q_i(p_i - q_i)$ "
            "is always 0.": (
                "The weights $q_i$ differ. For the mean 5, that sum is $p_1/10$."
            ),
        },
    ),
}
