"""Build claims at random, and try each one that gets a tick at exact points.

The claims are tempting ones: SymPy's own answer, forced through, or a near miss. They
are judged here from the definitions, with none of the checker's code.
"""

from itertools import product
from random import Random
from unittest.mock import patch

import pytest
import sympy as sp

from impurity.checks import NotProved, prove

K, j = sp.symbols("K j", positive=True, integer=True)
i, x = sp.Symbol("i", integer=True), sp.Symbol("x", real=True)
s, a = sp.Symbol("s", nonnegative=True), sp.Symbol("a", positive=True)
t, p, half = sp.Symbol("t", real=True), sp.IndexedBase("p", nonnegative=True), sp.S.Half

FACTS = [sp.Eq(sp.Sum(p[i], (i, 1, K)), 1), j <= K, K >= 2, sp.Eq(K, 1), x >= 0, x <= 1]
FACTS += [sp.Eq(s, 0), sp.Eq(x, half), sp.Eq(K * a, 1), sp.Eq(a + s, 1), x < s, a > 1]
FACTS += [sp.Eq(x * s, 0), sp.Ne(x, 0), sp.Eq(x, p[j]), sp.Eq(K, 1 / a)]
SHARES = [(1, 0, 0), (0, 1, 0), (half, half, 0), (half, half / 2, half / 2), (2, 0, 3)]
POINTS = [
    dict(zip([K, j, x, s, a, p[1], p[2], p[3]], sp.sympify([*values, *shares])))
    for *values, shares in product(
        [1, 2, 3], [1, 2], [-1, 0, half, 1, 2], [0, half, 1], [half, 1, 2], SHARES
    )
]


def expression(random, letters, depth):
    def part(*more):
        return expression(random, [*letters, *more], depth - 1)

    if depth == 0:
        return sp.sympify(random.choice([*letters, *letters[-2:], 1, 2, half]))
    plain = [
        lambda: part() + part(),
        lambda: part() - part(),
        lambda: part() * part(),
        lambda: part() / part(),
        lambda: part() ** random.choice([2, half, a, K]),
        lambda: sp.log(part()),
        lambda: sp.Max(part(), part()),
        lambda: abs(part()),
    ]
    hard = [
        lambda: sp.Sum(part(p[i], p[i]), (i, random.choice([1, 1, 2]), K)),
        lambda: sp.Derivative(part(), random.choice([x, s, a, p[j]])),
        lambda: sp.Derivative(sp.Sum(part(p[i], p[i]), (i, 1, K)), p[j]),
        lambda: sp.Limit(part(t, t), t, random.choice([0, 1]), random.choice("+-")),
    ]
    return random.choice(hard if depth == 3 and random.random() < 0.7 else plain)()


def claim(random):
    left = expression(random, [K, p[j], a, s, x], random.choice([2, 3, 3]))
    given = random.sample(FACTS, random.randrange(4))
    if random.random() < 0.3:
        return left, random.choice([">=", ">"]), sp.S.Zero, given
    right = left.doit()
    tempt = [
        lambda e: e,
        lambda e: sp.expand(e, force=True),
        lambda e: sp.powdenest(sp.logcombine(e, force=True), force=True),
        lambda e: e.subs([f.args for f in given if isinstance(f, sp.Eq)]),
        lambda e: e.replace(sp.Abs, lambda y: y).replace(sp.Max, lambda *y: y[0]),
        lambda e: e.replace(sp.Piecewise, lambda *cases: cases[0][0]),
    ]
    return left, "==", random.choice(tempt)(tempt[-1](right)), given


def value(e, point):
    """Work from the definitions. Raise ValueError where there is no real value."""
    if isinstance(e, sp.Sum):
        [(index, low, high)] = e.limits
        terms = range(value(low, point), value(high, point) + 1)
        return sp.Add(*(value(e.function, point | {index: sp.S(k)}) for k in terms))
    if isinstance(e, sp.Indexed):
        return point[p[value(e.indices[0], point)]]
    if isinstance(e, sp.Limit):  # with the other symbols fixed first
        found = sp.limit(value(e.args[0], point | {t: t}), t, *e.args[2:])
    elif isinstance(e, sp.Derivative):
        by = p[point[j]] if e.variables[0].is_Indexed else e.variables[0]
        step = sp.Symbol("step", real=True)
        rise = value(e.expr, point | {by: point[by] + step}) - value(e.expr, point)
        both = not by.is_nonnegative or point[by] > 0
        found = sp.limit(rise / step, step, 0, "+-" if both else "+")
    else:
        found = (
            e.func(*(value(y, point) for y in e.args)) if e.args else point.get(e, e)
        )
    if found.is_number and not found.is_real:
        raise ValueError(f"{e} is undefined")
    return found


def sign(number):
    rounded = number.evalf(60)
    return 0 if abs(rounded) < 1e-50 else sp.sign(rounded)


def holds(left, relation, right, point):
    return bool(sp.Rel(sign(value(left, point) - value(right, point)), 0, relation))


def as_listed(need, point):
    """Tell whether a point obeys something that the tick adds to the assumptions."""
    ours = {symbol.name: symbol for symbol in (K, j, x, s, a)}
    part = need.expression.replace(lambda e: e.is_Indexed, lambda e: p[e.indices])
    part = part.xreplace(
        {e: ours.get(e.name, e) for e in part.atoms(sp.Symbol) - {p.label}}
    )
    part = part.replace(
        lambda e: e.func.__name__ == "Total", lambda e: sp.Sum(e.args[0], e.args[1:])
    )
    places = [{}]
    for index, low, _ in need.sums:
        places = [{index: sp.S(k)} for k in range(low, point[K] + 1)]
    return all(sign(value(part, point | place)) in need.signs for place in places)


@pytest.mark.parametrize("seed", range(8))
def test_whatever_gets_a_tick_is_true(seed):
    random, tried = Random(seed), 0
    for _ in range(60):
        try:
            left, relation, right, given = claim(random)
        except (ValueError, TypeError, NotImplementedError):  # SymPy would not build it
            continue
        try:
            # With no counterexample to stop it, the proof alone must be sound.
            with patch("impurity.checks._try_at"):
                needs = prove(left, relation, right, given)
        except NotProved:
            continue
        allowed = (
            point
            for point in random.sample(POINTS, 150)
            if all(holds(f.lhs, f.rel_op, f.rhs, point) for f in given)
            and all(as_listed(need, point) for need in needs)
        )
        for _, point in zip(range(8), allowed):
            assert holds(left, relation, right, point), (left, right, given, point)
            tried += 1
    assert tried > 50
