"""Exact points at which the assumptions hold.

One shows that a claim is about something, and one where it fails is the best reason
for a refusal. No number of them proves it.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

import sympy as sp

from impurity.checks.fragment import LARGEST, Need
from impurity.checks.signs import ANY, ZERO, Signs, Total, plain_signs

SIZES = [sp.Rational(1, n) for n in (2, 3, 4, 5, 7, 10, 1000)] + [sp.Rational(2, 3)]
NUMBERS = sp.sympify([*SIZES, 0, 1, 2, 3, 2, 3, -1, -2, -SIZES[0]])
SMALL = [x / 100 for x in SIZES] + [sp.Integer(2)]  # for when there are many shares
TRIES, REPAIRS = 60, 12


class Point(dict):
    """Values for the unknowns. Each is chosen at random when it is first needed."""

    def __init__(self, random: Random, numbers: list[sp.Rational]) -> None:
        self.random, self.numbers = random, numbers

    def __missing__(self, unknown: sp.Expr) -> sp.Expr:
        allowed = [x for x in self.numbers if _as_declared(unknown, x)]
        self[unknown] = self.random.choice(allowed or [sp.nan])
        return self[unknown]

    def value(self, x: sp.Expr) -> sp.Expr:
        if isinstance(x, Total):
            return sp.Add(*map(self.value, self._each(x.args[0], [x.args[1:]])))
        if isinstance(x, sp.Indexed):
            return self[x.base[tuple(map(self.value, x.indices))]]
        if x.is_Atom:
            return self[x] if x.is_Symbol else x
        parts = [*map(self.value, x.args)]
        if x.is_Pow and abs(parts[1]) > 10 * LARGEST:
            raise ValueError("too large to work out")
        value = x.func(*parts)
        if value.is_real is False or value.has(sp.nan):
            raise ValueError("undefined")
        return value

    def has_sign(self, x: sp.Expr, wanted: Signs) -> bool:
        found = plain_signs(self.value(x))
        return (ZERO if found == ANY else found) <= wanted  # 0 to a hundred digits

    def meets(self, need: Need) -> bool:
        parts = self._each(need.expression, list(need.sums))
        return all(self.has_sign(part, need.signs) for part in parts)

    def repair(self, need: Need) -> None:
        """Move one unknown, as if the expression were linear in it."""
        x, names = need.expression, need.expression.free_symbols
        used = [u for u in self if (u.base.label if u.is_Indexed else u) in names]
        if need.sums or not used:
            raise ValueError("nothing to move")
        unknown = self.random.choice(used)
        aim = self.random.choice([n for n in NUMBERS if plain_signs(n) <= need.signs])
        old, before = self[unknown], self.value(x)
        self[unknown] = old + 1
        new = old + (aim - before) / (self.value(x) - before)
        self[unknown] = new if _as_declared(unknown, new) else old
        if not self.meets(need):
            self[unknown] = old

    def _each(self, x: sp.Expr, sums: list) -> Iterator[sp.Expr]:
        if not sums:
            yield x
            return
        (index, *ends), *inner = sums
        low, high = map(self.value, ends)
        if not 0 <= high - low < LARGEST:
            raise ValueError("too many terms, or none")
        for k in map(sp.Integer, range(low, high + 1)):
            rest = [sp.Tuple(*limits).xreplace({index: k}) for limits in inner]
            yield from self._each(x.xreplace({index: k}), rest)


def examples(needs: list[Need], expression: sp.Expr) -> Iterator[Point]:
    """Yield points that meet every need, and at which the expression has a value."""
    random = Random(0)
    for attempt in range(TRIES):
        point = Point(random, SMALL if attempt % 4 == 3 else NUMBERS)
        with suppress(ValueError, TypeError):
            for _ in range(REPAIRS):
                if not (broken := [need for need in needs if not point.meets(need)]):
                    point.value(expression)
                    yield point
                    break
                point.repair(broken[0])


def _as_declared(unknown: sp.Expr, value: sp.Expr) -> bool:
    symbol = unknown.base.label if unknown.is_Indexed else unknown
    declared = symbol._assumptions_orig.items()
    return all(getattr(value, f"is_{word}") == holds for word, holds in declared)
