"""The book's search, used from file:// in Chromium."""

import json
import subprocess
import sys
from urllib.parse import quote

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from book_files import ROOT
from plain_maths import plain_maths

FIRST = [  # what is typed, the start of the first result's address, and words in it
    ("entropy", "02-three-measures.html#definition-entropy", "Definition"),
    ("what is entropy?", "02-three-measures.html#definition-entropy", "Definition"),
    ("gini", "02-three-measures", "Gini impurity"),
    ("0 log 0", "02-three-measures.html#an-absent-class", "0 log 0"),
    ("0log0", "02-three-measures.html#an-absent-class", "0 log 0"),
    ("information gain", "09-splits-and-gain", "information gain"),
    ("Lagrange", "05-lagrange-multipliers", "Lagrange"),
    ("cost complexity", "11-growing-a-tree.html#overfitting-and-pruning", "rent"),
    ("nat", "03-purity-properties.html#the-base-of-the-logarithm", "nat"),
    ("decision trees", "01-what-impure-means", "decision tree"),
    ("majorization", "08-maximum-of-error", "majorisation"),
    ("KL divergence", "10-why-entropy", "Kullback"),
    ("gini vs entropy", "13-gini-or-entropy", "Gini or entropy"),
    ("renyi", "tsallis-and-renyi", "Rényi"),
    ("quiz", "review-1", "quiz"),
    ("exercise 2.3", "02-three-measures.html#", "Exercise 2.3"),
    ("best_spl", "package-reference.html#splits", "best_split(X, y"),
    ("ccp_", "16-the-same-in-scikit-learn", "ccp_alpha"),
    ("ジニ", "02-three-measures", "ジニ不純度"),
    ("ｼﾞﾆ係数", "gini-coefficient", "ジニ係数"),
    ("えんとろぴーとは", "02-three-measures", "エントロピー"),
]
SMALL_BOOK = """# 三つの尺度

不純度には、ジニ不純度やエントロピーがある。ジニ不純度は計算しやすい。

## ジニ不純度の例

:::{admonition} 定義 2.1：ジニ不純度
:class: definition
:name: gini

二回引いたラベルが異なる確率である。
:::

:::{admonition} 間違い探し
:class: warning

エントロピーは 1 を超えない。
:::

:::{dropdown} 答え
三クラスなら超える。
:::

:::{dropdown} 証明
平方完成を使う。`<img src=x>` は文字のままである。
:::
"""


@pytest.fixture
def search(visit):
    """Go to the search page as a reader does, with Ctrl+K."""

    def open_search(words, **options):
        page = visit("welcome", **options)
        page.keyboard.press("Control+k")
        page.keyboard.type(words + "\n")
        expect(page.locator("#finder [data-when]:visible")).to_have_count(1)
        return page

    return open_search


def results(page, words=None):
    if words is not None:
        page.locator("#finder input").fill(words)
    return page.locator("#finder li")


def test_the_place_that_defines_a_term_comes_first(search):
    page = search("bit")
    for words, address, shown in FIRST:
        first = results(page, words).first
        link = first.locator("a").get_attribute("href")
        assert link.startswith(f"chapters/{address}"), words
        assert shown in first.inner_text(), words


def test_a_result_leads_to_its_section_and_back_returns(search):
    page = search("pruning")
    first = results(page, "0 log 0").first
    expect(first.locator("mark").first).to_have_text("0 log 0")
    page.keyboard.press("Enter")
    expect(first.locator("a")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="An absent class")).to_be_in_viewport()
    assert page.evaluate("Book.places") is None  # only the search page pays for it
    page.go_back()
    expect(page.locator("#finder input")).to_have_value("0 log 0")
    expect(first).to_contain_text("An absent class")
    page.locator("h1").last.click()
    page.keyboard.press("Control+k")
    expect(page.locator("#finder input")).to_be_focused()


def test_every_place_exists(site):
    script = (site / "_static/places.js").read_text("utf-8")
    places = json.loads(script[script.index("[") : script.rindex(";")])
    pages = {
        f"chapters/{p.name}": p.read_text("utf-8") for p in site.glob("chapters/*")
    }
    assert {place["address"] for place in places} > set(pages)
    for place in places:
        page, _, anchor = place["address"].partition("#")
        assert not anchor or f'id="{anchor}"' in pages[page]


