"""The tools and the drawn trees, as a reader of the Japanese edition meets them."""

import re
from base64 import b64encode
from html import unescape

import pytest

from impurity import best_split, grow
from impurity.drawing import draw_tree, question
from impurity.language import speaking
from impurity.tools import practice as setter
from impurity.tools.own_table import own_table
from impurity.tools.practice import SKILLS, practice
from impurity.tools.working import read_counts, working

BORROWED = {
    "log",
    "ln",
    "CSV",
    "UTF",
    "utf",
    "Windows",
    "Shift",
    "JIS",
    "Unicode",
    "zip",
}
BIRDS = "重さ,島,種\n" + "1,北,甲\n2,北,甲\n,南,甲\n8,南,乙\n9,南,乙\n" * 4
EDITIONS = [("en", "ja"), ("ja", "en")]


@pytest.fixture(autouse=True)
def japanese():
    with speaking("ja"):
        yield


def values(parts):
    return {part["name"]: part["value"] for part in parts if "value" in part}


def shown(parts):
    words = []
    for part in parts:
        words += [part.get("text", ""), part.get("label", ""), *part.get("options", [])]
        words += [cell for row in part.get("rows", []) for cell in row]
        words += map(unescape, re.findall(r">([^<]+)</text>", part.get("svg", "")))
    return words


def english(parts):
    return {*re.findall("[A-Za-z]{2,}", " ".join(shown(parts)))} - BORROWED


def verdict(parts):
    return "".join(x["text"] for x in parts if x.get("tone") in ("right", "not-yet"))


def reading(cells, target="種", **typed):
    data = b64encode(cells if isinstance(cells, bytes) else cells.encode()).decode()
    return own_table({"file": data, "target": target, "pressed": "read"} | typed)


@pytest.mark.parametrize("tool", [practice, working, own_table])
def test_a_tool_opens_in_japanese(tool):
    assert any(shown(tool({}))) and not english(tool({}))


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("seed", range(3))
def test_practice_replies_in_japanese(skill, seed):
    worked = setter.question(skill, seed)[1]
    form = {"skill": skill, "seed": str(seed), "pressed": "check"}
    right = practice(form | {"answer": f"{float(worked.value):.5f}"})
    assert verdict(right) == "正解です。" and "計算過程" in shown(right)
    assert not english(right)
    for slip in [999, *worked.slips.values()]:
        wrong = practice(form | {"answer": f"{float(slip):.5f}"})
        assert verdict(wrong).startswith("もう一歩です。") and not english(wrong)


@pytest.mark.parametrize(("first", "second"), EDITIONS)
@pytest.mark.parametrize("place", range(1 + len(SKILLS)))
def test_practice_carries_on_in_the_other_language(first, second, place):
    def screen():
        form = {"skill": [*SKILLS][place - 1], "seed": "5", "pressed": "show"}
        return practice(form | {"choice": practice(form)[0]["options"][place]})

    with speaking(first):
        before = screen()
    with speaking(second):
        after = practice(values(before) | {"pressed": ""})
        assert after == screen() != before
    assert after[0]["value"] == after[0]["options"][place]
    tables = [x["rows"][1:] for x in (*before, *after) if "rows" in x]
    numbers = [re.findall(r"[\d./]+", str(rows)) for rows in tables if len(rows) < 8]
    assert numbers[: len(numbers) // 2] == numbers[len(numbers) // 2 :]


@pytest.mark.parametrize(
    "counts",
    [
        "9 5",
        "3 0 | 4 3",
        "3 1 | 0 0",
        "",
        "あ",
        "1 2 | 3",
        "0 0",
        "1234567",
        "1 " * 1001,
    ],
    ids=len,
)
def test_the_working_is_in_japanese(counts):
    for quantity in working({})[1]["options"]:
        for answer in "", "0.42", "0.58", "あ":
            parts = working({"counts": counts, "quantity": quantity, "answer": answer})
            assert parts[4:] and not english(parts)


@pytest.mark.parametrize(
    "typed", ["３、０｜４、３", "３　０\n４　３", "（３，０）　（４，３）"]
)
def test_counts_from_an_input_method(typed):
    assert read_counts(typed) == [[3, 0], [4, 3]]


@pytest.mark.parametrize(
    ("language", "stored", "now"),
    [("ja", "Gini gain", "ジニ利得"), ("en", "ジニ利得", "Gini gain")],
)
def test_the_chosen_quantity_is_understood_in_either_language(language, stored, now):
    with speaking(language):
        parts = working({"quantity": stored, "answer": "27/350", "pressed": ""})
    assert values(parts)["quantity"] == now and parts[4]["tone"] == "right"


def test_a_table_is_worked_through_in_japanese():
    parts = reading(BIRDS)
    assert not verdict(parts) and not english(parts)
    assert {"重さ <= 5.0 または欠損", "目的変数：2クラス", "はい", "いいえ"} <= {
        *shown(parts)
    }


@pytest.mark.parametrize(
    "encoding", ["Japanese Windows", "日本語版 Windows（Shift_JIS）"]
)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_an_encoding_is_understood_in_either_language(language, encoding):
    with speaking(language):
        parts = reading(BIRDS.encode("cp932"), encoding=encoding)
    assert not verdict(parts) and "重さ" in shown(parts)


@pytest.mark.parametrize(
    ("cells", "advice"),
    [
        (BIRDS.encode("cp932"), "「ファイルの文字コード」"),
        (b"PK\x03\x04", "名前を付けて保存"),
        ("重さ,種\n", "表が空です"),
        ("重さ;種\n1.250;甲\n9;乙\n", "「小数点の記号」"),
        ("名前,種\n" + "".join(f"鳥{k},甲\n" for k in range(30)), "名前か識別番号"),
        ("島,種\n" + "".join(f"北,{k}.5\n" for k in range(30)), "連続的な量"),
        (
            "重さ,種\n" + "".join(f"{k},甲\n" for k in [*range(30), "重い"]),
            "「カテゴリとして扱う列」",
        ),
    ],
    ids=range(7),
)
def test_a_refusal_is_in_japanese(cells, advice):
    parts = reading(cells)
    assert advice in verdict(parts) and not english(parts)


def test_a_readers_own_words_are_not_translated():
    cells = "gain,numbers,class\n" + "1,entropy,yes\n2,weight,no\n" * 6
    parts = reading(cells, "class")
    assert {"gain", "numbers", "class", "yes", "no", "gain ≤ 1.5？"} <= {*shown(parts)}
    assert "カテゴリ：entropy, weight" in shown(parts)
    drawn = shown([draw_tree(grow({"a or missing": [1, 2]}, ["yes", "no"]))])
    assert "a or missing ≤ 1.5？" in " ".join(drawn) and drawn.count("はい") == 1


@pytest.mark.parametrize(
    "cells",
    [
        [1, 2, 3],
        [None, 1, 2],
        [1, None, None],
        [True, False, False],
        ["甲", "乙", "丙"],
    ],
)
def test_every_kind_of_question_is_worded(cells):
    split = best_split({"列": cells}, list("abb"))
    assert not re.search("[a-z]", re.sub("True|False", "", question(split)))
    with speaking("en"):
        assert question(split) == split.question()
