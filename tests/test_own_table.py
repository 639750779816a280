"""The form of chapter 14, filled in as a reader would."""

import subprocess
import sys
from base64 import b64encode
from pathlib import Path

import pytest

from impurity.datasets import PENGUINS_CSV
from impurity.tools.own_table import own_table

PASTED = "mass\tisle\tkind\n" + "1,5\tSão\ta\n2,25\t4\tb\n" * 6


class Reader:
    def __init__(self):
        self.parts, self.file = own_table({}), ""

    def press(self, name, **typed):
        self.parts = own_table(self.form | {"file": self.file, "pressed": name} | typed)
        return self

    def pick(self, data):
        self.file = b64encode(data).decode()
        return self.press("file")

    @property
    def form(self):
        return {part["name"]: part["value"] for part in self.parts if "value" in part}

    @property
    def tables(self):
        return [part["rows"] for part in self.parts if part["kind"] == "table"]

    @property
    def fault(self):
        return "".join(x["text"] for x in self.parts if x.get("tone") == "not-yet")


def pasting(cells=PASTED):
    return Reader().press("read", pasted=cells).press("target", target="kind")


def test_at_first_there_are_only_inputs():
    assert all("name" in part for part in own_table({}))
    assert "no table yet" in Reader().press("read").fault


def test_the_penguins():
    reader = Reader().pick(Path(PENGUINS_CSV).read_bytes())
    notes, ranked, scores, said = reader.press("target", target="species").tables
    assert ["species", "the target: 3 classes"] in notes
    assert ranked[1][1] == "flipper_length_mm <= 206.5 or missing"
    assert scores[0][1] == "right, of 86 held back" and scores[2][0] == "always Adelie"
    assert int(scores[1][1][:-1]) > 90 > 50 > int(scores[2][1][:-1])
    assert said[1][0] == "Adelie" and not reader.fault
    assert "year" not in reader.press("read", leave_out="year\n").form["new"]


@pytest.mark.parametrize(
    "new",
    ["mass;isle\n1,4;São\n2,3;4", "mass;isle\n1.4\t\n2.3\t4", "isle,mass\n?,1\n4,3"],
)
def test_new_rows_typed_or_pasted(new):
    said = pasting().press("predict", new=new).tables[-1]
    assert [row[0] for row in said] == ["prediction", "a", "b"]


def test_a_bad_new_row_keeps_the_tree_and_the_row():
    reader = pasting().press("predict", new="mass;isle\nheavy;4")
    assert "held numbers" in reader.fault and len(reader.tables) == 3
    assert "heavy" in reader.form["new"]


def test_another_table_starts_afresh():
    other = PASTED.replace("1,5", "1,6")
    for reader in (
        pasting().press("predict", pasted=other),
        pasting().pick(b"x,kind\n1,a"),
    ):
        assert not reader.tables and reader.form["target"] == "(choose a column)"
    assert reader.form["pasted"] == ""


@pytest.mark.parametrize(
    ("data", "label", "cure"),
    [
        (
            PASTED.encode("cp1252"),
            "Encoding of the file",
            {"encoding": "Western Windows"},
        ),
        (
            b"m;kind\n" + b"1.250;a\n9;b\n" * 4,
            "Decimal mark",
            {"decimal": "comma, as in 1,5"},
        ),
        (
            b"m,kind\n" + b"Aa,a\naa,b\n" * 4,
            "Columns to keep as categories",
            {"keep": "m"},
        ),
    ],
)
def test_a_cure_names_a_field_and_works(data, label, cure):
    reader = Reader().pick(data).press("target", target="kind")
    assert f'"{label}"' in reader.fault and "read_csv" not in reader.fault
    assert any(part.get("label", "").startswith(label) for part in reader.parts)
    assert reader.press("read", **cure).tables[2][1] == ["the tree", "100%"]
    assert not reader.fault


@pytest.mark.parametrize(
    "cells",
    ["kind", "kind\na", "m,kind\n1,a", 'm,kind\n1,"a', "m,kind\n1,\n", "\0", ",,,"],
)
def test_a_useless_table_gets_a_reply(cells):
    assert pasting(cells).fault


@pytest.mark.parametrize(
    "cells", ["1.125,1.125", "TRUE,", ",", "inf,1e300", '"a;b",NA']
)
def test_the_example_can_always_be_predicted(cells):
    reader = pasting("m,n,o,kind\n" + f"{cells},1,a\n{cells},2,b\n" * 4)
    assert not reader.fault and len(reader.tables[-1]) == 2


def test_only_numpy_is_needed():
    code = "import sys, impurity.tools.own_table; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "matplotlib", "sympy", "ipywidgets"} & {*loaded}
