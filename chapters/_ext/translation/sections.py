"""Put a translated page together, from its own prose and the rest of the English.

Each translated section is marked with a hash of the English that it says. So once the
English changes, the old translation is no longer used, and can be named.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from impurity.language import _, catalogue, language
from structure import BOXES, Block, parse, walk
from translation.literals import translated

MARK = "english: "
SHARED = "cell", "maths", "code"  # a translation has {{cell}} and so on in their places
WORDS_IN_MATHS = re.compile(r"(?<=\\text\{)[^}]*")


def sections(blocks: list[Block]) -> list[list[Block]]:
    """Divide a page at its headings. An exercise is a section by itself."""
    found: list[list[Block]] = []
    for before, block in zip([None, *blocks], blocks):
        if not before or block.kind == "heading" or _alone(before) or _alone(block):
            found.append([])
        found[-1].append(block)
    return found


def _alone(block: Block) -> bool:
    return block.kind in ("exercise", "front") or "remove-cell" in block.tags


def to_translate(english: str) -> dict[str, list[Block]]:
    """Return the sections of an English page that hold any prose, by their marks."""
    return {
        mark(section): section
        for section in sections(parse(english))
        if any(block.kind not in (*SHARED, "front") for block in section)
    }


def words_of_cells(stem: str) -> dict[str, str]:
    """Return the translations of the strings in one page's cells."""
    translations = catalogue(language()).items()
    return {text: own for (page, text), own in translations if page == stem}


def mark(section: list[Block]) -> str:
    """Hash what a translation must follow. Code may change beneath it."""
    parts = [
        (block.kind, "" if block.kind == "cell" else block.text, _for_paper(block))
        for block in walk(section)
    ]
    return sha256(repr(parts).encode()).hexdigest()[:8]


def marked_sections(text: str) -> dict[str, list[Block]]:
    """Return a translation's sections, by their marks."""
    found: dict[str, list[Block]] = {}
    section: list[Block] = []
    for block in parse(text):
        for line in block.note:
            if line.startswith(MARK):
                section = found[line.removeprefix(MARK)] = []
        section.append(block)
    return found


def assemble(stem: str, english: str, translation: str) -> str:
    """Return the whole page. A section that is not translated stays in English."""
    own, words = marked_sections(translation), words_of_cells(stem)
    blocks: list[Block] = []
    for section in sections(parse(english)):
        if "remove-cell" in section[0].tags:  # it guards the English prose
            continue
        try:
            blocks += _filled(own.get(mark(section)) or section, section, words)
        except ValueError as cause:
            raise ValueError(f"{stem}.md, section {mark(section)}: {cause}") from None
    return write(blocks) + "\n"


def draft(section: list[Block]) -> str:
    """Return a section in the form that its translation takes."""
    return f"% {MARK}{mark(section)}\n{write([*map(_emptied, section)])}"


def _emptied(block: Block) -> Block:
    note = _for_paper(block)
    if block.kind in SHARED:
        return Block("prose", f"{{{{{block.kind}}}}}", block.lines, note)
    note += ["inline"] * bool(_checks(block))
    return replace(
        block, note=note, options={}, children=[*map(_emptied, block.children)]
    )


def _filled(
    own: list[Block], english: list[Block], words: dict[str, str]
) -> Iterator[Block]:
    """Paragraphs are free. All else must come in the same order as in the English."""
    fixed = [block for block in english if _role(block)]
    if (found := [*filter(None, map(_role, own))]) != [*map(_role, fixed)]:
        raise ValueError(f"it needs {[*map(_role, fixed)]}, but has {found}")
    for block in own:
        if not _role(block):
            yield replace(block, note=_for_paper(block))
            continue
        twin = fixed.pop(0)
        note = [*map(_in_maths, _checks(twin)), *_for_paper(block)]
        if twin.kind == "maths":
            yield replace(twin, note=note, source=_in_maths(twin.source))
        elif twin.kind == "cell":
            source = twin.source.replace(twin.text, translated(twin.text, words))
            yield replace(twin, note=note, source=source)
        elif twin.kind == "code":
            yield replace(twin, note=note)
        else:
            children = [*_filled(block.children, twin.children, words)]
            yield replace(block, note=note, options=twin.options, children=children)


def _role(block: Block) -> str:
    if block.kind == "heading":
        return "#" * block.level
    if block.kind == "exercise":
        return block.text
    if block.kind != "prose":
        return block.kind
    stands_for = block.source.removeprefix("{{").removesuffix("}}")
    return stands_for if stands_for in SHARED else "inline" * bool(_checks(block))


def _for_paper(block: Block) -> list[str]:
    return [line for line in block.note if line.startswith("paper:")]


def _checks(block: Block) -> list[str]:
    return [line for line in block.note if not line.startswith(("paper:", MARK))]


def _in_maths(latex: str) -> str:
    return WORDS_IN_MATHS.sub(lambda words: _(words[0]), latex)


def write(blocks: list[Block]) -> str:
    """Turn blocks back into Markdown."""
    return "\n\n".join(map(_written, blocks))


def _written(block: Block) -> str:
    lines = [f"% {line}" for line in block.note]
    if block.kind not in BOXES:
        return "\n".join([*lines, block.source])
    fence = "::::" if block.kind == "exercise" else ":::"
    lines.append(f"{fence}{{{block.kind}}} {block.text}")
    lines += [f":{k}: {value}" for k, value in block.options.items() if k != "level"]
    return "\n".join([*lines, "", write(block.children), fence])
