"""The measures as SymPy expressions, and the two checks that the proofs use."""

from collections.abc import Sequence
from typing import Any

import sympy as sp

from impurity.checks.refusals import NotProved
from impurity.checks.ticks import show, tick
from impurity.measures import as_counts

__all__ = ["NotProved", "check_equal", "check_nonnegative", "entropy", "gini"]
__all__ += ["misclassification", "shares", "show"]


def shares(counts: Sequence[int]) -> list[sp.Rational]:
    """Return the shares of whole-number counts, as exact fractions.

    >>> shares([9, 5])
    [9/14, 5/14]
    """
    as_counts(counts)
    exact = [sp.sympify(count, strict=True) for count in counts]
    if not all(count.is_Rational for count in exact):
        raise ValueError("exact shares need whole counts, or sympy.Rational")
    if not any(exact):
        raise ValueError("the counts are all zero, so there are no shares")
    return [count / sum(exact) for count in exact]


def gini(p: Sequence[Any]) -> sp.Expr:
    """Return the sum of p(1 - p) over the shares `p`, which may be symbols.

    >>> gini(shares([9, 5]))
    45/98
    """
    return sp.Add(*(x * (1 - x) for x in _read_shares(p)))


def entropy(p: Sequence[Any], base: Any = 2) -> sp.Expr:
    """Return the sum of -p log p over the shares `p`, with 0 log 0 = 0.

    >>> entropy(shares([2, 1, 1, 0]))
    3/2
    """
    if (sp.sympify(base, strict=True) - 1).is_nonpositive:
        raise ValueError(f"the base must be above 1, not {base}")
    H = -sp.Add(*(x * sp.log(x) for x in _read_shares(p) if not x.is_zero)) / sp.log(
        base
    )
    return H if H.free_symbols else sp.expand(sp.expand_log(H, factor=True))


def misclassification(p: Sequence[Any]) -> sp.Expr:
    """Return 1 less the largest of the shares `p`.

    >>> misclassification(shares([9, 5]))
    5/14
    """
    return 1 - sp.Max(*_read_shares(p))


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


def _read_shares(p: Sequence[Any]) -> list[sp.Expr]:
    read = [sp.sympify(x, strict=True) for x in p]
    total = sp.Add(*read)
    if any(x.is_negative for x in read):
        raise ValueError("shares must not be negative")
    if all(x.is_number for x in read) and not abs(total - 1) < 1e-12:
        raise ValueError(f"shares add up to 1, not {total}: try shares(counts)")
    return read
