"""CSV files, as Windows, spreadsheets and people save them."""

import subprocess
import sys
from io import BytesIO, StringIO

import pytest

from impurity import grow, prepare, read_csv
from impurity.tables import files

ROWS = [
    ["mass", "length", "isle", "kind"],
    ["900", "1.5", "Biscoe", "a"],
    ["950", "", "Dream", "a"],
    ["1000", "2.25", "Dream", "b"],
    ["1200", "1.75", "São Tomé", "b"],
    ["800", "3.5", "", "c"],
    ["700", "3.25", "Biscoe", "c"],
]


def written(sep=",", end="\n", cell=lambda x: x, head=lambda x: x):
    rows = [map(head, ROWS[0]), *(map(cell, row) for row in ROWS[1:])]
    return "".join(sep.join(row) + end for row in rows)


def tree_of(data, **options):
    file = BytesIO(data if isinstance(data, bytes) else data.encode())
    X, y, _ = prepare(read_csv(file, **options), "kind")
    return str(grow(X, y)), str({name: cells.tolist() for name, cells in X.items()})


CLEAN = written()
VARIANTS = {
    "windows": "\ufeff" + written(end="\r\n"),
    "old mac": written(end="\r"),
    "tabs": written("\t"),
    "semicolons": written(";"),
    "decimal commas": written(";", cell=lambda x: x.replace(".", ",")),
    "quoted decimal commas": written(cell=lambda x: f'"{x.replace(".", ",")}"'),
    "thousands": CLEAN.replace("1000", '"1,000"').replace("1200", '"1,200"'),
    "german thousands": written(";").replace(".", ",").replace("1200", "1.200"),
    "units": written(cell=lambda x: f"{x} g" if x.isdigit() else x),
    "currency": written(cell=lambda x: f"US${x}" if x.isdigit() else x),
    "question marks": written(cell=lambda x: x or "?"),
    "NA": written(cell=lambda x: x or "NA"),
    "dash": CLEAN.replace("950,", "950,-"),
    "title": "Birds, 2020\n\n" + CLEAN,
    "padded title": "Birds;;;\nby hand;;;\n;;;\n" + written(";"),
    "separator line": "sep=;\n" + written(";"),
    "empty rows": written(end="\n,,,\n\n"),
    "padding": written(cell=lambda x: f" {x} ", head=lambda x: f"  {x}\u00a0"),
    "spare separator": written(end=",\n"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "note": CLEAN + "\nSource: a notebook\n",
    "header again": CLEAN.replace("800", ",".join(ROWS[0]) + "\n800"),
    "note with a comma": CLEAN + "Source: Smith, 2020\n",
    "title at both edges": "Birds,,,page 1\n" + CLEAN,
    "no label": CLEAN + "5,5,Dream,\n",
}


@pytest.mark.parametrize("name", VARIANTS)
def test_the_same_tree_as_a_clean_file(name):
    assert tree_of(VARIANTS[name]) == tree_of(CLEAN)
    assert "mass <= 850.0?" in tree_of(CLEAN)[0]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_and_never_guessed(encoding):
    with pytest.raises(ValueError, match=f'"{encoding}"'):
        tree_of(CLEAN.encode(encoding))
    assert tree_of(CLEAN.encode(encoding), encoding=encoding) == tree_of(CLEAN)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\xff", "spreadsheet.*Save as"),
        ("", "empty"),
        ("mass,kind\n", "empty"),
        (CLEAN.partition("\n")[2], "line 1 looks like data"),
        (CLEAN.replace("900,1.5", "900,1,5"), "line 2 has 5 cells"),
        (CLEAN.replace("length", "mass"), "both named 'mass'"),
        (CLEAN.replace("kind\n", "kind\ng,cm,,\n"), "lines 1 and 2.*units"),
        (CLEAN.replace("Dream,b", 'Dream,"b'), "quote after line 3"),
        (CLEAN + "Total,12.25,,\n", "line 8.*totals"),
    ],
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        tree_of(data)


def test_an_ambiguous_mark_is_asked_about_and_the_cure_works():
    text = "mass;kind\n900;a\n1.250;b\n"
    with pytest.raises(ValueError, match="'mass' has '1.250'.*decimal="):
        read_csv(StringIO(text))
    for decimal, value in (".", 1.25), (",", 1250):
        assert read_csv(StringIO(text), decimal=decimal)["mass"][1] == value


