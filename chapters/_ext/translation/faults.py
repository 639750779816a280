"""Name what in a translation has fallen behind the English, or disagrees with it."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from impurity.language import catalogue, language
from pages import translation_of
from structure import Block, inlines, page_links, walk
from translation.literals import translated
from translation.messages import Message
from translation.sections import (
    WORDS_IN_MATHS,
    marked_sections,
    to_translate,
    words_of_cells,
)

DECIMAL = re.compile(r"(?<![\d.])\d+\.\d+", re.ASCII)


def in_page(page: Path) -> Iterator[str]:
    twin = translation_of(page)
    name = f"chapters/{language()}/{page.name}"
    own = marked_sections(twin.read_text("utf-8") if twin.exists() else "")
    english = to_translate(page.read_text("utf-8"))
    if page.stem == "package-reference":  # after its opening, it stays in English
        english = dict([*english.items()][:1])
    for key, section in english.items():
        first = section[0]
        where = f"{name}, {first.text[:50]!r} (English line {first.lines.start + 1})"
        if key not in own:
            yield f"{where}: bring it up to date, and mark it `% english: {key}`"
        else:
            for fault in _differences(_prose(section), _prose(own[key])):
                yield f"{where}: {fault}"
    for key in own.keys() - english.keys():
        yield f"{name}: the English that was marked {key} has changed or gone"


def in_message(message: Message) -> Iterator[str]:
    where = f"{language()}.po, {message.text!r} from {message.file.name}"
    if not (own := catalogue(language()).get((message.context, message.text))):
        yield f"{where}: it has no translation"
    elif not message.context:
        yield from (f"{where}: {x}" for x in _differences(message.text, own))
        if _fields(own) != _fields(message.text):
            yield f"{where}: it needs the fields {_fields(message.text)}"


def in_cell(page: Path, code: str) -> Iterator[str]:
    """An f-string's braces hold code, which a translation may drop but not change."""
    words = words_of_cells(page.stem)
    for extra in _braces(translated(code, words)) - _braces(code):
        yield f"{language()}.po, in {page.stem}: the English does not compute {extra}"


def _prose(section: list[Block]) -> str:
    blocks = [*walk(section)]
    words = [x.text for x in blocks if x.kind in ("prose", "heading", "admonition")]
    return "\n\n".join(
        words + [n for x in blocks for n in x.note if n.startswith("paper:")]
    )


def _differences(english: str, own: str) -> Iterator[str]:
    """The words are free, but the formulas, figures and links must be the same."""
    for find in _statements, DECIMAL.findall, _links, _notes_for_paper:
        wanted, found = {*find(english)}, {*find(own)}
        yield from (f"it lacks {x}" for x in sorted(wanted - found))
        yield from (f"the English does not have {x}" for x in sorted(found - wanted))
    if _shows_asterisks(own) and not _shows_asterisks(english):
        yield "asterisks would show: keep punctuation outside the emphasis"


def _shows_asterisks(text: str) -> bool:
    return "*" in text and any("*" in x.content for x in inlines(text, "text"))


def _statements(text: str) -> Iterator[str]:
    """A translation may name a lone symbol more often, or less."""
    for formula in inlines(text, "math_inline") if "$" in text else []:
        latex = "".join(WORDS_IN_MATHS.sub("", formula.content).split())
        if not re.fullmatch(r"(\\?[A-Za-z]+|\d+)([_^].)?", latex):
            yield f"${latex}$"


def _links(text: str) -> list[str]:
    return [written for written, _, _ in page_links(text)]


def _notes_for_paper(text: str) -> list[str]:
    return [f"{count} notes for paper"] if (count := text.count("\npaper:")) else []


def _fields(text: str) -> set[str]:
    return {*re.findall(r"\{(\w*)(?:[!:][^}]*)?\}", re.sub(r"\$.*?\$", "", text))}


def _braces(code: str) -> set[str]:
    tree = ast.parse(code)
    fields = [x for x in ast.walk(tree) if isinstance(x, ast.FormattedValue)]
    for node in (x for field in fields for x in ast.walk(field.value)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return {*map(ast.unparse, fields)}
