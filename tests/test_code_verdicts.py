"""Right code passes however it is written, and any code at all gets a reply."""

import builtins
import math
import sys
import time
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, count

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

from impurity import best_split, entropy, gain, gain_ratio, gini
from impurity.exercises import all_keys, attempt, check


def shares(counts):
    return np.array(counts) / sum(counts)


def series_by_sums(counts):
    p, total, H = shares(counts), 0, stats.entropy(counts)
    for m in count():
        if abs(H - total) < 0.01:
            return m
        total += p @ (1 - p) ** (m + 1) / (m + 1)


def running(counts, divide):
    return accumulate(divide(n, sum(counts)) for n in sorted(counts)[::-1])


def c45(splits, measure=entropy, allowance=1e-9, order=list):
    gains = [gain(split, measure) for split in splits]
    mean = sum(gains) / len(gains)
    eligible = [k for k, g in enumerate(gains) if g >= mean - allowance]
    return max(order(eligible), key=lambda k: gain_ratio(splits[k]))


def cut(x, y, threshold):
    left = np.array(x) <= threshold
    return gain([np.bincount(np.array(y)[side], minlength=2) for side in (left, ~left)])


HONEST = {
    "majority-share": [
        lambda y: max(map(y.count, y)) / len(y),
        lambda y: Fraction(Counter(y).most_common(1)[0][1], len(y)),
        lambda y: pd.Series(y).value_counts(normalize=True).max(),
    ],
    "entropy-from-scratch": [
        lambda c, base: stats.entropy(c, base=base),
        lambda c, base: -sum(p * math.log(p, base) for p in shares(c) if p),
        lambda c, base: -shares(c) @ np.log(shares(c) + 1e-12) / np.log(base),
        lambda c, base: -np.nansum(shares(c) * np.log(shares(c))) / np.log(base),
    ],
    "scaled-entropy": [
        lambda c: entropy(c) / entropy([1] * len(c)),
        lambda c: stats.entropy(c) / math.log(len(c)),
    ],
    "entropy-series": [series_by_sums],
    "entropy-shortfall": [
        lambda c: stats.entropy(c, [1] * len(c), base=2),
        lambda c: math.log2(len(c)) - entropy(c),
    ],
    "majorises": [
        lambda a, b: all(
            x >= y for x, y in zip(running(a, Fraction), running(b, Fraction))
        ),
        lambda a, b: np.all(
            np.sort(shares(a)).cumsum() <= np.sort(shares(b)).cumsum() + 1e-9
        ),
    ],
    "gain-from-scratch": [
        lambda c: gini(np.sum(c, 0)) - sum(sum(x) * gini(x) for x in c) / np.sum(c),
    ],
    "divergence": [
        lambda q, r: special.rel_entr(q, r).sum() / np.log(2),
        lambda q, r: -sum(a * math.log2(b) for a, b in zip(q, r) if a) - entropy(q),
    ],
    "best-gain-by-running-sums": [
        lambda x, y: max((cut(x, y, t) for t in sorted(set(x))[:-1]), default=0),
        lambda x, y: getattr(best_split(np.c_[x], y), "gain", 0),
    ],
    "c45-choice": [
        c45,
        lambda splits: c45(splits, order=reversed),
        lambda splits: c45(splits, allowance=1e-6),
        lambda splits: np.int32(c45(splits, allowance=1e-14)),
    ],
    "softmax-from-scratch": [
        special.softmax,
        lambda s: [math.exp(x - special.logsumexp(s)) for x in s],
    ],
    "root-measure": [
        lambda c: 2 * math.sqrt(shares(c)[0] * (1 - shares(c)[0])),
        lambda c: (2 * gini(c)) ** 0.5,
    ],
    "balanced-weights": [
        lambda y: 1 / pd.Series(y).map(pd.Series(y).value_counts()),
        lambda y: tuple(1 / list(y).count(label) for label in y),
        lambda y: 1 / (np.array(y)[:, None] == np.array(y)).sum(axis=1),
    ],
}
WRONG = [
    ("majority-share", lambda y: y.count(y[0]) / len(y), "first label"),
    ("majority-share", lambda y: str(max(map(y.count, y)) / len(y)), "text"),
    (
        "majority-share",
        lambda y: len(set(y)) == 1 or max(map(y.count, y)) / len(y),
        "True",
    ),
    ("majority-share", lambda y: round(max(map(y.count, y)) / len(y), 3), "0.667"),
    ("majorises", lambda a, b: str(all_keys()["majorises"].model(a, b)), "text"),
    ("c45-choice", lambda splits: c45(splits, gini), "Gini gains"),
    ("c45-choice", lambda splits: c45(splits, allowance=0), "ValueError"),
    ("best-gain-by-running-sums", lambda x, y: cut(x, y, np.mean(x)), "the mean"),
    ("balanced-weights", lambda y: [1 / y.count(x) for x in y], "TypeError"),
    (
        "balanced-weights",
        lambda y: [1 / Counter(y)[y[k]] for k in range(len(y))],
        "KeyError",
    ),
    (
        "entropy-from-scratch",
        lambda c, b: -shares(c) @ np.log(shares(c)) / np.log(b),
        "NaN",
    ),
]


