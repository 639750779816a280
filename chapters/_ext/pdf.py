"""Make the PDF. Run it with `make pdf`, which builds the site first."""

import argparse
import sys
from pathlib import Path

from downloads import PDF, offer_pdf
from pages import CHAPTERS
from paper.book import make_pdf
from paper.markup import Unprintable

ROOT = CHAPTERS.parent
PATHS = {
    "pages": CHAPTERS,
    "outputs": ROOT / "_build/jupyter_execute/chapters",
    "toc": ROOT / "_toc.yml",
    "target": ROOT / "_build/html" / PDF,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="paper", description=__doc__)
    for name, default in PATHS.items():
        parser.add_argument(f"--{name}", type=Path, default=default)
    parser.add_argument("--language", default="en")
    asked = parser.parse_args()
    try:
        make_pdf(**vars(asked))
    except Unprintable as cause:
        sys.exit(f"The PDF was not made: {cause}")
    if (asked.target.parent / "_static").is_dir():
        offer_pdf(asked.target.parent)
    print(f"The PDF is {asked.target}")


if __name__ == "__main__":
    main()
