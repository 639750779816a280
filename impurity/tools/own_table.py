"""From the reader's own table to ranked questions, a drawn tree and predictions."""

import csv
import re
from base64 import b64decode
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from typing import Any
from zlib import crc32

import numpy as np

from impurity import best_split, grow, prepare, read_csv
from impurity.drawing import draw_tree, question
from impurity.language import N_, _, chosen
from impurity.splits import Split
from impurity.tables.columns import DECLARE, GIVE_DECIMAL
from impurity.tables.files import GIVE_ENCODING, GIVE_SEPARATOR
from impurity.tools import Form, Part, button, field, table, text
from impurity.tree import Tree

ENCODINGS = {
    "UTF-8": "utf-8",
    N_("Western Windows"): "cp1252",
    N_("Japanese Windows"): "cp932",
    N_("Unicode text (UTF-16)"): "utf-16",
}
DECIMALS = {
    N_("as the table shows"): None,
    N_("point, as in 1.5"): ".",
    N_("comma, as in 1,5"): ",",
}
NO_TARGET = N_("(choose a column)")
CURES = {  # the package's cures are options in Python, which this form has as fields
    DECLARE: N_('name it under "Columns to keep as categories"'),
    GIVE_DECIMAL: N_('choose the "Decimal mark" above'),
    GIVE_ENCODING: N_('choose another "Encoding of the file" above'),
    GIVE_SEPARATOR: N_("Look for a row with too many cells, or too few"),
}


def own_table(form: Form) -> list[Part]:
    """Show the inputs, and then as much as can be made of what they hold."""
    pasted = "" if form.get("pressed") == "file" else form.get("pasted", "")
    data = pasted if pasted.strip() else form.get("file", "")
    source = str(crc32(data.encode(errors="replace"))) if data else ""
    if form.get("source", "") not in ("", source):  # these belong to another table
        form = form | dict.fromkeys(["target", "leave_out", "keep", "example"], "")
    form = dict.fromkeys(["file", "target", "leave_out", "keep"], "") | form
    form["encoding"] = chosen(form.get("encoding", ""), ENCODINGS)
    form["decimal"] = chosen(form.get("decimal", ""), DECIMALS)
    if form["target"] == _(NO_TARGET):
        form["target"] = ""
    leave_out = _("Columns to leave out, one name to a line")
    keep = _("Columns to keep as categories, one name to a line")
    parts = [
        field("file", "file", _("Choose a CSV file"), ""),
        field("lines", "pasted", _("Or paste cells, with their header"), pasted),
        _choice("encoding", _("Encoding of the file"), form, ENCODINGS),
        _choice("decimal", _("Decimal mark"), form, DECIMALS),
        field("lines", "leave_out", leave_out, form["leave_out"]),
        field("lines", "keep", keep, form["keep"]),
        field("hidden", "source", "", source),
        button("read", _("Read the table")),
    ]
    try:
        if data:
            for part in _results(form, pasted):
                parts.append(part)
        elif form.get("pressed") in ("read", "file"):
            raise ValueError(
                _("there is no table yet: choose a file, or paste some cells")
            )
    except (ValueError, TypeError) as error:
        words = str(error)
        for in_python, here in CURES.items():
            words = words.replace(_(in_python), _(here))
        words = words[:1].upper() + words[1:].rstrip(_(".")) + _(".")
        parts.append(text(words, "not-yet"))
    if not any(part.get("name") == "target" for part in parts):  # kept while mending
        parts.append(field("hidden", "target", "", form["target"]))
    return parts


def _choice(name: str, label: str, form: Form, options: Iterable[str]) -> Part:
    return field("choice", name, label, _(form[name]), [*map(_, options)])


def _results(form: Form, pasted: str) -> Iterator[Part]:
    decimal, target = DECIMALS[form["decimal"]], form["target"]
    columns = read_csv(
        StringIO(pasted) if pasted.strip() else BytesIO(b64decode(form["file"])),
        encoding=ENCODINGS[form["encoding"]],
        decimal=decimal,
        categories=_names(form["keep"]),
    )
    read = (
        _("Rows read from the pasted cells: {count}.")
        if pasted.strip()
        else _("Rows read from the file: {count}.")
    )
    yield text(read.format(count=len([*columns.values()][0])))
    target, options = (
        target if target in columns else _(NO_TARGET),
        [_(NO_TARGET), *columns],
    )
    yield field("choice", "target", _("Column to predict"), target, options)
    if target not in columns:
        return
    X, y, notes = prepare(columns, target, _names(form["leave_out"]))
    yield text(_("How each column was read"), "heading")
    yield table([_("column"), _("read as")], *notes.items())

    splits = filter(None, (best_split({name: X[name]}, y) for name in X))
    if not (ranked := sorted(splits, key=lambda split: -round(split.gain, 12))):
        raise ValueError(
            _("no question helps: the rows all have one class, or are alike")
        )
    yield text(_("The best question for each column"), "heading")
    yield table(
        [_("Gini gain"), _("question")], *([f"{s.gain:.3f}", _asks(s)] for s in ranked)
    )

    test = np.random.default_rng(0).permutation(len(y)) % 4 == 0
    tree = grow(X, y, weights=~test, max_depth=3)  # a row of weight 0 is held back
    yield text(_("A tree, grown on three quarters of the rows"), "heading")
    yield draw_tree(tree)
    commonest = tree.classes[tree.root.counts.argmax()]
    always = _("always {label}").format(label=commonest)
    rules = {_("the tree"): tree.predict(X)[test], always: commonest}
    scores = ([rule, f"{np.mean(y[test] == said):.0%}"] for rule, said in rules.items())
    right = _("right, of {count} held back").format(count=test.sum())
    yield table([_("rule"), right], *scores)
    yield from _predictions(form, tree, _example(X, test.argmax(), decimal))


def _asks(split: Split) -> str:
    form = "{question}" if split.exact else _("{question} (may not be the best)")
    return form.format(question=question(split))


def _predictions(form: Form, tree: Tree, example: str) -> Iterator[Part]:
    stamp = str(crc32(example.encode(errors="replace")))
    rows = form.get("new", "") if form.get("example") == stamp else example
    yield text(_("Predict new rows"), "heading")
    yield field(
        "lines", "new", _("New rows: type or paste them under the header"), rows
    )
    yield field("hidden", "example", "", stamp)
    yield button("predict", _("Predict"))
    ours = rows.partition("\n")[0].strip() == example.partition("\n")[0].strip()
    words = [
        c.name for c in tree.root.nodes.columns if str in map(type, c.categories or ())
    ]
    file = StringIO(rows.replace("\t", ";") if ours else rows)  # pasted cells have tabs
    decimal = DECIMALS[form["decimal"]]
    new = read_csv(file, sep=";" if ours else None, decimal=decimal, categories=words)
    said = zip(tree.predict(new), *new.values())
    shown = ([label, *(_written(x, decimal) for x in row)] for label, *row in said)
    yield table([_("prediction"), *new], *shown)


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
