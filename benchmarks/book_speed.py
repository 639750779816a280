"""Time what a reader of the book waits for. It builds a copy, in a temporary folder."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import matplotlib
import nbformat
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright

from impurity.widgets import LiveFigure

ROOT = Path(__file__).parents[1]
MOVE_IN_PAGE = """async box => {
  const slider = box.querySelector('input'), times = [];
  for (let place = 0; place <= slider.max; place++) {
    const start = performance.now();
    slider.value = place;
    slider.dispatchEvent(new Event('input', {bubbles: true}));
    await box.querySelector('img').decode();
    times.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
  }
  return times;
}"""


VERDICT = """async form => {
  const start = performance.now();
  form.requestSubmit();
  while (!form.querySelector('.verdict')) await new Promise(r => setTimeout(r, 5));
  return (performance.now() - start) / 1000;
}"""
ANSWERS = {
    "01-what-impure-means.html#majority-share": "def majority_share(labels):\n"
    "    return max(class_counts(labels)) / len(labels)",
    "05-lagrange-multipliers.html#best-bag": "m/(m + n)",
}


def seconds(call: Callable[[], Any]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def report(what: str, values: dict[str, float], unit: str) -> None:
    worst = max(values, key=lambda name: values[name])
    typical = median(values.values())
    print(f"{what}: median {typical:.1f}, worst {values[worst]:.1f} {unit} ({worst})")


def time_builds(book: Path) -> None:
    for name in "chapters", "impurity":
        shutil.copytree(ROOT / name, book / name)
    (book / ".runtime").symlink_to(ROOT / ".runtime")
    for name in "_config.yml", "_toc.yml", "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, book)
    command = [Path(sys.executable).with_name("jupyter-book"), "build", book, "-W"]
    build = partial(subprocess.run, command, check=True, capture_output=True)
    print(f"build from clean: {seconds(build):.0f} s")
    with (book / "chapters/06-maximum-of-gini.md").open("a") as chapter:
        chapter.write("\nOne more sentence.\n")
    print(f"build after an edit to the prose: {seconds(build):.1f} s")


def time_pages(site: Path) -> None:
    pages = sorted(site.glob("chapters/*.html"))
    report(
        "a page's HTML", {page.stem: page.stat().st_size / 1e3 for page in pages}, "kB"
    )
    print(f"the site: {sum(f.stat().st_size for f in site.rglob('*')) / 1e6:.1f} MB")
    if not (program := shutil.which("chromium")):
        print("a control in the page: not timed, since Chromium is not on PATH")
        return
    moves, loads = {}, {}
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=program).new_page()
        for page in pages:
            tab.goto(page.as_uri())
            ready = "Promise.resolve(window.MathJax?.startup?.promise)"
            loads[page.stem] = tab.evaluate(f"{ready}.then(() => performance.now())")
            for k, box in enumerate(tab.locator(".figure-box.live").all(), 1):
                moves[f"{page.stem}, figure {k}"] = median(box.evaluate(MOVE_IN_PAGE))
        for address, answer in ANSWERS.items():
            tab.goto(f"{site.as_uri()}/chapters/{address}")
            form = tab.locator(f"#{address.partition('#')[2]} form")
            form.get_by_role("textbox").fill(answer)
            first, *later = (form.evaluate(VERDICT) for _ in range(6))
            print(
                f"{address}: first verdict {first:.1f} s, later {median(later):.2f} s"
            )
    report("a page, until its maths is typeset", loads, "ms")
    report("a control in the page", moves, "ms")


def time_notebooks(site: Path) -> None:
    runs, moves = {}, {}

    def move_slider(plot: Any, labels: Any = None, **controls: Any) -> None:
        if controls:
            slider = LiveFigure(plot, {}, controls).for_kernel().children[0]
            steps = [partial(setattr, slider, "index", k % 2) for k in range(1, 6)]
            moves[plot.__name__] = 1e3 * median(map(seconds, steps))

    for path in sorted(site.glob("notebooks/*.ipynb")):
        notebook = nbformat.read(path, 4)
        if code := [cell.source for cell in notebook.cells if cell.cell_type == "code"]:
            client = NotebookClient(notebook)
            runs[path.stem] = seconds(
                partial(client.execute, stderr=subprocess.DEVNULL)
            )
        if any("explore(" in cell for cell in code):
            with (
                patch("impurity.widgets.explore", move_slider),
                redirect_stdout(StringIO()),
            ):
                exec("\n".join(code), {})
    report("a notebook, top to bottom", runs, "s")
    report("a control in a notebook, time in the kernel", moves, "ms")


if __name__ == "__main__":
    matplotlib.use("agg")
    with TemporaryDirectory() as folder:
        time_builds(Path(folder))
        time_pages(Path(folder) / "_build/html")
        time_notebooks(Path(folder) / "_build/html")
