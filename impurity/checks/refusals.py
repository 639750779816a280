"""How a check says no."""

from typing import Any

import sympy as sp

from impurity.checks.signs import Total


class NotProved(AssertionError):
    """The claim is false, or the check could not decide it. The message says which."""

    def _render_traceback_(self) -> list[str]:  # a notebook shows only this
        return [f"NotProved: {self}"]


def as_written(expression: Any) -> Any:
    """Return an expression for showing, with none of our inner names."""
    names = {x: sp.Symbol(x.name, integer=True) for x in expression.atoms(sp.Dummy)}
    return expression.xreplace(names).replace(Total, lambda x, *ends: sp.Sum(x, ends))


def as_typed(expression: Any) -> str:
    return str(as_written(expression)).replace("log(", "ln(")
