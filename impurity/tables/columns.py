"""Decide each column's kind. The Package reference states these rules."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress, repeat
from numbers import Number, Real
from typing import Any

import numpy as np

from impurity.language import N_, _
from impurity.tables import cells as cell_rules
from impurity.tables.cells import plainly, read_numbers, refuse_two_spellings, tidy

MOST_CATEGORIES = 1000
FEW = 20  # values, which may be categories even if most of them look like numbers
PLAIN = {int, float, type(None)}  # cells that NumPy can read as they are
DECLARE = N_(
    "declare it as categories: give read_csv its name in categories=[...], "
    'or in pandas use .astype("category")'
)
GIVE_DECIMAL = N_('give read_csv the decimal mark, as decimal="." or decimal=","')
ID_NAME = re.compile(
    r"(?i:^(unnamed: \d+|index|row ?(names?|number)?|#|serial.*)$"
    r"|(^|[^a-z])(id|no\.?)$)"
    r"|[a-z]I[dD]$"
)


class NotAFeature(ValueError):
    """A column holds names, serial numbers or dates, so a tree on it would mislead."""

    def __init__(self, name: Any, reason: str, cure: str) -> None:
        words = _("column {name!r} {reason}: leave it out, or {cure}")
        super().__init__(words.format(name=name, reason=reason, cure=cure))
        self.reason = reason


@dataclass(slots=True, frozen=True)
class Column:
    """How a column was read. A category's value is its place in `categories`."""

    name: Any
    categories: tuple[Any, ...] | None = None  # None for numbers
    ordered: bool = True
    unit: str = ""

    @classmethod
    def of(cls, name: Any, categories: Iterable[Any]) -> "Column":
        return cls(name, tuple(categories) or None)

    def cells(self, values: np.ndarray, dtype: Any = object) -> np.ndarray:
        """Turn places back into categories, with None for a missing cell."""
        known = np.array([*(self.categories or ()), None], dtype)
        return known[np.fmin(values, len(known) - 1).astype(int)]

    def __str__(self) -> str:
        if self.categories is None:
            words = _("numbers, in {unit}") if self.unit else _("numbers")
            return words.format(unit=self.unit)
        some = ", ".join(map(str, self.categories[:4]))
        some += ", …" * (len(self.categories) > 4)
        return _("categories: {some}").format(some=some)


def read_feature(name: Any, cells: Any) -> tuple[Column, np.ndarray]:
    """Read a training column, and refuse one that would give a misleading tree."""
    column, values = read_column(name, cells)
    if column.categories is None:
        if _is_serial(name, cells, values):
            raise NotAFeature(
                name,
                _("holds serial numbers"),
                _("make it floats if it is a measurement"),
            )
    elif not is_declared(cells):
        _refuse_misleading_text(column, values)
    if len(column.categories or ()) > MOST_CATEGORIES:
        reason = _("has over {most} categories, which is the limit").format(
            most=MOST_CATEGORIES
        )
        raise NotAFeature(name, reason, _("merge the rare ones"))
    return column, values


def read_column(
    name: Any, cells: Any, decimal: str = ".", trained: Column | None = None
) -> tuple[Column, np.ndarray]:
    """Return a column's kind, and its values as floats, with NaN for a missing cell."""
    if hasattr(cells.dtype, "categories"):  # declared by pandas, where -1 is missing
        codes = getattr(cells, "array", cells).codes
        listed = [*(tidy(cell, {""}) for cell in cells.dtype.categories), None]
        return _categories(name, listed, codes, cells.dtype.ordered)
    if cells.dtype.kind in "mMc":
        raise _dates(name, _("holds {kind}").format(kind=cells.dtype))
    declared, known = is_declared(cells), trained.categories if trained else None
    as_text = declared or known is not None
    if not as_text and (
        cells.dtype.kind in "iuf" or PLAIN.issuperset(map(type, cells))
    ):
        return Column(name, unit=notes(cells).get("unit", "")), _floats(name, cells)
    numbers = None if as_text else _numbers(name, cells, decimal)
    # Words such as "none" mark gaps only where there are, or were, numbers.
    if numbers and (trained or not np.isnan(numbers[1]).all()):
        return numbers
    distinct, codes = encode(cells)
    words = {category for category in known or () if isinstance(category, str)}
    gaps = {""} if declared else cell_rules.GAPS - words
    tidied = [tidy(cell, gaps) for cell in distinct.tolist()]
    truths = [cell_rules.TRUTH.get(str(cell).lower()) for cell in tidied]
    if not (declared or words) and truths.count(None) == tidied.count(None):
        tidied = truths
    if numbers and tidied.count(None) == len(tidied):
        return numbers
    return _categories(name, tidied, codes, ordered=False)


