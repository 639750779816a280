"""A page of MyST Markdown as a tree of blocks, for all that needs its structure."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from docutils.parsers.rst import Directive
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.directives import parse_directive_text
from myst_parser.parsers.mdit import create_md_parser

CONFIG = MdParserConfig(enable_extensions={"colon_fence", "dollarmath"})
MYST = create_md_parser(CONFIG, RendererHTML)
OUTLINE = create_md_parser(CONFIG, RendererHTML).disable("inline")  # much quicker
BOXES = "admonition", "dropdown", "exercise"
KINDS = {"heading_open": "heading", "math_block": "maths", "fence": "code"}
KINDS |= {"html_block": "html", "front_matter": "front"}


@dataclass
class Block:
    """One of BOXES or KINDS, a "cell", or "prose": a paragraph, a list or a table."""

    kind: str
    source: str  # as written, without its note
    lines: range  # where that stands in the page, counting from 0
    note: list[str] = field(default_factory=list)  # the % lines above it
    text: str = ""  # a heading's words, a box's title, a formula, code or prose
    options: dict[str, Any] = field(default_factory=dict)
    children: list["Block"] = field(default_factory=list)
    level: int = 0  # of a heading
    address: str = ""  # what follows the # of a link to it
    label: str = ""  # its numbered name

    @property
    def tags(self) -> list[str]:
        return self.options.get("tags", [])


class _AnyDirective(Directive):
    optional_arguments, final_argument_whitespace, has_content = 1, True, True
    option_spec = {"name": str}  # any others are taken as they come


def parse(text: str, first_line: int = 0) -> list[Block]:
    lines, tokens = text.splitlines(), OUTLINE.parse(text)
    blocks: list[Block] = []
    note: list[str] = []
    for token, following in zip(tokens, [*tokens[1:], None]):
        if token.level or not token.map:
            continue
        start, end = token.map
        if token.type == "myst_line_comment":
            note += map(str.strip, token.content.splitlines())
            continue
        source = "\n".join(lines[start:end]).rstrip()
        place = range(first_line + start, first_line + start + source.count("\n") + 1)
        block = Block(KINDS.get(token.type, "prose"), source, place, note, source)
        if token.type == "colon_fence" or token.info.startswith("{"):
            _read_directive(block, token)
        elif block.kind == "heading" and following:
            block.text, block.level = following.content, len(token.markup)
            block.address = anchor(block.text)
        elif block.kind in ("maths", "code"):
            block.text = token.content.strip("\n")
        blocks.append(block)
        note = []
    return blocks


def _read_directive(block: Block, token: Token) -> None:
    name, _, title = token.info.strip().partition(" ")
    block.kind = name.strip("{}").removeprefix("code-")
    if block.kind not in (*BOXES, "cell"):
        raise ValueError(f"the book does not use {name}: see CONTRIBUTING.md")
    found = parse_directive_text(
        _AnyDirective, title, token.content, validate_options=False
    )
    block.options, body = found.options, "\n".join(found.body)
    block.address = block.options.get("name", "")
    if block.kind == "cell":
        block.text = body.strip("\n")
        return
    block.text = title
    block.children = parse(body, block.lines.stop - 1 - len(found.body))
    if block.kind == "exercise":
        block.address, _, block.options["level"] = title.partition(" ")


def anchor(heading: str) -> str:
    """Name a heading as Jupyter does, so that one link serves page and notebook."""
    return heading.replace(" ", "-")


def walk(blocks: Iterable[Block], *kinds: str) -> Iterator[Block]:
    """Yield every block of these kinds, or of any, in reading order."""
    for block in blocks:
        if not kinds or block.kind in kinds:
            yield block
        yield from walk(block.children, *kinds)


def inlines(markdown: str, kind: str) -> list[Token]:
    """Return the links ("link_open"), formulas ("math_inline") or the like."""
    inner = (child for token in MYST.parse(markdown) for child in token.children or [])
    return [token for token in inner if token.type == kind]


def page_links(markdown: str) -> Iterator[tuple[str, str, str]]:
    """Yield each link into the book: as it is written, its page, and its address."""
    for link in inlines(markdown, "link_open") if ".md" in markdown else []:
        written = MYST.normalizeLinkText(str(link.attrs["href"]))
        file, _, address = written.partition("#")
        if file.endswith(".md") and "/" not in file:
            yield written, file.removesuffix(".md"), address
