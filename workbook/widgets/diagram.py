"""A pane for a `Sketch`."""

import ipywidgets
from matplotlib.figure import SubFigure

from workbook.plots.sketch import Sketch
from workbook.widgets.panes import HALF, Pane


class Diagram(Pane):
    """SVG in the browser, and the same shapes in the saved picture."""

    def __init__(self, width: int = HALF) -> None:
        super().__init__(ipywidgets.HTML(), width, 0)

    def show(self, sketch: Sketch) -> None:
        self._sketch, self.height, self.widget.value = sketch, sketch.height, sketch.svg()

    def draw(self, area: SubFigure) -> None:
        self._sketch.draw(area.add_axes((0, 0, 1, 1), in_layout=False))
