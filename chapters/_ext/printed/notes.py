"""Find a page's formulas, each with the note above it that says how to check it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

KINDS = "step", "definition", "inline", "unchecked"
KEYS = *KINDS, "scope", "given", "whole", "let", "notation", "gap"
FORMULA = re.compile(
    r"(?P<note>(?:^% [^\n]*\n)*)\$\$(?P<display>.*?)\$\$"
    r"|(?P<inline_note>(?:^% [^\n]*\n)+)(?P<paragraph>[^\n]*)",
    re.M | re.S,
)
NOTE = re.compile(r"^% .*\n", re.M)
STATEMENT = re.compile(r"=|<|>|\\le\b|\\ge\b")


@dataclass
class Formula:
    latex: str
    note: dict[str, list[str]]
    line: int
    end: int  # its place in the page's text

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
    for match in FORMULA.finditer(page):
        latex = match["display"]
        if latex is None:
            inline = re.findall(r"\$(.*?)\$", match["paragraph"])
            latex = ", ".join(filter(STATEMENT.search, inline))
        lines = (match["note"] or match["inline_note"] or "").splitlines()
        line = page.count("\n", 0, match.start()) + len(lines) + 1
        formula = Formula(latex, {key: [] for key in KEYS}, line, match.end())
        for key, _, words in (text[2:].partition(": ") for text in lines):
            if key not in KEYS or not words.strip():
                raise Misprint(formula, f"A note is one of {KEYS}, a colon and words.")
            formula.note[key] += words.split("; ")
        if sum(bool(formula.note[kind]) for kind in KINDS) != 1:
            raise Misprint(formula, f"It needs a note of one of these kinds: {KINDS}.")
        notation = formula.note["notation"] = notation + formula.note["notation"]
        yield formula
