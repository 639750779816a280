"""Judge a function, by trying it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random
from typing import Any

from impurity.exercises.attempt import Attempt, attempt
from impurity.exercises.numbers import as_number, plain
from impurity.exercises.verdict import Feedback, not_yet, right
from impurity.language import _

Arguments = tuple[Any, ...]
DRAWS = 200


@dataclass
class Code:
    """A function that must agree with `model`, on each tuple of arguments.

    `inputs` are the chosen ones, and `draw` makes a random one. `mistakes` maps
    feedback to a function that makes that mistake. Where several results are right,
    `ties` lists them.
    """

    model: Callable[..., Any]
    inputs: Sequence[Arguments]
    draw: Callable[[Random], Arguments]
    mistakes: dict[str, Callable[..., Any]] = field(default_factory=dict)
    ties: Callable[..., list[Any]] | None = None
    kind = "code"

    def cases(self) -> Iterator[Arguments]:
        """Yield the chosen inputs, then the random ones: the same every time."""
        yield from self.inputs
        random = Random(0)
        for _draw in range(DRAWS):
            yield self.draw(random)

    def judge(self, answer: Any) -> Feedback:
        if not callable(answer):
            return Feedback(
                False, _("Pass the function itself: its name, no brackets.")
            )
        for arguments in self.cases():
            good = self.ties(*arguments) if self.ties else [self.model(*arguments)]
            tried = attempt(answer, arguments)
            if not any(same(tried.value, value) for value in plain(good)):
                return self._explain(answer, arguments, tried, plain(good))
        return right(
            _("It passed on all {count} inputs.").format(count=len(self.inputs) + DRAWS)
        )

    def _explain(
        self, answer: Any, failed: Arguments, tried: Attempt, good: list[Any]
    ) -> Feedback:
        detail = _("input:    {input}\nexpected: {expected}\n{report}").format(
            input=", ".join(map(repr, failed)),
            expected=_(" or ").join(map(repr, good)),
            report=tried.report,
        )
        if not tried.returned:
            return not_yet(_("The function did not finish on this input."), detail)
        if isinstance(tried.value, str):
            return not_yet(_("That is text. Return the value itself."), detail)
        probes = [*self.inputs, failed]
        attempts = (attempt(answer, arguments) for arguments in probes)
        values = [a.value for a in takewhile(lambda a: a.returned, attempts)]
        if values and all(value is None or value is ... for value in values):
            return Feedback(False, _("No answer yet: the function returns nothing."))
        for why, mistake in self.mistakes.items():
            if same(values, plain([mistake(*arguments) for arguments in probes])):
                return not_yet(_(why), detail)
        return not_yet(_("Here is the first input that fails."), detail)


def same(got: Any, expected: Any) -> bool:
    """Compare plain values, allowing for rounding. Text or a bool is not a number."""
    if isinstance(expected, list):
        fits = isinstance(got, list) and len(got) == len(expected)
        return fits and all(map(same, got, expected))
    if isinstance(expected, bool):
        return isinstance(got, int) and got == expected
    if math.isnan(expected):
        return isinstance(got, float) and math.isnan(got)
    return math.isclose(as_number(got), expected, abs_tol=1e-7)