def encode(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct cells in order, and each cell's place among them."""
    if cells.dtype != object:
        in_order = np.sort(cells)  # sorting by hand is quicker than np.unique
        before, after = in_order[:-1], in_order[1:]
        is_new = (after != before) & (before == before)  # NaNs come last: keep one
        distinct = np.append(in_order[:1], after[is_new])
        return distinct, np.searchsorted(distinct, cells)
    listed = cells.tolist()  # text, or a mixture that NumPy cannot sort
    try:
        ordered = sorted(dict.fromkeys(listed), key=numbers_first)
    except TypeError:
        raise TypeError("a cell must be one number or one piece of text") from None
    place = {cell: number for number, cell in enumerate(ordered)}
    codes = np.fromiter(map(place.__getitem__, listed), int, len(listed))
    return np.fromiter(ordered, object, len(ordered)), codes


def notes(cells: Any) -> Any:
    """Return what `read_csv` noted of a column. It stays on when rows are picked."""
    return getattr(getattr(cells, "dtype", None), "metadata", None) or {}


def is_declared(cells: Any) -> bool:
    return hasattr(cells.dtype, "categories") or notes(cells).get("declared", False)


def numbers_first(cell: Any) -> tuple[bool, Any]:
    is_number = not isinstance(cell, str) and isinstance(cell, Real) and cell == cell
    return (False, cell) if is_number else (True, str(cell))


def _numbers(name: Any, cells: np.ndarray, decimal: str) -> Any:
    """Read the cells as numbers, if they all are. `decimal` settles 1,000 and 1.000."""
    if len(cells) > 50 and not _numbers(name, cells[:50], "."):  # most text fails here
        return None
    cells = cells.astype(object)
    is_text = np.fromiter(map(isinstance, cells, repeat(str)), bool, len(cells))
    others = [*map(tidy, cells[~is_text])]
    if any(isinstance(x, bool) or not isinstance(x, Number | None) for x in others):
        return None
    values, unit = np.full(len(cells), np.nan), ""
    values[~is_text] = _floats(name, np.array(others, object))
    texts = [*map(str.strip, cells[is_text])]
    filled = [text.lower() not in cell_rules.GAPS_AMONG_NUMBERS for text in texts]
    if texts := [*compress(texts, filled)]:
        readings, unit = read_numbers(texts)
        if not readings:
            return None
        first, *second = readings.values()
        if second and not decimal and (differs := first != second[0]).any():
            raise ValueError(
                _(
                    "column {name!r} has {cell!r}, whose mark could be "
                    "for decimals or for thousands: {cure}"
                ).format(name=name, cell=texts[differs.argmax()], cure=_(GIVE_DECIMAL))
            )
        values[is_text.nonzero()[0][filled]] = readings.get(decimal, first)
    return Column(name, unit=unit), values


def _categories(
    name: Any, cells: list[Any], codes: np.ndarray, ordered: bool
) -> tuple[Column, np.ndarray]:
    present = [cell for cell in dict.fromkeys(cells) if cell is not None]
    if not ordered:
        present.sort(key=numbers_first)
    place = {category: number for number, category in enumerate(present)}
    values = np.array([place.get(cell, np.nan) for cell in cells], float)
    return Column(name, tuple(present), ordered), values[codes]


def _floats(name: Any, numbers: np.ndarray) -> np.ndarray:
    floats = np.asarray(numbers, float)
    if numbers.dtype.kind != "f":
        huge = numbers[np.abs(floats) >= 2**53].tolist()
        if any(float(number) != number for number in huge):
            reason = _("holds whole numbers too long for a float to tell apart")
            raise NotAFeature(name, reason, _("subtract the smallest"))
    return floats


def _is_serial(name: Any, cells: np.ndarray, values: np.ndarray) -> bool:
    """Tell if whole numbers are named as an id, or just count the rows."""
    if not isinstance(name, str) or len(values) < 10:
        return False
    if cells.dtype.kind == "f" and "name" not in notes(cells):
        return False  # but a file's whole numbers become floats if they have a gap
    if cells.dtype == object and any(isinstance(x, float) and x == x for x in cells):
        return False
    if ID_NAME.search(name) and not (np.floor(values) < values).any():
        return _nearly_one_a_row(len(np.unique(values)), len(values))
    counts_up = values[0] in (0, 1) and (values[1:] == values[:-1] + 1).all()
    return len(values) > FEW and counts_up


def _nearly_one_a_row(distinct: int, rows: int) -> bool:
    return distinct >= max(10, 0.7 * rows) or distinct > max(100, rows / 4)


def _refuse_misleading_text(column: Column, values: np.ndarray) -> None:
    name, cells = column.name, list(column.categories or ())
    dates = [
        x for x in cells if hasattr(x, "isoformat") or cell_rules.DATE.fullmatch(str(x))
    ]
    if 2 * len(dates) > len(cells):
        reason = _("holds dates or times, such as {cell!r}")
        raise _dates(name, reason.format(cell=str(dates[0])))
    if len(cells) > FEW and (odd := _odd_one_out(cells)):
        raise ValueError(
            _(
                "column {name!r} holds numbers such as {usual!r}, but also {odd!r}: "
                "write that cell like the others, or empty it if it is a gap, or {cure}"
            ).format(name=name, usual=odd[0], odd=odd[1], cure=_(DECLARE))
        )
    if _nearly_one_a_row(len(cells), rows := int(np.sum(values >= 0))):
        reason = _(
            "looks like names or identifiers: {count} values in {rows} rows, "
            "such as {cell!r}"
        ).format(count=len(cells), rows=rows, cell=cells[0])
        raise NotAFeature(name, reason, _(DECLARE))
    refuse_two_spellings(_("column {name!r}").format(name=name), cells, _(DECLARE))


def _odd_one_out(cells: list[Any]) -> tuple[Any, Any] | None:
    """If nearly all the cells are numbers, return one, and a cell unlike it."""
    matches = [cell_rules.UNIT.fullmatch(plainly(cell).upper()) for cell in cells]
    numeric = [str(cell) for cell, match in zip(cells, matches) if match]
    if len(numeric) < 0.9 * len(cells) or any(re.match(r"0\d", x) for x in numeric):
        return None
    usual = numeric[len(numeric) // 2]
    unlike = (x for x in cells if not read_numbers([usual, str(x)])[0])
    return usual, next(unlike, numeric[0])


def _dates(name: Any, reason: str) -> NotAFeature:
    return NotAFeature(name, reason, _("make a number of it, such as the year"))
