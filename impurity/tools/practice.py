"""Set new questions, and come back most often to the skills last got wrong.

Four hidden fields hold the state. "skill" and "seed" fix the question. Its "stage" is
"open", "missed" or "done". "record" is a list such as "gini:right ratio:wrong".
"""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

from impurity.exercises.numbers import Calculate
from impurity.language import N_, _, chosen
from impurity.tools import Form, Part, button, field, skills, table, text
from impurity.tools.skills import Counts, Number, Worked, as_split, decimal, equals

Question = tuple[list[Part], Worked]
MIX = N_("A mix")
CHANCES = {"wrong": 6, "": 2, "right": 1}
OUTCOMES = {
    "wrong": N_("needs practice"),
    "": N_("not tried"),
    "right": N_("right first time"),
}
APART = 0.002  # so that a slip is not right even when it is rounded


def a_measure(symbol: str, rng: Random) -> Question:
    counts = [rng.randint(1, 9) for _ in range(rng.randint(2, 4))]
    worked = skills.MEASURES[symbol](counts)
    worked.steps.insert(0, skills.share_table(counts))
    words = _("Find the {quantity} of the node {counts}.").format(
        quantity=_(worked.name), counts=as_split(counts)
    )
    return [text(words)], worked


def a_gain(rng: Random, ratio: bool = False) -> Question:
    children: list[Counts] = [
        rng.sample(range(8), 2) for _ in range(rng.choice([2, 2, 3]))
    ]
    worked = skills.gain_of(children, "H" if ratio else rng.choice("GH"))
    steps = [skills.weight_table(children), *worked.steps]
    if ratio:
        worked = skills.ratio_of(children)
        steps += worked.steps
    words = _("Find the {quantity} of the split {counts}.").format(
        quantity=_(worked.name), counts=as_split(*children)
    )
    return [text(words)], replace(worked, steps=steps)


def a_threshold(rng: Random) -> Question:
    xs, labels = sorted(rng.sample(range(1, 20), 7)), rng.choices("AB", k=7)
    splits = {
        (low + high) / 2: [
            [*map(side.count, "AB")] for side in (labels[:i], labels[i:])
        ]
        for i, (low, high) in enumerate(pairwise(xs), 1)
    }
    gains = {cut: skills.gain_of(split, "G") for cut, split in splits.items()}
    second, best = sorted(gains, key=lambda cut: gains[cut].value)[-2:]
    value = gains[best].value
    if gains[second].value == value:
        return a_threshold(rng)
    below, above = max(x for x in xs if x < best), min(x for x in xs if x > best)
    off_centre = _("That divides the rows well. Give the midpoint.")
    slips: dict[str, Number] = {
        _("That is the best gain. Which threshold gives it?"): value,
        off_centre: below,
    }
    others = [(off_centre, half / 2) for half in range(2 * below, 2 * above)]
    others += [(_("That is a value of x. Give a midpoint between two."), x) for x in xs]
    unweighted = max(gain.slips[_(skills.UNWEIGHTED)] for gain in gains.values())
    for cut, gain in gains.items():
        why = _("The gain at {cut} is {gain}. Another midpoint does better.").format(
            cut=decimal(cut), gain=gain.value
        )
        if gain.slips[_(skills.UNWEIGHTED)] == unweighted:
            slips[_("{why} Did you weight the children?").format(why=why)] = cut
        elif cut != best:
            slips[why] = cut
    rows = [(decimal(cut), as_split(*splits[cut]), gains[cut].value) for cut in gains]
    steps = [
        text(_("Try each midpoint. The counts are for A and B.")),
        table((_("threshold"), _("split"), _("Gini gain")), *rows),
        text(
            _("The best threshold is {cut}. Here is its gain.").format(
                cut=decimal(best)
            )
        ),
        *gains[best].steps,
    ]
    words = _("Which threshold on x has the greatest Gini gain? Give a midpoint.")
    asked = [text(words), table(("x", _("class")), *zip(xs, labels))]
    return asked, Worked("threshold", best, steps, slips, others=others)


def a_multiplier(rng: Random) -> Question:
    terms = dict(zip(("p₁", "p₂", "p₃"), rng.sample(range(2, 10), rng.randint(2, 3))))
    f, total = " + ".join(f"{a}{p}²" for p, a in terms.items()), " + ".join(terms)
    value = 1 / sum((Fraction(1, 2 * a) for a in terms.values()), Fraction())
    equations = ", ".join(f"{2 * a}{p} = λ" for p, a in terms.items())
    in_lambda = " + ".join(f"λ/{2 * a}" for a in terms.values())
    steps = [
        text(
            _("Set each partial derivative of F to zero: {equations}.").format(
                equations=equations
            )
        ),
        text(_("The shares add up to 1, so {total} = 1.").format(total=in_lambda)),
        text(_("So {result}").format(result=f"λ {equals(value)}")),
    ]
    slips: dict[str, Number] = {
        _("The sign is wrong. Here F takes the constraint away from f."): -value,
        _("That is the value of f. Did you lose the 2 in each derivative?"): value / 2,
        _("That is 1/λ. Turn it over."): 1 / value,
    }
    slips |= {
        _("That is {p}. What is λ?").format(p=p): value / (2 * a)
        for p, a in terms.items()
    }
    words = _(
        "The function f = {f} has one stationary point where {total} = 1. "
        "With F = f − λ({total} − 1), what is λ?"
    ).format(f=f, total=total)
    return [text(words)], Worked("multiplier", value, steps, slips)


