"""Judge a formula, exactly.

Only ratios of polynomials with rational coefficients are compared, since for those
equality can be decided. Anything else is handed back, and called neither right nor
wrong. SymPy is slow to import, so that waits until a formula is judged.
"""

from dataclasses import dataclass, field
from typing import Any

from impurity.exercises.deadline import Stopped, within
from impurity.exercises.verdict import Feedback, not_yet, right

SECONDS = 3.0
UNDECIDED = Feedback(
    False,
    "That cannot be compared exactly. "
    "Write it more simply, with only `+`, `-`, `*`, `/` and whole powers.",
)


@dataclass
class Formula:
    """A SymPy expression, in any equal form. `mistakes` maps feedback to others."""

    value: Any
    mistakes: dict[str, Any] = field(default_factory=dict)
    kind = "code"

    def judge(self, answer: Any) -> Feedback:
        import sympy as sp

        if isinstance(answer, bool) or not isinstance(answer, sp.Expr | int | float):
            return Feedback(False, "Give one SymPy expression, not text or a list.")
        try:
            return within(SECONDS, lambda: self._compare(sp.sympify(answer)))
        except (Stopped, Exception):  # SymPy has many ways to give up
            return UNDECIDED

    def _compare(self, answer: Any) -> Feedback:
        import sympy as sp

        ours = {symbol.name: symbol for symbol in self.value.free_symbols}
        exact = {x: sp.Rational(str(x)) for x in answer.atoms(sp.Float)}
        renamed = {s: ours.get(str(s), s) for s in answer.free_symbols}
        answer = answer.xreplace(exact).subs(renamed).doit()
        if not _is_ratio(answer):
            return UNDECIDED
        if _is_zero(answer - self.value):
            return right()
        for why, mistake in self.mistakes.items():
            if _is_zero(answer - mistake):
                return not_yet(why)
        return not_yet(
            f"The answer is another formula in {' and '.join(sorted(ours))}."
        )


def _is_ratio(part: Any) -> bool:
    """Tell whether this is a ratio of polynomials that never divides by plain zero."""
    if part.is_Pow:
        whole = part.exp.is_Integer and _is_ratio(part.base)
        return whole and (part.exp > 0 or not _is_zero(part.base))
    if part.is_Add or part.is_Mul:
        return all(map(_is_ratio, part.args))
    return part.is_Rational or part.is_Symbol


def _is_zero(ratio: Any) -> bool:
    return ratio.as_numer_denom()[0].expand() == 0
