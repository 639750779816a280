"""Judge a number."""

import math
from dataclasses import dataclass, field
from typing import Any

from impurity.exercises.typed import read_numbers, rules_for
from impurity.exercises.verdict import Feedback, not_yet, right
from impurity.language import _


@dataclass
class Calculate:
    """A number wanted to `digits` decimals. `mistakes` maps feedback to its number.

    `unit` is a plural that may follow the number. `also` lists other right answers:
    those that come of working with the solution's rounded constants.
    """

    value: Any
    mistakes: dict[str, Any] = field(default_factory=dict)
    digits: int = 3
    unit: str = ""
    also: tuple[float, ...] = ()
    kind = "calculate"

    def prompt(self) -> str:
        if self.digits == 0:
            return _("a whole number")
        return _("to {digits} decimal places, or as a fraction").format(
            digits=self.digits
        )

    def bands(self) -> list[tuple[float, float, str]]:
        """List (number, how near, reply's name). The first that is near enough wins."""
        value = float(self.value)
        near = 0.5000001 * 10**-self.digits if self.digits else 1e-9
        bands = [(x, near, "right") for x in (value, *self.also)]
        for place, mistake in enumerate(self.mistakes.values()):
            bands.append((float(mistake), near, f"mistake-{place}"))
        return [*bands, (value, min(10 * near, 0.03 * abs(value)), "close")]

    def doubts(self) -> dict[str, str]:
        """Return what is said of an answer that is neither right nor wrong."""
        return {
            "unreadable": _(
                "That cannot be read as a number. Type a decimal or a fraction."
            ),
            "comma": _(
                "Does that comma mark decimals or thousands? "
                "Type a point for decimals, and nothing between thousands."
            ),
            "several": _(
                "Those numbers are not quite the same. Which one do you mean?"
            ),
            "unit": _("Give the answer as a number of {unit}.").format(
                unit=_(self.unit)
            )
            if self.unit
            else _("This answer has no unit. Type the number alone."),
        }

    def replies(self) -> dict[str, Feedback]:
        """Return all that can be said of an answer, by name."""
        said = {name: Feedback(False, words) for name, words in self.doubts().items()}
        for place, why in enumerate(self.mistakes):
            said[f"mistake-{place}"] = not_yet(_(why))
        return said | {
            "right": right(),
            "close": not_yet(_("That is close. If you rounded, keep more digits.")),
            "otherwise": not_yet(_("The hint may help.")),
        }

    def judge(self, answer: Any) -> Feedback:
        if isinstance(answer, str):
            read = read_numbers(answer, rules_for(self.unit))
        else:
            read = [as_number(answer)]
        return self.replies()[read if isinstance(read, str) else self._reply_to(read)]

    def _reply_to(self, numbers: list[float]) -> str:
        if not all(map(math.isfinite, numbers)):
            return "unreadable"
        names = set(map(self._band_of, numbers))
        return names.pop() if len(names) == 1 else "several"

    def _band_of(self, number: float) -> str:
        found = (name for x, near, name in self.bands() if abs(number - x) <= near)
        return next(found, "otherwise")


def as_number(value: Any) -> float:
    """Return a real number of any type as a float, and anything else as NaN."""
    try:
        value = plain(value)
        return math.nan if isinstance(value, bool | str | bytes) else float(value)
    except Exception:  # an object may refuse to be a float in any way it likes
        return math.nan


def plain(value: Any) -> Any:
    """Turn what is NumPy's or pandas' into Python's own numbers and lists."""
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value.tolist() if hasattr(value, "tolist") else value
