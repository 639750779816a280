"""Judge a formula, exactly.

Only ratios of polynomials with rational coefficients are compared, since for those
equality can be decided. Anything else is handed back, and called neither right nor
wrong. SymPy is slow to import, so that waits until a formula is judged.
"""

import re
from dataclasses import dataclass, field, replace
from tokenize import TokenError
from typing import Any
from unicodedata import normalize

from impurity.exercises.deadline import Stopped, within
from impurity.exercises.verdict import Feedback, not_yet, right
from impurity.language import N_, _, listed

SECONDS = 3.0
UNDECIDED = N_(
    "That cannot be compared exactly. "
    "Write it more simply, with only `+`, `-`, `*`, `/` and whole powers."
)


@dataclass
class Formula:
    """A SymPy expression, in any equal form. `mistakes` maps feedback to others."""

    value: Any
    mistakes: dict[str, Any] = field(default_factory=dict)
    kind = "code"

    def judge(self, answer: Any) -> Feedback:
        import sympy as sp

        if isinstance(answer, str):
            return self._judge_typed(answer)
        if isinstance(answer, bool) or not isinstance(answer, sp.Expr | int | float):
            return Feedback(
                False, _("Give one SymPy expression, or type a formula in quotes.")
            )
        try:
            return within(SECONDS, lambda: self._compare(sp.sympify(answer)))
        except (Stopped, Exception):  # SymPy has many ways to give up
            return Feedback(False, _(UNDECIDED))

    def _judge_typed(self, text: str) -> Feedback:
        """Say first how the text was understood, since 1/2m could mean two things."""
        import sympy as sp

        try:
            formula = read_formula(text, self.value.free_symbols)
        except ValueError as cause:
            return Feedback(
                False,
                _("That cannot be read as a formula. {cause}").format(cause=cause),
            )
        said, latex = self.judge(formula.doit()), sp.latex(formula, order="none")
        words = _("{verdict} It was read as {formula}.")
        return replace(
            said, words=words.format(verdict=said.words, formula=f"${latex}$")
        )

    def _compare(self, answer: Any) -> Feedback:
        import sympy as sp

        ours = {symbol.name: symbol for symbol in self.value.free_symbols}
        exact = {x: sp.Rational(str(x)) for x in answer.atoms(sp.Float)}
        renamed = {s: ours.get(str(s), s) for s in answer.free_symbols}
        answer = answer.xreplace(exact).subs(renamed).doit()
        if not _is_ratio(answer):
            return Feedback(False, _(UNDECIDED))
        if _is_zero(answer - self.value):
            return right()
        for why, mistake in self.mistakes.items():
            if _is_zero(answer - mistake):
                return not_yet(_(why))
        return not_yet(
            _("The answer is another formula in {names}.").format(
                names=listed(sorted(ours))
            )
        )


def read_formula(text: str, symbols: set[Any]) -> Any:
    """Read maths as people type it. Only digits, signs and our letters get to SymPy.

    >>> import sympy as sp
    >>> read_formula("best = 2m² / (m − 1)", {sp.Symbol("m")}).doit()
    2*m**2/(m - 1)
    """
    import sympy as sp

    letters = {symbol.name.lower(): symbol for symbol in symbols}
    text = normalize("NFKC", re.sub("[²³]", r"^\g<0>", text)).rpartition("=")[2].lower()
    text = text.translate(str.maketrans("−ー×·・÷[]{}「」。", "--**//()()().")).replace(
        "**", "^"
    )
    words = re.findall(r"\d*\.?\d+|\S", text, re.ASCII)
    names = listed(sorted(map(str, symbols)))
    if not all(
        w in letters or re.fullmatch(r"[-+*/^()]|[0-9.]*[0-9]", w) for w in words
    ):
        raise ValueError(
            _("Use only {names}, numbers, brackets and `+ - * / ^`.").format(
                names=names
            )
        )
    code = " ".join(words)
    small_powers = re.findall(
        r"\^ (?:(?:- )?\d(?![\d.]| \^)|\( (?:- )?\d \)(?! \^))", code
    )
    if len(code) > 400 or not code.count("^") == len(small_powers) <= 6:
        raise ValueError(_("Keep it short, with whole powers from -9 to 9."))
    code = re.sub(r"(?<=[\w)]) (?=[a-z(])|(?<=[a-z)]) (?=[\d.])", "*", code)
    try:
        formula = sp.parse_expr(code.replace("^", "**"), letters, evaluate=False)
    except (SyntaxError, TypeError, TokenError):
        formula = None
    if not isinstance(formula, sp.Expr):
        raise ValueError(_("Look for a missing sign or bracket."))
    return formula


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
