"""Find every message that the catalogue must hold."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml
from babel.messages.extract import extract_from_file

from impurity.exercises import all_keys
from impurity.exercises.kinds import Calculate, Choose, Key, Prove
from impurity.language import speaking
from pages import CHAPTERS
from printed.notes import formulas
from structure import parse, walk
from translation.literals import messages_in
from translation.sections import WORDS_IN_MATHS

ROOT = CHAPTERS.parent
PROGRAMS = {
    "impurity/**/*.py": "python",
    "chapters/_ext/**/*.py": "python",
    "chapters/_static/*.js": "javascript",
    "chapters/_ext/templates/*.html": "jinja2.ext:babel_extract",
}
MARKS = dict.fromkeys(["_", "N_", "Book.say"])


@dataclass(frozen=True)
class Message:
    text: str
    file: Path
    context: str | None = None  # the page, for a string in one of its cells


def all_messages() -> list[Message]:
    pages = sorted(CHAPTERS.glob("*.md"))
    return [
        *(x for pattern in PROGRAMS for x in in_programs(pattern)),
        *in_contents(),
        *(message for page in pages for message in in_page(page)),
    ]


def in_programs(pattern: str) -> Iterator[Message]:
    for file in sorted(ROOT.glob(pattern)):
        for found in extract_from_file(PROGRAMS[pattern], file, MARKS):
            yield Message(str(found[1]), file)


def in_contents() -> Iterator[Message]:
    contents = ROOT / "_toc.yml"
    for part in yaml.safe_load(contents.read_text("utf-8"))["parts"]:
        yield from [Message(part["caption"], contents)] if "caption" in part else []


def in_page(page: Path) -> Iterator[Message]:
    text = page.read_text("utf-8")
    blocks, said = parse(text), []
    for formula in formulas(text):
        said += formula.note["step"] + formula.note["scope"]
        said += WORDS_IN_MATHS.findall(formula.latex)
    for cell in walk(blocks, "cell"):
        said += _words_of_ticks(cell.text)
        if "remove-cell" not in cell.tags:
            yield from (Message(x, page, page.stem) for x in messages_in(cell.text))
    with speaking("en"):
        for exercise in walk(blocks, "exercise"):
            said += _words_of_key(all_keys()[exercise.address])
    yield from (Message(words, page) for words in said if words)


def _words_of_ticks(code: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.keyword("step" | "scope", ast.Constant(str(words))):
                yield words


def _words_of_key(key: Key) -> list[str]:
    """A key is written in plain English, and translated as it replies."""
    if isinstance(key, Choose):
        return [*(x for pair in key.options.items() for x in pair), key.reread]
    if isinstance(key, Prove):
        pairs = [(step.text, step.gives) for step in key.steps.values()]
        pairs += [*key.false.items(), *key.needless.items()]
        return [words for pair in pairs for words in pair]
    return (
        [*key.mistakes, *[key.unit] * bool(key.unit)]
        if isinstance(key, Calculate)
        else [*key.mistakes]
    )
