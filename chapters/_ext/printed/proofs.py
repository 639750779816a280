"""Prove what a printed formula says, and word its tick."""

from collections.abc import Iterator

import sympy as sp

from impurity.checks import prove
from impurity.checks.refusals import NotProved, as_typed
from impurity.checks.ticks import checked, for_which_K
from impurity.language import _
from printed.latex import Chain, Notation
from printed.notes import KINDS, Formula, Misprint, formulas

BOOK = [
    r"G(p) = 1 - \sum_i p_i^2",
    r"H(p) = -\sum_i p_i \log_2 p_i",
    r"E(p) = 1 - \max_i p_i",
    r"h(x) = -x \log_2 x - (1 - x) \log_2(1 - x)",
    "u_i = 1/K",
]
WHOLE = {"integer": True, "positive": True}


def check_page(page: str, kinds: tuple[str, ...] = KINDS) -> str:
    """Raise Misprint for a false formula. Return the page, with ticks for its notes."""
    lines = ["" if line.startswith("% ") else line for line in page.split("\n")]
    for formula in formulas(page):
        if formula.kind in kinds:
            check(formula)
    for line, words in ticks(page).items():
        lines[line - 1] += f"\n\n{words}\n"
    return "\n".join(lines)


def ticks(page: str) -> dict[int, str]:
    """Word the ticks that no cell gives, by the line after which each goes."""
    return {
        formula.end: tick(formula, steps)
        for formula in formulas(page)
        if (steps := [x for x in formula.note["step"] if f'"{x}"' not in page])
    }


def check(formula: Formula) -> None:
    if formula.kind == "unchecked":
        return
    try:
        chains, given, gaps = read(formula)
        for left, relation, right in _claims(chains, gaps):
            if relation == "tight":
                _refuse_if_strict(left, given)
            elif needs := prove(left, relation, right, given):
                part = as_typed(needs[0].expression)
                raise NotProved(f"It is undefined for some signs of {part}.")
    except (NotProved, ValueError, TypeError) as cause:
        raise Misprint(formula, cause) from None


def read(formula: Formula) -> tuple[list[Chain], list[sp.Rel], list[sp.Expr]]:
    """Return what a formula says, what it is given, and its inequalities' gaps."""
    notation, note = Notation(), formula.note
    for text in BOOK + note["notation"] + note["let"]:
        notation.define(text)
    for name in [*"KJMgijk", *note["whole"]]:
        notation.declared[name[0], "_" in name] = WHOLE
    for chain in notation.chains(", ".join(note["given"])):
        x = chain.members[0]  # p_i > 0 speaks of every entry of the list
        if x.is_symbol and chain.members[1:] == [0] and ">" in chain.relations[0]:
            sign = "positive" if chain.relations == [">"] else "nonnegative"
            name = str(x.base if x.is_Indexed else x)
            notation.declared[name, x.is_Indexed] = {sign: True}
    given = [
        sp.Rel(a, b, relation, evaluate=False)
        for chain in notation.chains(", ".join(note["given"]))
        for a, relation, b in chain.links()
    ]
    gaps = [chain.members[0] for chain in notation.chains(", ".join(note["gap"]))]
    return notation.chains(formula.latex), given, gaps


def tick(formula: Formula, steps: list[str]) -> str:
    chains, given = read(formula)[:2]
    claim = sp.Tuple(*given, *(x for chain in chains for x in chain.members))
    scopes = formula.note["scope"] or [for_which_K(claim, given)]
    if not (scope := ", ".join(map(_, scopes))):
        raise Misprint(formula, "Its note must say for which K it holds, in a scope.")
    assumed = [[f"${text}$"] for text in formula.note["given"]]
    return checked(_("; ").join(map(_, steps)), scope, assumed)._repr_markdown_()


def _claims(chains: list[Chain], gaps: list[sp.Expr]) -> Iterator[tuple]:
    """An inequality stays true when it is weakened, so its gap must be as noted."""
    if not chains or not all(chain.relations for chain in chains):
        raise ValueError("It states nothing.")
    for chain in chains:
        for a, relation, b in chain.links():
            if relation == "==":
                yield a, "==", b
            elif relation == "≈":
                yield abs((a - b).doit()), "<=", sp.Rational(1, 2 * 10**chain.places)
            elif not gaps:
                raise ValueError("Each inequality needs a gap in the note.")
            else:
                smaller, larger = (a, b) if "<" in relation else (b, a)
                yield larger, "==", sp.Add(smaller, gap := gaps.pop(0), evaluate=False)
                yield gap, relation.replace("<", ">"), 0
                if "=" in relation:
                    yield gap, "tight", 0
    if gaps:
        raise ValueError("The note has more gaps than there are inequalities.")


def _refuse_if_strict(gap: sp.Expr, given: list[sp.Rel]) -> None:
    try:
        prove(gap, ">", 0, given)
    except NotProved:
        return
    raise NotProved("Its two sides are never equal, so print a strict inequality.")
