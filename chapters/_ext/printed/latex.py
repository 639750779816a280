"""Read the book's LaTeX as SymPy expressions. Whatever is not understood is an error.

Only the notation in force can say that h(p) is a value and p(1 - p) a product, or that
the p of G(p) is a list, so a general reader of LaTeX cannot do this.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import sympy as sp

TOKEN = re.compile(
    r"\\(?:text|begin|end)\{[^}]*\}|\\\\(?:\[\w+\])?|\\[a-zA-Z]+|\\.|:=|\.\d+|\S"
)
LAYOUT = re.compile(r"\\(left|right|[bB]ig|q?quad|[,;! ]|(\\|begin\{|end\{).*)|&")
RELATIONS = {"=": "==", "<": "<", ">": ">", r"\le": "<=", r"\ge": ">=", r"\approx": "≈"}
RELATIONS[r"\ne"] = "!="
CLOSING = {"(": ")", "[": "]", "{": "}"}
ENDS_A_TERM = {*RELATIONS, *CLOSING.values(), "+", "-", ",", ".", ""}
NAME = re.compile(r"[a-zA-Z]|\\lambda|\\text\{.*")
LAST = {"i": "K", "k": "K", "j": "J", "g": "M"}  # where a sum over each index stops

Tokens = list[str]
Argument = Callable[..., Any]  # takes subscripts, in case it is a list


@dataclass
class Chain:
    """Such as a = b < c: the members, with the relations between them."""

    members: list[sp.Expr]
    relations: list[str]
    places: int = 0  # of the last decimal that is printed

    def links(self) -> Iterator[tuple[sp.Expr, str, sp.Expr]]:
        """Yield each relation, between the two members that it joins."""
        return zip(self.members, self.relations, self.members[1:])


@dataclass
class Notation:
    """What the names mean, and what is known of those that stand for themselves."""

    defined: dict[tuple[str, int, int], tuple[Tokens, Tokens]] = field(
        default_factory=dict
    )
    respelled: list[tuple[Tokens, Tokens]] = field(default_factory=list)
    declared: dict[tuple[str, bool], dict[str, bool]] = field(default_factory=dict)
    arguments: dict[str, Argument] = field(default_factory=dict)

    def define(self, text: str) -> None:
        """Take `f_i(x) = ...` for any i and x, or `words := ...` for just those."""
        words = tokens(text)
        cut = words.index(":=" if ":=" in words else "=")
        head, body = words[:cut], words[cut + 1 :]
        if words[cut] == ":=":
            self.respelled.append((head, body))
            return
        reader = Reader(head, self)
        name, subscripts = reader.name()
        inputs = [word for word in reader.rest if word not in "(,)"]
        self.defined[name, len(subscripts), len(inputs)] = subscripts + inputs, body

    def chains(self, text: str) -> list[Chain]:
        """Read statements that are divided by commas."""
        words = tokens(text)
        for old, new in self.respelled:
            text, this, that = (f" {' '.join(part)} " for part in (words, old, new))
            words = text.replace(this, that).split()
        names = {name for name, _, _ in self.defined}
        words = [w for w in words if not w.startswith(r"\text") or w in names]
        return list(Reader(words, self).chains())


def tokens(text: str) -> Tokens:
    found = (word for word in TOKEN.findall(text) if not LAYOUT.fullmatch(word))
    return [word.replace(r"\tfrac", r"\frac").replace(" ", "~") for word in found]


class Reader:
    """Reads from the front of a list of tokens: each method takes what it is named."""

    def __init__(self, words: Tokens, notation: Notation) -> None:
        self.rest, self.notation, self.places = list(words), notation, 0

    def peek(self) -> str:
        return self.rest[0] if self.rest else ""

    def take(self, *words: str) -> bool:
        if found := self.rest[: len(words)] == list(words):
            del self.rest[: len(words)]
        return found

    def expect(self, *words: str) -> None:
        if not self.take(*words):
            raise ValueError(f"expected {''.join(words)!r} at {''.join(self.rest)!r}")

    def group(self) -> Tokens:
        """One token, or all that a pair of brackets holds."""
        if not self.rest:
            raise ValueError("the formula stops too soon")
        if (first := self.rest.pop(0)) not in CLOSING:
            return [first]
        inner: Tokens = []
        while not self.take(CLOSING[first]):
            opening = self.peek()
            part = self.group()
            inner += [opening, *part, CLOSING[opening]] if opening in CLOSING else part
        return inner

    def value(self, words: Tokens, subscripts: tuple = (), **more: Argument) -> Any:
        arguments = self.notation.arguments | more
        reader = Reader(words, replace(self.notation, arguments=arguments))
        found = reader.named(subscripts) if subscripts else reader.sum()
        if reader.rest:
            raise ValueError(f"cannot read {''.join(reader.rest)!r}")
        return found

    def chains(self) -> Iterator[Chain]:
        while self.rest:
            chain = Chain([self.sum()], [])
            while self.peek() in RELATIONS:
                chain.relations.append(RELATIONS[self.rest.pop(0)])
                chain.members.append(self.sum())
            yield replace(chain, places=self.places)
            if self.rest and not self.take(","):
                self.expect(".")

    def sum(self) -> Any:
        terms = [] if self.peek() == "-" else [self.term()]
        while self.peek() in ("+", "-"):
            sign = -1 if self.rest.pop(0) == "-" else 1
            terms.append(sp.Mul(sign, self.term(), evaluate=False))
        # Unevaluated, so that the check sees every division and every logarithm.
        return sp.Add(*terms, evaluate=False)

    def term(self) -> Any:
        factors = [self.factor()]
        while self.peek() not in ENDS_A_TERM:
            if self.take("/"):
                factors.append(sp.Pow(self.factor(), -1, evaluate=False))
                if self.peek() not in ENDS_A_TERM:
                    raise ValueError("it is not clear where a / stops: add brackets")
            else:
                self.take(r"\cdot")
                factors.append(self.factor())
        return sp.Mul(*factors, evaluate=False)

    def factor(self) -> Any:
        if self.take(r"\sum", "_"):
            return self.summation()
        if self.take(r"\lim", "_"):
            letter, _, *point = self.group()
            side = "+" if point[-2:] == ["^", "+"] else "+-"
            point = point[:-2] if side == "+" else point
            return sp.Limit(self.term(), self.value([letter]), self.value(point), side)
        if self.take(r"\ln"):
            return sp.log(self.factor(), evaluate=False)
        if self.take(r"\log", "_"):
            base = sp.log(self.value(self.group()), evaluate=False)
            top = sp.log(self.factor(), evaluate=False)
            return sp.Mul(top, sp.Pow(base, -1, evaluate=False), evaluate=False)
        if self.take(r"\max", "_"):
            index, entry = self.value(self.group()), self.term()
            return sp.Symbol(f"max {entry}") if entry.has(index) else entry
        base = self.atom()
        if self.take("^"):
            return sp.Pow(base, self.value(self.group()), evaluate=False)
        return base

    def summation(self) -> Any:
        letter, *start = self.group()
        if start[:1] not in ([], ["="]) or letter not in LAST:
            raise ValueError(f"a sum runs over one of {', '.join(LAST)}")
        low = self.value(start[1:] or ["1"])
        high = self.value(self.group() if self.take("^") else [LAST[letter]])
        index, outer = sp.Dummy(letter, integer=True), self.notation
        self.notation = replace(
            outer, arguments=outer.arguments | {letter: lambda: index}
        )
        term, self.notation = self.term(), outer
        return sp.Sum(term, (index, low, high))

    def atom(self) -> Any:
        if self.peek() in CLOSING:
            return self.value(self.group())
        if self.peek().isdigit():
            digits = ""
            while re.fullmatch(r"\d|\.\d+", self.peek()):
                digits += self.rest.pop(0)
            self.places = len(digits.partition(".")[2])
            return sp.Rational(digits)
        if self.take(r"\sqrt"):
            return sp.Pow(self.value(self.group()), sp.S.Half, evaluate=False)
        if self.take(r"\max"):
            return sp.Max(*(self.value(x).doit() for x in self.listed()))
        if self.take(r"\frac"):
            return self.fraction(self.group(), self.group())
        return sp.E if self.take("e") else self.named()

    def fraction(self, top: Tokens, bottom: Tokens) -> Any:
        d = top[0]
        if d not in ("d", r"\partial") or bottom[0] != d:
            divisor = sp.Pow(self.value(bottom), -1, evaluate=False)
            return sp.Mul(self.value(top), divisor, evaluate=False)
        twice = top[1:3] == bottom[-2:] == ["^", "2"]
        of, by = (top[3:], bottom[1:-2]) if twice else (top[1:], bottom[1:])
        function = self.value(of) if of else self.term()
        return sp.Derivative(function, self.value(by), 1 + twice)

    def listed(self) -> list[Tokens]:
        """Arguments in brackets, divided by commas."""
        return [part.split() for part in " ".join(self.group()).split(",")]

    def name(self) -> tuple[str, Tokens]:
        if not NAME.fullmatch(name := self.peek()):
            raise ValueError(f"cannot read {''.join(self.rest)!r}")
        self.rest.pop(0)
        subscripts = self.group() if self.take("_") else []
        if subscripts in (["G"], ["H"]):  # as in D_G, which is all one name
            return name + subscripts[0], []
        return name, subscripts

    def named(self, more: tuple = ()) -> Any:
        """A name, with its subscripts and then `more`, and any primes and arguments."""
        name, words = self.name()
        subscripts = [*(self.value([word]) for word in words), *more]
        if name in self.notation.arguments:
            return self.notation.arguments[name](*subscripts)
        primes = 0
        while self.take("'"):
            primes += 1
        defined, inputs = self.notation.defined, []
        called = any(key[:2] == (name, len(subscripts)) and key[2] for key in defined)
        if called and self.peek() == "(":
            inputs = self.listed()
        if (key := (name, len(subscripts), len(inputs))) not in defined:
            if inputs or primes:
                raise ValueError(f"{name} is not defined with these arguments")
            return self.unknown(name, subscripts)
        names, body = defined[key]
        values: list[Argument] = [_constant(x) for x in subscripts]
        values += [self.argument(words) for words in inputs]
        outside = Reader([], replace(self.notation, arguments={}))
        if not primes:
            return outside.value(body, (), **dict(zip(names, values)))
        at = values[0]()
        x = at if at.is_Symbol else sp.Dummy(real=True)
        slope = sp.Derivative(
            outside.value(body, (), **{names[0]: _constant(x)}), x, primes
        )
        return slope if at.is_Symbol else slope.doit().subs(x, at.doit())

    def argument(self, words: Tokens) -> Argument:
        caller = Reader([], self.notation)
        return lambda *subscripts: caller.value(words, subscripts)

    def unknown(self, name: str, subscripts: list) -> Any:
        name = name.lstrip("\\")
        known = self.notation.declared.get((name, bool(subscripts)), {"real": True})
        if subscripts:
            return sp.IndexedBase(name, **known)[tuple(subscripts)]
        return sp.Symbol(name, **known)


def _constant(value: Any) -> Argument:
    return lambda: value
