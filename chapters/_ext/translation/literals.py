"""The words in a cell's strings, such as a figure's labels, and their translation.

So a cell needs no marks for the catalogue, and stays plain for its reader.
"""

import ast
import json
import re
from collections.abc import Iterator, Mapping

# Strings under these names steer code. A tick translates `step` and `scope` itself.
NOT_WORDS = {
    *("step", "scope", "color", "colors", "facecolor", "edgecolor", "ha", "va", "loc"),
    *("aspect", "arrowprops", "bbox", "textcoords", "linestyle", "criterion", "axis"),
    *("symbols", "Symbol", "IndexedBase", "check"),
}
Literal = ast.Constant | ast.JoinedStr


def messages_in(code: str) -> list[str]:
    """Return each string that may hold words. An f-string keeps its braces."""
    return [message for _, message in _literals(ast.parse(code))]


def translated(code: str, words: Mapping[str, str]) -> str:
    source = code.encode()  # Python counts columns in bytes
    starts = [0, *(line.end() for line in re.finditer(b"\n", source))]
    found = sorted(
        _literals(ast.parse(code)), key=lambda x: (-x[0].lineno, -x[0].col_offset)
    )
    for node, message in found:
        if words.get(message, message) != message:
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
            literal = json.dumps(words[message], ensure_ascii=False)
            prefix = "f" * isinstance(node, ast.JoinedStr)
            source = source[:start] + (prefix + literal).encode() + source[end:]
    return source.decode()


def _literals(node: ast.AST) -> Iterator[tuple[Literal, str]]:
    if isinstance(node, ast.keyword) and node.arg in NOT_WORDS:
        return
    if (
        isinstance(node, ast.Call)
        and ast.unparse(node.func).split(".")[-1] in NOT_WORDS
    ):
        return
    if isinstance(node, ast.Constant | ast.JoinedStr):
        if _has_words(node):
            yield node, _message(node)
        return
    children = [*ast.iter_child_nodes(node)]
    match node:
        case ast.Call(ast.Name("explore"), [_, ast.Dict(values=labels)]):
            children = [*labels, *node.keywords]  # its keys are the controls' names
    if isinstance(node, ast.FunctionDef) and (docstring := ast.get_docstring(node)):
        children.remove(first := node.body[0])
        if node.name.startswith("plot_"):  # its docstring is a figure's alt text
            yield first.value, " ".join(docstring.split())  # type: ignore[attr-defined]
    for child in children:
        yield from _literals(child)


def _has_words(node: Literal) -> bool:
    pieces = (x.value for x in ast.walk(node) if isinstance(x, ast.Constant))
    text = " ".join(piece for piece in pieces if isinstance(piece, str))
    return bool(re.search("[A-Za-z]{2}", re.sub(r"\$.*?\$|#\w+|^k[osx]$", "", text)))


def _message(node: Literal) -> str:
    if isinstance(node, ast.Constant):
        return str(node.value)
    return "".join(
        str(part.value).replace("{", "{{").replace("}", "}}")
        if isinstance(part, ast.Constant)
        else ast.unparse(part)
        for part in node.values
    )
