"""The Japanese sources follow the English, and say so by name when they do not."""

import re
import shutil

import nbformat
import pytest

from book_files import PAGES, ROOT, pages_with
from impurity import set_language
from impurity.exercises import all_keys, check
from impurity.exercises.kinds import Calculate, Choose
from impurity.language import catalogue
from lab import update_copies
from notebook_export import export
from pages import exercises, places, read, translation_of
from structure import parse, walk
from translation import faults
from translation.literals import messages_in, translated
from translation.messages import Message, all_messages

pytestmark = pytest.mark.usefixtures("japanese")
HOW = "run chapters/_ext/translate.py: see CONTRIBUTING.md"


@pages_with()
def test_a_page_follows_the_english(source):
    assert [*faults.in_page(source)] == [], HOW
    for cell in walk(parse(source.read_text("utf-8")), "cell"):
        assert [*faults.in_cell(source, cell.text)] == []
    own = parse(translation_of(source).read_text("utf-8"))
    assert [*walk(own, "cell", "code", "maths")] == []


def test_the_catalogue_has_every_message_and_no_other():
    messages = all_messages()
    assert [x for message in messages for x in faults.in_message(message)] == [], HOW
    assert catalogue("ja").keys() - {(x.context, x.text) for x in messages} == set()


@pages_with("**Answer: ")
def test_the_printed_answers_pass(source):
    for exercise in exercises(source):
        if isinstance(all_keys()[exercise.address], Calculate | Choose):
            [printed] = re.findall(r"\*\*答え：(.+)\*\*", exercise.children[-1].source)
            assert all(check(exercise.address, form) for form in printed.split(" = "))


@pytest.fixture
def page(tmp_path):
    (tmp_path / "ja").mkdir()
    for name in "06-maximum-of-gini.md", "ja/06-maximum-of-gini.md":
        shutil.copy(ROOT / "chapters" / name, tmp_path / name)
    return tmp_path / "06-maximum-of-gini.md"


def change(file, old, new):
    assert old in (text := file.read_text("utf-8"))
    file.write_text(text.replace(old, new, 1), "utf-8")


def test_changed_english_is_named_and_shown_in_place_of_the_old_japanese(page):
    change(page, "Here $a = 0.6$.", "Put $a = 0.6$.")
    new, old = faults.in_page(page)
    assert "ja/06-maximum-of-gini.md, 'gini-share-out quick'" in new and "gone" in old
    assert "Put $a" in places(page)["gini-share-out"].source
    assert "ヒント" in places(page)["gini-from-distance"].source


def test_changed_code_reaches_the_japanese_at_once(page):
    change(page, "return x * (1 - x)", "return x - x**2")
    assert [*faults.in_page(page)] == []
    assert any("x - x**2" in cell.text for cell in walk(read(page), "cell"))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("$47/72$", "$47/73$", "lacks $47/72$"),
        ("0.87", "0.78", "does not have 0.78"),
        ("#The-four-steps", "#The-simplex", "#The-simplex"),
        ("**証明**。", "**証明。**あ", "asterisks"),
    ],
)
def test_a_slip_in_the_japanese_is_named(page, old, new, said):
    change(translation_of(page), old, new)
    assert said in "\n".join(faults.in_page(page))


def test_a_lost_formula_is_refused(page):
    change(translation_of(page), "{{maths}}", "")
    with pytest.raises(ValueError, match="06-maximum-of-gini.md.*needs.*maths"):
        read(page)


def test_a_new_message_is_named():
    [fault] = faults.in_message(Message("Quite new.", ROOT / "book.js"))
    assert "'Quite new.' from book.js: it has no translation" in fault


def test_only_the_words_of_a_cell_change():
    code = 'f("λ", "a bag", color="red")\nprint(f"{n:.2f} in "\n      "all")  # a bag'
    assert messages_in(code) == ["a bag", "{n:.2f} in all"]
    words = {"a bag": '袋"', "{n:.2f} in all": "計{n:.2f}", "red": "赤"}
    expected = 'f("λ", "袋\\"", color="red")\nprint(f"計{n:.2f}")  # a bag'
    assert translated(code, words) == expected


def test_the_terms_are_kept_to():
    allowed = "glossary", "02-three-measures", "gini-coefficient"  # they warn of these
    text = "".join(
        translation_of(x).read_text("utf-8") for x in PAGES if x.stem not in allowed
    )
    text += "".join(catalogue("ja").values())
    assert not re.findall("ジニ指数|誤分類率|閾値|加重平均|重みつき", text)


def test_each_edition_has_its_own_copies_and_links(tmp_path):
    assert update_copies(ROOT / "chapters", tmp_path) == []
    cells = nbformat.read(tmp_path / "results.ipynb", 4).cells
    assert "08-maximum-of-error.ipynb#定理-8.3：" in "".join(x.source for x in cells)
    cells = nbformat.reads(export(PAGES[0]).decode(), 4).cells
    assert 'set_language("ja")' in cells[1].source
    with pytest.raises(ValueError, match="one of"):
        set_language("Japanese")
