import pytest
import sympy as sp

from impurity import symbolic
from impurity.symbolic import NotProved, check_equal, check_nonnegative

K, i = sp.Symbol("K", positive=True, integer=True), sp.Symbol("i", integer=True)
x, y = sp.symbols("x y", real=True)
a, b = sp.symbols("a b", positive=True)
p, tiny = sp.IndexedBase("p", nonnegative=True), sp.Rational(1, 10**30)


def total(term):
    return sp.Sum(term, (i, 1, K))


simplex = [sp.Eq(total(p[i]), 1)]
G, distance = total(p[i] * (1 - p[i])), total((p[i] - 1 / K) ** 2)
slope = sp.diff(-a * sp.log(a, 2), a)
node, inner = symbolic.shares([3, 2, 1]), symbolic.gini(symbolic.shares([2, 1]))
few = (K - 1) * (K - 2) * (K - 3) * (K - 4)
edge = symbolic.shares([1, 1, 0])

# Each case: an expression, what it equals, a near miss, and the assumptions.
EQUAL = {
    "flipped sign": (1 - 1 / K - G, distance, -distance, simplex),
    "K + 1 for K": (G + distance, 1 - 1 / K, 1 - 1 / (K + 1), simplex),
    "wrong base": (slope, -sp.log(a * sp.E, 2), -sp.log(a, 2) - 1, []),
    "out by 1e-30": (G, 1 - total(p[i] ** 2), 1 + tiny - total(p[i] ** 2), simplex),
    "only if positive": (sp.sqrt(x**2), abs(x), x, []),
    "logs of products": (sp.log(a * x), sp.log(a) + sp.log(x), sp.log(a * -x), []),
    "few classes": (total(1 / K), 1, 1 + few, []),
    "unsquared weight": (symbolic.gini(node), (2 + inner) / 4, (1 + inner) / 2, []),
    "other limits": (total(p[i]), 1, sp.Sum(p[i], (i, 2, K)), simplex),
    "a limit": (sp.Limit(a * sp.log(a), a, 0), 0, tiny, []),
    "a derivative": (sp.Derivative(a**3, a, 2), 6 * a, 3 * a, []),
    "one entry": (
        sp.Matrix([x, y]),
        sp.Matrix([x, x]),
        sp.Matrix([x, 0]),
        [sp.Eq(x, y)],
    ),
}
# Each case: an expression that is never negative, a near miss, and the assumptions.
NONNEGATIVE = {
    "out by 1e-30": (x**2 - 2 * x + 1, x**2 - 2 * x + 1 - tiny, []),
    "flipped sign": (distance, -distance, []),
    "only if positive": (a**3, x**3, []),
    "few classes": (1 - 2 / K, 4 - K, [K >= 2]),
    "needs the bound": (1 - 2 / K, 1 - 3 / K, [K >= 2]),
    "by terms": (total(p[i] ** 2), total(p[i] - 1 / K**2), []),
    "scaled order": (
        symbolic.entropy(edge) / 2 - symbolic.gini(edge),
        symbolic.entropy(edge, 3) - symbolic.gini(edge) * 3 / 2,
        [],
    ),
}


@pytest.mark.parametrize("case", EQUAL)
def test_equal_passes_the_claim_and_refuses_its_near_miss(case, capsys):
    left, right, near_miss, given = EQUAL[case]
    check_equal(left, right, given=given)
    with pytest.raises(NotProved):
        check_equal(left, near_miss, given=given)
    assert capsys.readouterr().out.count("Checked") == 1


@pytest.mark.parametrize("case", NONNEGATIVE)
def test_nonnegative_passes_the_claim_and_refuses_its_near_miss(case, capsys):
    expression, near_miss, given = NONNEGATIVE[case]
    check_nonnegative(expression, given=given)
    with pytest.raises(NotProved):
        check_nonnegative(near_miss, given=given)
    assert capsys.readouterr().out.count("Checked") == 1


