"""Read a page, and number its theorems, definitions, figures and exercises."""

import re
from collections import Counter
from functools import lru_cache
from pathlib import Path

from impurity.exercises import all_keys
from impurity.language import N_, _, language
from structure import Block, parse, walk
from translation.sections import assemble

CHAPTERS = Path(__file__).resolve().parents[1]
LEVELS = "quick", N_("warm-up"), N_("practice"), N_("challenge"), "review"
KINDS = N_("calculate"), N_("choose"), N_("code"), N_("prove")

_assembled = lru_cache(maxsize=100)(assemble)


def read(page: Path) -> list[Block]:
    """Return a page's blocks. They are shared, so do not change them."""
    return _numbered(page.stem, page.read_text("utf-8"), source(page), language())


def source(page: Path) -> str:
    """Return the Markdown of an English page, in the language that is in force."""
    english, twin = page.read_text("utf-8"), translation_of(page)
    if language() == "en":
        return english
    return _assembled(
        page.stem, english, twin.read_text("utf-8") if twin.exists() else ""
    )


def translation_of(page: Path) -> Path:
    return page.parent / language() / page.name


def places(page: Path) -> dict[str, Block]:
    """Return all that a link can land on, by address."""
    return {block.address: block for block in walk(read(page)) if block.address}


def exercises(page: Path) -> list[Block]:
    return [*walk(read(page), "exercise")]


@lru_cache(maxsize=100)
def _numbered(stem: str, english: str, text: str, language: str) -> list[Block]:
    blocks, seen = parse(text), Counter[str]()
    for heading, twin in zip(walk(blocks, "heading"), walk(parse(english), "heading")):
        heading.address = twin.address  # so that one link serves both editions
    chapter = re.match(r"0*(\d+)-", stem)
    for block in blocks:
        if series := _series(block):
            seen[series] += 1
            prefix = f"{chapter[1]}." if chapter and series != "quick" else ""
            block.label = _label(block, series, f"{prefix}{seen[series]}")
    return blocks


def _series(block: Block) -> str:
    """Say among which of the page's blocks this one is counted, if any."""
    if block.kind == "exercise":
        level = block.options["level"]
        return level if level in ("quick", "review") else "exercise"
    if block.options.get("class") in ("theorem", "definition"):
        return block.options["class"]
    return "figure" if block.kind == "cell" and block.address else ""


def _label(block: Block, series: str, number: str) -> str:
    names = {
        "theorem": _("Theorem {number}: {title}"),
        "definition": _("Definition {number}: {title}"),
        "figure": _("Figure {number}"),
        "quick": _("Quick question {number}"),
        "review": _("Question {number}"),
        "exercise": _("Exercise {number}"),
    }
    return names[series].format(number=number, title=block.text)


def exercise_title(exercise: Block) -> str:
    """Return its label and, at the end of a chapter, its level and kind."""
    if (level := exercise.options["level"]) in ("quick", "review"):
        return exercise.label
    return f"{exercise.label} · {_(level)} · {_(all_keys()[exercise.address].kind)}"