def test_no_excerpt_gives_an_answer_away(search, site):
    page = search("bit")
    for stem, words, is_shown in [
        ("review-1", "which requirement does it break", True),
        ("review-1", "What is the top of each scale", False),  # a hint
        ("review-1", "so a tree would stop there too soon", False),  # a solution
        ("03-purity-properties", "Those limits are for two classes", False),  # a slip
        ("02-three-measures", "draw_tally", False),  # folded code
    ]:
        assert words in (site / f"chapters/{stem}.html").read_text("utf-8")
        quoted = " ".join(results(page, words).all_inner_texts())
        assert (words in quoted) == is_shown, words
    page.goto((site / "chapters/review-1.html").as_uri())
    replies = page.locator("[data-for]:not(:has(.math, a))").all_text_contents()
    index = (site / "_static/places.js").read_text("utf-8")
    assert replies and not [reply for reply in replies if reply in index]


def test_finding_nothing_says_what_to_try(search):
    page = search("zebra crossing")
    status = page.locator("#finder [role=status]")
    expect(status.get_by_role("link", name="glossary")).to_be_visible()
    for words in "(((", "\\", "<b>zebra</b>":
        expect(results(page, words)).to_have_count(0)
    expect(results(page, " ")).to_have_count(0)
    expect(status.get_by_text("Type a word")).to_be_visible()


def test_a_word_in_an_input_method_has_not_failed_yet(search):
    page = search("bit")
    results(page, "")
    keyboard = page.context.new_cdp_session(page)

    def compose(text):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        keyboard.send("Input.imeSetComposition", {"text": text, **caret})
        expect(page.locator("#finder input")).to_have_value(text)

    compose("けっていぎ")
    expect(page.get_by_text("Nothing was found")).to_be_hidden()
    keyboard.send("Input.insertText", {"text": "決定木"})
    expect(results(page).first).to_contain_text("decision tree")
    assert page.url.endswith("?q=" + quote("決定木"))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_on_a_phone(visit, theme):
    page = visit("welcome", viewport={"width": 375, "height": 700}, color_scheme=theme)
    page.locator(".search-button__button:visible").last.click()
    page.keyboard.type("pruning\n")
    expect(results(page).first).to_be_in_viewport()
    for words in "pruning", "zebra":
        results(page, words)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        report = Axe().run(page, "#finder", {"preload": False})
        assert not report.response["violations"]


def test_a_book_in_japanese(tmp_path, browser):
    (tmp_path / "index.md").write_text(SMALL_BOOK, "utf-8")
    (tmp_path / "conf.py").write_text(
        f"import sys; sys.path.append({str(ROOT / 'chapters/_ext')!r})\n"
        "from search_index import connect as setup\n"
        "language, html_theme = 'ja', 'sphinx_book_theme'\n"
        "extensions = ['myst_parser', 'sphinx_design']\n"
        "myst_enable_extensions = ['colon_fence']\n"
        f"html_static_path = [{str(ROOT / 'chapters/_static')!r}]\n"
        "html_js_files = ['book.js']\n",
        "utf-8",
    )
    command = [sys.executable, "-m", "sphinx", "-q", tmp_path, tmp_path / "out"]
    subprocess.run(command, check=True)
    page = browser.new_page()
    page.goto((tmp_path / "out/search.html").as_uri())
    for words in "ジニ不純度", "じに", "定義2.1", "ラベル　確率":
        link = results(page, words).first.locator("a")
        expect(link).to_have_attribute("href", "index.html#gini")
    expect(results(page, "平方完成")).to_contain_text("<img src=x>")
    expect(results(page, "三クラス")).to_have_count(0)
    page.close()


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"0 \log 0 = 0", "0 log 0 = 0"),
        (r"-\sum_i p_i \log_2 p_i", "-∑ᵢ pᵢ log₂ pᵢ"),
        (r"\frac{1}{1 - G} \le 2^H", "1/(1 - G) ≤ 2^H"),
        (r"\left(\tfrac12\right)^{K - 1}\,\text{ bits}", "(1/2)^(K - 1) bits"),
        (r"\sqrt{\varepsilon + \lambda}", "√(ε + λ)"),
    ],
)
def test_maths_reads_as_plain_text(latex, text):
    assert plain_maths(latex) == text
