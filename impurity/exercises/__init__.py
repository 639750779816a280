"""Check your answers to the book's exercises."""

from difflib import get_close_matches
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any

from impurity.exercises import keys
from impurity.exercises.kinds import Key
from impurity.exercises.verdict import Feedback, not_tried


def check(exercise: str, answer: Any = None) -> Feedback:
    """Say whether `answer` is right and, for a likely mistake, what went wrong.

    Give a number (as a number or as text), the letter of a choice, a function, a
    formula (in SymPy or as text) or the letters of a proof's steps, as the exercise
    asks. The result counts as true only if the answer is right.

    >>> check("first-try", "5/8")
    Not yet. That is the share of blue.
    """
    key = find_key(exercise)
    blank = isinstance(answer, str) and not answer.strip()
    return (
        not_tried() if answer is None or answer is ... or blank else key.judge(answer)
    )


def find_key(exercise: str) -> Key:
    """Return one exercise's key, importing only the file that names it."""
    for chapter, source in _sources().items():
        if f'"{exercise}":' in source and exercise in _keys_of(chapter):
            return _keys_of(chapter)[exercise]
    close = get_close_matches(str(exercise), all_keys(), n=1)
    suggestion = f"; did you mean {close[0]!r}?" if close else ""
    raise ValueError(f"there is no exercise {exercise!r}{suggestion}")


@cache
def all_keys() -> dict[str, Key]:
    """Collect the keys of every chapter, by exercise."""
    found: dict[str, Key] = {}
    for chapter in map(_keys_of, _sources()):
        if twice := found.keys() & chapter.keys():
            raise ValueError(f"two chapters both have an exercise {twice.pop()!r}")
        found |= chapter
    return found


@cache
def _sources() -> dict[str, str]:
    return {
        file.name.removesuffix(".py"): file.read_text("utf-8")
        for file in sorted(files(keys).iterdir(), key=str)
        if file.name.endswith(".py") and file.name[0].isalpha()
    }


def _keys_of(chapter: str) -> dict[str, Key]:
    return import_module(f"{keys.__name__}.{chapter}").KEYS
