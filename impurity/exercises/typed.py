"""Read a number as a person types it.

The rules are data, which exercises.js applies too. So each pattern must mean the same
in Python and in JavaScript.
"""

import math
import re
from typing import Any
from unicodedata import normalize

from impurity.language import _

# Full-width characters, and the many ways to write a minus, a point or a slash.
RESPELLED = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
RESPELLED |= dict.fromkeys("−–—‐‑ー", "-") | dict.fromkeys("⁄∕÷", "/")
RESPELLED |= dict.fromkeys("。·…", ".") | dict.fromkeys("≈≃≒~～", "=") | {"、": ","}
RESPELLED |= dict.fromkeys("\u00a0\u2009\u202f\u3000\t\r\n", " ")
RESPELLED |= {
    c: " " + normalize("NFKC", c).replace("⁄", "/") for c in "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
}

REWRITES = [
    # Japanese. An input method gives ・ for a slash, and ー is by now a minus.
    (r"^ *答え?[は:]? *|です|くらい|[個つ]の?", ""),
    (r"およそ|約", "="),
    (r"(\d+) *分の *(\d+)", r"\2/\1"),
    (r"\b0・", "0."),
    *{"・": "/", "パ-セント": "%", "ビット": "bits", "ナット": "nats"}.items(),
    (r"\b(?:about|roughly|approx(?:imately|\.)?)", "="),
    (r" ?\bper ?cent\b", "%"),
    (r"(\d) +(?:out of|over|in) +(?=\d)", r"\1/"),
    (r"(\d) +(?:and +)?(?=\d)", r"\1 "),
    (r" *([-+/=%.]) *", r"\1"),
    (r"^ +|[ .]+$", ""),
    (r"=+", "="),
    (r"^(?!.*\bnats?\b)(?:[a-zα-ω∂][\wα-ω∂₀-₉ /]*(?:\([^=]*\))?[=:] *)+", ""),  # H =
    (r"^=| ?of the [a-z]+$", ""),
    (r"(?<=\d),(?=\d{3}[,.]\d)|(?<=,\d{3}),(?=\d{3})", ""),  # 1,000.5 and 1,000,000
    (r"(?<=\d)[ _'](?=\d{3}(?![\d/]))", ""),  # 11 000 and 0.441 860
    (r"(?<=\d{3})[ _](?=\d\d?(?![\d/.,]))", ""),  # a last, short group of decimals
]
COMMA = r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)"
WORD = r"[\d%] ?[a-z]{2}[a-z ]*(?:=|$)|\bnats?\b"
DECIMAL = r"((?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)"
NUMBER = rf"^([-+]?)(?:(\d+) (?=\d+/\d+%?$))?{DECIMAL}(?:/{DECIMAL})?(%?)$"


def rules_for(unit: str) -> dict[str, Any]:
    """Return the rules for an answer in `unit`, a plural such as "bits", or in none.

    Text is respelled, put in lower case and rewritten. If one of the `doubts` is
    then found in it, the learner is asked. Otherwise each side of an = is a `number`.
    """
    drop_unit = [(rf"(\d) ?(?:{unit}?|{_(unit)})(?==|$)", r"\1")] if unit else []
    return {
        "longest": 100,
        "respelled": RESPELLED,
        "rewrites": REWRITES + drop_unit,
        "doubts": {"unit": f"{WORD}|%" if unit else WORD, "comma": COMMA},
        "number": NUMBER,
    }


def read_numbers(text: str, rules: dict[str, Any]) -> list[float] | str:
    """Return the number on each side of an =, or the name of what is in doubt.

    >>> read_numbers("H = 1 3/4 ≈ 1,75 bits", rules_for("bits"))
    [1.75, 1.75]
    >>> read_numbers("11,000", rules_for(""))
    'comma'
    """
    if len(text) > rules["longest"]:
        return "unreadable"
    text = text.translate(str.maketrans(rules["respelled"])).lower()
    for pattern, replacement in rules["rewrites"]:
        text = re.sub(pattern, replacement, text, flags=re.ASCII)
    for doubt, pattern in rules["doubts"].items():
        if re.search(pattern, text, re.ASCII):
            return doubt
    return [_value(side, rules["number"]) for side in text.split("=")]


def _value(text: str, pattern: str) -> float:
    match = re.match(pattern, text.replace(",", "."), re.ASCII)
    if match is None:
        return math.nan
    sign, whole, top, bottom, percent = match.groups()
    size = float(whole or 0) + float(top) / (float(bottom or 1) or math.nan)
    return (-size if sign == "-" else size) / (100 if percent else 1)
