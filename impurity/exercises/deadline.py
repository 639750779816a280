"""Stop Python code that does not end, with no thread, process or signal.

Python calls a trace function before each line, and that function may raise. It is not
called during one long step in C, such as `sum(itertools.count())` or `9**9**9`.
"""

import sys
from collections.abc import Callable
from opcode import opmap
from time import monotonic, process_time
from traceback import walk_stack
from types import FrameType
from typing import Any

from impurity.language import _

# In Python 3.11, `while True: pass` is a jump to itself, which never starts a line.
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])


class Stopped(BaseException):
    """The code was stopped. It is no Exception, so `except Exception` lets it by."""


def within(seconds: float, work: Callable[[], Any]) -> Any:
    """Return `work()`, or raise Stopped if it runs too long or recurses too deep."""
    too_deep = _("it calls itself again and again")
    too_long = _("it was still running after {count:g} seconds").format(count=seconds)
    end, depth, running = monotonic() + seconds, 0, True
    busy = process_time() + seconds  # a crowded machine gets up to four times as long

    class Insistent(Stopped):
        # Python turns off a trace function that raises. If a bare `except:` then
        # throws this exception away, the watch must be set again.
        def __del__(self) -> None:
            if running:
                sys._getframe(1).f_trace = watch
                sys.settrace(watch)

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal end, busy, depth
        if event == "call":
            frame.f_trace_opcodes = JUMP_TO_ITSELF in frame.f_code.co_code
        depth += (event == "call") - (event == "return")
        if depth > sys.getrecursionlimit() // 2:
            raise Insistent(too_deep)
        if event in ("line", "opcode") and monotonic() > end:
            if _importing(frame):
                end, busy = monotonic() + seconds, process_time() + seconds
            elif process_time() > busy or monotonic() > end + 3 * seconds:
                raise Insistent(too_long)
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        return work()
    finally:
        running = False
        sys.settrace(before)


def _importing(frame: FrameType) -> bool:
    """Tell if the work is in an import, which may be slow and must not be cut short."""
    for caller, _line in walk_stack(frame):
        if caller.f_code is within.__code__:
            break
        if "importlib._bootstrap" in caller.f_code.co_filename:
            return True
    return False
