"""The working and the likely slips of each calculation with counts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from impurity.exercises.numbers import Calculate
from impurity.exercises.verdict import not_yet
from impurity.language import N_, _
from impurity.measures import entropy
from impurity.tables.counts import without_noise
from impurity.tools import Part, table, text

Number = Fraction | float
Counts = Sequence[int]


@dataclass
class Worked:
    """A result, the steps that lead to it, and the number that each slip gives.

    If no slip fits a wrong answer, the first of the `others` that does is the reply.
    The `name` and the `unit` are in English, and are translated where they are shown.
    """

    name: str
    value: Number
    steps: list[Part]
    slips: dict[str, Number]
    unit: str = ""
    others: Sequence[tuple[str, Number]] = ()

    def judge(self, answer: str) -> tuple[bool | None, Part]:
        """Return whether the answer is right (None if unreadable), and the reply."""
        key = Calculate(self.value, unit=self.unit)
        reply, replies = key.judge(answer), key.replies()
        if reply.right:
            return True, text(reply.words, "right")
        if reply in [replies[doubt] for doubt in key.doubts()]:
            return None, text(reply.words)
        fits = [
            why
            for why, number in self.slips.items()
            if Calculate(number, unit=self.unit).judge(answer)
        ]
        if fits:
            several = _("More than one slip gives that number. {slips}")
            slips = " ".join(fits)
            reply = not_yet(several.format(slips=slips) if fits[1:] else slips)
        elif reply == replies["otherwise"]:
            known = (why for why, x in self.others if Calculate(x).judge(answer))
            unknown = _("No common slip gives that number. The working may help.")
            reply = not_yet(next(known, unknown))
        return False, text(reply.words, "not-yet")


def decimal(x: Number) -> str:
    return np.format_float_positional(float(x), 4, fractional=False, trim="-")


def written(x: Number) -> str:
    return str(x) if isinstance(x, Fraction) else decimal(x)


def equals(x: Number) -> str:
    """Return the end of a line of working.

    >>> equals(Fraction(45, 98)), equals(1.5)
    ('= 45/98 ≈ 0.4592', '= 1.5')
    """
    sign = "=" if math.isclose(x, float(decimal(x)), rel_tol=1e-13) else "≈"
    exact = f"= {x} " if isinstance(x, Fraction) and x.denominator > 1 else ""
    return f"{exact}{sign} {decimal(x)}"


def as_split(*children: Counts) -> str:
    return " | ".join(f"({', '.join(map(str, child))})" for child in children)


def shares(counts: Counts) -> list[Fraction]:
    return [Fraction(count, sum(counts)) for count in counts]


def share_table(counts: Counts, header: Sequence = ()) -> Part:
    header = header or (_("class"), _("count"), _("share"))
    return table(header, *zip(range(1, len(counts) + 1), counts, shares(counts)))


def parent_of(children: Sequence[Counts]) -> Counts:
    return [sum(column) for column in zip(*children)]


def other_bases(bits: Number) -> dict[str, Number]:
    return {
        _("That is in nats. Use log₂, not ln."): bits * math.log(2),
        _("That uses logarithms to base 10. Use log₂."): bits * math.log10(2),
    }


def gini_of(counts: Counts, symbol: str = "G") -> Worked:
    n, value = sum(counts), Fraction(1) - sum(p * p for p in shares(counts))
    squares = " − ".join(f"({p})²" for p in shares(counts))
    slips: dict[str, Number] = {
        _("That is the sum of squares. Take it from 1."): 1 - value,
        _("That is half of it. Two draws can differ in either order."): value / 2,
    }
    if n > 1:
        why = _("That draws without replacement. Put the first sample back.")
        slips[why] = value * n / (n - 1)
    step = text(f"{symbol} = 1 − {squares} {equals(value)}")
    return Worked(N_("Gini impurity"), value, [step], slips)


def entropy_of(counts: Counts, symbol: str = "H") -> Worked:
    value, present = entropy(counts), [p for p in shares(counts) if p]
    terms = " + ".join(f"{p} × log₂({1 / p})" for p in present)
    note = _(" (an absent class adds nothing)") * (0 in counts)
    surprises = sum(math.log2(1 / p) for p in present)
    slips = other_bases(value) | {
        _("The sign is lost. Entropy is never negative."): -value,
        _("That adds the surprises. Multiply each by its share first."): surprises,
    }
    step = text(f"{symbol} = {terms} {equals(value)}{note}")
    return Worked(N_("entropy"), value, [step], slips, N_("bits"))


def error_of(counts: Counts, symbol: str = "E") -> Worked:
    p = shares(counts)
    value = 1 - max(p)
    slips: dict[str, Number] = {
        _("That is how often the guess is right. Take it from 1."): max(p),
        _("That is the smallest share. Count every class but the majority."): min(p),
        _("That is the number of mistakes. Make it a share."): value * sum(counts),
    }
    step = text(f"{symbol} = 1 − {max(p)} {equals(value)}")
    return Worked(N_("misclassification error"), value, [step], slips)


MEASURES = {"G": gini_of, "H": entropy_of, "E": error_of}
GAINS = {
    "G": N_("Gini gain"),
    "H": N_("information gain"),
    "E": N_("gain in the error"),
}
UNWEIGHTED = N_(
    "The children were not weighted. Weight each by its part of the samples."
)


def weight_table(children: Sequence[Counts]) -> Part:
    return share_table([*map(sum, children)], (_("child"), _("samples"), _("weight")))


def gain_of(children: Sequence[Counts], symbol: str) -> Worked:
    """Work out the gain for one of the `MEASURES`. Empty children are passed over."""
    counts, measure = parent_of(children), MEASURES[symbol]
    full = [child for child in children if any(child)]
    parent = measure(counts, _("Parent: {node}").format(node=symbol + as_split(counts)))
    parts = [measure(child, symbol + as_split(child)) for child in full]
    pairs = [*zip(shares([*map(sum, full)]), (part.value for part in parts))]
    before, after = parent.value, sum(w * x for w, x in pairs)
    value = before - after
    if isinstance(value, float):
        value = without_noise(value, size=float(before))
    terms = " + ".join(f"{w} × {written(x)}" for w, x in pairs)
    too_small = symbol == "H" and not value and gain_of(children, "G").value
    result = _("≈ 0 (positive, but too small to show)") if too_small else equals(value)
    weighted = f"{terms} {equals(after)}"
    difference = f"{written(before)} − {written(after)} {result}"
    steps = [step for part in (parent, *parts) for step in part.steps] + [
        text(_("The children, weighted: {working}").format(working=weighted)),
        text(_("The gain: {working}").format(working=difference)),
    ]
    total = sum(part.value for part in parts)
    slips = {
        _(UNWEIGHTED): before - total / len(parts),
        _("The children were only added. Weight each one first."): before - total,
        _("That is the children's impurity. Take it from the parent's."): after,
        _("That is the parent's impurity. Take away the children's."): before,
        _("The sign is wrong. Take the children from the parent."): -value,
    }
    slips |= other_bases(value) if parent.unit else {}
    return Worked(GAINS[symbol], value, steps, slips, parent.unit)


def ratio_of(children: Sequence[Counts]) -> Worked:
    """Carry on from the information gain. Two or more children must hold samples."""
    gain = gain_of(children, "H")
    sizes = entropy_of([sum(child) for child in children if any(child)], "H(w)")
    top, bottom, parent = gain.value, sizes.value, entropy(parent_of(children))
    value, gini_gain = top / bottom, gain_of(children, "G").value
    quotient = f"{written(top)} ÷ {written(bottom)} {equals(value)}"
    last = text(_("The gain ratio: {working}").format(working=quotient))
    slips = {
        _("That is the information gain. Divide it by H(w)."): top,
        _("That is H(w). Divide the information gain by it."): bottom,
        _("That starts from the Gini gain. Use entropy."): gini_gain / bottom,
        _(UNWEIGHTED): gain.slips[_(UNWEIGHTED)] / bottom,
    }
    if top:
        slips[_("That is upside down. The gain goes on top.")] = bottom / top
        slips[_("That divides by the parent's entropy. Use H(w).")] = top / parent
    return Worked(N_("gain ratio"), value, [*sizes.steps, last], slips)