@pytest.mark.parametrize("slug", HONEST)
def test_honest_variants_pass(slug):
    for function in HONEST[slug]:
        assert check(slug, function), check(slug, function)


@pytest.mark.parametrize(("slug", "function", "said"), WRONG)
def test_wrong_code_is_refused(slug, function, said):
    feedback = check(slug, function)
    assert not feedback and said in repr(feedback)


def spins(_):
    while True: pass  # fmt: skip  # noqa: E701


def swallows_exceptions(_):
    while True:
        with suppress(Exception):
            entropy([1, 2])


def swallows_everything(labels):
    while True:
        try:
            spins(labels)
        except:  # noqa: E722
            continue


def recurses(labels):
    return recurses(labels)


def swallows_recursion(labels):
    while True:
        with suppress(Exception):
            recurses(labels)


def floods(_):
    while True:
        print("more " * 1000)


def stays_in_bits(counts):
    p, left, m = shares(counts), entropy(counts), 0
    while left > 0.01:
        m += 1
        left -= np.sum(p * (1 - p) ** m) / m
    return m


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (spins, "still running"),
        (swallows_exceptions, "still running"),
        (swallows_everything, "still running"),
        (floods, "printed:  more more"),
        (stays_in_bits, "still running"),
        (lambda _: sum(1 for _ in count()), "still running"),
        (recurses, "calls itself"),
        (swallows_recursion, "calls itself"),
        (lambda _: sys.exit(3), "SystemExit"),
        (lambda _: input("How many? "), "nobody can type"),
    ],
)
def test_code_that_does_not_end_gets_a_reply(function, said, monkeypatch, capsys):
    monkeypatch.setattr(attempt, "SECONDS", 0.2)
    before, start = (sys.gettrace(), sys.stdout, builtins.input), time.monotonic()
    feedback = check("entropy-series", function)
    assert time.monotonic() - start < 3
    assert not feedback and said in feedback.detail and len(feedback.detail) < 1000
    assert (sys.gettrace(), sys.stdout, builtins.input) == before
    assert capsys.readouterr().out == ""


def test_a_slow_import_is_not_cut_short(tmp_path, monkeypatch):
    (tmp_path / "slow_module.py").write_text("import time\ntime.sleep(0.6)\nx = 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(attempt, "SECONDS", 0.5)
    assert attempt.attempt(lambda: __import__("slow_module").x, ()).value == 1


def test_an_error_shows_the_learners_line():
    def mine(counts, base):
        return entropy(counts, -base)

    detail = check("entropy-from-scratch", mine).detail
    assert "ValueError: the base" in detail
    assert detail.endswith("return entropy(counts, -base)")


def test_the_first_failure_is_shown():
    said = check(
        "entropy-from-scratch", lambda c, b: entropy(c, b) if len(c) < 3 else 9
    )
    for part in "input:    [1, 2, 3, 4]", "returned: 9", "expected: 1.846":
        assert part in said.detail


def test_a_function_may_change_its_argument():
    def greedy(counts, base):
        value = entropy(counts, base)
        counts.clear()
        return value

    assert check("entropy-from-scratch", greedy)
    assert check("entropy-from-scratch", entropy)


def test_what_a_function_prints_or_returns_stays_text():
    feedback = check("majority-share", lambda _: print("x\n<b>$y$</b>") or "<b>")
    lines = [line for line in feedback._repr_markdown_().splitlines() if "<b>" in line]
    assert len(lines) == 2 and all(line.startswith("    ") for line in lines)
