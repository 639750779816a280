"""From the reader's own table to ranked questions, a drawn tree and predictions."""

import csv
import re
from base64 import b64decode
from collections.abc import Iterator
from io import BytesIO, StringIO
from typing import Any
from zlib import crc32

import numpy as np

from impurity import best_split, grow, prepare, read_csv
from impurity.drawing import draw_tree
from impurity.tables.columns import DECLARE
from impurity.tools import Form, Part, button, field, table, text
from impurity.tree import Tree

ENCODINGS = {
    "UTF-8": "utf-8",
    "Western Windows": "cp1252",
    "Japanese Windows": "cp932",
    "Unicode text (UTF-16)": "utf-16",
}
DECIMALS = {
    "as the table shows": None,
    "point, as in 1.5": ".",
    "comma, as in 1,5": ",",
}
NO_TARGET = "(choose a column)"
CURES = {  # the package's cures are options in Python, which this form has as fields
    re.escape(DECLARE): 'name it under "Columns to keep as categories"',
    "give read_csv the decimal mark.*": 'choose the "Decimal mark" above',
    "give its encoding.*": 'choose another "Encoding of the file" above',
    "Give the separator.*": "Look for a row with too many cells, or too few",
}


def own_table(form: Form) -> list[Part]:
    """Show the inputs, and then as much as can be made of what they hold."""
    pasted = "" if form.get("pressed") == "file" else form.get("pasted", "")
    data = pasted if pasted.strip() else form.get("file", "")
    source = str(crc32(data.encode(errors="replace"))) if data else ""
    if form.get("source", "") not in ("", source):  # these belong to another table
        form = form | dict.fromkeys(["target", "leave_out", "keep", "example"], "")
    form = {"encoding": [*ENCODINGS][0], "decimal": [*DECIMALS][0]} | form
    form = dict.fromkeys(["file", "target", "leave_out", "keep"], "") | form
    each = ", one name to a line"
    parts = [
        field("file", "file", "Choose a CSV file", ""),
        field("lines", "pasted", "Or paste cells, with their header", pasted),
        field(
            "choice", "encoding", "Encoding of the file", form["encoding"], [*ENCODINGS]
        ),
        field("choice", "decimal", "Decimal mark", form["decimal"], [*DECIMALS]),
        field("lines", "leave_out", "Columns to leave out" + each, form["leave_out"]),
        field("lines", "keep", "Columns to keep as categories" + each, form["keep"]),
        field("hidden", "source", "", source),
        button("read", "Read the table"),
    ]
    try:
        if data:
            for part in _results(form, pasted):
                parts.append(part)
        elif form.get("pressed") in ("read", "file"):
            raise ValueError(
                "there is no table yet: choose a file, or paste some cells"
            )
    except (ValueError, TypeError) as error:
        words = str(error)
        for in_python, here in CURES.items():
            words = re.sub(in_python, here, words)
        parts.append(text(words[:1].upper() + words[1:].rstrip(".") + ".", "not-yet"))
    if not any(part.get("name") == "target" for part in parts):  # kept while mending
        parts.append(field("hidden", "target", "", form["target"]))
    return parts


def _results(form: Form, pasted: str) -> Iterator[Part]:
    decimal, target = DECIMALS.get(form["decimal"]), form["target"]
    columns = read_csv(
        StringIO(pasted) if pasted.strip() else BytesIO(b64decode(form["file"])),
        encoding=ENCODINGS.get(form["encoding"], "utf-8"),
        decimal=decimal,
        categories=_names(form["keep"]),
    )
    where = "pasted cells" if pasted.strip() else "file"
    yield text(f"Rows read from the {where}: {len([*columns.values()][0])}.")
    target = target if target in columns else NO_TARGET
    yield field("choice", "target", "Column to predict", target, [NO_TARGET, *columns])
    if target not in columns:
        return
    X, y, notes = prepare(columns, target, _names(form["leave_out"]))
    yield text("How each column was read", "heading")
    yield table(["column", "read as"], *notes.items())

    splits = filter(None, (best_split({name: X[name]}, y) for name in X))
    if not (ranked := sorted(splits, key=lambda split: -round(split.gain, 12))):
        raise ValueError("no question helps: the rows all have one class, or are alike")
    yield text("The best question for each column", "heading")
    yield table(["Gini gain", "question"], *([f"{s.gain:.3f}", s] for s in ranked))

    test = np.random.default_rng(0).permutation(len(y)) % 4 == 0
    tree = grow(X, y, weights=~test, max_depth=3)  # a row of weight 0 is held back
    yield text("A tree, grown on three quarters of the rows", "heading")
    yield draw_tree(tree)
    commonest = tree.classes[tree.root.counts.argmax()]
    rules = {"the tree": tree.predict(X)[test], f"always {commonest}": commonest}
    scores = ([rule, f"{np.mean(y[test] == said):.0%}"] for rule, said in rules.items())
    yield table(["rule", f"right, of {test.sum()} held back"], *scores)
    yield from _predictions(form, tree, _example(X, test.argmax(), decimal))


def _predictions(form: Form, tree: Tree, example: str) -> Iterator[Part]:
    stamp = str(crc32(example.encode(errors="replace")))
    rows = form.get("new", "") if form.get("example") == stamp else example
    yield text("Predict new rows", "heading")
    yield field("lines", "new", "New rows: type or paste them under the header", rows)
    yield field("hidden", "example", "", stamp)
    yield button("predict", "Predict")
    ours = rows.partition("\n")[0].strip() == example.partition("\n")[0].strip()
    words = [
        c.name for c in tree.root.nodes.columns if str in map(type, c.categories or ())
    ]
    file = StringIO(rows.replace("\t", ";") if ours else rows)  # pasted cells have tabs
    decimal = DECIMALS.get(form["decimal"])
    new = read_csv(file, sep=";" if ours else None, decimal=decimal, categories=words)
    said = zip(tree.predict(new), *new.values())
    shown = ([label, *(_written(x, decimal) for x in row)] for label, *row in said)
    yield table(["prediction", *new], *shown)


def _example(X: dict[str, np.ndarray], row: Any, decimal: str | None) -> str:
    file = StringIO()
    cells = [_written(column[row], decimal) or "?" for column in X.values()]
    csv.writer(file, delimiter=";", lineterminator="\n").writerows([X, cells])
    return file.getvalue()


def _written(cell: Any, decimal: str | None) -> str:
    if cell is None or cell != cell:
        return ""
    if not isinstance(cell, float):
        return str(cell)
    number = re.sub(r"(\.\d{3})$", r"\g<1>0", f"{cell:.15g}")  # 1.125 could be 1125
    return number.replace(".", decimal or ".")


def _names(lines: str) -> list[str]:
    return [name.strip() for name in lines.splitlines() if name.strip()]
