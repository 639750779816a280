"""The expressions that a check accepts. Anything else is refused here.

They are built from exact numbers, real symbols and entries of lists, by arithmetic,
powers, the functions below, finite sums, derivatives and finite limits.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sympy as sp

from impurity.checks.algebra import index_named, is_zero, standard, unproved
from impurity.checks.refusals import NotProved, as_typed
from impurity.checks.signs import (
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    Facts,
    Signs,
    Total,
    has_sign,
    inside,
)

SMOOTH = sp.Add, sp.Mul, sp.Pow, sp.log, sp.exp, sp.sin, sp.cos, sp.KroneckerDelta
CORNERED = sp.Max, sp.Min, sp.Abs
LARGEST = 200  # power, or number of terms in a sum of fixed length


class Need(NamedTuple):
    """A sign without which some part is undefined, for each index of the sums given."""

    expression: sp.Expr
    signs: Signs
    sums: tuple[tuple[sp.Symbol, sp.Expr, sp.Expr], ...]


class ListName(sp.Symbol):
    """The n of n[i], which must not be taken for a number that is also called n."""


@dataclass
class Reader:
    """Works out derivatives and limits, and notes where the result is defined."""

    facts: Facts = ()
    needs: list[Need] = field(default_factory=list)
    letters: dict[tuple[type, str], sp.Symbol] = field(default_factory=dict)
    indices: set[sp.Symbol] = field(default_factory=set)

    def read(self, x: Any, bound: dict, sums: tuple = (), smooth: bool = False) -> Any:
        """`bound` renames what sums and limits bind. `smooth` forbids corners."""
        if x in bound or x.is_Rational or x in (sp.E, sp.pi):
            return bound.get(x, x)
        if isinstance(x, sp.Symbol):
            return self._letter(x, sp.Symbol)
        if isinstance(x, sp.Indexed):
            places = [self._whole(self.read(k, bound, sums)) for k in x.indices]
            return sp.IndexedBase(self._letter(x.base.label, ListName))[tuple(places)]
        if isinstance(x, sp.Sum):
            return self._sum(x.function, x.limits, bound, sums, smooth)
        if isinstance(x, sp.Derivative):
            by = [(self.read(v, bound, sums), n) for v, n in x.variable_count]
            if any(not v.is_Atom or v.is_integer or not n.is_Integer for v, n in by):
                raise NotProved(f"{x} must be by a symbol that can vary smoothly.")
            return sp.powsimp(self.read(x.expr, bound, sums, smooth=True).diff(*by))
        if isinstance(x, sp.Limit) and not smooth:
            return self._limit(x, bound, sums)
        if isinstance(x, CORNERED) and smooth:
            raise NotProved(
                f"{x} can have a corner, so the check takes no derivative or limit "
                "of it. Work out each side of the corner on its own."
            )
        if not isinstance(x, SMOOTH + CORNERED):
            raise NotProved(_outside(x))
        parts = [self.read(part, bound, sums, smooth) for part in x.args]
        if isinstance(x, sp.log):
            self._need(parts[0], POSITIVE, sums)
        elif isinstance(x, sp.Pow):
            self._power(parts[0], parts[1], sums, smooth)
        return x.func(*parts)

    def _facts_in(self, sums: tuple) -> Facts:
        facts = self.facts
        for limits in sums:
            facts = inside(facts, *limits)
        return facts

    def _need(self, expression: sp.Expr, signs: Signs, sums: tuple) -> None:
        if unproved(expression, signs, self._facts_in(sums)) is not None:
            self.needs.append(Need(expression, signs, sums))

    def _power(self, base: sp.Expr, power: sp.Expr, sums: tuple, smooth: bool) -> None:
        if power.is_Rational and abs(power) > LARGEST:
            raise NotProved(f"The check takes powers up to {LARGEST}, not {power}.")
        if not power.is_integer:  # a root of 0 exists, but has no slope
            root = power.is_positive and not smooth
            self._need(base, NONNEGATIVE if root else POSITIVE, sums)
        elif not power.is_positive:
            self._need(base, NONZERO, sums)

    def _letter(self, symbol: sp.Symbol, kind: type) -> sp.Symbol:
        if symbol.is_real is False or not symbol.is_commutative:
            raise NotProved(f"The check handles real numbers, and {symbol} is not one.")
        if self.letters.setdefault((kind, symbol.name), symbol) != symbol:
            raise NotProved(
                f"Two different symbols are both called {symbol.name}: they were "
                "declared differently. Make the symbol once, and use it throughout."
            )
        return kind(symbol.name, **symbol._assumptions_orig | {"real": True})

    def _whole(self, place: sp.Expr) -> sp.Expr:
        if not place.is_integer:
            raise NotProved(
                f"{as_typed(place)} counts terms, so it must be a whole number: "
                "declare its symbols with integer=True."
            )
        return place

    def _sum(
        self, term: Any, limits: Any, bound: dict, sums: tuple, smooth: bool
    ) -> Any:
        if not limits:
            return self.read(term, bound, sums, smooth)
        letter, *ends = limits[-1]
        low, high = (self._whole(self.read(end, bound, sums)) for end in ends)
        if not has_sign(high - low, NONNEGATIVE, self._facts_in(sums)):
            raise NotProved(
                f"The sum from {ends[0]} to {ends[1]} may have no terms. The check "
                f"needs to be given that {ends[1]} >= {ends[0]}."
            )
        if (high - low).is_number and high - low >= LARGEST:
            raise NotProved(f"The check adds up to {LARGEST} terms: try a symbol K.")
        self.indices.add(letter)
        index = index_named(letter.name, "is inside", len(sums))
        bound, sums = bound | {letter: index}, (*sums, (index, low, high))
        return Total(
            self._sum(term, limits[:-1], bound, sums, smooth), index, low, high
        )

    def _limit(self, limit: sp.Limit, bound: dict, sums: tuple) -> sp.Expr:
        body, letter, point, side = limit.args
        x, known = sp.Dummy(letter.name, real=True), len(self.needs)
        point = point if point.is_infinite else self.read(point, bound, sums)
        body = self.read(body, bound | {letter: x}, sums, smooth=True)
        moving = [need for need in self.needs[known:] if need.expression.has(x)]
        self.needs = [need for need in self.needs if need not in moving]
        try:
            if body.has(Total):
                raise ValueError("take the limit of each term of the sum")
            for part, signs, _ in moving:
                if part.free_symbols == {x}:
                    sides = (sp.limit(sp.sign(part), x, point, s) for s in str(side))
                    defined = all(sign in signs - {0} for sign in sides)
                else:  # a divisor that tends to 0 is left to l'Hôpital's rule
                    defined = part == sp.fraction(body)[1] and signs == NONZERO
                    defined |= has_sign(part.subs(x, point), signs - {0}, self.facts)
                if not defined:
                    raise ValueError("it may be undefined near that point")
            return self._tends_to(body, x, point, str(side))
        except (ValueError, NotImplementedError, sp.PoleError) as cause:
            raise NotProved(f"The check cannot take {limit}: {cause}.") from None

    def _tends_to(self, body: sp.Expr, x: sp.Symbol, point: Any, side: str) -> sp.Expr:
        """SymPy's limits overlook special values of other symbols, so it sees none."""
        constant, rest = body.as_independent(x, as_Add=False)
        if not body.has(x):
            return body
        if rest.free_symbols == {x} and point.is_number:
            value = sp.limit(rest, x, point, side)
            if not value.is_real or not value.is_number or value.has(sp.AccumBounds):
                raise ValueError("it has no finite value")
            return constant * value
        if rest.is_Add:
            return constant * sum(self._tends_to(t, x, point, side) for t in rest.args)
        top, bottom = sp.fraction(rest)
        for _ in range(4 if point.is_finite else 0):  # l'Hôpital's rule
            there, at = Reader(self.facts), {s: s for s in rest.atoms(sp.Dummy)}
            a, b = (there.read(y, at | {x: point}, smooth=True) for y in (top, bottom))
            if there.needs:
                break
            if has_sign(standard(b, self.facts), NONZERO, self.facts):
                return constant * a / b
            if not (is_zero(a, self.facts) and is_zero(b, self.facts)):
                break
            top, bottom = top.diff(x), bottom.diff(x)
        raise ValueError("its value may depend on the other symbols")


def _outside(x: Any) -> str:
    if x.is_Float:
        return f"{x:g} is a rounded decimal: use sympy.Rational."
    if x.is_number and not x.is_finite and not x.args:
        return f"{x} is not a finite number."
    return (
        f"{x} is beyond the check, which handles arithmetic, powers, ln, exp, sin, "
        "cos, Max, Min, Abs, finite sums, derivatives and limits."
    )
