"""One page of the site as a chapter on paper, with its hints and solutions apart."""

from collections.abc import Iterator
from pathlib import Path

from impurity.exercises import all_keys
from impurity.exercises.kinds import Choose, Code, Formula
from impurity.language import _
from pages import exercise_title, places, read, source
from paper.markup import Content, Writer, call, code, joined, place, plain
from paper.outputs import outputs_of, shown
from printed.proofs import ticks
from structure import Block, page_links


def paper_note(block: Block) -> str | None:
    """Return the words to print in a block's place: "" for none, None for its own."""
    notes = (line.partition(":") for line in block.note)
    return next((said.strip() for key, colon, said in notes if key == "paper"), None)


def on_paper(blocks: list[Block]) -> Iterator[Block]:
    """Pass over the blocks, and the sections, that an empty note leaves out."""
    leaving = 0  # the level of the heading that is left out
    for block in blocks:
        if leaving and not 0 < block.level <= leaving:
            continue
        leaving = block.level if paper_note(block) == "" else 0
        if paper_note(block) != "":
            yield block


class Chapter:
    def __init__(self, page: Path, outputs: Path, writer: Writer) -> None:
        self.page, self.writer, blocks = page, writer, read(page)
        self.outputs = outputs_of(blocks, outputs / f"{page.stem}.ipynb")
        self.ticks = ticks(source(page))
        self.title = writer.phrase(next(x.text for x in blocks if x.level == 1))
        self.hints: list[Content] = []
        self.solutions: list[Content] = []
        self.body = self._blocks(blocks)

    def _blocks(self, blocks: list[Block]) -> Content:
        return joined(part for block in on_paper(blocks) for part in self._block(block))

    def _block(self, block: Block) -> Iterator[Content]:
        writer, note = self.writer, paper_note(block)
        here = place(self.page.stem, block.address) if block.address else None
        if block.kind == "heading":
            names = [here, place(self.page.stem)] if block.level == 1 else [here]
            yield call("section", block.level, names, writer.phrase(note or block.text))
        elif block.kind == "cell":
            yield from self._cell(block, here)
        elif note or block.kind in ("prose", "maths", "code", "html"):
            yield writer.prose(note or block.source)
        elif block.kind == "exercise":
            yield self._exercise(block)
        elif block.kind != "front":
            kind = block.options.get("class", block.kind)
            title = writer.phrase(block.label or block.text)
            yield call("panel", kind, here, title, self._blocks(block.children))
        if block.lines.stop in self.ticks and not block.children:
            yield writer.prose(self.ticks[block.lines.stop])

    def _cell(self, cell: Block, here: str | None) -> Iterator[Content]:
        said, pressed, names = (paper_note(cell) or "").partition("pressed=")
        if said:
            yield joined([call("anchor", here), self.writer.prose(said)], "")
        if said or "remove-cell" in cell.tags:
            return
        outputs = self.outputs[cell.lines]
        # A bare value means nothing without its code, so that is unfolded.
        bare = any([*output.get("data", {})] == ["text/plain"] for output in outputs)
        if "remove-input" not in cell.tags and (bare or "hide-input" not in cell.tags):
            yield code(cell.text, "python", sticky=bool(outputs) and not cell.label)
        presses = names.split(",") if pressed else []
        results = joined(
            shown(output, cell.label, presses, self.writer) for output in outputs
        )
        yield call("whole", here, results) if here else results

    def _exercise(self, exercise: Block) -> Content:
        key, (*asked, hint, solution) = all_keys()[exercise.address], exercise.children
        question, answer = [], [self._blocks(solution.children)]
        for block in on_paper(asked):
            if block.kind == "code" and isinstance(key, Code | Formula):
                # A starter ends with a call of `check`, which paper cannot run.
                question.append(code(block.text.rpartition("\n")[0], "python"))
            else:
                question += self._block(block)
        if isinstance(key, Choose):
            options = [[x, self.writer.phrase(text)] for x, text in key.texts.items()]
            question.append(call("options", *options))
            answer += self._to_reread(key.feedback[key.answer].words)
        here = place(self.page.stem, exercise.address)
        back = [here, _("Question on page {page}")]
        to_hint = [f"{here}#hint", _("Hint on page {page}")]
        to_solution = [f"{here}#solution", _("Solution on page {page}")]
        label, hinted = plain(exercise.label), self._blocks(hint.children)
        self.hints.append(call("reply", to_hint[0], label, [back, to_solution], hinted))
        self.solutions.append(
            call("reply", to_solution[0], label, [back], joined(answer))
        )
        title = plain(exercise_title(exercise))
        return call("exercise", here, title, [to_hint, to_solution], joined(question))

    def _to_reread(self, feedback: str) -> Iterator[Content]:
        for written, stem, address in page_links(feedback):
            target = places(self.page.with_stem(stem))[address]
            link = f"[{target.label or target.text}](<{written}>)"
            yield self.writer.prose(_("Reread: {section}.").format(section=link))
