"""Tie each check in a cell to the printed step that its tick names.

Otherwise a cell could check some other true claim, under the same words.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

import sympy as sp

from impurity.checks import entries
from impurity.checks.algebra import is_zero, standard
from impurity.checks.fragment import Reader
from impurity.checks.ticks import Claim, history
from printed.notes import Formula, Misprint, formulas
from printed.proofs import read


def last_cell(page: str) -> str:
    """Return code that ties a page's checks, to be run after its own cells."""
    steps = [formula for formula in formulas(page) if formula.note["step"]]
    # Without their places, so that an edit to the prose runs nothing again.
    listed = [(formula.latex, formula.note) for formula in steps]
    return f"from printed.ties import tie_all\ntie_all({listed!r})"


def tie_all(listed: list[tuple[str, dict[str, list[str]]]]) -> None:
    printed = [Formula(latex, note, 0, 0) for latex, note in listed]
    known = {step for formula in printed for step in formula.note["step"]}
    if unknown := {step for step, _, _ in history if step} - known:
        raise ValueError(f"no printed equation has the step {unknown.pop()!r}")
    for formula in printed:
        tie(formula, history)


def tie(formula: Formula, claims: Iterable[Claim]) -> None:
    """Both sides of a cell's claim must stand in one chain of the formula."""
    for step, left, right in claims:
        for sides in entries(left, right) if step in formula.note["step"] else []:
            if not any(
                all(any(_same(side, x) for x in members) for side in sides)
                for members in _members(formula)
            ):
                raise Misprint(formula, f"The cell for {step!r} checks {sides}.")


def _members(formula: Formula) -> Iterable[list[sp.Expr]]:
    for chain in read(formula)[0]:
        gaps = [
            [a - b, b - a, sp.S.Zero] for a, sign, b in chain.links() if sign != "=="
        ]
        yield from [chain.members, *gaps]


def _same(a: sp.Expr, b: sp.Expr) -> bool:
    return is_zero(_form(a) - _form(b), ())


@cache
def _form(expression: sp.Expr) -> sp.Expr:
    """Compare by names alone, and leave derivatives and limits as they are written."""
    kept: dict[sp.Expr, sp.Expr] = {}
    for part in expression.atoms(sp.Derivative, sp.Limit):
        inner, *rest = part.args
        where = [str(x).replace("[", "").replace("]", "") for x in rest]
        whole = standard(_form(inner), ())
        kept[part] = sp.Function(f"{type(part).__name__}{where}")(whole)
    hidden = {part: sp.Dummy(real=True) for part in kept}
    reader, rest = Reader(), expression.xreplace(hidden)
    bound = {dummy: kept[part] for part, dummy in hidden.items()}
    return reader.read(_by_name(rest), bound)


def _by_name(x: Any) -> Any:
    if x.is_Indexed:
        places = tuple(map(_by_name, x.indices))
        return sp.IndexedBase(str(x.base), positive=True)[places]
    if x.is_Symbol and not x.is_Dummy:
        if entry := re.fullmatch(r"([a-z])(\d)", x.name):  # a cell's p1 is p_1
            return sp.IndexedBase(entry[1], positive=True)[int(entry[2])]
        return sp.Symbol(x.name, positive=True, integer=x.name in "KJMijkmn" or None)
    return x.func(*map(_by_name, x.args)) if x.args else x
