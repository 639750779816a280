"""The book on paper, and the site's link to it."""

import os
import re
import shutil
from types import SimpleNamespace

import pytest
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from nbformat import v4
from pypdf import PdfReader

from book_files import EXERCISES, PAGES
from downloads import PDF, drop_old_pdfs, offer_pdf
from impurity import sketch
from impurity.language import _, speaking
from pages import exercises, read
from paper.book import ONLY_A_TOOL, make_pdf
from paper.chapter import on_paper, paper_note
from paper.fonts import font_files
from paper.markup import Unprintable
from paper.outputs import printable
from pdf import print_book
from structure import walk

PRINTED = [page for page in PAGES if page.stem not in ONLY_A_TOOL]
SCREEN = r"\bTry it\.|\b(slider|drag|press|click|taps?|buttons?|arrow keys|folded)\b"
MARKUP = r"\*\*\w+\*\*|\]\(|\.md\b|:::|```|\\[a-z]{3,}|\$\w|paper:|\{page\}|</?div"


@pytest.fixture
def fonts():
    try:
        return font_files()
    except Unprintable as cause:
        if shutil.which("npm"):
            raise
        pytest.skip(f"the PDF cannot be made: {cause}")


@pytest.fixture
def print_page(fonts, tmp_path):
    def printed(markdown, language="en"):
        (tmp_path / "one.md").write_text(markdown, "utf-8")
        (toc := tmp_path / "_toc.yml").write_text("root: one")
        with speaking(language):
            make_pdf(tmp_path, tmp_path, toc, tmp_path / PDF)
        return PdfReader(tmp_path / PDF).pages[-1].extract_text()

    return printed


def flat(outline):
    for item in outline:
        yield from flat(item) if isinstance(item, list) else [item]


def letters(text):
    return re.sub(r"\W", "", text)


def test_the_whole_book(site, fonts, tmp_path):
    """One test, since making the book takes a while."""
    print_book(tmp_path / PDF)
    pdf = PdfReader(tmp_path / PDF)
    texts = [" ".join(page.extract_text().split()) for page in pdf.pages]
    marks = {
        letters(mark.title): pdf.get_destination_page_number(mark)
        for mark in flat(pdf.outline)
        if letters(mark.title) in {"Hints", "Solutions", "Packagereference"}
    }
    hints, solutions = marks["Hints"], marks["Solutions"]

    bookmarked = {letters(mark.title) for mark in flat(pdf.outline)}
    contents = letters("".join(texts[1:7]))
    for page in PRINTED:
        title = letters(next(walk(read(page), "heading")).text)
        assert title in bookmarked and title in contents
    assert "Yourdesk" not in bookmarked

    # Each exercise, hint and solution names the pages of the others, and links there.
    found = [re.findall(r"(Question|Hint|Solution) on page (\d+)", x) for x in texts]
    body, at_hints, at_solutions = (
        [kind for page in part for kind, number in page]
        for part in (found[:hints], found[hints:solutions], found[solutions:])
    )
    assert body == ["Hint", "Solution"] * len(EXERCISES)
    assert at_hints == ["Question", "Solution"] * len(EXERCISES)
    assert at_solutions == ["Question"] * len(EXERCISES)
    named = pdf.named_destinations
    places = {page.indirect_reference.idnum: n for n, page in enumerate(pdf.pages, 1)}
    for page, text in zip(pdf.pages, texts):
        links = [link.get_object() for link in page.get("/Annots", [])]
        ends = [link["/Dest"] for link in links if "/Dest" in link]
        linked = {
            places[(named[x].page if isinstance(x, str) else x[0]).idnum] for x in ends
        }
        cited = re.findall(r"(?:[nt] on page|\(p\.) (\d+)", text)
        assert {*map(int, cited)} <= linked
    labels = [x.label for page in PRINTED for x in exercises(page)]
    back = " ".join(texts[solutions:])
    assert sorted(re.findall(r"(\S+ \S*?\d) ?Question on page", back)) == sorted(
        " ".join(label.split()[-2:]) for label in labels
    )
    assert "Answer:" in back and "Answer:" not in " ".join(texts[:solutions])

    whole = " ".join(texts)
    for page in PRINTED:
        for block in on_paper(read(page)):
            assert block.kind != "cell" or block.label in whole
    assert not any(page.images for page in pdf.pages), "a figure is not a vector one"
    assert "share of circles" in whole  # the label of an axis
    assert "All 12 days sorted" in whole  # a tool's last screen
    assert "正解率" in whole and "Checked (this bag" in whole
    # The reference describes the package's own sliders, and quotes its ticks.
    taught = " ".join(texts[: marks["Packagereference"]] + texts[hints:])
    assert not re.findall(f"(?i:{SCREEN})|{MARKUP}", taught)


