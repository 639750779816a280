"""Judge a choice among options."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import Any
from unicodedata import normalize

from impurity.exercises.verdict import Feedback, not_yet, right
from impurity.language import _


class Choose:
    """`options` maps each option to why it is right or wrong. `answer` is a letter."""

    kind = "choose"

    def __init__(self, options: dict[str, str], answer: str, reread: str = "") -> None:
        self.options, self.answer, self.reread = options, answer, reread
        if answer not in [*ascii_lowercase[: len(options)]]:
            raise ValueError(f"the answer must be {self.prompt()}, not {answer!r}")

    @property
    def texts(self) -> dict[str, str]:
        return dict(zip(ascii_lowercase, map(_, self.options)))

    @property
    def feedback(self) -> dict[str, Feedback]:
        form = _("{why} See {section}.") if self.reread else "{why}"
        return {
            letter: (right if letter == self.answer else not_yet)(
                form.format(why=_(why), section=_(self.reread))
            )
            for letter, why in zip(ascii_lowercase, self.options.values())
        }

    def prompt(self) -> str:
        return _("one letter, from a to {last}").format(last=list(self.texts)[-1])

    def judge(self, answer: Any) -> Feedback:
        text = answer if isinstance(answer, str) else ""
        letter = normalize("NFKC", text).strip(" ().。\t\n").lower()
        otherwise = Feedback(False, _("Answer with {form}.").format(form=self.prompt()))
        return self.feedback.get(letter, otherwise)


def the_one(holds: Iterable[Any]) -> str:
    """Return the letter of the only option that holds, where options are computed.

    >>> the_one(n % 2 == 0 for n in (3, 4, 5))
    'b'
    """
    letters = [letter for letter, true in zip(ascii_lowercase, holds) if true]
    if len(letters) != 1:
        raise ValueError(f"exactly one option must hold, not {letters}")
    return letters[0]
