"""Put the chapters in order, add the hints and solutions, and have Typst set them."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
import yaml

from impurity.language import _, language
from paper.chapter import Chapter
from paper.fonts import font_files
from paper.markup import Content, Unprintable, Writer, call, joined, plain

TEMPLATE = Path(__file__).with_name("template.typ")
ONLY_A_TOOL = {"practice", "progress", "your-own-numbers"}


def make_pdf(pages: Path, outputs: Path, toc: Path, target: Path) -> None:
    """Print the Markdown `pages`, with the `outputs` of their executed notebooks."""
    parts = _parts(toc)
    writer = Writer({stem for part, stems in parts for stem in stems})
    body = joined(_body(parts, pages, outputs, writer))
    cover = (
        "Impurity",
        _("Gini impurity, entropy and misclassification error"),
        _("the Impurity authors"),
        _("Contents"),
    )
    book = call("book", language(), *cover, _(" (p.\u00a0{page})"), body)
    main = f'#import "template.typ": *\n#import "formulas.typ": formulas\n{book}'
    pdf = _typeset(writer.files() | {"main.typ": main})
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(pdf)


def _parts(toc: Path) -> list[tuple[str, list[str]]]:
    """Return each part's caption, if it has one, and the pages that are printed."""
    listed = yaml.safe_load(toc.read_text("utf-8"))
    parts = [("", [Path(listed["root"]).name])]
    for part in listed.get("parts", []):
        stems = (Path(entry["file"]).name for entry in part["chapters"])
        if printed := [stem for stem in stems if stem not in ONLY_A_TOOL]:
            parts.append((_(part.get("caption", "")), printed))
    return parts


def _body(
    parts: list[tuple[str, list[str]]], pages: Path, outputs: Path, writer: Writer
) -> Iterator[Content]:
    chapters = []
    for caption, stems in parts:
        for stem in stems:
            try:
                chapters.append(Chapter(pages / f"{stem}.md", outputs, writer))
            except Unprintable as cause:
                raise Unprintable(f"in {stem}.md, {cause}") from None
            opens = plain(caption) if caption and stem == stems[0] else None
            yield call("chapter", opens, chapters[-1].title, chapters[-1].body)
    if asking := [chapter for chapter in chapters if chapter.hints]:
        hints = ([x.title, joined(x.hints)] for x in asking)
        yield call("back-matter", plain(_("Hints")), *hints)
        solutions = ([x.title, joined(x.solutions)] for x in asking)
        yield call("back-matter", plain(_("Solutions")), *solutions)


def _typeset(files: dict[str, str]) -> bytes:
    with TemporaryDirectory() as name:
        work = Path(name)
        for needed in TEMPLATE, *font_files():
            shutil.copy(needed, work)
        for file, text in files.items():
            (work / file).write_text(text, "utf-8")
        try:
            pdf, warnings = typst.compile_with_warnings(
                work / "main.typ",
                font_paths=[work],
                ignore_system_fonts=True,
                pdf_standards="a-2b",  # PDF/A, under which a missing glyph is an error
            )
        except typst.TypstError as error:
            raise Unprintable(error.message) from None
    if warnings:
        raise Unprintable("\n".join(warning.message for warning in warnings))
    return pdf
