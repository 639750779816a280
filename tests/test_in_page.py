"""The Python that serves the page, run here without a browser."""

import pytest

from in_page import cell, code
from in_page.needs import runs_in_page

EARLIER = [
    "import matplotlib.pyplot as plt\nfrom impurity import datasets, gini",
    "x = plt.gca()\nK = 1\ndef top():\n    return K",
    "print('never shown')\nx = 2\nK = 3\nfor k in range(2):\n    x += k",
    "table = datasets.iris()\ndef half (",
]


def test_only_what_a_cell_depends_on_is_run():
    assert cell(EARLIER, "print(x)\ngini([x, top()])")["outputs"] == [
        {"text": "3\n0.5\n"}
    ]
    assert runs_in_page("x + top()", EARLIER)
    for other in "datasets.iris()", "plt.plot(x)", "import numpy":
        assert not runs_in_page(other, EARLIER)


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("a = 1\ngini(['a'])", "line 2:   gini(['a'])\nTypeError: expected counts"),
        ("a = 1\nb = (", "line 2:   b = (\nSyntaxError: '(' was never closed"),
        ("a = 1\nreturn a", "line 2:   return a\nSyntaxError"),
        ("raise SystemExit", "line 1:   raise SystemExit\nSystemExit"),
        ("bad", "In an earlier cell, which this one depends on:\nZeroDivisionError"),
    ],
)
def test_an_error_shows_the_readers_line_and_none_of_ours(source, error):
    [output] = cell([*EARLIER, "bad = 1 / 0"], source)["outputs"]
    assert output["error"].startswith(error) and ".py" not in output["error"]


def test_a_flood_of_output_is_cut_short():
    [output] = cell([], "for k in range(10**5): print(k)")["outputs"]
    assert len(output["text"]) == 20_000


def test_a_renamed_function_is_asked_for_by_name():
    said = code("majority-share", "majority_share", [], "def share(labels): ...")
    assert not said["right"] and "`majority_share`" in said["words"]
