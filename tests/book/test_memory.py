"""The learner's work survives, and only as text."""

import json

from playwright.sync_api import expect

from book_files import address

# Version 1 of the stored form. Every later edition must still read this.
SAVED = {
    "format": "impurity-progress",
    "version": 1,
    "records": {
        "first-try": {"answer": "3/8", "reply": {"right": True}, "done": True, "at": 1},
        "same-impurity": {
            "answer": "c",
            "reply": {"right": False},
            "done": False,
            "at": 2,
        },
        "review-zero": {
            "answer": "b",
            "reply": {"right": False},
            "done": False,
            "at": 3,
        },
        "majority-share": {
            "answer": "</textarea><img src=x>",
            "reply": {
                "right": False,
                "words": r"<img src=x> $\href{javascript:0}{x}$",
                "detail": "<img src=x>",
            },
            "done": False,
            "at": 4,
        },
    },
}


def answer(page, slug, text):
    page.locator(f"#{slug} input[type=text]").fill(text)
    page.locator(f"#{slug} input[type=text]").press("Enter")


def load(page, text):
    file = {"name": "p.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator(".progress-files input").set_input_files(file)


def test_answers_survive_reload_back_and_a_restart(browser, chromium, tmp_path):
    for restarted in False, True:
        context = browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=chromium
        )
        page = context.new_page()
        page.goto(address("01-what-impure-means"))
        if not restarted:
            answer(page, "share-after-merging", "13/20")
            page.locator("#same-impurity [value=a]").check()
            page.get_by_label("Your code").fill("half written")
            page.locator(".right-next").click()
            page.go_back()
            expect(page.get_by_label("Your code")).to_have_value("half written")
            page.reload()
        expect(page.locator("#share-after-merging .right")).to_be_visible()
        expect(page.locator("#same-impurity [value=a]")).to_be_checked()
        expect(page.locator("#same-impurity [data-for=a]")).to_be_hidden()
        expect(page.get_by_label("Your code")).to_have_value("half written")
        context.close()


def test_two_tabs_lose_nothing(visit):
    first = visit("01-what-impure-means")
    second = visit("01-what-impure-means", beside=first)
    answer(first, "share-after-merging", "13/20")
    answer(second, "count-the-nodes", "15")
    for page in first, second:
        expect(page.locator("form .right:visible")).to_have_count(2)


def test_load_save_and_reset(visit):
    page = visit("progress")
    load(page, json.dumps(SAVED))
    expect(page.locator(".progress-report tr", has_text="Welcome")).to_contain_text(
        "1 of 1"
    )
    expect(page.locator(".bd-sidebar-primary a:has(.finished)")).to_have_text(
        "Welcome ✓"
    )
    expect(page.locator(".to-reread li")).to_have_count(3)
    for bad in "not JSON", "[]", json.dumps(SAVED | {"version": 2}):
        load(page, bad)
        expect(page.locator(".progress-files")).to_contain_text("Nothing was changed")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    assert json.loads(download.value.path().read_text("utf-8")) == SAVED

    chapter = visit("01-what-impure-means", beside=page)
    expect(chapter.locator("#same-impurity [data-for=c]")).to_be_visible()
    expect(chapter.get_by_label("Your code")).to_have_value("</textarea><img src=x>")
    expect(chapter.locator("#majority-share .verdict mjx-container")).to_be_attached()
    assert chapter.locator("#majority-share form :is(img, a)").count() == 0

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".finished, .to-reread li")).to_have_count(0)
    expect(chapter.locator("#same-impurity [value=c]")).not_to_be_checked()


def test_every_link_to_reread_leads_to_its_section(visit, site):
    course = visit("progress").evaluate("Object.values(Book.course).flat()")
    links = [
        exercise["address"].split("#") for exercise in course if "address" in exercise
    ]
    assert len(links) == 15
    for page, section in links:
        assert f'id="{section}"' in (site / "chapters" / page).read_text("utf-8")


def test_damaged_storage(visit):
    page = visit("welcome")
    page.evaluate("localStorage.setItem('impurity:1:first-try', '{broken')")
    page.reload()
    expect(page.locator(".memory-notice")).to_contain_text("cannot remember")
    answer(page, "first-try", "3/8")
    expect(page.locator(".finished")).to_have_count(1)


def test_blocked_storage(browser):
    page = browser.new_page()
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error(); }})"
    )
    page.goto(address("welcome"))
    expect(page.locator(".memory-notice")).to_contain_text("not let the book remember")
    answer(page, "first-try", "3/8")
    expect(page.locator("#first-try .right")).to_be_visible()
    expect(page.locator("article mjx-container").first).to_be_visible()
    assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--right')")
    page.close()


def test_an_answer_survives_a_reload_that_comes_before_it_is_stored(visit):
    page = visit("welcome")
    page.frame(url=lambda url: url.endswith("memory.html")).goto("about:blank")
    answer(page, "first-try", "3/8")
    page.reload()
    expect(page.locator("#first-try .right")).to_be_visible()
    other = visit("welcome", beside=page)
    expect(other.locator("#first-try .right")).to_be_visible()
