import json
import re

import matplotlib.pyplot as plt
import pytest

from impurity import datasets, grow
from impurity.plots import plot_tree
from impurity.widgets import MAX_FRAMES, LiveFigure, explore


def line(slope=2, name="a"):
    """A "line"."""
    plt.plot([0, 1], [0, slope])
    plt.title(name)
    return f"{name} rises by {slope}"


def stored(html):
    return json.loads(re.search(r"<script[^>]*>(.*?)</script>", html, re.S)[1])


def test_frames_rebuild_each_drawing_and_start_at_the_default():
    figure = LiveFigure(line, {}, {"slope": [2, 30, 400], "name": "ab"})
    data = stored(figure.for_page())
    pieces, caption = data["frames"][2 * 2 + 1]
    assert ("".join(data["lines"][k] for k in pieces), caption) == figure.draw((2, 1))
    assert (caption, figure.start) == ("b rises by 400", (0, 0))
    assert plt.get_fignums() == []


def test_axes_hold_still_by_default():
    figure = LiveFigure(line, {}, {"slope": [2, 30, 400]})
    ticks = {tuple(re.findall("<text.*", figure.draw((k,))[0])) for k in range(3)}
    assert len(ticks) == 1 and ">400<" in "".join(*ticks)


def test_no_frame_is_clipped():
    figure = LiveFigure(lambda k: line(900 if k == 3 else 1), {}, {"k": range(20)})
    assert ">800<" in figure.draw((3,))[0]


def test_a_figure_that_changes_size_is_left_alone():
    def plot(depth):
        plot_tree(grow(*datasets.weather(), max_depth=depth))

    live = LiveFigure(plot, {}, {"depth": [1, 2, 4]})
    assert live.draw((0,)) == LiveFigure(lambda: plot(1), {}, {}).draw(())


def test_a_kernel_draws_on_demand():
    calls = []
    figure = LiveFigure(lambda k: calls.append(k) or line(k), {}, {"k": range(10_000)})
    slider, picture = figure.for_kernel().children
    slider.index = 77
    assert "rises by 77" in picture.value and len(calls) < 10


def test_a_choice_among_names_is_buttons():
    figure = LiveFigure(line, {}, {"slope": [1, 2], "name": "ab"})
    assert re.findall('input type="(\\w+)"', figure.for_page()) == [
        "range",
        "radio",
        "radio",
    ]
    _, buttons, picture = figure.for_kernel().children
    buttons.index = 1
    assert type(buttons).__name__ == "ToggleButtons" and "b rises" in picture.value


def test_too_many_frames_are_refused():
    figure = LiveFigure(line, {}, {"slope": range(MAX_FRAMES), "name": "ab"})
    with pytest.raises(ValueError, match=f"{2 * MAX_FRAMES} frames"):
        figure.for_page()


def test_a_control_needs_values():
    with pytest.raises(ValueError, match="'slope' has no values"):
        explore(line, slope=[])
    with pytest.raises(TypeError, match="lists of values"):
        explore(line, slope=3)


def test_text_stays_text():
    text = "<!--</script><b>"
    html = LiveFigure(line, {"name": text}, {"name": [text]}).for_page()
    assert "<b>" not in html.partition("<script")[0] and html.count("</script>") == 1
    assert stored(html)["values"] == [[text]] and "&quot;line&quot;" in html
