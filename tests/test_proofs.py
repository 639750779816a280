"""Proofs that are put together from shuffled steps."""

import re
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from impurity.exercises import all_keys, check
from impurity.exercises.kinds import Prove
from impurity.exercises.proofs import Step
from impurity.exercises.verdict import not_tried

PROOFS = {slug: key for slug, key in all_keys().items() if isinstance(key, Prove)}
every_proof = pytest.mark.parametrize("key", PROOFS.values(), ids=PROOFS)
GINI = PROOFS["gini-four-steps"]


def sound_orders(key, how_many):
    random = Random(0)
    for _ in range(how_many):
        order = []
        while ready := [
            x for x in key.steps if x not in order and set(key.needs[x]) <= set(order)
        ]:
            order.append(random.choice(ready))
        yield order


def uses(key, letter):
    """Every step that a step rests on, directly or not."""
    return {x for need in key.needs[letter] for x in {need} | uses(key, need)}


def assert_refused(key, order, place, why):
    said = key.judge(order)
    assert not said and said.words.startswith(f"Not yet. Your step {place + 1} {why}")


@every_proof
def test_every_sound_order_passes(key):
    orders = {"".join(order) for order in sound_orders(key, 200)}
    assert len(orders) > 1 and all(key.judge(order) for order in orders)


@every_proof
def test_a_swap_is_named_at_the_first_step_that_it_leaves_unearned(key):
    for order in sound_orders(key, 10):
        for i, j in combinations(range(len(order)), 2):
            new = order.copy()
            new[i], new[j] = new[j], new[i]
            early = [k for k, x in enumerate(new) if uses(key, x) & set(new[k:])]
            if early:
                assert_refused(key, new, early[0], "is not earned")
            else:
                assert key.judge(new)


@every_proof
def test_an_omission_is_named_where_the_step_is_first_missed(key):
    for order in sound_orders(key, 10):
        for missing in order[:-1]:
            rest = [x for x in order if x != missing]
            place = min(i for i, x in enumerate(rest) if missing in uses(key, x))
            why = f"is not earned yet. First you need {key.steps[missing].gives}."
            assert_refused(key, rest, place, why)


@every_proof
def test_a_false_needless_or_repeated_step_is_named_wherever_it_stands(key):
    order = list(key.steps)
    for place in range(len(order) + 1):
        before, after = order[:place], order[place:]
        for letter, reason in key.faults.items():
            why = f"is true, but the proof does not need it. {reason}"
            if key.texts[letter] in key.false:
                why = f"is false. {reason}"
            assert_refused(key, [*before, letter, *after, *key.faults], place, why)
        for first, letter in enumerate(before, 1):
            why = f"repeats your step {first}."
            assert_refused(key, [*before, letter, *after], place, why)


@every_proof
def test_a_sound_beginning_is_not_finished(key):
    order = list(key.steps)
    for length in range(1, len(order)):
        said = key.judge(order[:length])
        assert not said and "not finished" in said.words


@every_proof
def test_the_steps_are_few_and_plain_and_their_letters_give_nothing_away(key):
    assert 6 <= len(key.steps) <= 9 and 2 <= len(set(key.faults.values())) <= 3
    assert len(key.texts) == len(key.steps) + len(key.faults)
    assert not key.judge(sorted(key.steps))
    for text in [*key.texts.values(), *key.faults.values()]:
        assert text.count("$") % 2 == 0 and not re.search(r"\$\$|\]\(|\n", text)
    assert not any(re.match(r"(So|Hence|Th(is|at))\b", t) for t in key.texts.values())


@pytest.mark.parametrize("extreme", [min, max])
def test_length_does_not_mark_the_steps_to_leave_out(extreme):
    hits = sum(
        extreme(key.texts, key=lambda x: len(key.texts[x])) in key.faults
        for key in PROOFS.values()
    )
    assert hits <= 1.5 * sum(len(k.faults) / len(k.texts) for k in PROOFS.values())


def test_letters_however_typed():
    order = list(GINI.steps)
    typed = [gap.join(order) for gap in ("", " ", ", ", " -> ", " → ", " then ", "\n")]
    typed += [str(order), " ".join(f"({x.upper()})" for x in order) + "."]
    typed += ["".join(chr(ord(x) + 0xFEE0) for x in order), order, tuple(order)]
    assert all(check("gini-four-steps", answer) for answer in typed)


def test_what_is_not_a_list_of_steps_gets_the_prompt():
    for answer in "a z", "1 2 3", 12, ["a", 1], set(GINI.steps), None:
        assert GINI.judge(answer).words == f"Answer with {GINI.prompt()}."
    assert GINI.judge([]) == GINI.judge(", ") == not_tried()


@given(st.text() | st.text("abcdefghijklm ,", max_size=8))
def test_any_text_gets_a_reply(text):
    assert GINI.judge(text).words


def test_a_false_step_is_told_from_a_needless_one_and_rewording_moves_no_letter():
    def key(first):
        steps = {"one": Step(first, "a start"), "two": Step("Done.", after="one")}
        return Prove(steps, false={"Odd.": "No."}, needless={"Even.": "Why?"})

    proof = key("Begin.")
    said = {text: proof.judge(x).words for x, text in proof.texts.items()}
    assert said["Odd."].endswith("is false. No.")
    assert said["Even."].endswith("is true, but the proof does not need it. Why?")
    assert key("Start.").needs == proof.needs


@pytest.mark.parametrize(
    "first, last, complaint",
    [
        (Step("A.", "a", after="two"), Step("B.", after="one"), "not above it"),
        (Step("A.", "a"), Step("B."), "no step uses 'one'"),
        (Step("A."), Step("B.", after="one"), "what it gives"),
    ],
)
def test_a_badly_made_key_is_refused(first, last, complaint):
    with pytest.raises(ValueError, match=complaint):
        Prove({"one": first, "two": last}, false={})
