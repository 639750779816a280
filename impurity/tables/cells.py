"""What single cells say: a gap, a truth value, a number with its unit, a date."""

import re
from typing import Any
from unicodedata import normalize

import numpy as np

from impurity.language import _

GAPS = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>"}
GAPS_AMONG_NUMBERS = {"-", "--", "–", "—", ".", "..", "none", "na", "n.a.", "missing"}
GAPS_AMONG_NUMBERS |= {"unknown", "#div/0!", "#value!", "#num!", "(null)", "nil"}
GAPS_AMONG_NUMBERS |= {gap.lower() for gap in GAPS}
TRUTH = {"true": True, "false": False}

CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩]|USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR|SEK|NOK|DKK"
UNIT = re.compile(
    rf"[-+(]?(?P<before>{CURRENCY})? ?[-+]?[.,]?\d[\d.,' ]*(?:[eE][-+]?\d+)?"
    r" ?(?P<after>(?:[^\W\d]|[%‰°$€£¥/])[^\d\s)]{0,11}[23]?)?\)?"
)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2})(?:[ T].*)?"
    r"|[12]\d{3}[-/][01]\d|\d{4}年\d\d?月.*|\d\d?:\d\d(?::[\d.]+)?(?: ?[ap]m)?"
    rf"|(?:\w+, )?(?:\d\d?[- ])?{MONTH}[- ](?:\d\d?,? )?\d\d(?:\d\d)?(?: .*)?",
    re.IGNORECASE,
)


def tidy(cell: Any, gaps: set[str] = GAPS) -> Any:
    """Trim a cell. Return None for one that is missing."""
    if isinstance(cell, str):
        text = normalize("NFC", cell).strip()
        return None if text in gaps else text
    cell = cell.item() if isinstance(cell, np.generic) else cell
    return None if str(cell) == "<NA>" or (cell != cell) is True else cell


def plainly(cell: Any) -> str:
    """Spell Male and male alike, and 01234 and 1234."""
    text = " ".join(normalize("NFKC", str(cell)).casefold().split())
    text = re.sub(r"^0*(\d+)(\.0*)?$", r"\1", text)
    return text.removesuffix(".") or text


def refuse_two_spellings(where: str, cells: list[Any], cure: str) -> None:
    seen: dict[str, Any] = {}
    for cell in cells:
        if (first := seen.setdefault(plainly(cell), cell)) != cell:
            raise ValueError(
                _(
                    "{where} has {first!r} and {second!r}, which look like two "
                    "spellings of one thing: make them the same or, if they really "
                    "differ, {cure}"
                ).format(where=where, first=first, second=cell, cure=cure)
            )


def read_numbers(texts: list[str]) -> tuple[dict[str, np.ndarray], str]:
    """Return the cells as numbers, for each decimal mark that fits, and their unit.

    >>> read_numbers(["$900", "$1,200"])
    ({'.': array([ 900., 1200.]), ',': array([900. ,   1.2])}, '$')
    """
    lines = normalize("NFKC", "\n".join(texts) + "\n")
    lines = lines.replace("−", "-").replace("’", "'")
    first = UNIT.fullmatch(lines[: lines.index("\n")])
    before, after = first.groups("") if first else ("", "")
    if lines.count("\n") != len(texts):
        return {}, ""
    if before or after:
        cell = rf"^([-+(]?){re.escape(before)} ?(.*\d) ?{re.escape(after)}(\)?)$"
        lines, with_unit = re.subn(cell, r"\1\2\3", lines, flags=re.MULTILINE)
        if with_unit < len(texts):
            return {}, ""
    if "(" in lines:  # as accountants write a negative amount
        lines = re.sub(r"^\((.*)\)$", r"-\1", lines, flags=re.MULTILINE)
    readings = {}
    marks = [(".", ","), (",", ".")]
    for point, other in marks if re.search("[.,]", lines) else marks[:1]:
        # A leading zero marks a code, such as a postcode.
        whole = rf"(?:0|[1-9](?:\d{{0,2}}(?:[{other}' ]\d{{3}})+|\d*))"
        number = rf"(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?"
        if re.fullmatch(rf"(?:[-+]?(?:{number}|[iI]nf)\n)++", lines, re.ASCII):
            plain = lines.translate(str.maketrans(point, ".", f"{other}' "))
            readings[point] = np.fromiter(map(float, plain.split()), float)
    return readings, before + after
