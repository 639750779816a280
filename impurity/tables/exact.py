"""Check the counts and shares that the symbolic measures are given."""

from collections.abc import Sequence
from typing import Any

import sympy as sp

from impurity.tables.counts import as_counts, shares_and_rest


def read_exact(counts: Sequence[Any]) -> list[sp.Rational]:
    shares_and_rest(as_counts(counts))
    exact = [sp.sympify(count, strict=True) for count in counts]
    if not all(count.is_Rational for count in exact):
        raise ValueError("exact shares need whole counts, or sympy.Rational")
    return exact


def read_base(base: Any) -> Any:
    if (sp.sympify(base, strict=True) - 1).is_nonpositive:
        raise ValueError(f"the base must be above 1, not {base}")
    return base


def read_shares(p: Sequence[Any]) -> list[sp.Expr]:
    read = [sp.sympify(x, strict=True) for x in p]
    total = sp.Add(*read)
    if any(x.is_negative for x in read):
        raise ValueError("shares must not be negative")
    if all(x.is_number for x in read) and not abs(total - 1) < 1e-12:
        raise ValueError(f"shares add up to 1, not {total}: try shares(counts)")
    return read
