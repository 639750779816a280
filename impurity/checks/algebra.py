"""A standard form for expressions, and the use of equations to remove unknowns."""

from functools import cache, lru_cache

import sympy as sp

from impurity.checks.signs import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Facts,
    Signs,
    Total,
    has_sign,
    inside,
    plain_signs,
    top_factors,
)

Solved = list[tuple[sp.Expr, sp.Expr]]  # each unknown, with what it equals


def unproved(difference: sp.Expr, wanted: Signs, facts: Facts) -> sp.Expr | None:
    """Return None if the difference has a wanted sign, or else what is left of it."""
    if wanted != ZERO and has_sign(difference, wanted, facts):
        return None
    solved, facts = solve(facts + tuple((standard(x, facts), s) for x, s in facts))
    forms = standard(difference, facts), sp.cancel(put_in(solved, difference, facts))
    return None if any(has_sign(x, wanted, facts) for x in forms[::-1]) else forms[1]


def standard(expression: sp.Expr, facts: Facts) -> sp.Expr:
    """Multiply out, and split sums and logarithms. The value does not change."""
    if isinstance(expression, Total):
        return sp.expand(_split_sum(expression, facts), log=False)
    if expression.is_Atom:
        return expression
    expression = expression.func(*(standard(part, facts) for part in expression.args))
    if isinstance(expression, sp.log):
        expression = _split_log(expression.args[0], facts)
    elif isinstance(expression, sp.Max | sp.Min | sp.Abs):
        expression = _choose(expression, facts)
    elif expression.is_Pow and not expression.exp.is_rational:
        base, power = expression.args
        if has_sign(base, POSITIVE, facts):
            expression = sp.exp(power * _split_log(base, facts))
    return sp.expand(expression, log=False)


def is_zero(expression: sp.Expr, facts: Facts) -> bool:
    return sp.cancel(standard(expression, facts)) == 0


@lru_cache
def solve(facts: Facts) -> tuple[Solved, Facts]:
    """Use each equation to remove an unknown. Return these, and what is then known."""
    solved: Solved = []
    equations = [fact for fact, signs in facts if signs == ZERO]
    for zero in sorted(equations, key=lambda zero: zero.has(Total)):
        zero = put_in(solved, zero, facts)
        for unknown in sorted(top_factors(zero), key=_removed_first):
            slope = zero.coeff(unknown)
            rest = sp.expand(zero - slope * unknown, log=False)
            linear = not slope.has(unknown) and not rest.has(unknown)
            if linear and has_sign(slope, NONZERO, facts):
                solved.append((unknown, -rest / slope))
                if unknown.is_Atom:  # its sign must not be forgotten with it
                    facts += ((unknown, plain_signs(unknown)),)
                break
    reduced = [(put_in(solved, fact, facts), signs) for fact, signs in facts]
    return solved, tuple(dict.fromkeys([*facts, *reduced]))


def put_in(solved: Solved, expression: sp.Expr, facts: Facts) -> sp.Expr:
    """Return the standard form, with each solved unknown replaced by its value."""
    expression = standard(expression, facts)
    for unknown, value in solved:
        # The value may land inside a sum, so its own sums need new indices.
        new = {t.args[1]: sp.Dummy("i", integer=True) for t in value.atoms(Total)}
        expression = expression.xreplace({unknown: value.xreplace(new)})
        expression = standard(expression, facts)
    return expression


def _removed_first(unknown: sp.Expr) -> tuple[bool, bool, bool]:
    is_sum = isinstance(unknown, Total)
    return not is_sum, not unknown.is_Atom, bool(unknown.is_integer)


def _split_log(argument: sp.Expr, facts: Facts) -> sp.Expr:
    """Take out each factor whose sign is known. The argument is positive."""
    pieces, rest = [], sp.S.One
    number, others = sp.factor(argument).as_coeff_Mul()
    primes = sp.factorrat(number, limit=2**15).items()
    for base, power in [*sp.sympify([*primes]), *others.as_powers_dict().items()]:
        power = sp.sympify(power)
        if has_sign(base, POSITIVE, facts):
            pieces.append(power * sp.log(base))
        elif power.is_Integer and has_sign(base, NEGATIVE, facts):
            pieces.append(power * sp.log(-base))
            rest *= (-1) ** power
        else:
            rest *= base**power
    return sp.Add(*pieces, sp.log(rest))


def _choose(expression: sp.Expr, facts: Facts) -> sp.Expr:
    """Replace Max, Min or Abs by the candidate that wins, if the facts say which."""
    candidates, way = expression.args, -1 if isinstance(expression, sp.Min) else 1
    if isinstance(expression, sp.Abs):
        candidates += (-candidates[0],)
    for best in candidates:
        if all(has_sign(way * (best - x), NONNEGATIVE, facts) for x in candidates):
            return best
    return expression


def _split_sum(total: Total, facts: Facts) -> sp.Expr:
    """Split a sum at each plus sign, and move outside whatever lacks the index."""
    term, old, low, high = total.args
    low, high = standard(low, facts), standard(high, facts)
    if (high - low).is_Integer:
        terms = (term.xreplace({old: low + k}) for k in range(high - low + 1))
        return standard(sp.Add(*terms), facts)
    index = sp.Dummy("i", integer=True)
    term = standard(term.xreplace({old: index}), inside(facts, index, low, high))
    pieces = []
    for piece in sp.Add.make_args(term):
        constant, rest = sp.factor(piece).as_independent(index, as_Add=False)
        pieces.append(constant * _one_sum(rest, index, low, high, facts))
    return sp.Add(*pieces)


def _one_sum(
    term: sp.Expr, index: sp.Symbol, low: sp.Expr, high: sp.Expr, facts: Facts
) -> sp.Expr:
    if not term.has(index) or term.as_base_exp()[0] == index and term.is_polynomial():
        return sp.summation(term, (index, low, high))
    for factor in sp.Mul.make_args(term):
        if isinstance(factor, sp.KroneckerDelta) and index in factor.args:
            j = sum(factor.args) - index  # all but term j are 0, if there is a term j
            within = (has_sign(x, NONNEGATIVE, facts) for x in (j - low, high - j))
            if not j.has(index) and all(within):
                return standard(term.xreplace({index: j}), facts)
        elif isinstance(factor, Total):  # put nested sums in one order
            inner, old, *ends = factor.args
            if str([low, high]) < str(ends) and not sp.Tuple(*ends).has(index):
                new = sp.Dummy("i", integer=True)
                whole = term / factor * inner.xreplace({old: new})
                return standard(
                    Total(Total(whole, index, low, high), new, *ends), facts
                )
    name = index_named("ijkl"[_depth(term) % 4], "encloses", _depth(term))
    return Total(term.xreplace({index: name}), name, low, high)


def _depth(expression: sp.Expr) -> int:
    return max((1 + _depth(t.args[0]) for t in expression.atoms(Total)), default=0)


@cache
def index_named(*name: object) -> sp.Dummy:
    """Return the same index for the same name, so that equal sums look alike."""
    return sp.Dummy(str(name[0]), integer=True)
