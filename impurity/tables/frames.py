"""Take the columns out of a dict, a frame, an array or a list of rows."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np

DECLARED = np.dtype(object, metadata={"declared": True})


def column_names(X: Any) -> list[Any] | None:
    """Return the names of a table's columns, or None if they have only places."""
    if isinstance(X, str) or hasattr(X, "read_bytes"):
        raise TypeError(f"X must be a table, not a file's name: try read_csv({X!r})")
    if isinstance(X, list | tuple):  # rows, each of which may be a dict
        rows = X if X and isinstance(X[0], Mapping) else []
        return list(dict.fromkeys(name for row in rows for name in row)) or None
    if isinstance(X, np.ndarray):
        return list(X.dtype.names) if X.dtype.names else None
    if isinstance(X, Mapping):
        return list(X)
    names = getattr(X, "column_names", getattr(X, "columns", None))
    if names is None:
        return None
    names = names.tolist() if hasattr(names, "tolist") else list(names)
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise ValueError(f"two columns are both named {twice!r}")
    return names


def as_floats(X: Any) -> np.ndarray | None:
    """Return a table that holds only floats as one array, which is much quicker."""
    if hasattr(X, "iloc") and X.ndim == 2:
        if all(
            isinstance(t, np.dtype) and t.kind == "f" for t in set(X.dtypes.tolist())
        ):
            return X.to_numpy(float)
    elif type(X) is np.ndarray and X.ndim == 2 and X.dtype.kind == "f":
        return X.astype(float, copy=False)
    rows = X if type(X) is list and {*map(type, X)} == {list} else []
    if len({*map(len, rows)}) == 1 and {*map(type, chain(*rows))} == {float}:
        return np.fromiter(chain(*rows), float).reshape(len(rows), -1)
    return None


def cells_by_column(X: Any) -> dict[Any, Any]:
    """Key the columns by name, or else by place. They must be equally long."""
    names = column_names(X)
    if names is None:
        array = as_cells(X)
        if array.ndim != 2:
            raise ValueError(
                "X must be a table: a dict of columns, or rows of the same length; "
                "write one row as [[1, 2, 3]], and one column as [[1], [2], [3]]"
            )
        return dict(enumerate(array.T))
    is_rows = isinstance(X, list | tuple)
    columns = {
        name: as_cells([row.get(name) for row in X] if is_rows else X[name])
        for name in names
    }
    for name, cells in columns.items():
        if cells.ndim != 1 or cells.shape != columns[names[0]].shape:
            raise ValueError(
                f"column {name!r} must be a list with one cell for each row, and all "
                "the columns must have the same length"
            )
    return columns


def as_cells(data: Any) -> Any:
    """Return an array, unless pandas has declared the categories and their order."""
    if hasattr(getattr(data, "dtype", None), "ordered"):
        return data
    if hasattr(data, "iloc") and not isinstance(getattr(data, "dtype", None), np.dtype):
        return np.asarray(data, object)
    if isinstance(data, np.ma.MaskedArray):
        return np.array(data.tolist(), object)
    kind = str(getattr(data, "type", type(getattr(data, "dtype", None)).__name__))
    if kind.startswith(("Categorical", "Enum", "dictionary")):  # by polars or pyarrow
        listed = data.to_pylist() if hasattr(data, "to_pylist") else list(data)
        return np.array(listed, DECLARED)
    if hasattr(data, "__array__"):
        return np.asarray(data)
    # As objects, so that one piece of text does not turn a list's numbers into text.
    return np.asarray(data, object)
