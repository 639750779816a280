"""Finding a key, and the verdicts on numbers, choices and formulas."""

import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from book_files import ROOT
from impurity import datasets
from impurity.exercises import all_keys, check, find_key
from impurity.exercises.choices import the_one
from impurity.exercises.formulas import UNDECIDED
from impurity.exercises.keys import lagrange_multipliers, maximum_of_gini
from impurity.exercises.keys.your_own_table import PENGUINS
from impurity.exercises.kinds import Calculate, Choose
from impurity.exercises.verdict import Feedback, not_tried
from typed_answers import REPLIES

WITH_MISTAKES = [slug for slug, key in all_keys().items() if hasattr(key, "mistakes")]
NUMBERS = [slug for slug, key in all_keys().items() if isinstance(key, Calculate)]
CHOICES = {slug: key for slug, key in all_keys().items() if isinstance(key, Choose)}
HEDGE = r"\b(but|probably|may|could|might|sometimes|usually|often|or)\b"
m, n, s, K = sp.symbols("m n s K")


class Awkward:
    def __repr__(self):
        raise RuntimeError

    __float__ = __bool__ = __repr__


def test_every_key_is_found_alone():
    assert all(find_key(slug) is key for slug, key in all_keys().items())
    with pytest.raises(ValueError, match="did you mean 'gini-two-draws'"):
        check("gini-two-draw", 1)


def test_a_check_imports_one_chapter_and_nothing_heavy():
    program = """
import sys
heavy = ["pandas", "IPython", "scipy", "sklearn", "matplotlib", "sympy"]
sys.modules |= dict.fromkeys(heavy + ["impurity.datasets", "impurity.symbolic"])
from impurity.exercises import all_keys, check
assert check("balanced-weights", lambda y: [1 / list(y).count(x) for x in y])
assert not check("balanced-weights", lambda y: [1 / y.count(x) for x in y])
assert sum(".exercises.keys." in name for name in sys.modules) == 1
for slug in sys.argv[1:]:
    check(slug, "1")
del sys.modules["sympy"]
all_keys()
"""
    light = all_keys().keys() - {*lagrange_multipliers.KEYS, *maximum_of_gini.KEYS}
    command = [sys.executable, "-c", program, *light]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("slug", all_keys())
def test_no_odd_answer_is_right_or_raises(slug):
    assert all(check(slug, empty) == not_tried() for empty in ("", "  ", None, ...))
    odd = [-7, True, np.True_, 10**5000, 1j, np.nan, b"1", [1], {}, {1}, object(), int]
    odd += [np.ones((2, 2)), pd.Series([1]), pd.NA, m, sp.oo, sp.nan, sp.true, m > 1]
    odd += [sp.ImmutableMatrix([m]), sp.Max(m, 0), sp.Lambda(m, m), sp.Function("f")]
    odd += [Awkward(), lambda *_: Awkward(), lambda *_: None, lambda: 1, "\ud800"]
    for answer in odd:
        feedback = check(slug, answer)
        assert not feedback and feedback.words in repr(feedback)


@pytest.mark.parametrize("slug", WITH_MISTAKES)
def test_each_likely_mistake_gets_its_own_feedback(slug):
    key = all_keys()[slug]
    assert key.mistakes
    for why, mistake in key.mistakes.items():
        typed = f"{float(mistake):.3f}" if isinstance(key, Calculate) else mistake
        feedback = check(slug, typed)
        assert not feedback and why in feedback.words


@pytest.mark.parametrize("slug", REPLIES)
def test_numbers_as_people_type_them(slug):
    for name, answers in REPLIES[slug].items():
        for answer in answers:
            assert check(slug, answer) == find_key(slug).replies()[name], answer


@given(st.text("0123456789 .,/=%e-+H()¾", min_size=1))
def test_any_text_gets_a_reply(text):
    assert check("first-try", text) in [
        not_tried(),
        *find_key("first-try").replies().values(),
    ]


def test_a_number_of_any_real_type():
    for number in (
        Fraction(3, 8),
        sp.Rational(3, 8),
        Decimal("0.375"),
        np.float32(0.375),
    ):
        assert check("first-try", number)
    assert not check("first-try", np.complex128(0.375 + 1j))


@pytest.mark.parametrize("slug", NUMBERS)
def test_close_is_close_and_no_message_holds_an_example(slug):
    key = find_key(slug)
    for factor in 0.95, 1.05:
        assert "close" not in check(slug, float(key.value) * factor).words
    for name, reply in key.replies().items():
        assert name.startswith("mistake") or not re.search(r"\d", reply.words)


