"""List each page's exercises, for the menu's marks and the page of progress."""

import json
import re
from pathlib import Path

from docutils.nodes import make_id

from impurity.exercises import all_keys
from impurity.exercises.kinds import Choose
from notebook_export import EXERCISE, exercise_title


def course_script(pages: list[Path]) -> str:
    course: dict[str, list[dict[str, str]]] = {}
    for page in sorted(pages):
        found = EXERCISE.findall(page.read_text("utf-8"))
        for number, (slug, _, _) in enumerate(found, 1):
            levels = [level for _, level, _ in found[:number]]
            key = all_keys()[slug]
            title = exercise_title(page.stem, levels, key).split(" · ")[0]
            entry = {"slug": slug, "title": title}
            words = key.feedback[key.answer].words if isinstance(key, Choose) else ""
            if link := re.search(r"\(([\w-]+)\.md#([^)]*)\)", words):
                entry["section"] = link[2].replace("-", " ")
                entry["address"] = f"{link[1]}.html#{make_id(link[2])}"
            course.setdefault(page.stem, []).append(entry)
    return f"Book.course = {json.dumps(course)};\n"
