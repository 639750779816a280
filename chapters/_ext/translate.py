"""Add new messages to the Japanese catalogue, and print all that needs translating.

Run it as `python chapters/_ext/translate.py`.
"""

import polib

from impurity.language import LOCALE, catalogue, set_language
from pages import CHAPTERS
from translation import faults
from translation.messages import ROOT, Message, all_messages
from translation.sections import draft, to_translate


def update_catalogue(messages: list[Message]) -> None:
    """Keep each translation. One whose English has gone is put at the end, as #~."""
    entries: dict[tuple[str | None, str], polib.POEntry] = {}
    for message in messages:
        entry = polib.POEntry(msgctxt=message.context, msgid=message.text)
        entry = entries.setdefault((message.context, message.text), entry)
        if (
            place := (message.file.relative_to(ROOT).as_posix(), "")
        ) not in entry.occurrences:
            entry.occurrences.append(place)
    file = polib.pofile(str(LOCALE / "ja.po"), encoding="utf-8", wrapwidth=0)
    for old in file:
        if new := entries.get(key := (old.msgctxt, old.msgid)):
            new.msgstr, new.flags, new.tcomment = old.msgstr, old.flags, old.tcomment
        elif old.msgstr:
            old.obsolete, entries[key] = True, old
    file[:] = entries.values()
    file.save(newline="\n")
    catalogue.cache_clear()


def main() -> None:
    update_catalogue(messages := all_messages())
    set_language("ja")
    for page in sorted(CHAPTERS.glob("*.md")):
        english = to_translate(page.read_text("utf-8"))
        for fault in faults.in_page(page):
            drafts = (f"{draft(x)}\n" for key, x in english.items() if key in fault)
            print(fault, *drafts, sep="\n\n")
    for message in messages:
        for fault in faults.in_message(message):
            print(fault)


if __name__ == "__main__":
    main()
