"""Cats and dogs sorted into two pens: a classification small enough to count."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Circle, Ellipse, Polygon

from workbook.plots.picture import Picture, figure, label
from workbook.plots.style import INK, ORANGE, SKY, tint

_ROW = 4  # animals


def _draw_animal(ax: Axes, x: float, y: float, kind: str) -> None:
    fur = SKY if kind == "cat" else ORANGE
    ax.add_patch(Circle((x, y), 0.27, facecolor=tint(fur, 0.5), edgecolor=INK, zorder=2))
    for side in (-1, 1):
        ax.add_patch(Circle((x + side * 0.09, y + 0.05), 0.025, color=INK, zorder=3))
        if kind == "cat":
            ear = [(x + side * dx, y + dy) for dx, dy in ((0.25, 0.08), (0.27, 0.38), (0.04, 0.24))]
            ax.add_patch(Polygon(ear, facecolor=fur, edgecolor=INK))
            for tilt in (-0.06, 0.03):
                whisker = [x + side * 0.12, x + side * 0.39], [y - 0.09, y - 0.09 + tilt]
                ax.plot(*whisker, "-", color=INK, linewidth=0.8, zorder=3)
        else:
            ax.add_patch(
                Ellipse((x + side * 0.27, y), 0.17, 0.45, angle=side * 15, fc=fur, ec=INK, zorder=3)
            )
    nose = 0.05 if kind == "cat" else 0.12
    ax.add_patch(Ellipse((x, y - 0.08), nose, 0.7 * nose, color=INK, zorder=3))
    ax.text(x, y - 0.33, kind, ha="center", va="top")


def pens(actual: Sequence[str], estimated: Sequence[str]) -> Picture:
    """Each "cat" and "dog" of `actual`, in the pen that `estimated` puts it in."""
    held = {
        pen: [kind for kind, guess in zip(actual, estimated, strict=True) if guess == pen]
        for pen in ("cat", "dog")
    }
    alt = " ".join(
        f"Cats in the {pen} pen: {animals.count('cat')}; dogs: {animals.count('dog')}."
        for pen, animals in held.items()
    )
    rows = -(-max(map(len, held.values())) // _ROW)
    picture, axes = figure(alt, 1, 2, height=50 + 105 * rows)
    for ax, (pen, animals) in zip(axes, held.items(), strict=True):
        for place, kind in enumerate(animals):
            _draw_animal(ax, place % _ROW, -(place // _ROW), kind)
        label(ax, f"Classified as {pen}s", xlim=(-0.6, _ROW - 0.4), ylim=(0.4 - rows, 0.55))
        ax.set(xticks=[], yticks=[], aspect="equal")
        ax.spines[:].set_visible(True)
    return picture
