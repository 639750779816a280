"""The kinds of answer key. Each has a `kind` to show, and can `judge` an answer."""

from impurity.exercises.choices import Choose
from impurity.exercises.code import Code
from impurity.exercises.formulas import Formula
from impurity.exercises.numbers import Calculate
from impurity.exercises.proofs import Prove

Key = Calculate | Choose | Code | Formula | Prove