@pytest.mark.parametrize(
    ("left", "right", "given"),
    [
        (G, 1 - total(p[i] ** 2), []),  # the simplex is not assumed
        (sp.log(x * y), sp.log(x) + sp.log(y), []),
        (0.1 * x, x / 10, []),
        (sp.nan, sp.nan, []),
        (sp.oo, sp.oo, []),
        (x, 7, [sp.Eq(x, 1), sp.Eq(x, 2)]),
        (K, 7, [K >= 3, K <= 2]),
        (x, 1, [sp.Eq(x**2, 1)]),
        (x, 0, [sp.Eq(x * y, 0)]),
        (1 / x, 1 / x + x, [sp.Eq(x, 0)]),
        (x, x, [False]),
        (sp.zeros(2, 1), sp.zeros(1, 2), []),
    ],
)
def test_doubtful_claims_are_refused(left, right, given):
    with pytest.raises(NotProved):
        check_equal(left, right, given=given)


def test_true_but_undecided_is_refused():
    with pytest.raises(NotProved, match="may be true"):
        check_nonnegative(sp.exp(x) - 1 - x)


def test_text_is_not_run():
    with pytest.raises(ValueError):
        check_equal("1 + 1", 2)


def test_assumptions_and_scope_are_displayed(capsys):
    check_equal(G, 1 - total(p[i] ** 2), given=simplex, scope="a note")
    shown = capsys.readouterr().out
    assert shown.startswith("✓ Checked (a note): Sum(")
    assert shown.endswith("(i, 1, K)) = 1; K whole and at least 1; each p[i] >= 0.\n")


def test_a_tick_names_its_step_and_what_it_needs_to_be_defined(capsys):
    check_equal(total(p[i] * (1 / p[i] - 1)), K - 1, simplex + [K >= 2], step="a step")
    assert capsys.readouterr().out == (
        "✓ Checked (K ≥ 2): a step. Assumed: Sum(p[i], (i, 1, K)) = 1; K >= 2; "
        "K whole and at least 1; each p[i] >= 0; each p[i] != 0.\n"
    )


s, j = sp.Symbol("s", nonnegative=True), sp.Symbol("j", positive=True, integer=True)
lam, half, D, Limit = sp.Symbol("lambda"), sp.S.Half, sp.Derivative, sp.Limit
F = G - lam * (total(p[i]) - 1)
F_entropy = total(-p[i] * sp.log(p[i])) - lam * (total(p[i]) - 1)
jump = sp.Piecewise((0, sp.Eq(s, 0)), (-sp.log(s), True))


@pytest.mark.parametrize(
    ("left", "right", "given", "reason"),
    [
        (D(total(p[i] ** 2), p[i]), 2, simplex, "i is the index of a sum"),
        (D(1 - sp.Max(x, 1 - x), x), 0, [sp.Eq(x, half)], "corner"),
        (D(F, p[j]), 1 - 2 * p[j] - lam, [], "false at"),  # j may be above K
        (D(total(p[i]), K), 0, [], "vary smoothly"),
        (Limit(jump, s, 0), 0, [], "beyond the check"),
        (Limit(s**a, a, 0), 1, [sp.Eq(s, 0)], "depend on the other"),
        (Limit((y + a) / (y + 2 * a), a, 0), 1, [], "depend on the other"),
        (Limit(sp.sin(1 / a), a, 0), 0, [], "no finite value"),
        (Limit(x * sp.log(x), x, 0, "+-"), 0, [], "undefined near"),
        (sp.Sum(1 / (K - 1), (i, 2, K)), 1, [sp.Eq(K, 1)], "no terms"),
        (sp.Sum(1, (i, 1, a)), a, [], "whole number"),
        (sp.Sum(1, (i, 3, 1)), -1, [], "no terms"),
        (sp.Sum(x, (i, 1, sp.oo)), 0, [], "not a finite"),
        (sp.Sum(p[i], (i, 1, 10**9)), 0, [], "up to 200"),
        ((x + y + 1) ** 10**6, 0, [], "up to 200"),
        (sp.Product(a, (i, 1, K)), a**K, [sp.Eq(a, p[i])], "beyond the check"),
        (total(a), total(p[i]), [sp.Eq(a, p[i])], "i is the index of a sum"),
        (x / y, 7, [sp.Eq(x, 7 * y), sp.Eq(y, 0)], "no numbers"),
        (-a, 1, [sp.Eq(a + b, 1), b >= 2], "no numbers"),
        (sp.zeros(0, 0), sp.zeros(0, 0), [], "not be empty"),
        (sp.Function("f", positive=True)(x), 1, [], "beyond the check"),
        (2 * x, 2 * sp.Symbol("x", positive=True), [], "both called x"),
        (x, 1, [x == 1], "not a == b"),
        (1 - 2 / K, 1 / K, [], r"false at K = \d: the left side is"),
    ],
)
def test_a_refusal_gives_its_reason(left, right, given, reason):
    with pytest.raises(NotProved, match=reason):
        check_equal(left, right, given=given)
    if reason not in ("not be empty", "both called x") and "false" not in reason:
        with pytest.raises(NotProved, match=reason):
            check_nonnegative(left, given=given)


