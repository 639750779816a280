"""From labels of any kind to numbered classes."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from impurity.language import _
from impurity.tables.cells import GAPS, refuse_two_spellings, tidy
from impurity.tables.columns import DECLARE, FEW, encode, is_declared, notes
from impurity.tables.frames import as_cells

MOST_CLASSES = 1000


def class_counts(labels: Any, classes: Sequence[Any] | None = None) -> np.ndarray:
    """Count each label, in sorted order: numbers first, then text.

    `classes` fixes the order and keeps the classes that are absent.

    >>> class_counts(["rain", "sun", "rain"])
    array([2, 1])
    >>> class_counts(["rain", "sun", "rain"], classes=["sun", "cloud", "rain"])
    array([1, 0, 2])
    """
    found, codes = read_labels(labels, gaps={""})
    counts = np.bincount(codes)
    if classes is None:
        return counts
    count_of = dict(zip(found.tolist(), counts))
    if len(set(classes)) < len(classes):
        raise ValueError("classes= lists a class twice")
    if unlisted := count_of.keys() - set(classes):
        raise ValueError(f"the label {unlisted.pop()!r} is not in classes=")
    return np.array([count_of.get(label, 0) for label in classes], dtype=int)


def read_target(y: Any) -> tuple[np.ndarray, np.ndarray]:
    """Read the labels of a tree, and refuse what would make misleading classes."""
    declared = hasattr(y, "__array__") and is_declared(as_cells(y))
    classes, codes = read_labels(y, {""} if declared else GAPS)
    if not declared:
        _refuse_amounts(classes.tolist(), len(codes), name_of(y))
        refuse_two_spellings(name_of(y), classes.tolist(), _(DECLARE))
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            _("{where} has {count} classes, and the limit is {most}").format(
                where=name_of(y), count=len(classes), most=MOST_CLASSES
            )
        )
    return classes, codes


def read_labels(labels: Any, gaps: set[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes, and for each row the number of its class."""
    array = np.asarray(as_cells(labels))
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(
            _("{where} must be a list, with one label a row").format(
                where=name_of(labels)
            )
        )
    distinct, codes = encode(array)
    tidied = [tidy(label, gaps) for label in distinct.tolist()]
    if None in tidied:
        row = (codes == tidied.index(None)).argmax()
        [cell] = array[row : row + 1].tolist()
        raise ValueError(
            _(
                "a label is missing in {where}, in row {row} (counting from 0), "
                "which has {cell!r}: fill it in or leave such rows out. "
                "If that is a real class, {cure}"
            ).format(where=name_of(labels), row=row, cell=cell, cure=_(DECLARE))
        )
    if array.dtype.kind not in "OU":
        return distinct, codes
    classes, merged = encode(np.fromiter(tidied, object))  # "a " is "a"
    kinds = {np.dtype(type(label)) for label in classes}
    if len(kinds) == 1 and (kind := kinds.pop()).kind in "bif":
        with suppress(OverflowError):
            classes = classes.astype(kind)  # a list of numbers comes back as numbers
    return classes, merged[codes]


def name_of(labels: Any) -> str:
    """Name the labels in a message: by their column, where they have one."""
    name = getattr(labels, "name", notes(labels).get("name"))
    is_named = isinstance(name, str) and name
    return _("column {name!r}").format(name=name) if is_named else "y"


def _refuse_amounts(classes: list[Any], rows: int, name: str) -> None:
    """Many numbers name classes only if they count up from about 0, and recur."""
    numbers = [label for label in classes if isinstance(label, int | float)]
    K = len(numbers)
    if any(number % 1 for number in numbers):
        is_amount = min(FEW, max(2, rows / 2)) < K
    else:
        is_amount = K > FEW and (max(map(abs, numbers)) >= 2 * K or 0.75 * rows < K)
    if is_amount:
        raise ValueError(
            _(
                "{where} looks continuous ({count} different numbers in {rows} rows), "
                "but a classification tree needs classes: group the amounts into a "
                "few, or, if the numbers do name classes, {cure}"
            ).format(where=name, count=K, rows=rows, cure=_(DECLARE))
        )