def test_a_rent_counted_in_rows_is_named():
    assert "in rows" in check("rent-of-a-branch", 1.6).words


def test_the_keys_know_the_penguins():
    assert datasets.penguins()[1].value_counts().to_dict() == PENGUINS


@pytest.mark.parametrize("answer", ["b", " B ", "(b)", "ｂ", "b."])
def test_a_letter_however_typed(answer):
    assert check("same-impurity", answer)


def test_a_choice_needs_exactly_one_answer():
    assert "one letter" in check("same-impurity", "z").words
    with pytest.raises(ValueError, match="from a to b"):
        Choose({"Yes.": "It is.", "No.": "It is not."}, answer="c")
    with pytest.raises(ValueError, match="exactly one"):
        the_one([True, True])


def test_no_answer_has_changed_its_letter():
    released = {
        "a": "one-more-of-each review-zero review-grouping review-pruning",
        "b": "same-impurity which-measure-moves scaled-order no-stationary-point "
        "gini-which-step error-smooth-point rescale-a-feature review-games review-bend "
        "review-stationary review-distance review-cliff review-child review-loss "
        "review-repeats",
        "c": "impossible-scores which-way-uphill tangent-elsewhere error-sees-which "
        "linear-fine copied-column read-an-interval which-options review-base "
        "review-multiplier review-evening review-serial",
    }
    for letter, slugs in released.items():
        assert all(check(slug, letter) for slug in slugs.split())


@pytest.mark.parametrize("slug", CHOICES)
def test_each_option_has_its_own_reason_and_the_answer_does_not_stand_out(slug):
    key = CHOICES[slug]
    reasons = {said.words.split(". ", 1)[1] for said in key.feedback.values()}
    assert len(reasons) == len(key.texts)
    answer = key.texts[key.answer]
    others = [text for text in key.texts.values() if text != answer]
    assert min(map(len, others)) - 5 <= len(answer) <= max(map(len, others)) + 5
    assert not re.search(HEDGE, answer) or any(re.search(HEDGE, t) for t in others)


@pytest.mark.parametrize(
    "style",
    [len, lambda text: -len(text), lambda text: len(re.findall(HEDGE, text))],
    ids=["longest", "shortest", "most hedged"],
)
def test_guessing_by_style_does_little_better_than_chance(style):
    score = chance = 0
    for key in CHOICES.values():
        most = max(map(style, key.texts.values()))
        guesses = [x for x, text in key.texts.items() if style(text) == most]
        score += (key.answer in guesses) / len(guesses)
        chance += 1 / len(key.texts)
    assert score <= 1.2 * chance


def test_a_formula_in_any_equal_form():
    for form in 1 - n / (m + n), 1 / (1 + n / m), 0.5 * m / (0.5 * m + 0.5 * n):
        assert check("best-bag", form)
    assert check("gini-one-share-fixed", (1 - s) * (K * s + K - 2) / (K - 1))
    assert "one SymPy expression" in check("best-bag", [m]).words
    assert "one SymPy expression" in check("gini-one-share-fixed", True).words


def test_a_formula_is_judged_exactly():
    share, zero = m / (m + n), (m + 1) ** 2 - m**2 - 2 * m - 1
    for tiny in sp.Rational(1, 10**300), 1e-30, (m + n) ** -40:
        assert "another formula" in check("best-bag", share + tiny).words
    for beyond in sp.exp(-1000 * m), sp.floor(m / 10**9), zero / zero.subs(m, n):
        assert check("best-bag", share + beyond) == Feedback(False, UNDECIDED)
    largest = find_key("gini-one-share-fixed").value
    assert check("gini-one-share-fixed", sp.Max(largest, 0)) == Feedback(
        False, UNDECIDED
    )


@pytest.mark.parametrize(
    "typed",
    ["1 - s^2 - (1-s)^2/(K-1)", "G = 1 − s² − (1 − s)²/(k − 1)", "(1-s)(Ks+K-2)/(K-1)"],
)
def test_a_formula_typed_as_maths(typed):
    said = check("gini-one-share-fixed", typed)
    assert said and "It was read as $" in said.words


@pytest.mark.parametrize(
    "typed",
    ["m/(m+", "x/n", "m..n", "9^9^9", "()", "m 2 3", "open('f')", "m" * 999, "007"],
)
def test_text_that_is_no_formula(typed):
    assert check("best-bag", typed).words.startswith("That cannot be read")


def test_a_typed_formula_is_shown_as_it_was_understood():
    assert check("best-bag", "m/m+n").words.endswith(r"$\frac{m}{m} + n$.")
    assert not check("best-bag", "m/(n-n)")
