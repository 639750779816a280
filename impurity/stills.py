"""Show a widget together with a still picture, which is what a notebook saves.

A widget lives only as long as its kernel. When it is gone, JupyterLab prints an error
and ignores the rest of that output, so the still has to be an output of its own.
"""

from dataclasses import dataclass
from string import Template
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from impurity.language import N_, _

NOTE = N_("This is a still picture. Run the notebook down to here to bring it to life.")

# This travels inside the widget, so it is in force only while the widget is shown.
HIDE_STILL = Template("<style>.still-$key { display: none }</style>")

# This is saved with the still. Each of the two outputs has a row in JupyterLab. The
# widget's row is hidden if it holds an error, or a widget that a restart has cut off.
ONE_ROW = Template("""<style>
.jp-OutputArea-child:has(+ * > * > .still-$key):not(:has($alive)) { display: none }
.jp-OutputArea-child:has($alive) + :has(> * > .still-$key) { display: none }
.jp-OutputArea-child:not(:has($alive)) + * > * > .still-$key { display: block }
</style>""")


class Live(widgets.VBox):
    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # A viewer with no widgets would print their source above the still.
        return super()._repr_mimebundle_(**options) | {"text/plain": ""}


@dataclass(repr=False)
class Still:
    html: str
    words: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.words


def show_with_still(widget: widgets.Widget, html: str, words: str) -> None:
    """Show `widget` while it lives, then `html`, or `words` where only text will do."""
    key = widget.model_id
    hider = widgets.HTML(HIDE_STILL.substitute(key=key), layout={"display": "none"})
    still = f'<div class="still-{key}">{html}<p><em>{_(NOTE)}</em></p></div>'
    alive = f".live-{key}:not(.jupyter-widgets-disconnected)"
    display(Live([widget, hider]).add_class(f"live-{key}"))
    display(Still(still + ONE_ROW.substitute(key=key, alive=alive), words))
