"""What the scripts need to know: each page's exercises, and their own words."""

import json
from pathlib import Path

from docutils.nodes import make_id

from impurity.exercises import all_keys
from impurity.exercises.kinds import Choose
from impurity.language import _
from pages import exercises, places
from structure import Block, page_links
from translation.messages import in_programs


def course_script(pages: list[Path]) -> str:
    course = {
        page.stem: [_entry(exercise, page.parent) for exercise in exercises(page)]
        for page in sorted(pages)
        if exercises(page)
    }
    words = {x.text: _(x.text) for x in in_programs("chapters/_static/*.js")}
    return f"Book.course = {json.dumps(course)};\nBook.words = {json.dumps(words)};\n"


def _entry(exercise: Block, folder: Path) -> dict[str, str]:
    entry = {"slug": exercise.address, "title": exercise.label}
    key = all_keys()[exercise.address]
    words = key.feedback[key.answer].words if isinstance(key, Choose) else ""
    for _written, stem, address in page_links(words):  # what a quiz says to reread
        entry["section"] = places(folder / f"{stem}.md")[address].text
        entry["address"] = f"{stem}.html#{make_id(address)}"
    return entry
