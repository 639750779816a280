"""What the page's Python does when asked. python.js sends a request, as JSON."""

import json
import sys
from functools import lru_cache
from importlib import import_module, invalidate_caches
from typing import Any

from impurity.exercises import check
from impurity.exercises.verdict import Feedback
from impurity.language import _, set_language
from in_page.running import run


class WatchForSympy:
    """SymPy is loaded only once something, however deep, has tried to import it."""

    wanted = False

    @classmethod
    def find_spec(cls, name: str, *rest: Any) -> None:
        cls.wanted |= name in ("sympy", "mpmath")


def handle(text: str) -> str:
    request = json.loads(text)
    set_language(request.pop("language", "en"))
    WatchForSympy.wanted = False
    sys.meta_path.append(WatchForSympy)  # asked last, so only when it is not there
    invalidate_caches()
    try:
        reply = JOBS[request.pop("job")](**request)
    except ImportError:
        if not WatchForSympy.wanted:
            raise
    finally:
        sys.meta_path.remove(WatchForSympy)
    return json.dumps({"needs": "sympy"} if WatchForSympy.wanted else reply)


def cell(earlier: list[str], code: str) -> dict[str, Any]:
    return {"outputs": run(earlier, code, {}).outputs}


def code(slug: str, name: str, earlier: list[str], code: str) -> dict[str, Any]:
    names: dict[str, Any] = {"check": check}
    done = run(earlier, code, names)
    if done.error:
        return _verdict(Feedback(False, _("The code did not run."), done.error))
    if name not in names:
        return _verdict(
            Feedback(False, _("Keep the function's name, `{name}`.").format(name=name))
        )
    return _verdict(check(slug, names[name])) | {"outputs": done.printed()}


def answer(slug: str, answer: str) -> dict[str, Any]:
    return _verdict(check(slug, answer))


def tool(name: str, earlier: list[str], form: dict[str, str]) -> dict[str, Any]:
    module, function = name.rsplit(".", 1)
    if module == "__main__":
        return {"parts": _defined_in_page(function, tuple(earlier))(form)}
    return {"parts": getattr(import_module(module), function)(form)}


@lru_cache(maxsize=8)
def _defined_in_page(function: str, earlier: tuple[str, ...]) -> Any:
    names: dict[str, Any] = {}
    if error := run(list(earlier), function, names).error:
        raise ImportError(error.splitlines()[-1])
    return names[function]


def _verdict(feedback: Feedback) -> dict[str, Any]:
    return {"right": feedback.right, "words": feedback.words, "detail": feedback.detail}


JOBS: dict[str, Any] = {"cell": cell, "code": code, "answer": answer, "tool": tool}
