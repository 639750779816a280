"""The prover behind `check_equal` and `check_nonnegative`. A reader need not open it.

`fragment` says which claims it takes, `algebra` and `signs` rewrite them by steps that
keep them true, `examples` looks for a counterexample, and `ticks` words the result.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import sympy as sp

from impurity.checks.algebra import solve, unproved
from impurity.checks.examples import Point, examples
from impurity.checks.fragment import Need, Reader
from impurity.checks.refusals import NotProved, as_typed
from impurity.checks.signs import NONNEGATIVE, RELATIONS, ZERO, Signs


def prove(left: Any, relation: str, right: Any, given: Any = ()) -> list[Need]:
    """Prove a claim, such as left >= right, or raise NotProved.

    Return what more must hold for both sides to be defined.
    """
    reader, wanted = Reader(), RELATIONS[relation]
    # The simplest come first, since they may be needed to read the others.
    for fact in sorted(assumptions(given), key=lambda fact: len(str(fact))):
        difference = reader.read(fact.lhs, {}) - reader.read(fact.rhs, {})
        signs = RELATIONS[fact.rel_op]
        reader.facts += ((difference, signs),)
        if fact.rel_op in ("<", ">") and difference.is_integer:  # K > 1 gives K >= 2
            reader.facts += ((min(signs) * difference - 1, NONNEGATIVE),)
    pairs = [(reader.read(a, {}), reader.read(b, {})) for a, b in entries(left, right)]
    if loose := reader.indices & set(reader.letters.values()):
        raise NotProved(
            f"{loose.pop()} is the index of a sum, and is also used outside that sum. "
            "Give the one outside another letter, such as j."
        )
    # Points are easier to find from the equations as solved, with the last one first.
    solved = [(x - value, ZERO) for x, value in reversed(solve(reader.facts)[0])]
    needs = [Need(*fact, ()) for fact in [*solved, *reader.facts]] + reader.needs
    for a, b in pairs:
        points = examples(needs, sp.Add(a, b, evaluate=False))
        if (first := next(points, None)) is None:
            raise NotProved(
                "The check found no numbers that obey the assumptions and give both "
                "sides a value. Do the assumptions contradict each other, or force a "
                "division by 0?"
            )
        _try_at(first, a, b, wanted)
        if (left_over := unproved(a - b, wanted, reader.facts)) is not None:
            for point in islice(points, 20):
                _try_at(point, a, b, wanted)
            raise NotProved(
                "The check could not show this, though it may be true. It would need "
                f"to know that {as_typed(left_over)} {relation} 0."
            )
    return reader.needs


def assumptions(given: Any) -> list[sp.Rel]:
    """Return the equations and inequalities in `given`, which may be just one."""
    if isinstance(given, sp.And):
        given = given.args
    if isinstance(given, list | tuple):
        return [fact for part in given for fact in assumptions(part)]
    if isinstance(given, sp.Rel) or given is sp.true:
        return [] if given is sp.true else [given]
    if given is sp.false:
        raise NotProved("An assumption contradicts what was declared of its symbols.")
    raise NotProved(
        f"{given!r} is no assumption. Write an inequality, or sympy.Eq(a, b) "
        "and not a == b."
    )


def entries(left: Any, right: Any) -> Iterator[tuple[sp.Expr, sp.Expr]]:
    """Pair two expressions, or the entries of two matrices."""
    if any(isinstance(side, str | list) for side in (left, right)):
        raise ValueError("give SymPy expressions or matrices, not text or lists")
    left, right = (sp.sympify(side, strict=True) for side in (left, right))
    shapes = {side.shape if side.is_Matrix else () for side in (left, right)}
    if len(shapes) > 1 or 0 in shapes.pop():
        raise NotProved("The two sides must have the same shape, and not be empty.")
    return zip(left, right) if left.is_Matrix else iter([(left, right)])


def _try_at(point: Point, a: sp.Expr, b: sp.Expr, wanted: Signs) -> None:
    if not point.has_sign(a - b, wanted):
        left, right = (as_typed(point.value(side)) for side in (a, b))
        where = ", ".join(sorted(f"{x} = {as_typed(v)}" for x, v in point.items()))
        raise NotProved(
            f"This is false{' at ' * bool(where)}{where}: "
            f"the left side is {left}, and the right side is {right}."
        )
