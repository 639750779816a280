"""Write Typst: plain text, calls of the template's functions, and Markdown."""

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

import pypandoc
from markdown_it.tree import SyntaxTreeNode

from structure import MYST


class Unprintable(Exception):
    """The PDF would be wrong or incomplete, for the reason given."""


class Content(str):
    """Typst markup. Any other string is plain text."""


def plain(words: str) -> Content:
    words = re.sub(r"(?<=\w)'", "’", words)  # or Typst would give "ID3's" a prime
    return Content(re.sub(r"[!#-&(-/:-@\[-`{-~]", r"\\\g<0>", words))


def joined(parts: Any, between: str = "\n\n") -> Content:
    return Content(between.join(filter(None, parts)))


def call(function: str, *arguments: Any, **named: Any) -> Content:
    given = [*map(_value, arguments), *(f"{k}: {_value(v)}" for k, v in named.items())]
    return Content(f"#{function}({', '.join(given)});")


def _value(value: Any) -> str:
    if isinstance(value, Content):
        return f"[{value}]"
    if isinstance(value, str):
        escaped = re.sub(r'["\\\n]', lambda x: f"\\u{{{ord(x[0]):x}}}", value)
        return f'"{escaped}"'
    if isinstance(value, list):
        return f"({''.join(f'{_value(item)}, ' for item in value)})"
    return "none" if value is None else json.dumps(value)


def place(stem: str, address: str = "") -> str:
    """Name a page of the site, or a place in one, for a link to land on."""
    return f"{stem}#{address}"


def table(rows: Sequence[Sequence[Content]]) -> Content:
    """The first row is the header."""
    return call("data-table", *map(list, rows))


def code(text: str, language: str = "", sticky: bool = False) -> Content:
    """A `sticky` listing stays on the same page as what follows it."""
    return call("listing", text.strip("\n"), "python" if language else None, sticky)


class Writer:
    """Turns Markdown into Typst, and keeps the files that the result needs."""

    def __init__(self, stems: Collection[str]) -> None:
        self.stems = stems  # the pages that are printed
        self.formulas: dict[tuple[str, bool], int] = {}
        self.pictures: dict[str, str] = {}

    def files(self) -> dict[str, str]:
        return self.pictures | {"formulas.typ": _as_typst([*self.formulas])}

    def picture(self, svg: str, alt: str) -> Content:
        name = f"picture-{len(self.pictures)}.svg"
        self.pictures[name] = svg
        return call("picture", name, alt)

    def maths(self, latex: str, display: bool = False) -> Content:
        # Pandoc would space these bars as it does the one in "a divides b".
        latex = latex.replace(r"\lvert", r"\left|").replace(r"\rvert", r"\right|")
        number = self.formulas.setdefault((latex, display), len(self.formulas))
        formula = call("formulas.at", number)
        return call("roomy", formula) if r"\displaystyle" in latex else formula

    def prose(self, markdown: str) -> Content:
        return self._node(SyntaxTreeNode(MYST.parse(markdown)))

    def phrase(self, markdown: str) -> Content:
        """For a title, in which "1." starts no list."""
        return self._node(SyntaxTreeNode(MYST.parseInline(markdown)))

    def _node(self, node: SyntaxTreeNode) -> Content:
        if node.type == "table":
            rows = [row for row in node.walk() if row.type == "tr"]
            return table([[*map(self._node, row.children)] for row in rows])
        parts = [*map(self._node, node.children)]
        inner = joined(parts, "")
        match node.type:
            case "root" | "list_item":
                return joined(parts)
            case "paragraph" if inner.startswith("✓"):
                return call("tick", inner)
            case "paragraph" | "inline" | "th" | "td":
                return inner
            case "text":
                return plain(node.content)
            case "softbreak":
                return Content(" ")
            case "strong":
                return call("strong", inner)
            case "em":
                return call("emph", inner)
            case "bullet_list":
                return call("list", *parts)
            case "ordered_list":
                return call("enum", *parts, start=node.attrs.get("start", 1))
            case "code_inline":
                return call("raw", node.content)
            case "fence" | "code_block":
                return code(node.content, node.info)
            case "math_inline" | "math_block":
                return self.maths(node.content, node.type == "math_block")
            case "link":
                return self._link(node, inner)
        raise Unprintable(
            f"the book's Markdown has no {node.type}: see CONTRIBUTING.md"
        )

    def _link(self, link: SyntaxTreeNode, inner: Content) -> Content:
        written = MYST.normalizeLinkText(str(link.attrs["href"]))
        file, _, address = written.partition("#")
        if "/" in file:
            return call("web-link", link.attrs["href"], inner)
        if (stem := file.removesuffix(".md")) not in self.stems:
            return inner
        # A link that gives a chapter's number already says where to turn.
        words = "".join(node.content for node in link.children)
        numbered = stem.partition("-")[0].lstrip("0") in re.findall(r"\d+", words)
        paged = bool(address) or not numbered
        return call("book-link", place(stem, address), inner, paged=paged)


def _as_typst(formulas: list[tuple[str, bool]]) -> str:
    """Have Pandoc translate all the LaTeX at once, since it is slow to start."""

    def raw(text: str) -> dict[str, Any]:
        return {"t": "RawInline", "c": ["typst", text]}

    inlines = [raw("#let formulas = (\n")]
    for latex, display in formulas:
        style = {"t": "DisplayMath" if display else "InlineMath"}
        inlines += [{"t": "Math", "c": [style, latex]}, raw(",\n")]
    document = json.loads(pypandoc.convert_text("", "json", "markdown"))
    document["blocks"] = [{"t": "Plain", "c": [*inlines, raw(")")]}]
    options = ["--fail-if-warnings", "--wrap=none"]
    try:
        return pypandoc.convert_text(json.dumps(document), "typst", "json", options)
    except RuntimeError as cause:
        raise Unprintable(cause) from None
