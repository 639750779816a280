"""Theorems, definitions and figures have numbers, and links land on them."""

from playwright.sync_api import expect

from book_files import ROOT, pages_with
from pages import places
from paper.outputs import executed


def test_each_kind_is_counted_apart_within_its_chapter():
    labels = [x.label for x in places(ROOT / "chapters/09-splits-and-gain.md").values()]
    assert [x for x in labels if x.startswith(("Def", "The", "Fig"))] == [
        "Definition 9.1: gain",
        "Figure 9.1",
        "Theorem 9.1: gain is never negative",
        "Theorem 9.2: the measures can rank splits differently",
    ]


@pages_with("{code-cell}")
def test_every_picture_is_a_numbered_figure(site, source):
    run = site.parent / "jupyter_execute/chapters" / f"{source.stem}.ipynb"
    for cell in executed(run).cells:
        shown = str(cell.get("outputs"))
        drawn = "image/svg" in shown or "<svg" in shown
        if "own_table" not in cell.source:  # that one draws the reader's own tree
            assert drawn == ("name" in cell.metadata), cell.source


def test_a_link_lands_on_its_theorem_whose_name_gives_its_address(visit):
    page = visit("results")
    page.get_by_role("link", name="Evening out").click()
    name = page.get_by_role("link", name="Theorem 8.3: evening out")
    expect(name).to_be_in_viewport()
    assert name.evaluate("link => link.href") == page.url
    page.get_by_role("link", name="Figure 8.2").click()
    assert page.url.endswith("#figure-evening")
    expect(page.locator("#figure-evening + .cell img")).to_be_in_viewport()
    expect(page.locator("#figure-evening + .cell pre")).to_be_hidden()  # still folded
