"""How a metric moves when one classifier meets data of different prevalence."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workbook.classifiers import ConfusionMatrix, Metric


def draw_over_prevalence(ax: Axes, metric: Metric, tpr: float, fpr: float, **style: Any) -> None:
    """The metric of a classifier with fixed rates, as prevalence runs from 0 to 1."""
    prevalence = np.linspace(0.001, 0.999, 200)
    sweep = ConfusionMatrix.from_rates(tpr=tpr, fpr=fpr, prevalence=prevalence)
    ax.plot(prevalence, metric(sweep), linewidth=2, **style)
