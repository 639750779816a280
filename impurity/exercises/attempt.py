"""Call a learner's function once, and report whatever it did."""

import builtins
import linecache
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from io import StringIO
from traceback import format_exception_only, walk_tb
from typing import Any, NoReturn

from impurity.exercises.deadline import Stopped, within
from impurity.exercises.numbers import plain
from impurity.language import _

SECONDS = 2.0
LONGEST = 400  # characters quoted of anything that the learner's code produced


@dataclass
class Attempt:
    """What a call returned, how to say what happened, and whether it returned."""

    value: Any
    report: str
    returned: bool


class _Printed(StringIO):
    def write(self, text: str) -> int:
        super().write(text[: LONGEST - self.tell()])
        return len(text)


def attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Attempt:
    """Call `function` on a copy of `arguments`, with a deadline and no keyboard."""
    copied, printed, keyboard = deepcopy(arguments), _Printed(), builtins.input

    def call() -> Attempt:
        value = plain(function(*copied))
        return Attempt(value, _("returned: ") + repr(value)[:LONGEST], True)

    builtins.input = _no_input
    try:
        with (
            redirect_stdout(printed),
            redirect_stderr(printed),
            warnings.catch_warnings(action="ignore"),
        ):
            result = within(SECONDS, call)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # sys.exit() too
        result = Attempt(None, _describe(error), False)
    finally:
        builtins.input = keyboard
    if not printed.closed and printed.tell():
        result.report += "\n" + _("printed:  ") + printed.getvalue().rstrip()
    return result


def _no_input(prompt: Any = "") -> NoReturn:
    raise EOFError("nobody can type during a check: use the function's arguments")


def _describe(error: BaseException) -> str:
    """Name the error, and the last line that it passed in the learner's own code."""
    if isinstance(error, Stopped):
        words = _("stopped:  ") + str(error)
    else:
        words = _("raised:   ") + format_exception_only(error)[-1].strip()[:LONGEST]
    steps = [
        (frame, number)
        for frame, number in walk_tb(error.__traceback__)
        if frame.f_globals.get("__package__") != __package__
    ]
    own = [step for step in steps if step[0].f_globals is steps[0][0].f_globals]
    if not own:
        return words
    frame, number = own[-1]
    line = linecache.getline(frame.f_code.co_filename, number or 0).strip()
    return f"{words}\n" + _("line {number}:   {code}").format(
        number=number, code=line or f"in {frame.f_code.co_name}"
    )
