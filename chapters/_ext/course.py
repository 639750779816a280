"""List each page's exercises, for the menu's marks and the page of progress."""

import json
from pathlib import Path

from docutils.nodes import make_id

from impurity.exercises import all_keys
from impurity.exercises.kinds import Choose
from pages import exercises, places
from structure import Block, page_links


def course_script(pages: list[Path]) -> str:
    course = {
        page.stem: [_entry(exercise, page.parent) for exercise in exercises(page)]
        for page in sorted(pages)
        if exercises(page)
    }
    return f"Book.course = {json.dumps(course)};\n"


def _entry(exercise: Block, folder: Path) -> dict[str, str]:
    entry, key = (
        {"slug": exercise.address, "title": exercise.label},
        all_keys()[exercise.address],
    )
    words = key.feedback[key.answer].words if isinstance(key, Choose) else ""
    for _, stem, address in page_links(words):  # what a quiz says to reread
        entry["section"] = places(folder / f"{stem}.md")[address].text
        entry["address"] = f"{stem}.html#{make_id(address)}"
    return entry
