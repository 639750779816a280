"""Which of a page's earlier statements some code depends on.

Only those are run, so an exercise does not wait for SymPy or stop at Matplotlib.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from symtable import SymbolTable, symtable

LIBRARIES = "matplotlib", "pandas", "scipy", "sklearn", "IPython", "ipywidgets"
MODULES = "plots", "widgets", "datasets", "tools.use"
NOT_IN_PAGE = (*LIBRARIES, *(f"impurity.{module}" for module in MODULES))


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    binds: set[str]
    uses: set[str]
    uses_later: set[str]  # in a function, and so looked up only when it is called


@lru_cache(maxsize=500)
def statements(code: str) -> list[Statement]:
    found = []
    for node in _one_import_each(ast.parse(code).body):
        top = symtable(ast.unparse(node), "cell", "exec")
        symbols = top.get_symbols()
        binds = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
        uses = {s.get_name() for s in symbols if s.is_referenced()}
        inner = set(_globals_inside(top))
        if isinstance(node, ast.FunctionDef):
            found.append(Statement(node, binds, uses, inner))
        else:  # x += 1 reads x, and a loop sets its own names before it reads them
            uses = (uses | inner | _targets(node, ast.AugAssign)) - _targets(
                node, ast.For
            )
            found.append(Statement(node, binds, uses, set()))
    return found


def needed_by(code: str, earlier: list[str]) -> list[Statement]:
    """Return, in order, the earlier statements that set the names the code uses."""
    before: list[Statement] = []
    for source in earlier:
        with suppress(SyntaxError):  # a cell that the reader is halfway through editing
            before += statements(source)
    own, later = statements(code), set[str]()
    while True:
        kept, wanted = [], set(later)
        for statement in reversed(own):
            wanted = wanted - statement.binds | statement.uses | statement.uses_later
        for statement in reversed(before):
            if statement.binds & wanted:
                kept.append(statement)
                wanted = (
                    wanted - statement.binds | statement.uses | statement.uses_later
                )
        more = {name for statement in kept for name in statement.uses_later}
        if more <= later:
            return kept[::-1]
        later |= more


def runs_in_page(code: str, earlier: list[str]) -> bool:
    """Tell whether code does more than import, and needs only NumPy and SymPy."""
    own = statements(code)
    modules = [x for s in needed_by(code, earlier) + own for x in _imported(s.node)]
    only_imports = all(isinstance(s.node, ast.Import | ast.ImportFrom) for s in own)
    return not only_imports and not any(x.startswith(NOT_IN_PAGE) for x in modules)


def _one_import_each(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                single = copy(node)
                single.names = [alias]
                yield single
        else:
            yield node


def _globals_inside(scope: SymbolTable) -> Iterator[str]:
    for inner in scope.get_children():
        yield from (s.get_name() for s in inner.get_symbols() if s.is_global())
        yield from _globals_inside(inner)


def _targets(statement: ast.stmt, kind: type[ast.For | ast.AugAssign]) -> set[str]:
    targets = [node.target for node in ast.walk(statement) if isinstance(node, kind)]
    return {x.id for t in targets for x in ast.walk(t) if isinstance(x, ast.Name)}


def _imported(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (start + alias.name for alias in node.names)
