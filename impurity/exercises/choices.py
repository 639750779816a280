"""Judge a choice among options."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import Any
from unicodedata import normalize

from impurity.exercises.verdict import Feedback, not_yet, right


class Choose:
    """`options` maps each option to why it is right or wrong. `answer` is a letter."""

    kind = "choose"

    def __init__(self, options: dict[str, str], answer: str, reread: str = "") -> None:
        self.texts = dict(zip(ascii_lowercase, options))
        if answer not in self.texts:
            raise ValueError(f"the answer must be {self.prompt()}, not {answer!r}")
        self.answer, self.feedback = answer, {}
        for letter, why in zip(self.texts, options.values()):
            words = f"{why} See {reread}." if reread else why
            self.feedback[letter] = right(words) if letter == answer else not_yet(words)

    def prompt(self) -> str:
        return f"one letter, from a to {list(self.texts)[-1]}"

    def judge(self, answer: Any) -> Feedback:
        text = answer if isinstance(answer, str) else ""
        letter = normalize("NFKC", text).strip(" ().\t\n").lower()
        otherwise = Feedback(False, f"Answer with {self.prompt()}.")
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
