"""Make the PDF, once the site is built. `--edition ja` makes the Japanese one."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from downloads import PDF, offer_pdf
from editions import folder_of
from impurity.language import LANGUAGES, set_language
from pages import CHAPTERS
from paper.book import make_pdf
from paper.markup import Unprintable

BUILD = CHAPTERS.parent / "_build"


def print_book(target: Path) -> None:
    outputs = folder_of(BUILD) / "jupyter_execute/chapters"
    make_pdf(CHAPTERS, outputs, CHAPTERS.parent / "_toc.yml", target)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--edition", choices=LANGUAGES, default="en")
    set_language(parser.parse_args().edition)
    site = folder_of(BUILD / "html")
    try:
        print_book(site / PDF)
    except Unprintable as cause:
        sys.exit(f"The PDF was not made: {cause}")
    offer_pdf(site)
    print(f"The PDF is {site / PDF}")


if __name__ == "__main__":
    main()
