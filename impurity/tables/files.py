"""Read a CSV file as people and spreadsheets save it."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from impurity.language import N_, _
from impurity.tables.cells import GAPS_AMONG_NUMBERS, plainly, read_numbers, tidy
from impurity.tables.columns import read_column

Lines = list[tuple[int, list[str]]]

MOST_BYTES = 100_000_000
SEPARATORS = "\t;,|"  # if two fit, the first is meant: 3,5;a has a decimal comma
SPREADSHEETS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
QUOTED = r"""(?<![^\s;,|])"(?:[^"]|"")*+"|["']"""
PROSE = r": |\w \w+ \w|^[*#]"
GIVE_ENCODING = N_(
    'give its encoding: "cp1252" for Western Windows, "cp932" for Japanese Windows, '
    'or "utf-16" for a spreadsheet\'s "Unicode text"'
)
GIVE_SEPARATOR = N_(
    'Give the separator, as in sep=";", to be told which row is different'
)


def read_csv(
    path_or_file: Any,
    *,
    encoding: str = "utf-8",
    sep: str | None = None,
    decimal: str | None = None,
    categories: Sequence[str] = (),
) -> dict[str, np.ndarray]:
    """Read a table of up to 100 MB, and return a dict with an array for each column.

    The separator and the decimal mark are found from the file, unless `sep` and
    `decimal` give them. Titles above the header, notes below the table, empty rows and
    repeats of the header are passed over. A column holds numbers, with NaN for a gap,
    or else text or truth values, with None. The columns that `categories` names are
    kept as text, just as they are written.

    >>> from io import StringIO
    >>> table = read_csv(StringIO("My birds\\n\\nmass;kind\\n3,5 kg;a\\n?;b\\n"))
    >>> table["mass"].tolist(), table["kind"].tolist()
    ([3.5, nan], ['a', 'b'])
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}')
    text = _text(path_or_file, encoding)
    sep = sep or _separator(text)
    names, rows = _header_and_rows(_rows(text, sep))
    declared = [categories] if isinstance(categories, str) else categories
    if unknown := set(declared) - set(names):
        raise ValueError(
            _("no column is named {name!r}: they are {names}").format(
                name=unknown.pop(), names=names
            )
        )
    cells = np.array(rows, object).T
    decimal = decimal or _decimal_mark(cells) or ("." if sep == "," else "")
    return {
        name: _typed(name, column, decimal, name in declared)
        for name, column in zip(names, cells)
    }


def _text(source: Any, encoding: str) -> str:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            return _text(file, encoding)
    data = source.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ValueError(
            _("the limit is {most} MB: keep fewer rows").format(
                most=MOST_BYTES // 10**6
            )
        )
    if isinstance(data, bytes) and data.startswith(SPREADSHEETS):
        raise ValueError(
            _(
                "this is a spreadsheet or a zip file, and not text. Open it, and save "
                'the table with "Save as", choosing "CSV UTF-8"'
            )
        )
    try:
        text = data if isinstance(data, str) else data.decode(encoding)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise ValueError(
            _(
                'the file is not {encoding} text. Save it as "CSV UTF-8", or {cure}'
            ).format(encoding=encoding, cure=_(GIVE_ENCODING))
        )
    return text.replace("\ufeff", "").removesuffix("\x1a")


def _separator(text: str) -> str:
    # Quoted cells may hold any of the separators, so their text is no evidence.
    bare = re.sub(QUOTED, "", text[:200_000])
    lines = [x for x in bare.splitlines() if re.search(f"[{SEPARATORS}]", x)]
    # One that divides every line alike, from the very first, beats one inside a cell.
    for sep in SEPARATORS if len(lines) > 2 else "":
        if {line.count(sep) for line in lines[:200]} == {lines[0].count(sep) or None}:
            return sep
    # Otherwise ask the lines in the middle, which are neither titles nor notes.
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    middle = lines[(len(lines) - 1) // 2 : max(2, len(lines) * 9 // 10)][:30]
    try:
        return sniffer.sniff("\n".join(middle), SEPARATORS).delimiter if middle else ","
    except csv.Error:
        raise ValueError(
            _("no comma, semicolon or tab divides the rows evenly. {cure}").format(
                cure=_(GIVE_SEPARATOR)
            )
        ) from None


def _rows(text: str, sep: str) -> Lines:
    """Return each row that is not empty, with the number of its line."""
    file = io.StringIO(text + "\n\0", "")  # an open quote swallows this last line
    reader = csv.reader(file, delimiter=sep, skipinitialspace=True)
    rows: Lines = []
    with suppress(csv.Error):
        for row in reader:
            if row == ["\0"]:
                return rows
            if "".join(row).strip() and "\0" not in row[-1]:
                rows.append((reader.line_num, row))
    words = _("a quote after line {line} is never closed")
    raise ValueError(words.format(line=rows[-1][0] if rows else 0))


def _without_titles_and_notes(lines: Lines) -> Lines:
    """The header is the first row that is about as full, or as wide, as most rows."""
    usual = Counter(_filled(row) for _, row in lines[:1000]).most_common(1)[0][0]
    top = next(
        k
        for k, (_, row) in enumerate(lines)
        if _filled(row) >= min(2, usual)
        and (_filled(row) >= usual - 1 or _filled(row[usual - 1 :]))
    )
    if _opens_with_names([row for _, row in lines[top + 1 : top + 50]]):
        (first, title), (second, header) = lines[top : top + 2]
        if second == first + 1 and _filled(title) + (not title[0]) >= _filled(header):
            raise ValueError(
                _(
                    "lines {first} and {second} both look like headers: {names}. "
                    "Keep one row of names, with no row of units"
                ).format(first=first, second=second, names=header[:6])
            )
        top += 1
    while lines[top + 2 :] and _is_note(lines[-1][1], lines[top + 1][1]):
        lines.pop()
    return lines[top:]


def _opens_with_names(rows: list[list[str]]) -> bool:
    """Tell if the first row is all new words, even above a column of numbers."""
    columns = zip(*(row for row in rows if _filled(row) > 1))
    named = [(name, below) for name, *below in columns if name.strip()]
    return not any(_is_number(name) or name in below for name, below in named) and any(
        name.strip().lower() not in GAPS_AMONG_NUMBERS and all(map(_is_number, below))
        for name, below in named
        if len(below) > 2
    )


def _is_note(row: list[str], first: list[str]) -> bool:
    """A note is a short row, or a lone piece of text where `first` has a number."""
    k = next(k for k, cell in enumerate(row) if cell.strip())
    words, alone = row[k].strip(), _filled(row) == 1 < len(first)
    if read_numbers([words])[0] or words.lower() in GAPS_AMONG_NUMBERS:
        return False
    if len(row) < len(first):
        return alone or bool(re.search(PROSE, words))
    return alone and (": " in words or any(map(_is_number, first[k : k + 1])))


def _is_number(cell: str) -> bool:
    return bool(re.match(r"\W*\d", cell) or read_numbers([cell.strip()])[0])


def _header_and_rows(lines: Lines) -> tuple[list[str], list]:
    (top, header), *lines = _without_titles_and_notes(lines) if lines else [(0, [])]
    header = [str(tidy(cell, set())) for cell in header]
    width = max((k + 1 for k, name in enumerate(header) if name), default=0)
    rows = []
    for number, row in lines:
        if len(row) != width and (len(row) < width or "".join(row[width:]).strip()):
            raise ValueError(
                _(
                    "line {line} has {count} cells, but the header, on line {top}, "
                    "has {width}: {names}. Give each column a name, put quotes round "
                    "a cell that holds the separator, and delete any title or note"
                ).format(
                    line=number,
                    count=len(row),
                    top=top,
                    width=width,
                    names=header[:width],
                )
            )
        if row[0].strip() != header[0] or [*map(str.strip, row)] != header:
            rows.append(row[:width])
    if not rows:
        raise ValueError(_("the table is empty: it needs a header and a row"))
    kept = [k for k in range(width) if header[k] or any(row[k].strip() for row in rows)]
    names = [header[k] or f"Unnamed: {k}" for k in kept]
    if len(kept) < width:
        rows = [[row[k] for k in kept] for row in rows]
    _refuse_odd_ends(names, rows, top, lines[-1][0])
    return names, rows


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _refuse_odd_ends(names: list[str], rows: list, first: int, last: int) -> None:
    if all(
        read_numbers([name])[0] or any(row[k].strip() == name for row in rows[:999])
        for k, name in enumerate(names)
    ):
        raise ValueError(
            _(
                "line {line} looks like data, not a header: {names}. Add a first "
                "line that names the columns"
            ).format(line=first, names=names[:6])
        )
    if twice := [name for name, times in Counter(names).items() if times > 1]:
        raise ValueError(
            _("two columns are both named {name!r}: rename one").format(name=twice[0])
        )
    opening = next(filter(None, map(plainly, rows[-1])), "")
    is_total = re.fullmatch("(grand )?(totals?|sum|summe|合計|総計):?", opening)
    if is_total and not any(opening in map(plainly, row) for row in rows[-50:-1]):
        raise ValueError(
            _("line {line} looks like a row of totals: delete it").format(line=last)
        )


def _decimal_mark(cells: np.ndarray) -> str:
    """Return the mark that numbers such as 3,5 show, if no others show the other."""
    marked = ([x.strip() for x in c if re.search(r"[.,]\d", x)] for c in cells[:, :500])
    fits = [read_numbers(texts)[0] for texts in marked if texts]
    shown = {mark for marks in fits if len(marks) == 1 for mark in marks}
    return shown.pop() if len(shown) == 1 else ""


def _typed(name: str, cells: np.ndarray, decimal: str, declared: bool) -> np.ndarray:
    note: dict[str, Any] = {"name": name, "declared": declared}
    column, values = read_column(
        name, cells.astype(np.dtype(object, metadata=note)), decimal
    )
    note["gaps"] = {*map(str.strip, cells[np.isnan(values)])}
    if column.categories is not None:
        return column.cells(values, np.dtype(object, metadata=note))
    is_whole = (np.abs(values) < 2**53).all() and not (values % 1).any()
    kind = np.int64 if is_whole else float
    return values.astype(np.dtype(kind, metadata=note | {"unit": column.unit}))
