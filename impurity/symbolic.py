"""The measures as SymPy expressions, and the two checks that the proofs use."""

from collections.abc import Sequence
from typing import Any

import sympy as sp

from impurity.checks.refusals import NotProved
from impurity.checks.ticks import show, tick
from impurity.tables.exact import read_base, read_exact, read_shares

__all__ = ["NotProved", "check_equal", "check_nonnegative", "entropy", "gini"]
__all__ += ["misclassification", "shares", "show"]


def shares(counts: Sequence[int]) -> list[sp.Rational]:
    """Return the shares of whole-number counts, as exact fractions.

    >>> shares([9, 5])
    [9/14, 5/14]
    """
    exact = read_exact(counts)
    return [count / sum(exact) for count in exact]


def gini(p: Sequence[Any]) -> sp.Expr:
    """Return the sum of p(1 - p) over the shares `p`, which may be symbols.

    >>> gini(shares([9, 5]))
    45/98
    """
    return sp.Add(*(x * (1 - x) for x in read_shares(p)))


def entropy(p: Sequence[Any], base: Any = 2) -> sp.Expr:
    """Return the sum of -p log p over the shares `p`, with 0 log 0 = 0.

    >>> entropy(shares([2, 1, 1, 0]))
    3/2
    """
    present = [x for x in read_shares(p) if not x.is_zero]
    H = -sp.Add(*(x * sp.ln(x) for x in present)) / sp.ln(read_base(base))
    return H if H.free_symbols else sp.expand(sp.expand_log(H, factor=True))


def misclassification(p: Sequence[Any]) -> sp.Expr:
    """Return 1 less the largest of the shares `p`.

    >>> misclassification(shares([9, 5]))
    5/14
    """
    return 1 - sp.Max(*read_shares(p))


def check_equal(
    left: Any, right: Any, given: Any = (), scope: str = "", *, step: str = ""
) -> None:
    """Prove that two expressions, or two matrices, are equal, and show a tick.

    Every symbol stands for a real number. Only `given` (equations and inequalities)
    and what is declared on each symbol is assumed. The tick lists all of it, and
    anything more that the two sides need in order to be defined. It shows the words
    `step` in place of the claim, and the note `scope`, such as "K = 3", beside it.
    Raises NotProved, with the reason, if the claim is false or undecided.

    >>> a, b = sp.symbols("a b")
    >>> check_equal(gini([a, b]), 2*a*b, given=[sp.Eq(a + b, 1)])
    ✓ Checked: a*(1 - a) + b*(1 - b) = 2*a*b. Assumed: a + b = 1.
    """
    tick(left, "==", right, given, scope, step)


def check_nonnegative(
    expression: Any, given: Any = (), scope: str = "", *, step: str = ""
) -> None:
    """Prove that an expression is at least 0. The rest is as in `check_equal`.

    >>> x = sp.Symbol("x")
    >>> check_nonnegative(x * (1 - x), given=[0 <= x, x <= 1])
    ✓ Checked: x*(1 - x) >= 0. Assumed: x >= 0; x <= 1.
    """
    tick(expression, ">=", 0, given, scope, step)
