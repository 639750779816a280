"""The search page, and the script that holds the book's text for search.js.

A *place* is a section, or a numbered box. It has passages of plain text, and the
names by which it is known. search.js ranks a place mostly by the kind of name.
"""

import json
import pickle
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urljoin

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from plain_maths import plain_maths

BOXES = {"definition", "theorem", "exercise"}


@dataclass
class Place:
    page: str
    heading: str
    address: str
    passages: list[str] = field(default_factory=list)
    # Each is a name, its kind, and the number of the passage that explains it.
    names: list[tuple[str, str, int]] = field(default_factory=list)


@dataclass
class Link:
    """Names that one page gives to a place in another."""

    address: str
    names: list[str]
    glossary_row: str = ""


@dataclass
class Page:
    address: str
    title: str
    places: list[Place] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)


def connect(app: Sphinx) -> None:
    pages: dict[str, Page] = {}  # those that this build writes
    app.connect("config-inited", add_template)
    app.connect("builder-inited", drop_sphinx_search)
    app.connect("html-collect-pages", lambda app: [("search", {}, "search.html")])
    app.connect("doctree-resolved", partial(read_page, pages), priority=900)
    app.connect("build-finished", partial(write_index, pages))


def add_template(app: Sphinx, config: Config) -> None:
    config.templates_path.append(str(Path(__file__).parent / "templates"))


def drop_sphinx_search(app: Sphinx) -> None:
    vars(app.builder)["search"] = False


def read_page(
    pages: dict[str, Page], app: Sphinx, doctree: nodes.document, name: str
) -> None:
    top = next(doctree.findall(nodes.section))
    pages[name] = Page(app.builder.get_target_uri(name), plain(top[0]))
    add_place(pages[name], top, pages[name].address, "title")


def add_place(page: Page, node: nodes.Element, address: str, kind: str) -> None:
    heading = plain(node[0])
    place = Place(page.title, heading, address)
    page.places.append(place)
    # "2. Three measures" and "Definition 2.1: entropy" are known by each half too.
    halves = re.split(r"(?<=\d)\. |[:：]", heading, maxsplit=1)
    place.names += [(name.strip(), kind, 0) for name in sorted({heading, *halves})]
    for part in parts(node.children[1:]):
        if is_place(part):
            [inner, *_] = [*BOXES.intersection(part["classes"]), "heading"]
            add_place(page, part, f"{page.address}#{part['ids'][0]}", inner)
        elif text := plain(part):
            here = len(place.passages)
            place.passages.append(text)
            place.names += [(*name, here) for name in bold_names(part)]
            page.links += links(page, part)


def is_place(node: nodes.Element) -> bool:
    is_box = isinstance(node, nodes.admonition) and BOXES & {*node["classes"]}
    return bool(node["ids"] and (is_box or isinstance(node, nodes.section)))


def parts(children: list[nodes.Node]) -> Iterator[nodes.Element]:
    """The passages and the inner places, in order."""
    for node in children:
        if not isinstance(node, nodes.Element) or is_left_out(node):
            continue
        if is_place(node) or isinstance(node, nodes.TextElement | nodes.row):
            yield node
        else:
            yield from parts(node.children)


def is_left_out(node: nodes.Element) -> bool:
    """Markup, ticks, folded code, and whatever would give an exercise away."""
    if "exercise" in node.parent["classes"]:  # its options and replies are inline
        return isinstance(node, nodes.Inline) or "sd-dropdown" in node["classes"]
    if "sd-dropdown" in node["classes"]:  # after a slip to spot, it holds the answer
        before = node.previous_sibling()
        return isinstance(before, nodes.admonition) and "warning" in before["classes"]
    if node.get("nb_element") == "cell_code_source":
        cells = node.parent, node.parent.parent  # its fold may come between
        return any("tag_hide-input" in cell["classes"] for cell in cells)
    is_markup = isinstance(node, nodes.raw | nodes.comment)
    return is_markup or bool({"tick", "toctree-wrapper"} & {*node["classes"]})


def plain(node: nodes.Node) -> str:
    def text(node: nodes.Node) -> str:
        if isinstance(node, nodes.math | nodes.math_block):
            return plain_maths(node.astext())
        if isinstance(node, nodes.raw):
            return ""
        if isinstance(node, nodes.Text):
            return node.astext()
        between = " · " if isinstance(node, nodes.row) else ""
        return between.join(filter(None, map(text, node.children)))

    return " ".join(text(node).split())


def bold_names(passage: nodes.Element) -> Iterator[tuple[str, str]]:
    for bold in passage.findall(nodes.strong):
        name = plain(bold)
        if bold.next_node(nodes.literal):  # an entry in the package reference
            yield name.partition("(")[0], "code"
        # Bold that links elsewhere, or is a sentence like "Proof.", defines nothing.
        elif not bold.next_node(nodes.reference) and name[-1] not in ".。:：":
            yield name, "bold"


def links(page: Page, passage: nodes.Element) -> Iterator[Link]:
    is_entry = Path(page.address).stem == "glossary" and isinstance(passage, nodes.row)
    for link in passage.findall(nodes.reference):
        target = link.get("refuri", f"#{link.get('refid')}")
        address = unquote(urljoin(page.address, target))
        if is_entry:  # the last cell is the meaning, and the others are names
            names = ",".join(map(plain, passage.children[:-1]))
            yield Link(address, re.split(r"[,、] ?", names), plain(passage))
        else:
            yield Link(address, [plain(link)])


def gather(pages: list[Page]) -> list[Place]:
    """Every place, with the names that links and the glossary give it."""
    places = {place.address: place for page in pages for place in page.places}
    for link in (link for page in pages for link in page.links):
        if not (place := places.get(link.address)):
            continue
        if link.glossary_row:
            row = len(place.passages)
            place.passages.append(link.glossary_row)
            place.names += [(name, "glossary", row) for name in link.names]
        else:
            place.names += [(name, "link", 0) for name in link.names]
    return list(places.values())


def write_index(pages: dict[str, Page], app: Sphinx, error: Exception | None) -> None:
    """A script, because a page opened from a file may not fetch data."""
    if error:
        return
    earlier = Path(app.doctreedir, "places.pickle")
    pages = (pickle.loads(earlier.read_bytes()) if earlier.exists() else {}) | pages
    earlier.write_bytes(pickle.dumps(pages))
    in_order = [pages[name] for name in app.env.collect_relations() if name in pages]
    places = json.dumps(list(map(asdict, gather(in_order))), ensure_ascii=False)
    (app.outdir / "_static/places.js").write_text(f"Book.places = {places};\n", "utf-8")
