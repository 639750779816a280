"""How mixed is a node? The measures, splits and trees of the book *Impurity*."""

from impurity.language import set_language
from impurity.measures import entropy, gini, misclassification
from impurity.splits import best_split, gain, gain_ratio
from impurity.tables.files import read_csv
from impurity.tables.labels import class_counts
from impurity.tables.prepare import prepare
from impurity.tree import grow

__all__ = [
    "best_split",
    "class_counts",
    "entropy",
    "gain",
    "gain_ratio",
    "gini",
    "grow",
    "misclassification",
    "prepare",
    "read_csv",
    "set_language",
]
