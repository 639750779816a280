"""Show the working for a learner's own counts, and judge their own result."""

import re
from dataclasses import replace

from impurity.exercises.typed import RESPELLED
from impurity.language import N_, _, chosen
from impurity.tools import Form, Part, button, field, skills, text
from impurity.tools.skills import Counts, Worked

EXAMPLE = "3, 0 | 4, 3"
MOST, DIGITS, LONGEST = 10, 6, 2000  # classes or children, in a count, characters
QUANTITIES = [
    *(N_("Gini impurity"), N_("entropy"), N_("misclassification error")),
    *skills.GAINS.values(),
    N_("gain ratio"),
]
NO_RATIO = N_("The gain ratio is undefined: only one child holds samples, so H(w) = 0.")


def working(form: Form) -> list[Part]:
    """Work through the counts of a node or a split."""
    counts, answer = form.get("counts", EXAMPLE), form.get("answer", "")
    quantity = chosen(form.get("quantity", ""), QUANTITIES)
    parts = [
        field("lines", "counts", _("Counts of a node or a split"), counts),
        field(
            "choice",
            "quantity",
            _("What you worked out"),
            _(quantity),
            [*map(_, QUANTITIES)],
        ),
        field(
            "line", "answer", _("Your result (optional, to 3 decimal places)"), answer
        ),
        button("work", _("Show the working")),
    ]
    try:
        children = read_counts(counts)
    except ValueError as error:
        return [*parts, text(str(error), "not-yet")]
    steps, results = work_through(children)
    if answer.strip():
        missing = _("The {quantity} needs a split, such as {example}.").format(
            quantity=_(quantity), example=EXAMPLE
        )
        reply = text(_(NO_RATIO) if len(children) > 1 else missing)
        if quantity in results:
            mixed_up = _("That matches the {other}, but you chose the {quantity}.")
            others = [
                (mixed_up.format(other=_(name), quantity=_(quantity)), other.value)
                for name, other in results.items()
            ]
            reply = replace(results[quantity], others=others).judge(answer)[1]
        parts.append(reply)
    return parts + steps


def read_counts(typed: str) -> list[Counts]:
    """Return a row of counts for each child, or raise ValueError to say what to fix.

    >>> read_counts("(3, 0) | (4, 3)")
    [[3, 0], [4, 3]]
    """
    limits = _(
        "Use at most {most} classes, {most} children and {digits} digits a count."
    ).format(most=MOST, digits=DIGITS)
    if len(typed) > LONGEST:
        raise ValueError(_("That is too long. {limits}").format(limits=limits))
    typed = "|".join(typed.splitlines()).translate(str.maketrans(RESPELLED))
    pieces = re.split(r"[|;)\]}]", typed)
    rows = [row for piece in pieces if (row := re.findall(r"[^\s,:(\[{]+", piece))]
    if not rows:
        raise ValueError(
            _("Type the counts of a node, as in 9 5, or a split: {example}.").format(
                example=EXAMPLE
            )
        )
    for word in (word for row in rows for word in row):
        if not re.fullmatch("0|[1-9][0-9]*", word):
            raise ValueError(
                _(
                    "“{word}” cannot be read as a count. Type whole numbers, "
                    "0 or more, with no leading zeros and nothing between thousands."
                ).format(word=word[:20])
            )
        if max(len(rows), *map(len, rows)) > MOST or len(word) > DIGITS:
            raise ValueError(
                _("That is too large to write out. {limits}").format(limits=limits)
            )
    if len(set(map(len, rows))) > 1:
        raise ValueError(
            _("Give each child one count for each class. Type 0 for an absent class.")
        )
    children: list[Counts] = [[*map(int, row)] for row in rows]
    if not any(map(any, children)):
        raise ValueError(_("The counts are all zero, so there are no shares."))
    return children


def work_through(children: list[Counts]) -> tuple[list[Part], dict[str, Worked]]:
    """Return all the working, and each result by its name."""
    counts, is_split = skills.parent_of(children), len(children) > 1
    results = [measure(counts) for measure in skills.MEASURES.values()]
    title = _("The parent {counts}") if is_split else _("The node {counts}")
    title = title.format(counts=skills.as_split(counts))
    steps = [text(title, "heading"), skills.share_table(counts)]
    steps += [step for result in results for step in result.steps]
    if is_split:
        title = _("The split {counts}").format(counts=skills.as_split(*children))
        steps += [text(title, "heading"), skills.weight_table(children)]
        if not all(map(any, children)):
            steps.append(text(_("An empty child has no weight, so it is passed over.")))
        gains = [skills.gain_of(children, symbol) for symbol in skills.GAINS]
        has_ratio = sum(map(any, children)) > 1
        for result in gains + ([skills.ratio_of(children)] if has_ratio else []):
            title = _("The {quantity}").format(quantity=_(result.name))
            steps += [text(title, "heading"), *result.steps]
            results.append(result)
        if not has_ratio:
            steps += [text(_("The gain ratio"), "heading"), text(_(NO_RATIO))]
    return steps, {result.name: result for result in results}
