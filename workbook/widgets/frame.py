"""The frame that every explorer shares: presets, controls, panes, and one sentence of result."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from typing import Any, Generic, TypeVar

import ipywidgets
from matplotlib.figure import Figure
from traitlets import TraitError

from workbook.errors import InputError
from workbook.plots.picture import WIDTH, MimeBundle, Picture
from workbook.plots.style import INK, literal
from workbook.widgets.controls import button
from workbook.widgets.panes import Pane

_STYLE = files(__package__).joinpath("frame.css").read_text(encoding="utf-8")
_LINE_HEIGHT, _LINE_LENGTH = 20, 112  # of the caption in the still picture

Value = TypeVar("Value")


def _box(children: Sequence[ipywidgets.Widget], css_class: str) -> ipywidgets.Box:
    return ipywidgets.Box(list(children)).add_class(css_class)


class Explorer(ABC, Generic[Value]):
    """Controls whose values go through `compute` and then `show`, whenever one changes.

    From Python, read `value`, change controls with `set(name=...)`, and pick an example with
    `load(name)`. Keyword arguments of an explorer are its controls' starting values.
    """

    def __init__(
        self,
        title: str,
        controls: Mapping[str, ipywidgets.ValueWidget],
        panes: Sequence[Sequence[Pane]],
        presets: Mapping[str, Mapping[str, Any]],
        start: Mapping[str, Any],
        buttons: Sequence[ipywidgets.Widget] = (),
    ) -> None:
        """Lay out the explorer and show its first value; call this last in a subclass.

        A control that is also a pane's widget is shown as that pane only. A preset names only the
        controls that differ from their defaults. `buttons` follow the controls.
        """
        self.title, self.controls, self.panes = title, dict(controls), panes
        defaults = self.settings
        self.presets = {name: {**defaults, **values} for name, values in presets.items()}
        self.caption = ""
        self.problem: InputError | None = None
        self._updates, self._held = 0, False

        examples = [button(name) for name in presets]
        for example in examples:
            example.on_click(lambda clicked: self.load(clicked.description))
        drawn = {pane.widget for row in panes for pane in row}
        plain = [control for control in controls.values() if control not in drawn]
        heading = ipywidgets.HTML(f"<style>{_STYLE}</style><b>{escape(title)}</b>")
        self._sentence = ipywidgets.HTML()
        self._view = _box([_box([p.widget for p in row], "wb-row") for row in panes], "wb-view")
        parts = [
            heading.add_class("wb-title"),
            _box([ipywidgets.Label("Examples"), *examples], "wb-presets"),
            _box([*plain, *buttons], "wb-controls"),
            self._sentence,
            self._view,
        ]
        self.widget = _box(parts, "wb-explorer")
        for control in controls.values():
            control.observe(lambda _: self.update(), "value")
        self.set(**start)

    @abstractmethod
    def compute(self, *args: Any, **settings: Any) -> Value:
        """The result, from the controls' values by name. Raise `InputError` for bad input."""

    @abstractmethod
    def show(self, value: Value) -> str:
        """Put `value` in the panes, and return a sentence or two that say what it means."""

    @property
    def settings(self) -> dict[str, Any]:
        """The controls' current values, by name."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def value(self) -> Value:
        """The result on display. While the input is bad there is none, and this raises why."""
        if self.problem:
            raise self.problem
        return self._value

    def set(self, **values: Any) -> None:
        """Change some controls, then update once."""
        self._held = True
        try:
            for name, value in values.items():
                self._assign(name, value)
        finally:
            self._held = False
            self.update()

    def _assign(self, name: str, value: Any) -> None:
        if name not in self.controls:
            raise InputError(f"There is no control {name!r}. Try {', '.join(self.controls)}.")
        control = self.controls[name]
        try:
            if hasattr(control, "max") and not control.min <= value <= control.max:
                raise InputError(f"{name} runs from {control.min} to {control.max}, not {value}.")
            control.value = value
        except (TraitError, TypeError) as error:
            raise InputError(f"{name} cannot be {value!r}: {error}") from None

    def load(self, preset: str) -> None:
        """Set every control as one of the examples has it."""
        if preset not in self.presets:
            raise InputError(f"There is no example {preset!r}. Try {', '.join(self.presets)}.")
        self.set(**self.presets[preset])

    def update(self) -> None:
        """Compute and show the result for the controls as they stand, or say what is wrong."""
        if self._held:
            return
        try:
            self._value = self.compute(**self.settings)
            self.caption, self.problem = self.show(self._value), None
            self._view.remove_class("wb-stale")
        except InputError as problem:
            self.caption, self.problem = str(problem), problem
            self._view.add_class("wb-stale")
        # Sent last and numbered, so whoever watches the page knows when an update is complete.
        self._updates += 1
        kind = "wb-caption wb-problem" if self.problem else "wb-caption"
        self._sentence.value = (
            f'<div class="{kind}" role="status" data-update="{self._updates}">'
            f"{escape(self.caption)}</div>"
        )

    def draw(self, figure: Figure) -> None:
        """Draw the caption and every pane on `figure`, which is resized to fit them."""
        lines = textwrap.wrap(self.caption, _LINE_LENGTH)
        rows = [] if self.problem else self.panes
        heights = [34 + _LINE_HEIGHT * len(lines), *(max(p.height for p in row) for row in rows)]
        figure.set_size_inches(WIDTH / figure.dpi, sum(heights) / figure.dpi)
        top, *strips = figure.subfigures(len(heights), height_ratios=heights, squeeze=False).flat
        top.text(0.006, 1 - 6 / heights[0], self.title, va="top", size=12, weight="bold")
        caption = literal("\n".join(lines))
        top.text(0.006, 1 - 30 / heights[0], caption, va="top", color=INK, linespacing=1.35)
        for strip, row in zip(strips, rows, strict=True):
            areas = strip.subfigures(
                1, len(row), width_ratios=[p.width for p in row], squeeze=False
            )
            for pane, area in zip(row, areas.flat, strict=True):
                pane.draw(area)

    def picture(self) -> Picture:
        """The current view as a still picture."""
        picture = Picture(f"{self.title}. {self.caption}")
        self.draw(picture)
        return picture

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        """Live where there is a kernel; the picture everywhere else."""
        data, metadata = self.picture()._repr_mimebundle_()
        return {**self.widget._repr_mimebundle_(), **data}, metadata