def a_maximum(rng: Random) -> Question:
    K, symbol = rng.randint(3, 30), rng.choice("GHE")
    even, two = (skills.MEASURES[symbol]([1] * classes) for classes in (K, 2))
    formula = {
        "G": f"1 − {K} × (1/{K})²",
        "H": f"{K} × 1/{K} × log₂({K})",
        "E": f"1 − 1/{K}",
    }[symbol]
    steps = [
        text(
            _("The maximum is at the even node, where each share is 1/{K}.").format(K=K)
        ),
        text(f"{symbol} = {formula} {equals(even.value)}"),
    ]
    slips = (skills.other_bases(even.value) if even.unit else {}) | {
        _("That is the maximum for two classes. More classes raise it."): two.value,
        _("That is each share of the even node. What is its impurity?"): 1 / K,
    }
    words = _(
        "What is the largest {quantity} that a node with {K} classes can have?"
    ).format(quantity=_(even.name), K=K)
    return [text(words)], replace(even, steps=steps, slips=slips)


SKILLS: dict[str, tuple[str, Callable[[Random], Question]]] = {
    "gini": (N_("Gini impurity"), partial(a_measure, "G")),
    "entropy": (N_("Entropy"), partial(a_measure, "H")),
    "error": (N_("The error"), partial(a_measure, "E")),
    "gain": (N_("Gain"), a_gain),
    "ratio": (N_("Gain ratio"), partial(a_gain, ratio=True)),
    "threshold": (N_("A best threshold"), a_threshold),
    "multiplier": (N_("A multiplier"), a_multiplier),
    "maximum": (N_("A maximum"), a_maximum),
}
BY_LABEL = {label: skill for skill, (label, _) in SKILLS.items()}


def question(skill: str, seed: int) -> Question:
    """Draw until no likely slip gives the right answer."""
    rng = Random(seed)
    while True:
        asked, worked = SKILLS[skill][1](rng)
        if all(math.fabs(x - worked.value) > APART for x in worked.slips.values()):
            return asked, worked


def practice(form: Form) -> list[Part]:
    """Ask a question, or answer the learner. Only a first attempt is recorded."""
    pressed, options = form.get("pressed"), [MIX, *BY_LABEL]
    choice = chosen(form.get("choice", ""), options)
    skill, seed, stage, answer = (
        form.get(name, "") for name in ("skill", "seed", "stage", "answer")
    )
    stored = dict(re.findall(r"\b([a-z]+):(right|wrong)\b", form.get("record", "")))
    record = {name: stored.get(name, "") for name in SKILLS}
    if pressed in ("new", "choice"):
        rng = Random()
        [drawn] = rng.choices([*record], [CHANCES[last] for last in record.values()])
        skill, seed = BY_LABEL.get(choice, drawn), str(rng.randrange(10**9))
        stage, answer = "open", ""
    if skill not in SKILLS or not re.fullmatch("[0-9]{1,9}", seed):
        invitation = text(_("Have a pencil ready. Each question has new numbers."))
        return [invitation, button("new", _("New question")), *remembered(record)]

    asked, worked = question(skill, int(seed))
    stage, reply = stage if stage in ("missed", "done") else "open", []
    right = False if pressed == "show" else None
    if pressed == "check":
        right, verdict = worked.judge(answer)
        reply.append(verdict)
    if right is not None and stage == "open":
        record[skill], stage = "right" if right else "wrong", "missed"
    if right or pressed == "show":
        stage = "done"

    label = (
        _("Your answer in {unit} ({form})")
        if worked.unit
        else _("Your answer ({form})")
    )
    label = label.format(unit=_(worked.unit), form=Calculate(worked.value).prompt())
    state = {"skill": skill, "seed": seed, "stage": stage}
    return [
        field("choice", "choice", _("What to practise"), _(choice), [*map(_, options)]),
        *asked,
        field("line", "answer", label, answer),
        button("check", _("Check")),
        button("show", _("Show the working")),
        button("new", _("New question")),
        *reply,
        *(
            [text(_("The working"), "heading"), *worked.steps]
            if stage == "done"
            else []
        ),
        *remembered(record),
        *(field("hidden", name, "", value) for name, value in state.items()),
    ]


def remembered(record: dict[str, str]) -> list[Part]:
    """Show and keep how each skill last went, once there is something to tell."""
    kept = " ".join(f"{skill}:{last}" for skill, last in record.items() if last)
    rows = [(_(SKILLS[skill][0]), _(OUTCOMES[last])) for skill, last in record.items()]
    shown = [
        text(_("Your record"), "heading"),
        table((_("skill"), _("last time")), *rows),
    ]
    return [*shown, field("hidden", "record", "", kept)] if kept else []
