"""The `exercise` directive: a question, a form made from its key, a hint, a solution.

A form for a number or a choice holds all its feedback, hidden, and exercises.js only
picks which piece to show. The other forms ask the page's Python.
"""

import json
import re
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from impurity.exercises import all_keys
from impurity.exercises.kinds import Calculate, Choose, Code, Formula, Prove
from impurity.exercises.numbers import plain
from impurity.exercises.typed import rules_for
from impurity.exercises.verdict import Feedback, not_tried
from impurity.language import _, listed
from pages import LEVELS, exercise_title, places


class Exercise(SphinxDirective):
    required_arguments = 2  # the slug and the level
    has_content = True

    def run(self) -> list[nodes.Node]:
        slug, level = self.arguments
        if slug not in all_keys():
            raise self.error(f"no file in impurity/exercises/keys has a key {slug!r}")
        if level not in LEVELS:
            raise self.error(f"the level must be one of {LEVELS}, not {level!r}")
        key, page = all_keys()[slug], Path(self.env.doc2path(self.env.docname))
        title = exercise_title(places(page)[slug])
        box = nodes.admonition(classes=["exercise", level], ids=[slug])
        box += nodes.title("", title)
        if isinstance(key, Choose):
            self.spell_out_answer(key)
        self.state.nested_parse(self.content, self.content_offset, box)

        folded = [i for i, part in enumerate(box.children) if _is_dropdown(part)]
        if len(folded) != 2:
            raise self.error("an exercise ends with two dropdowns: Hint and Solution")
        if isinstance(key, Calculate):
            box.insert(folded[0], self.number_form(key, title))
        elif isinstance(key, Choose):
            box.insert(folded[0], self.choice_form(key, title))
        elif isinstance(key, Prove):
            box.insert(folded[0], self.proof_form(slug, key, title))
        else:
            starter = next(box.findall(nodes.literal_block))
            starter.replace_self(self.code_form(slug, key, title, starter.astext()))
        return [box]

    def spell_out_answer(self, key: Choose) -> None:
        """Put the option in place of its letter, which the page does not show."""
        letter = _("**Answer: ({letter}).**").format(letter=key.answer)
        text = key.texts[key.answer].removesuffix(_("."))
        option = _("**Answer:** {option}.").format(option=text)
        if not any(letter in line for line in self.content):
            raise self.error(f"the solution must end with {letter}")
        self.content.replace(letter, option)

    def number_form(self, key: Calculate, title: str) -> list[nodes.Node]:
        label = _("Your answer ({form})").format(form=key.prompt())
        field = _html(
            f'<label>{label}<input type="text" name="answer" autocomplete="off">'
            "</label>"
        )
        rules = rules_for(key.unit) | {"bands": key.bands()}
        return self.form(title, [field], key.replies(), json.dumps(rules))

    def choice_form(self, key: Choose, title: str) -> list[nodes.Node]:
        fields = [_html("<fieldset><legend>" + _("Choose one") + "</legend>")]
        for letter, text in key.texts.items():
            # Typeset maths gives a button no name, so spell it out as well.
            name = escape(re.sub(r"[$`\\]", "", text.replace(r"\mid", "|")))
            radio = (
                f'<label><input type="radio" name="answer" value="{letter}" '
                f'aria-label="{name}"><span>'
            )
            fields += self.around(radio, text, "</span></label>")
        return self.form(title, [*fields, _html("</fieldset>")], key.feedback, "")

    def code_form(
        self, slug: str, key: Code | Formula, title: str, starter: str
    ) -> nodes.Node:
        """The starter ends with a call of `check`, which the button replaces."""
        if isinstance(key, Formula):
            letters = listed(sorted(map(str, key.value.free_symbols)))
            label = _("Your formula, in {letters}").format(letters=letters)
            field = f'<label>{label}<input type="text" name="answer"'
            field += ' autocapitalize="none" spellcheck="false"></label>'
            return _html(f"{_judged(slug, 'formula', title)}{field}</form>")
        code, call = starter.strip().rsplit("\n", 1)
        name, sample = call.rstrip(")").split(", ")[-1], key.inputs[0]
        result = re.sub(r"(\.\d{4})\d+", r"\1…", repr(plain(key.model(*sample))))
        example = f"{name}({', '.join(map(repr, sample))})\n"
        example += _("should return {result}").format(result=result)
        label = _("Your code")
        return _html(
            f"{_judged(slug, 'code', title, name)}"
            f'<pre class="sample">{escape(example)}</pre>'
            f'<label>{label}<textarea name="answer">{escape(code.strip())}</textarea>'
            "</label></form>"
        )

    def proof_form(self, slug: str, key: Prove, title: str) -> nodes.Node:
        """The steps are typeset only when the fold opens, to keep the page quick."""
        steps = "".join(
            f'<li data-letter="{letter}"><span class="step" id="{slug}-{letter}" '
            f'data-words="{escape(text)}"></span></li>'
            for letter, text in key.texts.items()
        )
        summary = _("Tried it on paper? Put the proof together")
        how = _(
            "Add the steps in an order that works. A few are false or needless, "
            "so leave those out."
        )
        yours, others, none = _("Your proof"), _("Other steps"), _("No steps yet.")
        return _html(
            f'<details class="proof"><summary>{summary}</summary>'
            f"{_judged(slug, 'proof', title)}<p>{how}</p>"
            f'<input type="hidden" name="answer"><p class="proof-label">{yours}</p>'
            f'<ol class="proof-steps" data-empty="{none}"></ol>'
            f'<p class="proof-label">{others}</p>'
            f'<ul class="proof-steps">{steps}</ul></form></details>'
        )

    def form(
        self,
        title: str,
        fields: list[nodes.Node],
        said: dict[str, Feedback],
        rules: str,
    ) -> list[nodes.Node]:
        start = (
            f'<form class="answer" aria-label="{title}" data-rules="{escape(rules)}">'
        )
        parts = [_html(start), *fields]
        parts.append(
            _html("<button disabled>" + _("Check") + '</button><div role="status">')
        )
        for name, feedback in (said | {"empty": not_tried()}).items():
            verdict = "right" if feedback.right else "not-yet"
            opening = f'<p hidden class="{verdict}" data-for="{name}">'
            parts += self.around(opening, feedback.words, "</p>")
        return [*parts, _html("</div></form>")]

    def around(self, opening: str, markdown: str, closing: str) -> list[nodes.Node]:
        parsed = self.state.inline_text(markdown, self.lineno)[0]
        return [_html(opening), nodes.inline("", "", *parsed), _html(closing)]


def _judged(slug: str, kind: str, title: str, name: str = "") -> str:
    """Open a form whose answer goes to the page's Python, by way of judged.js."""
    return (
        f'<form class="answer judged" aria-label="{title}" autocomplete="off" '
        f'data-slug="{slug}" data-kind="{kind}" data-name="{name}">'
    )


def _is_dropdown(node: nodes.Node) -> bool:
    return (
        isinstance(node, nodes.Element) and node.get("design_component") == "dropdown"
    )


def _html(text: str) -> nodes.Node:
    return nodes.raw("", text, format="html")