@pytest.mark.parametrize(
    ("left", "right", "given"),
    [
        (D(F, p[j]), 1 - 2 * p[j] - lam, [j <= K]),
        (sp.diff(F, p[j]), 1 - 2 * p[j] - lam, j <= K),
        (D(F_entropy, p[j]), -sp.log(p[j]) - 1 - lam, [j <= K]),
        (D(F, p[1]), 1 - 2 * p[1] - lam, []),
        (D(F, lam), 0, simplex),
        (a, 1 / K, sp.Eq(K * a, 1)),
        (sp.Sum(p[i], (i, 1, 3)), p[1] + p[2] + p[3], []),
        (p[1] + p[2], 1, [*simplex, sp.Eq(K, 2)]),
        (total(i), K * (K + 1) / 2, []),
        (sp.log(x - x**2), sp.log(x) + sp.log(1 - x), (x > 0) & (x < 1)),
        (sp.Max(x, 1 - x), x, [x >= half]),
        (Limit(1 - 1 / K, K, sp.oo), 1, []),
        (x, 5000, [sp.Eq(x + y, 10**4), sp.Eq(x, y), K > 1000]),
    ],
)
def test_what_a_student_tries_first(left, right, given):
    check_equal(left, right, given=given)
    with pytest.raises(NotProved, match="false"):
        check_equal(left, right + 1, given=given)


@pytest.mark.parametrize(
    ("expression", "given"),
    [
        (x * (1 - x), [x >= 0, x <= 1]),
        (x - x**2, [x >= 0, x <= 1]),
        (G, simplex),
        (total(-p[i] * sp.log(p[i])), simplex),
        (1 - a, [sp.Eq(a + b, 1)]),
        (K - 2, [K > 1]),
        (a - 1 - sp.log(a), []),
    ],
)
def test_signs_that_a_student_tries_first(expression, given):
    check_nonnegative(expression, given=given)
    with pytest.raises(NotProved, match="false"):
        check_nonnegative(expression - half, given=given)


@pytest.mark.parametrize("power", [2**a, 1 / a, sp.sqrt(a)])
def test_a_whole_power_may_be_odd_however_it_is_written(power):
    with pytest.raises(NotProved):
        check_nonnegative(x**K, given=[sp.Eq(K, power)])


def test_many_shares_are_not_taken_for_a_contradiction():
    many = sp.symbols("u1:9", positive=True)
    check_nonnegative(1 - many[0], given=[sp.Eq(sum(many), 1)])


def test_an_absent_class_may_be_a_float():
    assert symbolic.entropy([0.0, 1.0]) == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: symbolic.gini([9, 5]), "add up to 1"),
        (lambda: symbolic.gini([2, -1]), "negative"),
        (lambda: symbolic.shares([0, 0]), "all zero"),
        (lambda: symbolic.entropy([a, b], 1), "base"),
    ],
)
def test_bad_shares(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
