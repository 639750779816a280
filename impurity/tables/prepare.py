"""From a whole table to the features and labels that a tree can use."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np

from impurity.language import _
from impurity.tables.columns import NotAFeature, read_column, read_feature
from impurity.tables.frames import DECLARED, cells_by_column
from impurity.tables.labels import read_target


def prepare(
    table: Any, target: Any, leave_out: Sequence[Any] = ()
) -> tuple[dict[Any, np.ndarray], np.ndarray, dict[Any, str]]:
    """Return the features, the labels, and a note on how each column was read.

    Rows with no label are left out. So are the columns in `leave_out`, and those of
    names, serial numbers or dates. The notes say so.

    >>> table = {"day": ["2020-01-01", "2020-01-02"], "mm": [3, 0], "wet": ["y", "n"]}
    >>> X, y, notes = prepare(table, "wet")
    >>> list(X), notes["mm"], notes["wet"]
    (['mm'], 'numbers', 'the target: 2 classes')
    """
    columns = cells_by_column(table)
    leave_out = [leave_out] if isinstance(leave_out, str) else leave_out
    for name in (name for name in [target, *leave_out] if name not in columns):
        close = get_close_matches(str(name), [*map(str, columns)], n=1)
        words = (
            _("no column is named {name!r}. Did you mean {meant!r}?")
            if close
            else _("no column is named {name!r}. They are {names}.")
        )
        raise ValueError(
            words.format(name=name, meant="".join(close), names=[*columns])
        )
    labelled = ~np.isnan(read_column(target, columns[target])[1])
    if not labelled.any():
        raise ValueError(_("column {name!r} holds no labels").format(name=target))
    classes, codes = read_target(columns[target][labelled])
    X, notes = {}, {}
    for name, cells in columns.items():
        if name == target:
            note = (
                _("the target: {count} classes")
                if labelled.all()
                else _(
                    "the target: {count} classes; rows with no label, left out: {rows}"
                )
            )
            notes[name] = note.format(count=len(classes), rows=np.sum(~labelled))
        elif name in leave_out:
            notes[name] = _("left out, as you asked")
        else:
            try:
                X[name], notes[name] = _feature(name, cells, labelled)
            except NotAFeature as refusal:
                notes[name] = _("left out: it {reason}").format(reason=refusal.reason)
    if not X:
        raise ValueError(
            _("no column is left to ask about: {notes}").format(notes=notes)
        )
    return X, classes[codes].astype(DECLARED), notes


def _feature(name: Any, cells: Any, rows: np.ndarray) -> tuple[Any, str]:
    """Fix a column's kind, so that a few of its rows are read as all of them were."""
    column, values = read_feature(name, cells)
    cells, values = cells[rows], values[rows]
    missing = np.isnan(values).sum()
    note = str(column)
    if missing:
        note = _("{kind}; missing: {count}").format(kind=note, count=missing)
    if column.categories is None:
        return values.astype(np.dtype(float, metadata={"unit": column.unit})), note
    return cells if column.ordered else column.cells(values, DECLARED), note
