"""The page that sets new questions."""

import re
from collections import Counter
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from impurity import best_split, entropy, gain, gain_ratio, gini, misclassification
from impurity.tools import practice as module
from impurity.tools.practice import SKILLS, practice, question

SEEDS = range(40)
MEASURES = {"Gini": gini, "entropy": entropy, "information": entropy}


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    rng = Random(0)
    monkeypatch.setattr(module, "Random", lambda *seed: Random(*seed) if seed else rng)


def values(parts):
    return {part["name"]: part["value"] for part in parts if "value" in part}


def texts(parts):
    return [part["text"] for part in parts if part["kind"] == "text"]


def press(parts, name, **typed):
    return practice(values(parts) | typed | {"pressed": name})


def solve(skill, asked):
    """Find the answer from nothing but what the learner is shown."""
    words = asked[0]["text"]
    measure = next((m for n, m in MEASURES.items() if n in words), misclassification)
    if skill == "threshold":
        rows = asked[1]["rows"][1:]
        return best_split([[int(x)] for x, _ in rows], [y for _, y in rows]).threshold
    if skill == "multiplier":
        slopes = np.diag([2.0 * int(a) for a in re.findall(r"(\d)p.²", words)])
        ones = np.ones((len(slopes), 1))
        system = np.block([[slopes, -ones], [ones.T, 0]])
        return np.linalg.solve(system, [0] * len(slopes) + [1])[-1]
    if skill == "maximum":
        K = int(re.search(r"\d+", words)[0])
        return np.log2(K) if measure is entropy else 1 - 1 / K
    nodes = [[*map(int, n.split(","))] for n in re.findall(r"\((.*?)\)", words)]
    if skill == "ratio":
        return gain_ratio(nodes)
    return gain(nodes, measure) if skill == "gain" else measure(*nodes)


@pytest.mark.parametrize("skill", SKILLS)
def test_answers_are_right_and_slips_are_named(skill):
    seen = set()
    for seed in SEEDS:
        asked, worked = question(skill, seed)
        answer = solve(skill, asked)
        seen.add(str(asked))
        assert float(worked.value) == pytest.approx(answer)
        assert worked.judge(f"{answer:.3f}")[0]
        for why, number in worked.slips.items():
            right, reply = worked.judge(f"{float(number):.4f}")
            assert right is False and why in reply["text"]
            assert not worked.judge(f"{float(number):.3f}")[0]
    assert len(seen) > len(SEEDS) / 2


def test_the_best_threshold_is_alone_and_needs_the_weights():
    for seed in SEEDS:
        asked, worked = question("threshold", seed)
        xs, labels = zip(*asked[1]["rows"][1:])
        gains, plain = {}, {}
        for i, pair in enumerate(pairwise(map(int, xs)), 1):
            split = [[s.count("A"), s.count("B")] for s in (labels[:i], labels[i:])]
            gains[sum(pair) / 2], plain[sum(pair) / 2] = gain(split), gini(split).mean()
        assert gains.pop(worked.value) > max(gains.values()) + 1e-9
        assert plain[worked.value] > min(plain.values()) + 1e-9
        assert "weight" in worked.judge(str(min(plain, key=plain.get)))[1]["text"]


def test_the_slips_of_a_multiplier_and_a_maximum():
    for seed in SEEDS:
        asked, worked = question("multiplier", seed)
        lam, a = solve("multiplier", asked), int(re.search(r"\d", texts(asked)[0])[0])
        slips = {"sign": -lam, "value of f": lam / 2, "1/λ": 1 / lam, "p₁": lam / a / 2}
        for words, number in slips.items():
            assert words in worked.judge(str(number))[1]["text"]
        asked, worked = question("maximum", seed)
        K = re.search(r"\d+", texts(asked)[0])[0]
        assert "each share" in worked.judge(f"1/{K}")[1]["text"]
        assert "two classes" in worked.judge("1" if worked.unit else "1/2")[1]["text"]


def test_it_opens_with_only_an_invitation():
    assert [part["kind"] for part in practice({})] == ["text", "button"]


@pytest.mark.parametrize(
    ("moves", "record", "shows_working"),
    [
        (["right"], "gini:right", True),
        (["99"], "gini:wrong", False),
        (["99", "right"], "gini:wrong", True),
        (["", "what?", "1,000"], None, False),
        (["what?", "right"], "gini:right", True),
        (["show"], "gini:wrong", True),
        (["show", "right"], "gini:wrong", True),
        (["right", "show", "99"], "gini:right", True),
    ],
)
def test_the_first_attempt_is_recorded(moves, record, shows_working):
    parts = practice({"skill": "gini", "seed": "1"})
    for move in moves:
        answer = str(question("gini", 1)[1].value) if move == "right" else move
        parts = press(parts, "show" if move == "show" else "check", answer=answer)
    for shown in parts, practice(values(parts)):
        assert values(shown).get("record") == record
        assert ("The working" in texts(shown)) == shows_working


def test_a_new_question_keeps_the_choice_and_the_record():
    first = press(press([], "choice", choice="Entropy"), "show", answer="3")
    before, after = values(first), values(press(first, "new"))
    assert after["seed"] != before["seed"]
    assert (after["skill"], after["record"]) == ("entropy", "entropy:wrong")
    assert (after["stage"], after["answer"]) == ("open", "")


def test_the_mix_favours_what_was_last_wrong():
    record = " ".join(f"{s}:{'wrong' if s == 'error' else 'right'}" for s in SKILLS)
    drawn = Counter(
        values(press([], "new", record=record))["skill"] for _ in range(200)
    )
    assert drawn.keys() == SKILLS.keys()
    assert drawn.pop("error") > 3 * max(drawn.values())


@pytest.mark.parametrize("name", ["skill", "seed", "stage", "record", "choice"])
@pytest.mark.parametrize(
    "damage", ["", "-1", "²", "9" * 5000, "x:right gini:"], ids=len
)
def test_damaged_state_is_survived(name, damage):
    form = {"skill": "gain", "seed": "1", "record": "error:wrong", name: damage}
    parts = press(practice(form | {"pressed": "check"}), "new")
    assert values(parts)["skill"] in SKILLS
    assert values(parts).get("record") == (None if name == "record" else "error:wrong")


@pytest.mark.parametrize(
    ("answer", "words"),
    [("4", "divides the rows well"), ("6.5", "rows well"), ("7", "a value of x")],
)
def test_a_threshold_that_is_no_midpoint_is_explained(answer, words):
    _, worked = question("threshold", 7)  # the best cut is between 3 and 7
    right, reply = worked.judge(answer)
    assert right is False
    assert words in reply["text"]
