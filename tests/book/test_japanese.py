"""What is particular to the built Japanese edition. Other files test both editions."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from book_files import pages_with
from impurity.language import speaking

pytestmark = pytest.mark.usefixtures("japanese")
# All that is seen or read out, but for code, maths and what cells print.
WORDS = """() => {
  const page = document.body.cloneNode(true);
  page.querySelectorAll('pre, code, script, style, textarea, mjx-container, svg')
    .forEach(e => e.remove());
  const labels = [...page.querySelectorAll('*:not([type=radio])')].flatMap(e =>
    ['alt', 'title', 'aria-label', 'placeholder'].map(x => e.getAttribute(x) ?? ''));
  return [page.textContent, ...labels].join('\\n');
}"""
ENGLISH = re.compile(r"\b(?:[Tt]he|of|to|is|[Yy]our?|[Tt]his|[Aa]n) [a-z]{2,}")


@pages_with()
def test_no_english_is_left(visit, source):
    found = ENGLISH.findall(visit(source.stem).evaluate(WORDS))
    assert bool(found) == (
        source.stem in ("package-reference", "references", "glossary")
    ), found


@pages_with()
def test_both_editions_have_the_same_addresses(site, source):
    en, ja = (
        re.findall(
            r'<(?:section|\w+ class="[^"]*(?:admonition|figure))[^>]* id="([^"]+)"',
            (folder / f"chapters/{source.stem}.html").read_text("utf-8"),
        )
        for folder in (site, site / "ja")
    )
    assert en == ja != []


def test_the_twin_is_a_link_away_and_shares_the_learners_work(visit):
    with speaking("en"):
        page = visit("01-what-impure-means")
    code = page.locator("#majority-share form")
    code.get_by_role("textbox").fill("def majority_share(labels):\n    return 2")
    code.get_by_role("button", name="Check").click()
    expect(code.locator(".verdict")).to_contain_text("Not yet")
    page.locator("#share-after-merging input").fill("13/20")
    page.keyboard.press("Enter")
    said = page.locator("#share-after-merging [data-for]:visible")
    verdict = said.get_attribute("data-for")

    page.get_by_role("link", name="日本語").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(said).to_have_attribute("data-for", verdict)
    expect(code.get_by_role("textbox")).to_have_value(re.compile("return 2"))
    expect(code.locator(".verdict")).to_have_text("もう一歩です。")
    expect(page.get_by_role("main")).to_contain_text("校閲を受けていません")
    page.get_by_role("link", name="English").click()
    expect(code.locator(".verdict")).to_contain_text("first input that fails")


@pytest.mark.parametrize(
    ("stem", "field"),
    [("welcome", "#first-try input"), ("your-own-numbers", ".tool [type=text]")],
)
def test_the_enter_that_confirms_a_conversion_does_not_submit(visit, stem, field):
    page = visit(stem)
    for counts in page.locator(".tool textarea").all():
        counts.fill("9 5")
    page.locator(field).focus()
    keys = page.context.new_cdp_session(page)
    composing = {"text": "８分の３", "selectionStart": 4, "selectionEnd": 4}
    enter = {"type": "keyDown", "key": "Enter", "text": "\r"}
    keys.send("Input.imeSetComposition", composing)
    keys.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})
    keys.send("Input.insertText", {"text": "８分の３"})
    # Safari's order: the composition has ended before its Enter arrives.
    keys.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})
    reply = page.locator(":is(.right, .not-yet, .waiting):visible")
    expect(page.locator(field)).to_have_value("８分の３")
    assert reply.count() == page.locator("[aria-busy]").count() == 0
    page.keyboard.press("Enter")
    expect(reply).to_contain_text(re.compile("正解です|もう一歩です"))


@pytest.mark.parametrize(
    ("words", "address"),
    [
        ("ジニ不純度", "02-three-measures.html#definition-gini-impurity"),
        ("エントロピー", "02-three-measures.html#definition-entropy"),
        ("情報ゲイン", "09-splits-and-gain.html#definition-gain"),
        ("ラグランジュの未定乗数法", "05-lagrange-multipliers.html"),
        ("ＫＬダイバージェンス", "10-why-entropy.html#what-the-gain-measures"),
    ],
)
def test_search(visit, words, address):
    page = visit("welcome")
    page.keyboard.press("Control+k")
    page.keyboard.insert_text(words)
    page.keyboard.press("Enter")
    first = page.locator("#finder li a").first
    expect(first).to_have_attribute("href", re.compile(address))


def test_a_downloaded_notebook_replies_in_japanese(visit, tmp_path):
    page = visit("06-maximum-of-gini")
    with page.expect_download() as saving:
        page.get_by_role("link", name="ノートブックをダウンロード").click()
    notebook = nbformat.read(saving.value.path(), 4)
    with speaking("en"):  # as a reader's kernel starts
        NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = str([cell.get("outputs") for cell in notebook.cells])
    assert "✓ 検証済み" in shown and "Checked" not in shown and "No answer" not in shown
