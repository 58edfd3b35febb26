"""EdgeSim: how much of the dependency graph keeps its type, intra or inter."""

import math
from dataclasses import dataclass

from workbook.clustering.decomposition import Decomposition
from workbook.clustering.graph import Graph, require_graph
from workbook.clustering.names import Flags, Name
from workbook.clustering.overlap import overlap


@dataclass(frozen=True)
class EdgeType:
    """Whether one edge stays inside a cluster, in A and in B."""

    source: Name
    target: Name
    weight: float
    intra_a: bool
    intra_b: bool

    @property
    def kept(self) -> bool:
        return self.intra_a == self.intra_b


def edgesim(a: Decomposition, b: Decomposition, graph: Graph) -> float:
    """The percentage of edge weight that is intra in both or inter in both; NaN with no edges."""
    both = overlap(a, b)
    edges = require_graph(graph).among(both.a.roster)
    kept = is_intra(edges, both.a) == is_intra(edges, both.b)
    total = edges.weights.sum()
    return float(100 * (edges.weights[kept].sum() / total)) if total else math.nan


def edge_types(a: Decomposition, b: Decomposition, graph: Graph) -> tuple[EdgeType, ...]:
    """Each edge between compared entities, sorted by name, with its type on both sides."""
    both = overlap(a, b)
    a_of, b_of = both.a.cluster_of, both.b.cluster_of
    return tuple(
        EdgeType(source, target, weight, a_of(source) == a_of(target), b_of(source) == b_of(target))
        for source, target, weight in require_graph(graph).among(both.a.roster).edges
    )


def is_intra(edges: Graph, decomposition: Decomposition) -> Flags:
    """Whether each edge lies inside a cluster. The edges come from `Graph.among`."""
    intra: Flags = decomposition.labels[edges.sources] == decomposition.labels[edges.targets]
    return intra
