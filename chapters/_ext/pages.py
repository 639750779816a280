"""Read a page, and number its theorems, definitions, figures and exercises."""

import re
from collections import Counter
from functools import lru_cache
from pathlib import Path

from impurity.exercises import all_keys
from structure import Block, parse, walk

CHAPTERS = Path(__file__).resolve().parents[1]


def read(page: Path) -> list[Block]:
    """Return a page's blocks. They are shared, so do not change them."""
    return _numbered(page.stem, page.read_text("utf-8"))


def places(page: Path) -> dict[str, Block]:
    """Return all that a link can land on, by address."""
    return {block.address: block for block in walk(read(page)) if block.address}


def exercises(page: Path) -> list[Block]:
    return [*walk(read(page), "exercise")]


@lru_cache(maxsize=100)
def _numbered(stem: str, text: str) -> list[Block]:
    blocks, seen = parse(text), Counter[str]()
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
        "theorem": "Theorem {number}: {title}",
        "definition": "Definition {number}: {title}",
        "figure": "Figure {number}",
        "quick": "Quick question {number}",
        "review": "Question {number}",
        "exercise": "Exercise {number}",
    }
    return names[series].format(number=number, title=block.text)


def exercise_title(exercise: Block) -> str:
    """Return its label and, at the end of a chapter, its level and kind."""
    if (level := exercise.options["level"]) in ("quick", "review"):
        return exercise.label
    return f"{exercise.label} · {level} · {all_keys()[exercise.address].kind}"
