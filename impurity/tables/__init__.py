"""From a file, a frame or a list to checked columns. All care over input lives here."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from impurity.language import _
from impurity.tables.cells import GAPS_AMONG_NUMBERS, plainly
from impurity.tables.columns import (
    DECLARE,
    Column,
    NotAFeature,
    notes,
    read_column,
    read_feature,
)
from impurity.tables.counts import safe_to_add
from impurity.tables.frames import as_floats, cells_by_column, column_names
from impurity.tables.labels import name_of, read_target

__all__ = ["Column", "NotAFeature", "Table", "cells_of", "read_like", "read_table"]


@dataclass(slots=True)
class Table:
    """Training rows. `labels` holds each row's place in `classes`."""

    columns: list[Column]
    values: np.ndarray  # one row of floats for each sample
    classes: np.ndarray
    labels: np.ndarray
    weights: np.ndarray | None


def read_table(X: Any, y: Any, weights: Any) -> Table:
    """Check the training rows, and leave out those of zero weight."""
    if (values := as_floats(X)) is not None:
        columns = [Column(name) for name in column_names(X) or range(values.shape[1])]
    else:
        cells = cells_by_column(X)
        _refuse_repeated_header(cells)
        columns, values = (
            [],
            np.empty((len(cells), len(next(iter(cells.values()), ())))).T,
        )
        for place, named in enumerate(cells.items()):
            column, values[:, place] = read_feature(*named)
            columns.append(column)
    if not values.size:
        raise ValueError("the table is empty: it needs a row and a column")
    classes, labels = read_target(y)
    if len(values) != len(labels):
        raise ValueError(
            _("X has {rows} rows, but {where} has {count} labels").format(
                rows=len(values), where=name_of(y), count=len(labels)
            )
        )
    _refuse_other_order(X, y, weights)
    if weights is not None:
        weights = _read_weights(weights, len(labels))
        if not (kept := weights > 0).all():
            values, labels, weights = values[kept], labels[kept], weights[kept]
    return Table(columns, values, classes, labels, weights)


def read_like(X: Any, columns: list[Column], needed: Any) -> np.ndarray:
    """Read new rows as the training rows were. Only `needed` columns must be there."""
    names, trained = column_names(X), [column.name for column in columns]
    values = as_floats(X)
    plain = names in (None, trained) and all(c.categories is None for c in columns)
    if plain and values is not None and values.shape[1] == len(columns):
        return values
    cells = cells_by_column(X)
    if names is None or trained == [*range(len(trained))] and {*names} != {*trained}:
        if len(cells) != len(columns):
            raise ValueError(
                f"X has {len(cells)} columns, but the tree was grown on {len(columns)}"
            )
        cells = dict(zip(trained, cells.values()))
    values = np.zeros((len(columns), len(next(iter(cells.values()), ())))).T
    for place, column in enumerate(columns):
        if column.name in cells or place in needed:
            values[:, place] = _read_as(column, cells)
    return values


def cells_of(X: Any, column: Column) -> np.ndarray:
    """Return a column of new rows: floats, or categories with None for the unknown."""
    values = _read_as(column, cells_by_column(X))
    return values if column.categories is None else column.cells(values)


def _read_as(trained: Column, cells: dict[Any, Any]) -> np.ndarray:
    """Give a column the values that it had in training. A new category gets NaN."""
    name, known = trained.name, trained.categories
    if name not in cells:
        raise ValueError(_("the table has no column {name!r}").format(name=name))
    column, values = read_column(name, cells[name], trained=trained)
    changed = _("column {name!r} held {before}, but now holds {now}")
    found = [(column.categories or ())[int(k)] for k in _codes(column, values)]
    if known is None:
        words = [x for x in found if str(x).lower() not in GAPS_AMONG_NUMBERS]
        if words or (column.unit and trained.unit and column.unit != trained.unit):
            raise ValueError(changed.format(name=name, before=trained, now=column))
        return np.full(len(values), np.nan) if found else values
    if lost := notes(cells[name]).get("gaps", set()) & {*known}:
        raise ValueError(
            _(
                "column {name!r} has {cell!r}, which was a category in training but "
                "is now read as missing: {cure}"
            ).format(name=name, cell=min(lost), cure=_(DECLARE))
        )
    place = {category: number for number, category in enumerate(known)}
    unit = notes(cells[name]).get(
        "unit"
    )  # a short file may show only the 4 of 4, 6, V8
    written = {} if unit is None else {x: f"{x:.15g}{unit}" for x in found}
    place |= {x: place[text] for x, text in written.items() if text in place}
    new = [cell for cell in found if cell not in place]
    spelled = {plainly(category): category for category in known} if new else {}
    for cell in new:
        if plainly(cell) in spelled:
            raise ValueError(
                _(
                    "column {name!r} has {cell!r}, but training spelled it "
                    "{before!r}: write it the same way. If it is, {cure}"
                ).format(
                    name=name, cell=cell, before=spelled[plainly(cell)], cure=_(DECLARE)
                )
            )
    kinds = {isinstance(category, str) for category in known}
    all_replaced = len(new) == len(found) >= max(2, len(known))
    if known and (all_replaced or any(isinstance(x, str) not in kinds for x in new)):
        raise ValueError(changed.format(name=name, before=trained, now=repr(new[0])))
    codes = [place.get(cell, np.nan) for cell in column.categories or ()]
    return np.array([*codes, np.nan])[np.fmin(values, len(codes)).astype(int)]


def _codes(column: Column, values: np.ndarray) -> np.ndarray:
    """Return the places of the categories that occur."""
    if column.categories is None:
        return np.arange(0)
    return np.bincount(values[values >= 0].astype(int)).nonzero()[0]


def _refuse_repeated_header(columns: dict[Any, Any]) -> None:
    """Two files that were joined leave the second one's header among the rows."""
    if len(columns) < 2 or any(cells.dtype != object for cells in columns.values()):
        return
    (first, cells), *others = columns.items()
    rows = [
        k
        for k, cell in enumerate(cells.tolist())
        if isinstance(cell, str) and cell == first
    ]
    for row in rows:
        if all(str(cells[row]) == name for name, cells in others):
            raise ValueError(
                f"row {row} (counting from 0) repeats the header: remove it"
            )


def _refuse_other_order(X: Any, *others: Any) -> None:
    """Rows are paired by position, so a Series must not have been sorted on its own."""
    for other in others if hasattr(X, "iloc") else ():
        differs = hasattr(other, "iloc") and not X.index.equals(other.index)
        if differs and set(X.index) <= set(other.index):
            raise ValueError(
                "X and its labels or weights have the same rows in different orders: "
                "match them with .loc[X.index], or keep the order with .to_numpy()"
            )


def _read_weights(weights: Any, rows: int) -> np.ndarray:
    try:
        array: np.ndarray = np.ma.asarray(weights, float).filled(np.nan)
    except (TypeError, ValueError):
        raise TypeError("the weights must be numbers, one for each row") from None
    if array.shape != (rows,):
        raise ValueError(f"X has {rows} rows, but the weights have shape {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError("the weights must not be missing or infinite")
    if array.min() < 0:
        raise ValueError(f"weights must not be negative, but one is {array.min():g}")
    if not array.any():
        raise ValueError("the weights are all zero")
    return safe_to_add(array, array.max())