def test_the_whole_book_in_japanese(site, fonts, japanese, tmp_path):
    print_book(tmp_path / PDF)
    pdf = PdfReader(tmp_path / PDF)
    marks = {mark.title: mark for mark in flat(pdf.outline)}
    start, end = (
        pdf.get_destination_page_number(marks[x])
        for x in ("パッケージリファレンス", "ヒント")
    )
    texts = [page.extract_text() for page in pdf.pages]
    assert not re.findall(MARKUP, taught := " ".join(texts[:start] + texts[end:]))
    taught = "".join(taught.split())  # a line may break anywhere
    assert not re.findall("スライダー|ドラッグ|クリック|ボタン|onpage", taught)
    assert taught.count(_("Hint on page {page}").split("{")[0].strip()) == len(
        EXERCISES
    )
    assert "検証済み（この袋" in taught and "答え：" not in "".join(texts[:end])


def test_each_invitation_to_play_has_words_for_paper():
    blocks = [x for page in PRINTED for x in walk(read(page), "prose")]
    invitations = [x for x in blocks if x.text.startswith("**Try it.**")]
    assert invitations and all(map(paper_note, invitations))


def test_notes_replace_a_block_and_leave_out_a_section(print_page):
    text = print_page(
        "# One\n\n% paper: Look at *it*.\nDrag it.\n\n% paper:\nTap it.\n\n"
        "% paper:\n## Form\n\nType.\n\n### Inside\n\nPaste.\n\n"
        "## Last\n\n[Practise](practice.md) #1 @home // <b\n"
    )
    assert " ".join(text.split()[:-1]) == "One Look at it. Last Practise #1 @home // <b"


def test_japanese_is_set_in_text_bold_code_and_maths(print_page):
    text = print_page("# 木\n\n決定 **純度** `葉` $\\text{利得}$\n", "ja")
    assert "木決定純度葉利得" in letters(text)


@pytest.mark.parametrize("markdown", ["ก", "`ก`", "$\\text{ก}$", "$\\nonsense$"])
def test_what_cannot_be_set_is_refused(print_page, tmp_path, markdown):
    with pytest.raises(Unprintable, match=r"ก|nonsense"):
        print_page(f"# One\n\n{markdown}\n")
    assert not (tmp_path / PDF).exists()


def test_a_cell_prints_its_cached_output_or_is_refused(print_page, tmp_path):
    page = "# One\n\n```{code-cell} ipython3\n6 * 7\n```\n"
    notebook = v4.new_notebook(cells=[cell := v4.new_code_cell("6 * 7")])
    (tmp_path / "one.ipynb").write_text(v4.writes(notebook))
    with pytest.raises(Unprintable, match="one.md.*make book"):
        print_page(page)
    cell.update(execution_count=1, outputs=[v4.new_output("stream", text="42")])
    bundle = CacheBundleIn(notebook, "one.md")
    get_cache(tmp_path / ".jupyter_cache").cache_notebook_bundle(bundle)
    assert "42" in print_page(page)


def test_a_picture_keeps_its_dots_and_all_its_letters(fonts):
    shapes = [sketch.dot(5, 6, 4), sketch.label(9, 9, "晴れ")]
    assert re.search('circle cx="5" cy="6".* r="4', printable(sketch.svg(shapes, 9, 9)))
    with pytest.raises(Unprintable, match="ก"):
        printable(sketch.svg([sketch.label(9, 9, "ก")], 9, 9))


def test_the_link_is_there_only_while_the_pdf_is_fresh(site, visit, tmp_path):
    copy = tmp_path / "html"
    heavy = shutil.ignore_patterns("python")
    shutil.copytree(site / "_static", copy / "_static", ignore=heavy)
    (copy / "chapters").mkdir()
    shutil.copy(site / "chapters/references.html", copy / "chapters")
    page = visit("references")
    link = page.get_by_role("link", name="Download the book as a PDF")
    build = SimpleNamespace(outdir=copy, srcdir=tmp_path)

    def offered():
        page.goto((copy / "chapters/references.html").as_uri())
        return link.evaluate_all("links => links.map((link) => link.href)")

    drop_old_pdfs(build, None)
    assert offered() == []
    (copy / PDF).write_bytes(b"%PDF")
    offer_pdf(copy)
    assert offered() == [(copy / PDF).as_uri()]
    drop_old_pdfs(build, None)
    assert offered() == [(copy / PDF).as_uri()]
    os.utime(copy / PDF, (0, 0))
    drop_old_pdfs(build, None)
    assert offered() == [] and not (copy / PDF).exists()
