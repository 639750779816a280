"""Python in the built pages, from file:// and with no network."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from book_files import PAGES, both_editions, python_in, slugs_in
from impurity.exercises import all_keys, check
from impurity.exercises.verdict import right
from impurity.language import _

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
RIGHT = (
    "def majority_share(labels):\n    return max(class_counts(labels)) / len(labels)"
)
FORMULAS = {"best-bag": "m/(m+n)", "gini-one-share-fixed": "1 - s^2 - (1-s)^2/(K-1)"}
WITH_PYTHON = [
    p for p in PAGES if re.search("^```{code-cell}.*\n[^:]", p.read_text("utf-8"), re.M)
]
# Maths is typeset in both, so compare the characters that were set.
SEEN = """e => [...e.querySelectorAll('p, pre, th, td, img')].map(x => {
  if (x.src) return decodeURIComponent(x.src).replace(/\\s/g, '');
  const copy = x.cloneNode(true);
  copy.querySelectorAll('mjx-assistive-mml').forEach(m => m.remove());
  copy.querySelectorAll('mjx-c').forEach(c => c.textContent = c.className);
  return copy.textContent.replace(/\\s/g, '');
}).join('').replace(/[’”“]/g, c => c === '’' ? "'" : '"')"""


def press(box, name):
    box.get_by_role("button", name=_(name), exact=True).click()


def verdict(form, answer=None):
    if answer is not None:
        form.get_by_role("textbox").fill(answer)
    press(form, "Check")
    expect(form.locator(".verdict")).to_be_visible()
    return form.locator(".status").inner_text()


@both_editions
@pytest.mark.parametrize("source", WITH_PYTHON, ids=lambda page: page.stem)
def test_each_solution_passes_and_each_cell_gives_the_books_output(visit, source):
    page = visit(source.stem)
    for slug in slugs_in(source):
        key, form = all_keys()[slug], page.locator(f"#{slug} form")
        if key.kind == "code":
            assert verdict(form).startswith(_("No answer yet.")[:-1])
            said = verdict(form, FORMULAS.get(slug) or python_in(slug)[1])
            assert said.startswith(right().words), said
        elif key.kind == "prove":
            page.locator(f"#{slug} details.proof summary").click()
            for letter in key.steps:
                form.locator(f"[data-letter={letter}] .add").dispatch_event("click")
            assert verdict(form).startswith(right().words)
    for cell in page.locator(".cell.runnable").all():
        built = "".join(x.evaluate(SEEN) for x in cell.locator(".cell_output").all())
        press(cell, "Edit and run")
        press(cell, "Run")
        expect(cell).to_have_class(re.compile("changed"))
        assert cell.locator(".status").evaluate(SEEN) == (
            built or _("It ran, and showed nothing.").replace(" ", "")
        )


def test_nothing_loads_until_it_is_asked_for_and_loading_shows(visit):
    page = visit("01-what-impure-means")
    loaded, form = (
        page.locator("script[src*='/python/']"),
        page.locator("#majority-share form"),
    )
    expect(form.locator(".sample")).to_contain_text("should return 0.6666…")
    form.get_by_label("Your code").fill(RIGHT)
    assert loaded.count() == 0 and not page.workers
    press(form, "Check")
    expect(form.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    expect(form.locator(".right")).to_be_visible()
    assert loaded.count() > 0 == page.locator("script[src*='sympy']").count()


def test_errors_endless_loops_and_stop(visit):
    form = visit("01-what-impure-means", **PHONE).locator("#majority-share form")
    said = verdict(form, "def majority_share(labels):\n    return '<b>' + len(labels)")
    assert "line 2:   return '<b>' + len(labels)" in said and ".py" not in said
    assert form.locator("b").count() == 0
    assert "only the notebook" in verdict(form, "import pandas")
    assert "still running" in verdict(
        form, "def majority_share(x):\n    while True: pass"
    )
    assert "never ends" in verdict(form, "import itertools\nsum(itertools.count())")
    press(form, "Check")
    expect(form.locator(".status")).to_have_text("Running…")
    press(form, "Stop")
    expect(form.locator(".status")).to_have_text("Stopped.")
    assert verdict(form, RIGHT).startswith("Right")


def test_the_editor_indents_and_lets_the_keyboard_go(visit):
    page = visit("01-what-impure-means")
    area, button = (
        page.get_by_label("Your code"),
        page.locator("#majority-share button").first,
    )
    area.focus()
    page.keyboard.press("Tab")  # only passing through
    expect(button).to_be_focused()
    area.fill("")
    page.keyboard.type("if a:\nb\n")
    for key in "Backspace", "c", "Enter", "Tab", "d", "Escape", "Tab":
        page.keyboard.press(key)
    expect(area).to_have_value("if a:\n    b\nc\n    d")
    expect(button).to_be_focused()


def test_a_changed_sign_is_refused_and_can_be_put_back(visit):
    page = visit("06-maximum-of-gini")
    cell = page.locator(".cell", has_text="slope = 1 - 2 * p[j] - lam")
    press(cell, "Edit and run")
    area = cell.get_by_role("textbox")
    area.fill(area.input_value().replace("p[j] - lam", "p[j] + lam"))
    expect(cell.locator(".tick")).to_be_hidden()
    area.press("Control+Enter")
    expect(cell.locator(".status")).to_contain_text("NotProved: This is false at")
    form = page.locator("#gini-one-share-fixed form")
    assert "It was read as" in verdict(form, "s/2K")
    expect(form.locator(".verdict mjx-mfrac")).to_be_visible()
    page.reload()
    expect(cell.locator(".status")).to_contain_text("This is false at")
    press(cell, "Put back")
    expect(cell.locator(".tick")).to_be_visible()


@pytest.mark.parametrize("how", ["touch", "keyboard"])
def test_a_proof_is_put_together(visit, how):
    page, slug = visit("01-what-impure-means", **PHONE), "parent-between-children"
    key, form = all_keys()[slug], page.locator(f"#{slug} form")
    *earlier, last = key.steps
    false = next(iter(key.faults))

    def use(letter, name):
        button = form.locator(f"[data-letter={letter}]").get_by_role(
            "button", name=name
        )
        button.tap() if how == "touch" else button.press("Enter")

    page.locator(f"#{slug} details.proof summary").tap()
    expect(form.locator(".step mjx-container").first).to_be_visible()
    for letter in false, *earlier[:-1], last, earlier[-1]:
        use(letter, "Add")
    assert "Your step 1" in verdict(form)
    use(false, "Remove")
    assert f"Your step {len(earlier)}" in verdict(form)
    use(last, "Down")
    assert verdict(form).startswith("Right")
    page.reload()
    expect(form.locator(".right")).to_be_attached()
    assert check(
        slug, form.locator("ol li").evaluate_all("x => x.map(e => e.dataset.letter)")
    )


def test_your_own_numbers(visit):
    tool = visit("your-own-numbers", **PHONE).locator(".tool")
    tool.get_by_label("Counts").fill("9 0 | 4 3")
    press(tool, "Show the working")
    tool.get_by_label("Counts").fill("4 0 | 2 4")  # while Python is still loading
    press(tool, "Show the working")
    expect(tool).to_contain_text("16/75")
    tool.get_by_label("Counts").fill("<img src=x>")
    press(tool, "Show the working")
    expect(tool).not_to_contain_text("16/75")
    assert tool.locator("img").count() == 0


def test_practice_goes_on_after_a_reload(visit):
    page = visit("practice", **PHONE)
    tool, seed = page.locator(".tool"), page.locator("[name=seed]")
    press(tool, "New question")
    tool.get_by_label("Your answer").fill("-77")
    first = seed.input_value()
    page.keyboard.press("Enter")
    expect(tool.locator(".not-yet")).to_be_visible()
    page.reload()
    expect(tool.locator(".not-yet")).to_be_visible()
    expect(seed).to_have_value(first)
    press(tool, "New question")
    expect(seed).not_to_have_value(first)
    expect(page.locator("[name=record]")).to_have_value(re.compile(":wrong"))


def test_your_own_table(visit):
    page = visit("14-your-own-table", **PHONE)
    tool = page.locator(".tool")
    rows = [
        f"P{k};{k % 20},5 kg;s{k % 23};{'abcdefghij'[k % 20 // 2]}"
        for k in range(70_000)
    ]
    data = "\r\n".join(["Birds", "who;<b>mass</b>;state;kind", *rows]).encode(
        "utf-8-sig"
    )
    file = {"name": "birds.csv", "mimeType": "text/csv", "buffer": data}
    tool.get_by_label("Choose a CSV file").set_input_files(file)
    tool.get_by_label("Column to predict").select_option("kind")
    expect(tool).to_contain_text("<b>mass</b> <= ")
    expect(tool).to_contain_text("left out")
    assert (
        tool.locator("img").evaluate("img => img.decode().then(() => img.width)") > 99
    )
    assert tool.locator("b").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    cells = [f"{k % 9}\t{'small' if k % 9 < 5 else 'large'}" for k in range(40)]
    tool.get_by_label("Or paste cells").fill("\n".join(["n\tsize", *cells]))
    press(tool, "Read the table")
    tool.get_by_label("Column to predict").select_option("size")
    expect(tool).to_contain_text("n <= 4.5")
    tool.get_by_label("New rows").fill("n\n777")
    press(tool, "Predict")
    expect(tool.locator("table").last).to_contain_text("large")
    assert page.evaluate("Book.memory.records.size") == 0


def test_from_a_server(site, browser):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page = browser.new_page()
        page.goto(
            f"http://127.0.0.1:{server.server_port}/chapters/01-what-impure-means.html"
        )
        assert verdict(page.locator("#majority-share form"), RIGHT).startswith("Right")
        page.reload()
        expect(page.get_by_label("Your code")).to_have_value(RIGHT)
        page.close()
        server.shutdown()
