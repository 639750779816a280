"""What a reader sees of a check, or of a SymPy result: typeset where that can be."""

import builtins
from collections import deque
from dataclasses import dataclass
from typing import Any

import sympy as sp

from impurity.checks import assumptions, prove
from impurity.checks.refusals import as_typed, as_written
from impurity.checks.signs import RELATIONS
from impurity.language import N_, _

SIGN_WORDS = {"positive": ">", "nonnegative": ">=", "negative": "<"}
SIGN_WORDS |= {"nonpositive": "<=", "nonzero": "!="}

Claim = tuple[str, Any, Any]  # a step's words, and its two sides
history: deque[Claim] = deque(maxlen=200)  # the build compares these with the prose


@dataclass(repr=False)
class Typeset:
    """Words and formulas, in order."""

    parts: list[Any]
    style: str = ""

    def __repr__(self) -> str:
        return "".join(x if isinstance(x, str) else _plain(x) for x in self.parts)

    def _repr_markdown_(self) -> str:
        return "".join(
            x
            if isinstance(x, str)
            else f"${self.style}{sp.latex(x, ln_notation=True)}$"
            for x in self.parts
        )


def show(*results: Any) -> None:
    """Typeset SymPy's results, one to a line, with ln for the natural logarithm.

    A solution from `sympy.solve` is shown as equations.

    >>> x, y = sp.symbols("x y")
    >>> show({x: sp.log(2), y: 1})
    x = ln(2), y = 1
    """
    for result in results:
        if isinstance(result, dict):
            result = [sp.Eq(*pair, evaluate=False) for pair in result.items()]
        listed = result if isinstance(result, list | tuple) else [result]
        parts = _joined([[sp.sympify(x, strict=True)] for x in listed], ", ")
        _display(Typeset(parts, r"\displaystyle "))


def tick(
    left: Any, relation: str, right: Any, given: Any, scope: str, step: str
) -> None:
    """Prove a claim, and show what was checked with all that was assumed."""
    needs = prove(left, relation, right, given)
    history.append((step, left, right))
    facts, (left, right) = assumptions(given), sp.Tuple(left, right)
    everything = sp.Tuple(left, right, *facts)
    scope = scope or for_which_K(everything, facts)
    assumed = [[fact] for fact in facts] + _declared(everything, scope)
    words = {signs: word for word, signs in RELATIONS.items()}
    for part, signs, sums in needs:
        each = [_("each ")] * any(part.has(index) for index, *ends in sums)
        assumed.append([*each, _relation(as_written(part), words[signs], 0)])
    claim = _(step) or _relation(left, relation, right)
    _display(checked(claim, _(scope), assumed))


def checked(claim: Any, scope: str, assumed: list[list[Any]]) -> Typeset:
    """Word a tick."""
    start = _("Checked ({scope}): ").format(scope=scope) if scope else _("Checked: ")
    parts = ["✓ ", start, claim, _(".")]
    once = [list(part) for part in dict.fromkeys(map(tuple, assumed))]
    return Typeset(
        parts + [_(" Assumed: "), *_joined(once, _("; ")), _(".")] * bool(once)
    )


def for_which_K(claim: sp.Basic, facts: list[sp.Rel]) -> str:
    if "K" not in map(str, claim.free_symbols):
        return ""
    limits = [fact for fact in facts if {*map(str, fact.free_symbols)} == {"K"}]
    return ", ".join(map(_plain, limits)).replace(">=", "≥") or N_("any K")


def _declared(everything: sp.Tuple, scope: str) -> list[list[Any]]:
    """List what was declared of each symbol and each list, besides being real."""
    lists = {
        entry.base.label: entry for entry in sp.ordered(everything.atoms(sp.Indexed))
    }
    free = {x for x in everything.free_symbols if isinstance(x, sp.Symbol)}
    found: list[list[Any]] = []
    for symbol in sorted(free | lists.keys(), key=str):
        each, name = [_("each ")] * (symbol in lists), lists.get(symbol, symbol)
        declared = {
            ("" if holds else "not ") + word
            for word, holds in symbol._assumptions_orig.items()
        } - {"real", "commutative"}
        if declared == {"positive", "integer"}:
            if symbol.name != "K" or not scope.startswith("any"):
                found.append([*each, name, _(" whole and at least 1")])
            continue
        for word in sorted(declared):
            if word in SIGN_WORDS:
                found.append([*each, _relation(name, SIGN_WORDS[word], 0)])
            else:
                found.append(
                    [*each, name, _(" integer") if word == "integer" else f" {word}"]
                )
    return found


def _relation(left: Any, relation: str, right: Any) -> sp.Rel:
    return sp.Rel(left, right, relation, evaluate=False)


def _plain(formula: Any) -> str:
    if isinstance(formula, sp.Rel):
        sign = formula.rel_op.replace("==", "=")
        return f"{as_typed(formula.lhs)} {sign} {as_typed(formula.rhs)}"
    return as_typed(formula)


def _joined(groups: list[list[Any]], between: str) -> list[Any]:
    return [part for group in groups for part in (between, *group)][1:]


def _display(thing: Typeset) -> None:
    getattr(builtins, "display", print)(thing)  # a notebook supplies display
