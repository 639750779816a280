"""Put the numbers on the site's theorems, definitions and figures, with addresses."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from pages import places, read
from structure import walk


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", number_places, priority=400)


def number_places(app: Sphinx, doctree: nodes.document) -> None:
    file = Path(app.env.doc2path(app.env.docname))
    page, headings = places(file), walk(read(file), "heading")
    # MyST looks here for what follows the # of a link.
    slugs = app.env.metadata[app.env.docname]["myst_slugs"]
    for section, heading in zip(doctree.findall(nodes.section), headings, strict=True):
        section["ids"] = [nodes.make_id(heading.address)]  # English, in every edition
    for box in doctree.findall(nodes.admonition):
        if {"theorem", "definition"} & {*box["classes"]}:
            if not box["ids"]:
                raise ValueError(f"{box[0].astext()!r} needs a :name: for its address")
            box[0].replace_self(
                nodes.title("", "", _link(box, page[box["ids"][0]].label))
            )
    for cell in [*doctree.findall(nodes.container)]:
        if address := cell.get("cell_metadata", {}).get("name"):
            number = nodes.paragraph(ids=[address], classes=["figure-number"])
            number += _link(number, page[address].label)
            cell.parent.insert(cell.parent.index(cell), number)
    for address, block in page.items():
        name = block.label or block.text
        slugs[address] = block.lines.start, nodes.make_id(address), name


def _link(place: nodes.Element, label: str) -> nodes.reference:
    """Its name links to it, so that a reader can copy the address."""
    return nodes.reference("", label, refid=place["ids"][0], classes=["own-address"])
