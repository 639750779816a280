"""Find a page's formulas, each with the note above it that says how to check it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from structure import inlines, parse, walk

KINDS = "step", "definition", "inline", "unchecked"
KEYS = *KINDS, "scope", "given", "whole", "let", "notation", "gap"
STATEMENT = re.compile(r"=|<|>|\\le\b|\\ge\b")


@dataclass
class Formula:
    latex: str
    note: dict[str, list[str]]
    line: int
    end: int  # the line after which its tick goes

    @property
    def kind(self) -> str:
        return next(kind for kind in KINDS if self.note[kind])


class Misprint(Exception):
    """A printed formula is false, or cannot be checked."""

    def __init__(self, formula: Formula, cause: object) -> None:
        latex = " ".join(formula.latex.split())
        super().__init__(f"line {formula.line}, the equation {latex}\n{cause}")


def formulas(page: str) -> Iterator[Formula]:
    """Yield each displayed formula, and each inline one that has a note."""
    notation: list[str] = []
    blocks = [*walk(parse(page))]
    for block, following in zip(blocks, [*blocks[1:], *blocks[-1:]]):
        lines = [line for line in block.note if not line.startswith("paper:")]
        latex, end = block.text, block.lines.stop
        if block.kind != "maths":
            if not lines:
                continue
            inline = [token.content for token in inlines(block.text, "math_inline")]
            latex = ", ".join(filter(STATEMENT.search, inline))
        elif not latex.removesuffix(r"\end{aligned}").rstrip().endswith("."):
            end = following.lines.stop if following.kind == "prose" else end
        formula = Formula(latex, {key: [] for key in KEYS}, block.lines.start + 1, end)
        for key, _, words in (line.partition(": ") for line in lines):
            if key not in KEYS or not words.strip():
                raise Misprint(formula, f"A note is one of {KEYS}, a colon and words.")
            formula.note[key] += words.split("; ")
        if sum(bool(formula.note[kind]) for kind in KINDS) != 1:
            raise Misprint(formula, f"It needs a note of one of these kinds: {KINDS}.")
        notation = formula.note["notation"] = notation + formula.note["notation"]
        yield formula
