"""The one list of flat measures, which tables, plots, explorers and tests all read."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal, TypeAlias, cast

from workbook.clustering.a2a import a2a
from workbook.clustering.decomposition import Decomposition
from workbook.clustering.edgemojo import edgemojo
from workbook.clustering.edgesim import edgesim
from workbook.clustering.graph import Graph, require_graph
from workbook.clustering.koschke import koschke_eisenbarth
from workbook.clustering.mojo import mojo, mojo_plus, mojo_two_way, mojofm
from workbook.clustering.pairs import ari, pair_precision, pair_recall
from workbook.errors import InputError

Scorer: TypeAlias = Callable[..., float]


@dataclass(frozen=True, repr=False)
class Measure:
    """A number that compares candidate A with reference B."""

    key: str
    name: str
    function: Scorer
    definition: str
    range: tuple[float, float]
    better: Literal["higher", "lower"]
    needs_graph: bool = False
    undefined: str | None = None  # Why the value is NaN, when it is.

    def __call__(self, a: Decomposition, b: Decomposition, graph: Graph | None = None) -> float:
        """The value. A measure that needs no graph ignores it."""
        return self.function(a, b, graph) if self.needs_graph else self.function(a, b)

    @property
    def sign(self) -> int:
        """1 if higher is better, and −1 if lower is."""
        return 1 if self.better == "higher" else -1

    def __repr__(self) -> str:
        return f"{self.name} ({self.better} is better): {self.definition}"


_DISTANCE, _PERCENTAGE, _SHARE = (0, math.inf), (0, 100), (0, 1)
_ALL = (
    Measure(
        "mojo",
        "MoJo",
        mojo,
        "The fewest Moves and Joins that turn A into B.",
        _DISTANCE,
        "lower",
    ),
    Measure(
        "mojo_two_way",
        "Two-way MoJo",
        mojo_two_way,
        "The smaller of MoJo from A to B and from B to A.",
        _DISTANCE,
        "lower",
    ),
    Measure(
        "mojofm",
        "MoJoFM",
        mojofm,
        "100 · (1 − MoJo / the largest possible MoJo to B).",
        _PERCENTAGE,
        "higher",
        undefined="only one entity is compared",
    ),
    Measure(
        "mojo_plus",
        "MoJoPlus",
        mojo_plus,
        "MoJo when one Move may carry any number of entities of one cluster.",
        _DISTANCE,
        "lower",
    ),
    Measure(
        "pair_precision",
        "Pair precision",
        pair_precision,
        "The share of A's intra pairs that are intra in B too.",
        _SHARE,
        "higher",
        undefined="no two entities share a cluster in A",
    ),
    Measure(
        "pair_recall",
        "Pair recall",
        pair_recall,
        "The share of B's intra pairs that are intra in A too.",
        _SHARE,
        "higher",
        undefined="no two entities share a cluster in B",
    ),
    Measure(
        "ari",
        "ARI",
        ari,
        "The adjusted Rand index: Cohen's kappa of the pair matrix.",
        (-0.5, 1),
        "higher",
        undefined="both are one cluster, or both are all singletons",
    ),
    Measure(
        "ke",
        "Koschke-Eisenbarth",
        lambda a, b: koschke_eisenbarth(a, b).recall_rate,
        "The matches' overlaps, summed, over GOOD + OK + true negatives, at p = 0.7.",
        _SHARE,
        "higher",
    ),
    Measure(
        "a2a",
        "a2a",
        a2a,
        "100 · (1 − the cost of editing A into B / the cost of building both).",
        _PERCENTAGE,
        "higher",
    ),
    Measure(
        "edgesim",
        "EdgeSim",
        edgesim,
        "The percentage of edge weight that is intra in both or inter in both.",
        _PERCENTAGE,
        "higher",
        needs_graph=True,
        undefined="no edge with any weight joins two compared entities",
    ),
    Measure(
        "edgemojo",
        "EdgeMoJo",
        edgemojo,
        "MoJo with each Move costing 1 + |W_new − W_old| / (W_new + W_old).",
        _DISTANCE,
        "lower",
        needs_graph=True,
    ),
)
MEASURES: Mapping[str, Measure] = MappingProxyType({measure.key: measure for measure in _ALL})


def as_measure(measure: str | Scorer) -> Scorer:
    """The registry's entry for a key or for one of its functions. Other functions pass through."""
    if cast(object, measure) is koschke_eisenbarth:
        return MEASURES["ke"]
    for known in _ALL:
        if measure is known.function or (isinstance(measure, str) and measure.lower() == known.key):
            return known
    if not callable(measure):
        raise InputError(f"There is no measure {measure!r}: choose from {', '.join(MEASURES)}.")
    return measure


def as_scorer(measure: str | Scorer, graph: Graph | None) -> Scorer:
    """A function of A and B alone. A function of your own is passed the graph if there is one."""
    function = as_measure(measure)
    if function.needs_graph if isinstance(function, Measure) else graph is not None:
        edges = require_graph(graph)
        return lambda a, b: function(a, b, edges)
    return function