def test_declared_categories_are_kept_as_written():
    text = "code,where,kind\n1,NA,a\n3,na,a\n2,EU,b\n"
    table = read_csv(StringIO(text), categories=["code", "where"])
    assert table["where"].tolist() == ["NA", "na", "EU"]
    y = table.pop("kind")
    assert len(grow(table, y).root.leaves()) == 2


NARROW = "mass,kind\n1,a\n2,a\n3,b\n4,b\n"


@pytest.mark.parametrize(
    "text",
    [
        "Birds, 2020\n\n" + NARROW,
        NARROW + "\nSource: a notebook\n",
        NARROW + ",\nWeighed in the field,\n",
        NARROW.replace("\n", "\r\r\n"),
    ],
)
def test_titles_and_notes_in_a_narrow_file(text):
    assert tree_of(text) == tree_of(NARROW)


def test_sparse_rows_are_neither_titles_nor_notes():
    table = read_csv(StringIO(",,m,n\nx,p,1,2\ny,q,3,4\nz,r,5,6\n,,7,\n"))
    assert table["m"].tolist() == [1, 3, 5, 7]


def test_an_odd_first_or_last_row_is_still_a_row():
    text = ",c,kind\np,rotary,a\nq,4,b\nr,6,a\ns,8,b\nThe Red Van,,\n"
    assert read_csv(StringIO(text))["c"].tolist() == ["rotary", "4", "6", "8", None]


def test_a_category_is_not_lost_as_a_gap_and_the_cure_works():
    tree, new = grow({"c": ["none", "1", "1", "2+"]}, list("abbb")), "c\nnone\n1\n"
    with pytest.raises(ValueError, match="'c' has 'none'.*categories="):
        tree.predict(read_csv(StringIO(new)))
    assert tree.predict(read_csv(StringIO(new), categories="c")).tolist() == ["a", "b"]


def test_words_say_nothing_of_the_decimal_mark():
    table = read_csv(StringIO('m,where\n1.250,"rooms 1,2"\n2.500,hall\n'))
    assert table["m"].tolist() == [1.25, 2.5]


@pytest.mark.parametrize("inner", [";", "|", "\t"])
def test_a_separator_inside_every_cell_of_a_column_divides_nothing(inner):
    rows = [f"{k},red{inner}big,{'ab'[k % 2]}" for k in range(9)]
    table = read_csv(StringIO("\n".join(["mass,tags,kind", *rows])))
    assert [*table] == ["mass", "tags", "kind"] and len(table["mass"]) == 9


def test_cells_of_several_lines_do_not_hide_the_separator():
    text = "m;note\n" + '1;"one, two\nthree, four, five\nsix, seven"\n' * 9
    assert read_csv(StringIO(text))["m"].tolist() == [1] * 9


@pytest.mark.parametrize("cell", ["none", "4", "1st", "2.5"])
def test_a_file_of_one_row_is_read_as_training_was(cell):
    tree = grow({"c": [cell, "other", "other"]}, list("abb"))
    assert tree.predict(read_csv(StringIO(f"c,d\n{cell},1\n"))).tolist() == ["a"]


def test_a_lone_mark_is_a_gap_where_training_had_numbers():
    tree = grow({"c": [1, 2, 3]}, list("abb"))
    for new in read_csv(StringIO("c,d\n-,1\n")), {"c": ["none"]}:
        assert tree.predict(new).tolist() == ["b"]


def test_serial_numbers_with_a_gap_are_left_out():
    text = "id,m,kind\n,1,a\n" + "".join(f"{k},{k % 3},b\n" for k in range(30))
    table = read_csv(StringIO(text))
    assert "serial" in prepare(table, "kind")[2]["id"]
    table["id"] = table["id"].astype(float)
    assert "id" in prepare(table, "kind")[0]


def test_a_file_past_the_limit(monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 20)
    with pytest.raises(ValueError, match="limit"):
        tree_of(CLEAN)


def test_a_path_is_read_without_pandas(tmp_path):
    (path := tmp_path / "birds.csv").write_text(CLEAN, "utf-8")
    code = (
        f"import sys, impurity; impurity.read_csv({str(path)!r}); print(*sys.modules)"
    )
    assert b"pandas" not in subprocess.check_output([sys.executable, "-c", code])
