"""The language of replies, ticks and labels. Python's own errors stay in English."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "ja": "日本語"}
VARIABLE = (
    "IMPURITY_LANGUAGE"  # in the environment, so that the book's kernels inherit it
)
LOCALE = Path(__file__).with_name("locale")


def language() -> str:
    return os.environ.get(VARIABLE, "en")


def set_language(code: str) -> None:
    """Reply in English ("en") or Japanese ("ja") from now on."""
    if code not in LANGUAGES:
        raise ValueError(f"the language must be one of {[*LANGUAGES]}, not {code!r}")
    os.environ[VARIABLE] = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = language()
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


def _(message: str) -> str:
    """Translate one of the book's messages, at the moment that it is shown."""
    return catalogue(language()).get((None, message), message)


def N_(message: str) -> str:
    """Mark a message for the catalogue, where `_` will be called on it later."""
    return message


def listed(words: list[str]) -> str:
    """Join names with "and"."""
    return _(" and ").join(words)


def chosen(shown: str, options: Collection[str]) -> str:
    """Return the option that reads as `shown` in any language, or else the first."""
    for code in LANGUAGES if shown else ():
        for option in options:
            if shown == catalogue(code).get((None, option), option):
                return option
    return next(iter(options))


@cache
def catalogue(code: str) -> dict[tuple[str | None, str], str]:
    """Return the translations, by context and English."""
    if code == "en":
        return {}
    import polib

    entries = polib.pofile(str(LOCALE / f"{code}.po"), encoding="utf-8")
    return {(x.msgctxt, x.msgid): x.msgstr for x in entries.translated_entries()}
