"""Show the working for a learner's own counts, and judge their own result."""

import re
from dataclasses import replace

from impurity.exercises.typed import RESPELLED
from impurity.tools import Form, Part, button, field, skills, text
from impurity.tools.skills import Counts, Worked

EXAMPLE = "3, 0 | 4, 3"
MOST, DIGITS, LONGEST = 10, 6, 2000  # classes or children, in a count, characters
LIMITS = f"Use at most {MOST} classes, {MOST} children and {DIGITS} digits a count."
QUANTITIES = [
    *("Gini impurity", "entropy", "misclassification error"),
    *skills.GAINS.values(),
    "gain ratio",
]
NO_RATIO = "The gain ratio is undefined: only one child holds samples, so H(w) = 0."


def working(form: Form) -> list[Part]:
    """Work through the counts of a node or a split."""
    counts, answer = form.get("counts", EXAMPLE), form.get("answer", "")
    quantity = form.get("quantity", "")
    quantity = quantity if quantity in QUANTITIES else QUANTITIES[0]
    parts = [
        field("lines", "counts", "Counts of a node or a split", counts),
        field("choice", "quantity", "What you worked out", quantity, QUANTITIES),
        field("line", "answer", "Your result (optional, to 3 decimal places)", answer),
        button("work", "Show the working"),
    ]
    try:
        children = read_counts(counts)
    except ValueError as error:
        return [*parts, text(str(error), "not-yet")]
    steps, results = work_through(children)
    if answer.strip():
        missing = f"The {quantity} needs a split, such as {EXAMPLE}."
        reply = text(NO_RATIO if len(children) > 1 else missing)
        if quantity in results:
            others = [
                (f"That matches the {name}, but you chose the {quantity}.", other.value)
                for name, other in results.items()
            ]
            _, reply = replace(results[quantity], others=others).judge(answer)
        parts.append(reply)
    return parts + steps


def read_counts(typed: str) -> list[Counts]:
    """Return a row of counts for each child, or raise ValueError to say what to fix.

    >>> read_counts("(3, 0) | (4, 3)")
    [[3, 0], [4, 3]]
    """
    if len(typed) > LONGEST:
        raise ValueError(f"That is too long. {LIMITS}")
    typed = "|".join(typed.splitlines()).translate(str.maketrans(RESPELLED))
    pieces = re.split(r"[|;)\]}]", typed)
    rows = [row for piece in pieces if (row := re.findall(r"[^\s,:(\[{]+", piece))]
    if not rows:
        raise ValueError(
            f"Type the counts of a node, as in 9 5, or a split: {EXAMPLE}."
        )
    for word in (word for row in rows for word in row):
        if not re.fullmatch("0|[1-9][0-9]*", word):
            raise ValueError(
                f"“{word[:20]}” cannot be read as a count. Type whole numbers, "
                "0 or more, with no leading zeros and nothing between thousands."
            )
        if max(len(rows), *map(len, rows)) > MOST or len(word) > DIGITS:
            raise ValueError(f"That is too large to write out. {LIMITS}")
    if len(set(map(len, rows))) > 1:
        raise ValueError(
            "Give each child one count for each class. Type 0 for an absent class."
        )
    children: list[Counts] = [[*map(int, row)] for row in rows]
    if not any(map(any, children)):
        raise ValueError("The counts are all zero, so there are no shares.")
    return children


def work_through(children: list[Counts]) -> tuple[list[Part], dict[str, Worked]]:
    """Return all the working, and each result by its name."""
    counts, is_split = skills.parent_of(children), len(children) > 1
    results = [measure(counts) for measure in skills.MEASURES.values()]
    title = f"The {'parent' if is_split else 'node'} {skills.as_split(counts)}"
    steps = [text(title, "heading"), skills.share_table(counts)]
    steps += [step for result in results for step in result.steps]
    if is_split:
        title = f"The split {skills.as_split(*children)}"
        steps += [text(title, "heading"), skills.weight_table(children)]
        if not all(map(any, children)):
            steps.append(text("An empty child has no weight, so it is passed over."))
        gains = [skills.gain_of(children, symbol) for symbol in skills.GAINS]
        has_ratio = sum(map(any, children)) > 1
        for result in gains + ([skills.ratio_of(children)] if has_ratio else []):
            steps += [text(f"The {result.name}", "heading"), *result.steps]
            results.append(result)
        if not has_ratio:
            steps += [text("The gain ratio", "heading"), text(NO_RATIO)]
    return steps, {result.name: result for result in results}
