"""Time the package beside SciPy and scikit-learn, and print the ratios.

Each side of each case runs in a new process, on one thread, as a user meets it. An
optional argument seeds the synthetic tables, to try inputs that nobody tuned to, and a
second one picks the cases whose names contain it.
"""

import json
import os
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from io import BytesIO
from statistics import geometric_mean, median
from typing import Any

import numpy as np
import pandas as pd
import scipy.stats
from sklearn.tree import DecisionTreeClassifier

import impurity
from impurity import best_split, datasets, entropy, gini, grow

REAL = ["iris", "wine", "breast_cancer", "digits"]
SIZES = ["150", "10,000", "100,000"]
TABLES = REAL + [f"{n} rows{few}" for n in SIZES for few in ("", ", few values")]
TABLES += [f"10,000 rows, {x}" for x in ("lists", "10 classes", "100 classes")]
TABLES += ["100,000 rows, DataFrame, entropy"]
CASES = {
    "entropy": ["3", "1,000,000 x 3", "10,000 x 100"],
    "best_split": [*TABLES, "1,000,000 rows", "1,000,000 rows, few values"],
    "grow": [*TABLES, "10,000 rows, text", "10,000 rows, weights"],
    "predict": ["iris", "digits", "100,000 rows, depth 5", "100,000 rows"],
    "read_csv": ["150 rows", "100,000 rows", "100,000 rows, text"],
}
MEMORY = ["", ", weights", ", text", ", 100 classes", ", 100 classes, weights"]
MEMORY += [", 100 classes, text"]


def table(case: str, rng: np.random.Generator) -> tuple[Any, Any, Any]:
    """Return X, y and weights. A synthetic X has ten columns, three of which matter."""
    if case in REAL:
        real = getattr(datasets, case)()
        return real[0], real[1], None
    size, *words = case.split(", ")
    rows = int(size.split()[0].replace(",", ""))
    classes = next((int(word.split()[0]) for word in words if "classes" in word), 2)
    # On this grid, scikit-learn can tell any two different values apart.
    X: Any = rng.integers(-(2**21), 2**21, (rows, 10)) / 2**20
    signal = X[:, 0] + X[:, 1] * X[:, 2] + rng.normal(size=rows) / 2
    y = signal.argsort().argsort() * classes // rows
    if "few values" in words or "text" in words:
        X = (2 * X).round()
    if "text" in words:
        X = pd.DataFrame(np.array(list("abcdefghi"))[X.astype(int)])
    if "lists" in words:
        return X.tolist(), y.tolist(), None
    weights = rng.uniform(0.5, 2, rows) if "weights" in words else None
    return pd.DataFrame(X) if "DataFrame" in words else X, y, weights


def job(name: str, case: str, ours: bool, seed: int) -> tuple[Callable, Callable]:
    """Return the call to time, and a function that sums up its result as a number."""
    rng = np.random.default_rng(seed)
    if name == "entropy":
        counts = rng.integers(1, 100, [*map(int, case.replace(",", "").split(" x "))])
        peer = partial(scipy.stats.entropy, base=2, axis=-1)
        return partial(entropy if ours else peer, counts), np.sum
    X, y, weights = table(case, rng)
    if name == "read_csv":
        data = pd.DataFrame(X).add_prefix("x").assign(y=y).to_csv(index=False).encode()
        read = impurity.read_csv if ours else pd.read_csv
        return lambda: read(BytesIO(data)), lambda found: found["y"].sum()
    measure = entropy if "entropy" in case else gini
    depth = 1 if name == "best_split" else 5 if "depth 5" in case else None
    numbers = pd.get_dummies if "text" in case and not ours else lambda X: X

    def fit() -> Any:
        if not ours:
            peer = DecisionTreeClassifier(criterion=measure.__name__, max_depth=depth)
            return peer.fit(numbers(X), y, weights)
        if name == "best_split":
            return best_split(X, y, measure)
        return grow(X, y, measure, weights=weights, max_depth=depth)

    def gain(found: Any) -> float:
        if ours:
            return found.gain
        n, impurities = found.tree_.n_node_samples, found.tree_.impurity
        return impurities[0] - n[1:] @ impurities[1:] / n[0]

    if name == "predict":
        return partial(fit().predict, X), lambda labels: np.mean(labels == y)
    # Ties make full trees differ, but they must label their own rows as well.
    return fit, gain if depth else lambda tree: np.mean(tree.predict(numbers(X)) == y)


def measure_here(name: str, case: str, side: str, seed: str) -> list[float]:
    """Return the first call's time, the later calls' median, and the result."""
    if side == "memory":
        X, y, weights = table(case, np.random.default_rng(int(seed)))
        tracemalloc.start()
        getattr(impurity, name)(X, y, weights=weights)
        return [tracemalloc.get_traced_memory()[1] / (8 * X.size)]
    call, sum_up = job(name, case, side == "ours", int(seed))
    times: list[float] = []
    while len(times) < 2 or sum(times) < 0.5:
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return [times[0], median(times[1:]), float(sum_up(result))]


def in_new_process(*arguments: str) -> list[float]:
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    command = [sys.executable, __file__, "--here", *arguments]
    return json.loads(subprocess.check_output(command, env=os.environ | threads))


def main(seed: str = "0", only: str = "") -> None:
    for name, cases in CASES.items():
        speeds = []
        for case in (case for case in cases if only in f"{name}: {case}"):
            ours, peer = (in_new_process(name, case, x, seed) for x in ("ours", "peer"))
            if not np.isclose(ours[2], peer[2]):
                sys.exit(f"{name}, {case}: the answers differ")
            speeds.append([peer[0] / ours[0], peer[1] / ours[1]])
            print(
                f"{name:11}{case:34}{ours[1] * 1e3:8.2f} ms   first call "
                f"{speeds[-1][0]:5.2f}x   later {speeds[-1][1]:5.2f}x",
                flush=True,
            )
        if speeds:
            first, later = map(geometric_mean, zip(*speeds))
            print(
                f"{name:11}{'geometric mean':59}{first:5.2f}x   later {later:5.2f}x\n"
            )
    for case in (f"100,000 rows{x}" for x in MEMORY if only in f"memory: {x}"):
        peaks = [
            in_new_process(x, case, "memory", seed) for x in ("best_split", "grow")
        ]
        print(f"peak memory, in tables, {case:36}", *(f"{x:5.1f}" for [x] in peaks))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--here"]:
        print(json.dumps(measure_here(*sys.argv[2:])))
    else:
        main(*sys.argv[1:])
