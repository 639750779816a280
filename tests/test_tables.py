"""Tables and labels, as people really bring them."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from impurity import best_split, class_counts, datasets, grow, prepare

Y = list("aabb")


def frame(cells, **options):
    return pd.DataFrame({"mass": pd.Series(cells, **options)})


def test_class_counts():
    assert class_counts(["b", 10, "a", 9, "b", 9.0]).tolist() == [2, 1, 1, 2]
    assert class_counts(np.array([-5, 100, -5], np.int8)).tolist() == [2, 1]
    assert class_counts([], classes=["a", "b"]).tolist() == [0, 0]
    with pytest.raises(ValueError, match="'c' is not in classes"):
        class_counts(list("ac"), classes=["a", "b"])
    with pytest.raises(ValueError, match="twice"):
        class_counts(["a"], classes=["a", "a"])


@pytest.mark.parametrize(
    "X",
    [
        frame([1, 2, 3, None]),
        frame([1, 2, 3, None], dtype="Int64"),
        frame([1, 2, 3, None], dtype="Float32"),
        frame([1, 2.0, 3, pd.NA], dtype=object),
        frame([1, 2, 3, " "], dtype=object),
        frame([1, 2, 3, np.nan], index=[9, 3, 3, 0]),
    ],
)
def test_numbers_with_gaps_in_any_dress(X):
    assert str(best_split(X, Y)) == "mass <= 2.5"


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_text_with_gaps_and_stray_spaces(dtype):
    split = best_split(frame(["low", " low ", "high", None], dtype=dtype), Y)
    assert (split.gain, split.left + split.right) in [
        (0.5, ("low", "high")),
        (0.5, ("high", "low")),
    ]


def test_yes_no_columns_with_gaps():
    assert best_split(frame([True, True, False, None], dtype="boolean"), Y).gain == 0.5


def test_numbers_can_be_declared_categories():
    tree = grow(frame([1, 3, 2, 2], dtype="category"), Y)
    assert len(tree.root.leaves()) == 2
    assert tree.predict(frame([3, 2])).tolist() == ["a", "b"]


def test_a_bare_categorical_keeps_its_order():
    sizes = pd.Categorical(list("SMLL"), list("SML"), ordered=True)
    X, y, _ = prepare({"size": sizes, "y": Y}, "y")
    assert str(best_split(X, y)) == "size <= M"


@pytest.mark.parametrize("word", ["NA", "true"])
def test_a_word_that_training_knew_stays_a_word(word):
    tree = grow(frame([word, "EU", "EU"], dtype="category"), list("abb"))
    assert tree.predict({"mass": [word]}).tolist() == ["a"]


@pytest.mark.parametrize(
    "y",
    [
        pd.Series([(1, 2), (1, 2), (3, 4), (3, 4)]),
        pa.array(["NA", "NA", "EU", "EU"]).dictionary_encode(),
        pd.cut([1, 2, 8, 9], 2),
        pd.DataFrame({"name": Y}),
    ],
)
def test_labels_of_odd_types(y):
    assert best_split([[1], [2], [3], [4]], y).gain == 0.5


def test_lookalikes_can_be_told_apart():
    X, y = (
        frame(["Aa", "aa"], dtype="category"),
        pd.Series(["May", "may"], dtype="category"),
    )
    assert grow(X, y).predict(X).tolist() == ["May", "may"]


def test_a_new_spelling_is_not_taken_for_a_new_category():
    for known, new in [(["red", "green"], "Red"), ([10, 20], "10")]:
        tree = grow(frame(known, dtype="category"), ["a", "b"])
        with pytest.raises(ValueError, match=f"has '{new}', but training spelled it"):
            tree.predict(frame([new]))


@pytest.mark.parametrize(
    "cells",
    [
        ["900", "950", "1,000", "1,200"],
        ["900 g", "950 g", "1000 g", "1 200 g"],
        ["USD 900", "USD 950", "USD 1,000", "USD 1200"],
        ["￥900", "￥950", "￥1000", "￥1200"],
        ["900,0", "950", "1.000,00", "1200"],
        [900, "９５０．０", 1000.0, "1e4"],
        ["($900)", "$950", "$1,000", "-"],
    ],
)
def test_numbers_as_people_write_them(cells):
    assert str(best_split({"mass": cells}, Y)) == "mass <= 975.0"


@pytest.mark.parametrize("odd", ["rotary", "3+", "08"])
def test_a_real_value_among_numbers_is_kept(odd):
    split = best_split({"cylinders": ["4", "6", odd, odd]}, Y)
    assert {split.left, split.right} == {("4", "6"), (odd,)}


def test_invisible_differences_are_no_differences():
    tree = grow(
        {"shop": ["caf\u00e9", "cafe\u0301 ", "inn", "inn"]}, ["a", "a ", "b", "b"]
    )
    assert str(tree).count("?") == 1 and tree.classes.tolist() == ["a", "b"]


def test_every_kind_of_table_gives_the_same_tree():
    X, y = datasets.penguins()
    columns = {name: [None if pd.isna(x) else x for x in X[name]] for name in X}
    rows = [dict(zip(columns, row)) for row in zip(*columns.values())]
    masked = {
        n: np.ma.array(X[n].fillna(0).to_numpy(), mask=X[n].isna())
        for n in X
        if n not in ("sex", "island")
    }
    declared = pl.DataFrame(columns).cast({"island": pl.Categorical})
    tree = grow(X, y)
    for table in columns, rows, columns | masked, declared, pa.table(columns):
        assert str(grow(table, y.tolist())) == str(tree)
        assert (tree.predict(table) == y).all()
    for labels in pl.Series(y.tolist()), pa.array(y.tolist()), y.to_frame():
        assert str(grow(X, labels)) == str(tree)
    hidden = np.ma.array([[1.0], [2], [3], [0]], mask=[[0], [0], [0], [1]])
    assert best_split(hidden, Y).gain == 0.5


ROWS = np.arange(300)


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("who", [f"P{k}" for k in ROWS], "names or identifiers"),
        ("who", [f"P{k // 2}" for k in ROWS], "names or identifiers"),
        ("day", [f"2020-01-{k % 9 + 1:02}" for k in ROWS], "dates"),
        ("day", [f"{k % 9 + 1}.3.2021" for k in ROWS], "dates"),
        ("day", [f"March {k % 9 + 1}, 2021" for k in ROWS], "dates"),
        ("Unnamed: 0", ROWS * 3, "serial"),
        ("PassengerId", ROWS + 892, "serial"),
        ("id", ROWS.tolist(), "serial"),
        ("id", pd.Series(ROWS, dtype="Int64"), "serial"),
        ("row", ROWS + 1, "serial"),
        ("sl.no", ROWS[::-1], "serial"),
    ],
)
def test_a_column_that_only_tells_rows_apart(name, cells, reason):
    table = {name: cells, "valid": ROWS * 7 % 301 + 5, "y": ROWS // 150}
    with pytest.raises(ValueError, match=f"'{name}'.*{reason}"):
        grow({name: cells, "valid": table["valid"]}, table["y"])
    X, _, notes = prepare(table, "y")
    assert list(X) == ["valid"] and "left out" in notes[name] and reason in notes[name]


def test_a_stray_word_among_many_numbers_is_named():
    with pytest.raises(ValueError, match="'mass' holds numbers.*also '<0.1'"):
        grow({"mass": [*map(str, ROWS[1:]), "<0.1"]}, ROWS % 2)


@pytest.mark.parametrize(
    ("trained", "new", "cause"),
    [
        (["No", "Yes"], ["no"], "has 'no', but training spelled it 'No'"),
        (["no", "yes"], [True], "held categories: no, yes, but now holds True"),
        (["no", "yes"], ["N", "Y"], "but now holds 'N'"),
        ([False, True], ["yes"], "but now holds 'yes'"),
        (["01234", "05678"], [1234], "has 1234, but training spelled it '01234'"),
        (["900 g", "1200 g"], ["1.2 kg"], "in g, but now holds numbers, in kg"),
        ([1, 2], ["one"], "held numbers"),
    ],
)
def test_predict_refuses_a_column_that_changed(trained, new, cause):
    tree = grow({"c": trained}, ["a", "b"])
    for call in tree.predict, tree.root.split.goes_left:
        with pytest.raises(ValueError, match=cause):
            call({"c": new})


def test_a_respelling_is_noticed_whichever_node_saw_the_category():
    X = {"n": [0, 0, 0, 1, 1, 1], "c": ["ash", "ash", "elm", "oak", "oak", "yew"]}
    tree = grow(X, list("aabccd"))
    for name in set(X["c"]):
        with pytest.raises(ValueError, match="spelled"):
            tree.predict({"n": [0], "c": [name.upper()]})


def test_prepare_leaves_out_rows_with_no_label_and_names_a_wrong_target():
    X, y, notes = prepare({"n": [1, 2, 3], "kind": ["a", "?", "b"]}, "kind")
    assert (X["n"].tolist(), y.tolist()) == ([1, 3], ["a", "b"])
    assert notes["kind"].endswith("left out: 1")
    with pytest.raises(ValueError, match="Did you mean 'kind'"):
        prepare({"n": [1], "kind": ["a"]}, "Kind")


def test_labels_sorted_on_their_own_are_refused():
    X, y = frame([1, 2, 3, 4]), pd.Series(list("abab")).sort_values()
    with pytest.raises(ValueError, match="different orders"):
        best_split(X, y)
    assert best_split(X, y.loc[X.index]).gain == pytest.approx(1 / 6)


def test_rows_with_two_levels_of_index():
    X = frame([1, 2, 3, 4], index=pd.MultiIndex.from_product([[1, 2], [1, 2]]))
    assert best_split(X, pd.Series(Y)).gain == 0.5


def test_a_row_of_zero_weight_is_left_out():
    split = best_split([[1], [2], [4], [9]], list("acbb"), weights=[1, 0, 1, 1])
    assert (split.threshold, split.gain) == (2.5, pytest.approx(4 / 9))


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (frame(pd.date_range("2020", periods=4)), "'mass' holds datetime.*year"),
        (frame(pd.date_range("2020", periods=4).date), "'mass' holds dates"),
        ({"a": ["1", "a", "2", "3"], "b": ["x", "b", "x", "y"]}, "row 1.*header"),
        ({"a": [1, 2, 3, 4], "b": [1]}, "'b'.*same length"),
        ("birds.csv", "read_csv"),
        (frame(2**60 + np.arange(4)), "'mass'.*subtract"),
        (frame(["male", "MALE", "x", "x"]), "'mass' has 'MALE' and 'male'"),
        (frame(["male", "ｍａｌｅ.", "x", "x"]), "two spellings"),
        (frame([2**60, 2**60 + 1, None, 3], dtype="Int64"), "'mass'.*subtract"),
        (frame([1, 2, 3]), "3 rows.*4 labels"),
        (pd.DataFrame([[1, 2]] * 4, columns=["m", "m"]), "both named 'm'"),
        ([1, 2, 3, 4], "must be a table"),
        ([[1], [2], [3], [4, 5]], "same length"),
        (pl.DataFrame({"m": [[1], [2], [3, 4], [5]]}), "one number or one piece"),
        ([[]] * 4, "empty"),
    ],
)
def test_bad_features(X, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        grow(X, Y)


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        (["a", None, "b", "b"], "missing.*row 1"),
        (np.array([1, 2, np.nan, 2]), "missing.*row 2"),
        (pd.Series(["a", "b", "b", None], name="kind"), "missing in column 'kind'"),
        (pd.Series([1, 2, None, 1], dtype="Int64"), "missing"),
        (["a", "", "b", "b"], "missing"),
        (["No", "no", "Yes"], "'No' and 'no'"),
        ([1, "1", 2], "1 and '1'"),
        (["a", "?", "b"], "missing.*row 1.*'\\?'"),
        (datasets.penguins()[0]["body_mass_g"].dropna(), "'body_mass_g' looks contin"),
        (pd.Series([0.1, 0.25, 0.7, 1.3], name="price"), "'price' looks continuous"),
        (np.arange(60) * 37, "continuous"),
        (np.arange(400) // 3 + 150, "continuous"),
        ([f"name {k}" for k in range(1001)], "limit is 1000"),
        ([[1, 2]] * 4, "one label a row"),
    ],
)
def test_bad_labels(y, cause):
    with pytest.raises(ValueError, match=cause):
        grow(np.zeros((len(y), 1)), y)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"weights": [1, -1, 2, 1]}, "must not be negative"),
        ({"weights": [1, None, 2, 1]}, "missing"),
        ({"weights": [0] * 4}, "all zero"),
        ({"weights": [1, 1]}, "4 rows"),
        ({"weights": "balanced"}, "must be numbers"),
        ({"min_leaf": 0}, "min_leaf"),
        ({"min_leaf": 0.1}, "min_leaf"),
        ({"max_depth": -1}, "max_depth"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        grow([[1], [2], [3], [4]], Y, **options)
