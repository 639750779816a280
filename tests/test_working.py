"""The page that works through a learner's own counts."""

import json
import subprocess
import sys
from random import Random

import pytest

from impurity import entropy, gain, gain_ratio, gini, misclassification
from impurity.tools.working import QUANTITIES, read_counts, work_through, working


def said(counts, quantity="", answer=""):
    parts = working({"counts": counts, "quantity": quantity, "answer": answer})
    return [part["text"] for part in parts if part["kind"] == "text"]


def test_it_opens_with_the_example_of_chapter_9():
    shown = json.dumps(working({}), ensure_ascii=False)
    assert "3/10 × 0 + 7/10 × 24/49 = 12/35 ≈ 0.3429" in shown
    assert "21/50 − 12/35 = 27/350 ≈ 0.07714" in shown


def test_a_node_is_worked_in_exact_terms():
    assert said("9 5") == [
        "The node (9, 5)",
        "G = 1 − (9/14)² − (5/14)² = 45/98 ≈ 0.4592",
        "H = 9/14 × log₂(14/9) + 5/14 × log₂(14/5) ≈ 0.9403",
        "E = 1 − 9/14 = 5/14 ≈ 0.3571",
    ]


@pytest.mark.parametrize("typed", ["9 5", "(9, 5)", "[9,5]\n", "９、５", "9\t5", "9:5"])
def test_a_node_is_read_as_typed(typed):
    assert read_counts(typed) == [[9, 5]]


@pytest.mark.parametrize(
    "typed",
    [
        "3,0 | 4,3",
        "[[3,0],[4,3]]",
        "3 0\r\n\n4 3",
        "(3 0)(4 3)",
        "３，０｜４　３",
        "3 0;4 3",
    ],
)
def test_a_split_is_read_as_typed(typed):
    assert read_counts(typed) == [[3, 0], [4, 3]]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" [] ", "Type the counts"),
        ("9 -5", "“-5” cannot"),
        ("0.5 0.5", "whole numbers"),
        ("9² 5", "cannot be read"),
        ("1,000 5", "thousands"),
        ("3 0 | 4", "absent"),
        ("0 0 | 0 0", "all zero"),
        ("1 " * 11, "10 classes"),
        ("1 2|" * 11, "10 children"),
        ("1000000 1", "6 digits"),
        pytest.param("9" * 10**6, "too long", id="long"),
    ],
)
def test_bad_counts_get_one_clear_message(typed, words):
    [message] = said(typed, "entropy", "1")
    assert words in message


def test_any_text_gets_a_reply():
    rng = Random(0)
    for _ in range(500):
        typed = "".join(rng.choices("0001239   ,|\n(]-x", k=rng.randint(0, 8)))
        assert said(typed, rng.choice(QUANTITIES), typed)


def test_every_result_is_the_packages():
    rng, measures = Random(0), (gini, entropy, misclassification)
    for _ in range(150):
        K, J = rng.randint(1, 5), rng.randint(0, 4)
        children = [rng.choices([0, 0, 1, 2, 7, 999999], k=K) for _ in range(J)]
        children += [[1] * K, [rng.randint(1, 9)] + [0] * (K - 1)]
        expected = [measure([*map(sum, zip(*children))]) for measure in measures]
        expected += [gain(children, measure) for measure in measures]
        results = work_through(children)[1]
        found = [float(results[name].value) for name in QUANTITIES]
        assert found == pytest.approx([*expected, gain_ratio(children)], abs=1e-9)


@pytest.mark.parametrize(
    ("counts", "quantity", "answer", "words"),
    [
        ("9 5", "Gini impurity", "45/98", "Right."),
        ("9 5", "Gini impurity", "53/98", "sum of squares"),
        ("9 5", "Gini impurity", "45/196", "half"),
        ("9 5", "Gini impurity", "45/91", "without replacement"),
        ("9 5", "Gini impurity", "0.46", "close"),
        ("9 5", "Gini impurity", "0.1", "No common slip"),
        ("9 5", "Gini impurity", "much", "cannot be read"),
        ("9 5", "entropy", "0,940 bits", "Right."),
        ("9 5", "entropy", "0.652", "nats"),
        ("9 5", "entropy", "0.283", "base 10"),
        ("9 5", "entropy", "-0.940", "sign"),
        ("2 1 1", "entropy", "5", "adds the surprises"),
        ("5 2 1", "misclassification error", "5/8", "guess is right"),
        ("5 2 1", "misclassification error", "1/8", "smallest share"),
        ("5 2 1", "misclassification error", "3", "number of mistakes"),
        ("1 1|0 8", "Gini gain", "0.08", "Right."),
        ("1 1|0 8|0 0", "Gini gain", "-0.07", "not weighted"),
        ("1 1|0 8", "Gini gain", "-0.32", "only added"),
        ("1 1|0 8", "Gini gain", "0.1", "That is the children's"),
        ("1 1|0 8", "Gini gain", "0.18", "That is the parent's"),
        ("1 1|0 8", "Gini gain", "-0.08", "sign"),
        ("1 1|0 8", "information gain", "0.186", "nats"),
        ("1 1|0 8", "gain ratio", "0.373", "Right."),
        ("1 1|0 8", "gain ratio", "0.269", "That is the information gain"),
        ("1 1|0 8", "gain ratio", "0.722", "That is H(w)"),
        ("1 1|0 8", "gain ratio", "0.111", "Gini gain"),
        ("1 1|0 8", "gain ratio", "-0.043", "not weighted"),
        ("1 1|0 8", "gain ratio", "2.684", "upside down"),
        ("1 1|0 8", "gain ratio", "0.574", "parent's entropy"),
        ("9 5", "Gini gain", "0", "needs a split"),
        ("9 5|0 0", "gain ratio", "0", "undefined"),
    ],
)
def test_a_result_gets_its_reply(counts, quantity, answer, words):
    assert words in said(counts, quantity, answer)[0]


def test_every_slip_that_fits_is_named():
    reply = said("1 1|2 2", "Gini gain", "1/2")[0]
    assert "More than one" in reply
    assert "That is the children's" in reply and "That is the parent's" in reply


def test_empty_children_and_absent_classes_are_explained():
    shown = "\n".join(said("9 5 0 | 0 0 0"))
    assert "passed over" in shown and "absent class" in shown and "undefined" in shown


def test_the_tools_load_no_slow_library():
    code = "import sys, impurity.tools.working, impurity.tools.practice as _\n"
    code += "print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sympy", "pandas", "matplotlib", "IPython"} & set(loaded)


def test_the_result_for_another_quantity_is_named():
    reply = said("9 5", "Gini impurity", "0.940")[0]
    assert "matches the entropy, but you chose the Gini impurity" in reply


def test_a_tiny_information_gain_is_not_called_zero():
    assert any("too small to show" in line for line in said("999999 1 | 999998 1"))
    assert not any("too small to show" in line for line in said("2 2 | 3 3"))
