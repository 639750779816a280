"""Judge a proof that is put together from shuffled steps."""

import re
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase
from typing import Any
from unicodedata import normalize

from impurity.exercises.verdict import Feedback, not_tried, not_yet, right
from impurity.language import _

BETWEEN_LETTERS = re.compile(r"""\b(?:and|then)\b|[-\s,;.()\[\]'">→–、。・]""")


@dataclass(frozen=True)
class Step:
    """A true step. `after` names the steps that it uses, with spaces between them.

    `gives` completes "First you need ...", for a step that uses this one too soon.
    """

    text: str
    gives: str = ""
    after: str = ""


class Prove:
    """`steps` are named, and in a sound order. The others map a text to its fault."""

    kind = "prove"

    def __init__(
        self,
        steps: dict[str, Step],
        false: dict[str, str],
        needless: dict[str, str] | None = None,
    ) -> None:
        _check_order(steps)
        self.false, self.needless = false, needless or {}
        texts = [*(step.text for step in steps.values()), *false, *self.needless]
        # Seeded by the names, so that rewording a step changes no letter.
        draw = Random(" ".join(steps)).random
        self.english = dict(
            zip(ascii_lowercase, sorted(texts, key=lambda text: draw()))
        )
        letter = {text: x for x, text in self.english.items()}
        self.steps = {letter[step.text]: step for step in steps.values()}
        self.faults = {letter[x]: why for x, why in (false | self.needless).items()}
        self.needs = {
            x: [letter[steps[name].text] for name in step.after.split()]
            for x, step in self.steps.items()
        }

    @property
    def texts(self) -> dict[str, str]:
        return {letter: _(text) for letter, text in self.english.items()}

    def prompt(self) -> str:
        form = _("the letters of your steps in order, from a to {last}")
        return form.format(last=list(self.texts)[-1])

    def judge(self, answer: Any) -> Feedback:
        letters = _read(answer)
        if letters is None or not set(letters) <= self.texts.keys():
            return Feedback(False, _("Answer with {form}.").format(form=self.prompt()))
        if not letters:
            return not_tried()
        for place, letter in enumerate(letters):
            if fault := self._fault(letter, letters[:place]):
                return not_yet(fault)
        if len(letters) < len(self.steps):
            return not_yet(_("All is sound so far, but the proof is not finished."))
        return right(_("Every step is earned, and the proof is complete."))

    def _fault(self, letter: str, before: str) -> str:
        number = len(before) + 1
        if letter in before:
            words = _("Your step {number} repeats your step {first}.")
            return words.format(number=number, first=before.index(letter) + 1)
        if letter in self.faults:
            words = (
                _("Your step {number} is false. {why}")
                if self.english[letter] in self.false
                else _(
                    "Your step {number} is true, but the proof does not need it. {why}"
                )
            )
            return words.format(number=number, why=_(self.faults[letter]))
        for need in self.needs[letter]:
            if need not in before:
                words = _(
                    "Your step {number} is not earned yet. First you need {fact}."
                )
                return words.format(number=number, fact=_(self.steps[need].gives))
        return ""


def _read(answer: Any) -> str | None:
    """Return what was typed, less the punctuation, or None if it is not text.

    >>> _read("(C), a then f."), _read(["c", "a", "f"])
    ('caf', 'caf')
    """
    parts = answer if isinstance(answer, list | tuple) else [answer]
    if not all(isinstance(part, str) for part in parts):
        return None
    return BETWEEN_LETTERS.sub("", normalize("NFKC", " ".join(parts)).lower())


def _check_order(steps: dict[str, Step]) -> None:
    """Refuse steps that go round in a circle, or do not all lead to the last."""
    names = list(steps)
    for place, (name, step) in enumerate(steps.items()):
        if unknown := set(step.after.split()) - set(names[:place]):
            raise ValueError(f"{name!r} uses {min(unknown)!r}, which is not above it")
    used = {name for step in steps.values() for name in step.after.split()}
    for name in names[:-1]:
        if name not in used:
            raise ValueError(f"no step uses {name!r}")
        if not steps[name].gives:
            raise ValueError(f"{name!r} must say what it gives")
