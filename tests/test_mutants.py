"""Change each printed solution in one place. If that matters, the key must notice."""

import ast
from collections import Counter
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest

import impurity
from book_files import python_in
from impurity.exercises import all_keys, attempt, check
from impurity.exercises.kinds import Code

SOLUTIONS = {
    slug: python_in(slug)[-1]
    for slug, key in all_keys().items()
    if isinstance(key, Code)
}
OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow]
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
CONFUSED = [
    {"max", "min", "sum", "mean", "prod", "len"},
    {"log", "log2", "log10", "sqrt"},
    {"all", "any"},
    {"gini", "entropy", "misclassification"},
    {"gain", "gain_ratio"},
    {"sorted", "list"},
    {"zeros", "ones"},
]


def counts(rng, K=None):
    drawn = rng.integers(0, rng.choice([3, 10, 60]), K or rng.integers(2, 8))
    return drawn.tolist() if drawn.any() else counts(rng, K)


def labels(rng):
    return rng.choice(
        list("abcdef")[: rng.integers(1, 7)], rng.integers(1, 30)
    ).tolist()


def forecasts(rng, K):
    q = np.array(counts(rng, K))
    r = (q > 0) + np.array(counts(rng, K))
    return (q / q.sum()).tolist(), (r / r.sum()).tolist()


def splits(rng, K):
    parent = rng.integers(15, 30, K)
    made = [
        np.transpose([rng.multinomial(n, rng.dirichlet([1] * size)) for n in parent])
        for size in rng.integers(2, 5, rng.integers(1, 7))
    ]
    full = [split.tolist() for split in made if split.any(axis=1).all()]
    return full or splits(rng, K)


# Written apart from the keys' own generators, so as not to share their blind spots.
DRAW = {
    "majority-share": lambda rng, K: (labels(rng),),
    "balanced-weights": lambda rng, K: (labels(rng),),
    "entropy-from-scratch": lambda rng, K: (counts(rng), rng.uniform(1.1, 12)),
    "scaled-entropy": lambda rng, K: (counts(rng),),
    "entropy-series": lambda rng, K: (counts(rng),),
    "entropy-shortfall": lambda rng, K: (counts(rng),),
    "root-measure": lambda rng, K: (counts(rng, 2),),
    "majorises": lambda rng, K: (counts(rng, K), counts(rng, K)),
    "gain-from-scratch": lambda rng, K: ([counts(rng, K) for _ in counts(rng)],),
    "divergence": forecasts,
    "softmax-from-scratch": lambda rng, K: (rng.normal(0, 4.0**K / 8, K).tolist(),),
    "sklearn-balanced-forecast": lambda rng, K: (
        leaf := counts(rng, K),
        (leaf + rng.integers(1, 40, K)).tolist(),
    ),
    "c45-choice": lambda rng, K: (splits(rng, K),),
    "best-gain-by-running-sums": lambda rng, K: (
        rng.normal(size=3 * K).round(K % 3).tolist(),
        rng.integers(0, 2, 3 * K).tolist(),
    ),
}


def changes(node, variables):
    """Yield (field, new value) for each small change to one node of a syntax tree."""
    if isinstance(node, ast.BinOp | ast.AugAssign):
        yield from (("op", op()) for op in OPERATORS)
    if isinstance(node, ast.Compare):
        yield from (("ops", [op()]) for op in COMPARISONS)
    if isinstance(node, ast.Constant) and isinstance(x := node.value, int | float):
        others = [not x] if isinstance(x, bool) else [x + 1, x - 1, 2 * x, 0]
        yield from (("value", other) for other in others)
    if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
        field = "id" if isinstance(node, ast.Name) else "attr"
        for group in [*CONFUSED, variables]:
            if getattr(node, field) in group:
                yield from ((field, name) for name in sorted(group))
    if isinstance(node, ast.If):
        yield "test", ast.Constant(True)
    for field in "args", "keywords", "ifs", "body":
        if isinstance(parts := getattr(node, field, None), list):
            yield from ((field, parts[:k] + parts[k + 1 :]) for k in range(len(parts)))
    for field, part in ast.iter_fields(node):
        if isinstance(part, ast.BinOp):
            yield field, part.left
            yield field, part.right


def mutants(source):
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    variables = {n.arg for n in nodes if isinstance(n, ast.arg)}
    variables |= {
        n.id
        for n in nodes
        if isinstance(getattr(n, "ctx", 0), ast.Store) and isinstance(n, ast.Name)
    }
    found = set()
    for node in nodes[1:]:
        for field, new in list(changes(node, variables)):
            old = getattr(node, field)
            setattr(node, field, new)
            found.add(ast.unparse(tree))
            setattr(node, field, old)
    return sorted(found - {ast.unparse(tree)})


def define(source):
    names = {"np": np, "pd": pd, "Counter": Counter} | vars(impurity)
    exec(source, names)
    return names[ast.parse(source).body[-1].name]


@pytest.mark.parametrize("slug", SOLUTIONS)
def test_every_mutant_that_behaves_differently_is_refused(slug, monkeypatch):
    solution, rng = define(SOLUTIONS[slug]), np.random.default_rng(1)
    assert check(slug, solution)
    sample = [DRAW[slug](rng, int(rng.integers(2, 6))) for _ in range(1000)]
    expected = [solution(*deepcopy(arguments)) for arguments in sample]

    monkeypatch.setattr(attempt, "SECONDS", 0.1)
    refused = 0
    for source in mutants(SOLUTIONS[slug]):
        try:
            mutant = define(source)
        except SyntaxError:  # a block lost its only line
            continue
        if not check(slug, mutant):
            refused += 1
            continue
        for arguments, value in zip(sample, expected):
            with np.errstate(all="ignore"):
                got = mutant(*deepcopy(arguments))
            assert got == pytest.approx(value, abs=1e-9), (source, arguments)
    assert refused >= 5
