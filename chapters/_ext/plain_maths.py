"""The book's LaTeX as a line of plain text, for the search to match and to quote."""

import re
import unicodedata

SIGNS = {
    "approx": "≈", "cdot": "·", "cdots": "…", "dots": "…", "ell": "ℓ", "ge": "≥",
    "geq": "≥", "infty": "∞", "lambda": "λ", "le": "≤", "leq": "≤", "lvert": "|",
    "mid": "|", "nabla": "∇", "ne": "≠", "neq": "≠", "partial": "∂", "pm": "±",
    "rvert": "|", "sqrt": "√", "sum": "∑", "times": "×", "to": "→",
}  # fmt: skip
LAYOUT = re.compile(
    r"\\(?:begin|end)\{\w+\}|\\(?:left|right|[bB]igg?|displaystyle|text|math[a-z]+"
    r"|operatorname)(?![a-zA-Z])|&"
)
TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\S|\s+")
SMALL = {
    "_": dict(zip("0123456789+-=ijkmn", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₘₙ")),
    "^": dict(zip("0123456789+-n*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ*")),
}


def plain_maths(latex: str) -> str:
    tokens = TOKEN.findall(LAYOUT.sub("", latex))[::-1]
    return re.sub(r"(?<=[(/]) | (?=[),.])", "", " ".join(_group(tokens).split()))


def _group(tokens: list[str]) -> str:
    """Read up to the closing brace. The next token is the last in the list."""
    text = ""
    while tokens and (token := tokens.pop()) != "}":
        text += _read(token, tokens)
    return text


def _read(token: str, tokens: list[str]) -> str:
    if token == "{":
        return _group(tokens)
    if token in SMALL:
        script, small = _argument(tokens), SMALL[token]
        if all(letter in small for letter in script):
            return "".join(small[letter] for letter in script)
        return token + _bracketed(script)
    if not token.startswith("\\"):
        return token
    name = token[1:]
    if name.endswith("frac"):
        return f" {_bracketed(_argument(tokens))}/{_bracketed(_argument(tokens))} "
    if name == "sqrt":
        return SIGNS[name] + _bracketed(_argument(tokens))
    if name == "bar":
        return _argument(tokens) + "\N{COMBINING MACRON}"
    if name in ("quad", "qquad") or name in "\\ ,;!":
        return " "
    try:
        greek = f"GREEK SMALL LETTER {name.removeprefix('var')}"
        return SIGNS.get(name) or unicodedata.lookup(greek)
    except KeyError:  # a function, such as log, or an escaped mark
        return f" {name}" if name.isalpha() else name


def _argument(tokens: list[str]) -> str:
    while tokens and tokens[-1].isspace():
        tokens.pop()
    return _read(tokens.pop(), tokens).strip() if tokens else ""


def _bracketed(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+", text) else f"({text})"
