"""The answer forms in the built pages, worked by keyboard."""

import re

import pytest

from book_files import PAGES, both_editions, pages_with, slugs_in
from impurity.exercises import all_keys, check
from impurity.exercises.kinds import Calculate
from typed_answers import REPLIES

SHOWN = """form => [...form.querySelectorAll('[data-for]:not([hidden])')].map(p => {
  const copy = p.cloneNode(true);
  copy.querySelectorAll('.math').forEach(e => e.remove());
  return [p.className, copy.textContent];
})"""


def assert_agrees_with_the_package(form, slug, answer):
    feedback = check(slug, answer)
    plain = re.sub(r"\$.*?\$|\]\(.*?\)", "", feedback.words)
    [(verdict, text)] = form.evaluate(SHOWN)
    assert (verdict == "right") == feedback.right
    assert re.findall(r"[a-zA-Z0-9]+|\w", text) == re.findall(
        r"[a-zA-Z0-9]+|\w", plain
    ), answer


def letters(form):
    return form.get_by_role("radio").evaluate_all("all => all.map(e => e.value)")


def type_answer(form, slug, answer):
    form.get_by_role("textbox").fill(answer)
    form.page.keyboard.press("Enter")
    assert_agrees_with_the_package(form, slug, answer)


@both_editions
@pages_with("{exercise}")
def test_every_form_gives_the_keys_feedback(visit, source):
    page = visit(source.stem)
    assert page.locator(".exercise details[open], [data-for]:visible").count() == 0
    for slug in slugs_in(source):
        key, form = all_keys()[slug], page.locator(f"#{slug} form")
        if isinstance(key, Calculate):
            for number in key.value, *key.mistakes.values():
                type_answer(form, slug, f"{float(number):.3f}")
        elif key.kind == "choose":
            form.get_by_role("radio").first.press("Space")
            assert sorted(letters(form)) == list(key.texts)
            assert not re.search(r"\([a-d]\)", page.locator(f"#{slug}").text_content())
            for letter in letters(form):
                page.keyboard.press("Enter")
                assert_agrees_with_the_package(form, slug, letter)
                page.keyboard.press("ArrowDown")


@both_editions
@pytest.mark.parametrize("slug", REPLIES)
def test_answers_as_people_type_them(visit, slug):
    [source] = [p for p in PAGES if f"{{exercise}} {slug} " in p.read_text("utf-8")]
    form = visit(source.stem).locator(f"#{slug} form")
    elements = form.locator("*").count()
    for answers in [[""], *REPLIES[slug].values()]:
        for answer in answers:
            type_answer(form, slug, answer)
    assert form.locator("*").count() == elements


def test_options_are_shuffled_and_the_solution_spells_out_its_answer(visit):
    orders = set()
    for _ in range(2):
        page = visit("review-1")
        orders |= {tuple(letters(form)) for form in page.locator("form.answer").all()}
    assert len(orders) > 1  # ten shuffles agree by chance once in ten million
    solution = page.locator("#review-grouping details").last.text_content()
    assert "Answer: It rises by 1 bit." in solution


def test_a_hint_opens_by_keyboard(visit):
    page = visit("welcome")
    page.locator("#first-try button").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.get_by_text("Divide by the number of balls").is_visible()
    assert not page.get_by_text("Three of the eight").is_visible()
