"""Which signs an expression can have, as a set: {0, 1} means "at least 0"."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import product

import sympy as sp
from sympy.core.evalf import PrecisionExhausted

Signs = frozenset[int]
Fact = tuple[sp.Expr, Signs]
Facts = tuple[Fact, ...]

NEGATIVE, ZERO, POSITIVE = frozenset({-1}), frozenset({0}), frozenset({1})
NONNEGATIVE, NONZERO = ZERO | POSITIVE, NEGATIVE | POSITIVE
ANY = NONZERO | ZERO
RELATIONS = {"==": ZERO, "!=": NONZERO, ">": POSITIVE, ">=": NONNEGATIVE}
RELATIONS |= {"<": NEGATIVE, "<=": NEGATIVE | ZERO}


class Total(sp.Function):
    """Total(term, index, low, high): a sum of one or more terms.

    SymPy rearranges its own Sum as it goes, but it leaves this one alone.
    """

    is_real = True

    def _eval_derivative(self, x: sp.Expr) -> sp.Expr:
        return Total(self.args[0].diff(x), *self.args[1:])


def has_sign(expression: sp.Expr, wanted: Signs, facts: Facts) -> bool:
    """Tell whether the facts leave the expression no sign but the wanted ones."""
    return any(_signs(expression, facts, steps) <= wanted for steps in range(3))


def plain_signs(value: sp.Expr) -> Signs:
    """Return the sign of a number, or what was declared of a symbol."""
    if value.is_number and not value.is_Rational:
        try:
            value = value.evalf(20, strict=True)
        except PrecisionExhausted:
            return ANY
    possible = {-1: value.is_negative, 0: value.is_zero, 1: value.is_positive}
    return frozenset(sign for sign in ANY if possible[sign] is not False)


def inside(facts: Facts, index: sp.Symbol, low: sp.Expr, high: sp.Expr) -> Facts:
    """Add what is known within a sum. Shares that add up to 1 are each at most 1."""
    more = [(index - low, NONNEGATIVE), (high - index, NONNEGATIVE)]
    for zero in (fact for fact, signs in facts if signs == ZERO):
        for total in sp.Add.make_args(zero):
            if isinstance(total, Total) and total.args[2:] == (low, high):
                term = total.args[0].xreplace({total.args[1]: index})
                if _signs(term, (), 0) <= NONNEGATIVE:
                    more.append((total - zero - term, NONNEGATIVE))
    return facts + tuple(more)


@lru_cache(maxsize=2**14)
def _signs(expression: sp.Expr, facts: Facts, steps: int) -> Signs:
    """Read the sign from the shape, then from up to `steps` rewritings."""
    if expression.is_number:
        return plain_signs(expression)
    found = _by_shape(expression, facts, steps)
    for fact, signs in facts:
        if expression in (fact, -fact):
            found &= signs if expression == fact else _times(signs, NEGATIVE)
    if len(found) > 1 and steps:
        found &= _signs(sp.factor(expression), facts, steps - 1)
        for multiple, signs, rest in _as_multiples(expression, facts):
            part = _times(_signs(multiple, facts, steps - 1), signs)
            if part != ANY:
                found &= _plus(part, _signs(rest, facts, steps - 1))
    return found


def _by_shape(expression: sp.Expr, facts: Facts, steps: int) -> Signs:
    def each(parts: Iterable[sp.Expr]) -> list[Signs]:
        return [_signs(part, facts, steps) for part in parts]

    if isinstance(expression, Total):
        term, index, low, high = expression.args
        new = sp.Dummy(integer=True)
        one = _signs(term.xreplace({index: new}), inside(facts, new, low, high), steps)
        return _plus(one, one)
    if expression.is_Add or expression.is_Mul:
        return reduce(_plus if expression.is_Add else _times, each(expression.args))
    if expression.is_Pow:
        [base], power = each([expression.base]), expression.exp
        if power.is_Integer:
            return frozenset(s ** (2 + int(power) % 2) for s in base if s or power > 0)
        if base <= NONNEGATIVE or power.is_Rational:  # a root, where there is one
            return POSITIVE if base == POSITIVE else NONNEGATIVE
        return ANY
    if isinstance(expression, sp.log):
        return each([expression.args[0] - 1])[0]
    if isinstance(expression, sp.Max | sp.Min):
        choose = max if isinstance(expression, sp.Max) else min
        return frozenset(map(choose, product(*each(expression.args))))
    if isinstance(expression, sp.exp | sp.Abs):
        return POSITIVE if isinstance(expression, sp.exp) else NONNEGATIVE
    return plain_signs(expression) if expression.is_Atom else ANY


def _as_multiples(
    expression: sp.Expr, facts: Facts
) -> Iterator[tuple[sp.Expr, Signs, sp.Expr]]:
    """Write the expression as c * fact + rest. Yield c, the fact's signs, and rest."""
    expression = sp.expand(expression, log=False)
    for part in top_factors(expression):
        if isinstance(part, sp.log):  # the logarithm lies below its tangent at 1
            facts += ((part.args[0] - 1 - part, NONNEGATIVE),)
        elif part.is_Atom and part.is_integer and part.is_positive:
            facts += ((part - 1, NONNEGATIVE),)
    for fact, signs in facts:
        fact = sp.expand(fact, log=False)
        for term, size in fact.as_coefficients_dict().items():
            if not term.is_number and (c := expression.coeff(term) / size) != 0:
                yield c, signs, sp.expand(expression - c * fact, log=False)


def top_factors(expression: sp.Expr) -> list[sp.Expr]:
    """Return the factors of the expression's terms, other than numbers."""
    terms = sp.Add.make_args(expression)
    factors = {x for term in terms for x in sp.Mul.make_args(term) if not x.is_number}
    return sorted(factors, key=str)


def _times(first: Signs, second: Signs) -> Signs:
    return frozenset(a * b for a in first for b in second)


def _plus(first: Signs, second: Signs) -> Signs:
    pairs = list(product(first, second))
    if any(a * b < 0 for a, b in pairs):
        return ANY
    return frozenset(a or b for a, b in pairs)
