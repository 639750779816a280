"""What a learner is told."""

from dataclasses import dataclass
from textwrap import indent

from impurity.language import _


@dataclass(frozen=True)
class Feedback:
    """A verdict in Markdown. `detail` may quote the learner, so it stays plain text."""

    right: bool
    words: str
    detail: str = ""

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return f"{self.words}\n{self.detail}".strip()

    def _repr_markdown_(self) -> str:
        words = self.words.replace(".md#", ".ipynb#")
        return f"{'✓ ' * self.right}{words}\n\n{indent(self.detail, '    ')}"


def not_tried() -> Feedback:
    return Feedback(False, _("No answer yet."))


def right(words: str = "") -> Feedback:
    return Feedback(True, _("Right. {why}").format(why=words).strip())


def not_yet(words: str, detail: str = "") -> Feedback:
    return Feedback(False, _("Not yet. {why}").format(why=words), detail)
