"""Random inputs that several keys share. They are small, to be checked by hand."""

from random import Random
from typing import Any

NAMES: list[list[Any]] = [["sun", "rain", "snow", "fog", "hail"], [0, 1, -1, 7, 12]]


def some_counts(random: Random, classes: int = 0) -> list[int]:
    """Return the counts of a node, often with a tie or an absent class."""
    largest = random.choice([2, 6, 30])
    counts = [
        random.randint(0, largest) for _ in range(classes or random.randint(2, 6))
    ]
    return counts if any(counts) else some_counts(random, classes)


def some_labels(random: Random) -> list[Any]:
    """Return a list of labels: all words, or all whole numbers."""
    names = random.choice(NAMES)
    classes = random.sample(names, random.randint(1, len(names)))
    return random.choices(classes, k=random.randint(1, 15))
