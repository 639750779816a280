"""The kinds of answer key. Each has a `kind` to show, and can `judge` an answer."""

from typing import Any

from impurity.exercises.choices import Choose
from impurity.exercises.code import Code
from impurity.exercises.formulas import Formula
from impurity.exercises.numbers import Calculate
from impurity.exercises.verdict import Feedback


class Prove:
    """A proof, which the learner compares with the solution's list of points."""

    kind = "prove"

    def judge(self, answer: Any) -> Feedback:
        return Feedback(False, "Compare your proof with the points in the solution.")


Key = Calculate | Choose | Code | Formula | Prove
