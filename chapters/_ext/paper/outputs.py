"""What a cell showed when the site was built, as it should look on paper."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

import nbformat
from bs4 import BeautifulSoup, Tag
from jupyter_cache import get_cache

from impurity.language import _
from impurity.tools import as_address
from paper.fonts import drawable
from paper.markup import Content, Unprintable, Writer, call, joined, plain, table
from structure import Block, walk

Output = dict[str, Any]


def outputs_of(blocks: list[Block], notebook: Path) -> dict[range, list[Output]]:
    """Return the outputs of a page's cells, by the lines on which each cell stands."""
    ran = defaultdict(list)
    for cell in executed(notebook).cells if notebook.exists() else []:
        if cell.get("execution_count"):
            ran[cell.source.strip()].append(cell.outputs)
    try:
        return {x.lines: ran[x.text.strip()].pop(0) for x in walk(blocks, "cell")}
    except IndexError:
        raise Unprintable(f"{notebook} is missing or old. Run: make book") from None


def executed(path: Path) -> nbformat.NotebookNode:
    """For a page that it need not run again, the build saves no outputs here."""
    notebook = nbformat.read(path, 4)
    for cache in (folder / ".jupyter_cache" for folder in path.resolve().parents):
        if cache.is_dir():
            with suppress(KeyError):
                return get_cache(cache).merge_match_into_notebook(notebook)[1]
    return notebook


def shown(output: Output, label: str, presses: list[str], writer: Writer) -> Content:
    """`label` names the figure, if it is one. `presses` lead to a tool's screen."""
    data = output.get("data", {"text/plain": output.get("text")})
    if "text/markdown" in data:
        return writer.prose(data["text/markdown"])
    if "text/html" not in data:
        if [*data] != ["text/plain"]:
            raise Unprintable(f"a cell shows {[*data]}. Draw a figure with explore.")
        return call("printout", data["text/plain"].rstrip("\n"))
    html = BeautifulSoup(data["text/html"], "html.parser")
    if script := html.select_one(".tool script"):
        parts = _screen(json.loads(script.get_text()), presses)
    else:
        parts = [*_parts(html)]
    drawn, caption = [], []
    for part in parts:
        if part["kind"] == "picture":
            drawn.append(writer.picture(printable(part["svg"]), part["alt"]))
            # A tree's alt text goes on to spell out what the picture shows.
            caption.append(part["alt"].partition("\n")[0])
        elif part["kind"] == "table":
            drawn.append(table([[*map(plain, row)] for row in part["rows"]]))
        elif part["kind"] == "text" and part["text"] not in "".join(caption):
            caption.append(part["text"])
    if not drawn:
        raise Unprintable("a cell shows no picture or table. Give it a paper note.")
    if not caption:
        return joined(drawn)
    return call("plate", drawn, plain(label), [*map(plain, caption)])


def _screen(tool: dict[str, Any], presses: list[str]) -> list[Output]:
    parts, at = tool["parts"], 0
    for name in presses:
        if "screens" not in tool or name not in tool["screens"][at][1]:
            raise Unprintable(f"{tool['name']} stores no screen after {name!r}.")
        at = tool["screens"][at][1][name]
        parts = tool["screens"][at][0]
    return parts


def _parts(html: Tag) -> Iterator[Output]:
    """Read a live figure, a drawing or a table as the parts that a tool would give."""
    for image in html.select("img"):
        svg = unquote(str(image["src"]).removeprefix(as_address("")))
        yield {"kind": "picture", "svg": svg, "alt": image["alt"]}
    for grid in html.select("table"):
        rows = [[x.get_text() for x in row.select("th, td")] for row in grid("tr")]
        yield {"kind": "table", "rows": rows}
    for slider in html.select("label.control"):
        control, value = (span.get_text() for span in slider("span"))
        yield {
            "kind": "text",
            "text": _("Drawn for {control} = {value}.").format(
                control=control, value=value
            ),
        }
    for group in html.select("form.control"):
        [chosen] = group.select("label:has([checked])")
        setting = {"control": group["aria-label"], "value": chosen.get_text()}
        yield {
            "kind": "text",
            "text": _("Drawn for {control} = {value}.").format(**setting),
        }
    for paragraph in html.select("p"):
        yield {"kind": "text", "text": paragraph.get_text()}


def printable(svg: str) -> str:
    """Guard against the two things that Typst would lose from a picture in silence."""
    root = ElementTree.fromstring(svg)
    if missing := sorted({*"".join("".join(root.itertext()).split())} - drawable()):
        raise Unprintable(f"no font has {missing}, which a figure uses.")
    for path in root.findall("{*}path"):
        # A sketch's dot is a line of no length, with round ends.
        ends = path.get("d", "").removeprefix("M").split()
        if len(ends) == 4 and ends[:2] == ends[2:]:
            radius = float(path.get("stroke-width", 0)) / 2
            path.tag = path.tag.removesuffix("path") + "circle"
            path.attrib = {"cx": ends[0], "cy": ends[1], "fill": path.attrib["stroke"]}
            path.set("r", str(radius))
    return ElementTree.tostring(root, "unicode")
