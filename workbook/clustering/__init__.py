"""Decompositions of a software system, and the measures that compare them."""

from workbook.clustering.decomposition import DUPLICATES, Decomposition
from workbook.clustering.graph import Graph
from workbook.clustering.mojo import farthest, max_mojo, mojo, mojo_plus, mojo_two_way, mojofm
from workbook.clustering.overlap import Overlap, overlap
from workbook.clustering.plan import Plan, mojo_plan, tied_plans
from workbook.clustering.steps import Join, Move, Up
from workbook.clustering.tree import MAX_DEPTH, ROOT, Tree

__all__ = [
    "DUPLICATES",
    "MAX_DEPTH",
    "ROOT",
    "Decomposition",
    "Graph",
    "Join",
    "Move",
    "Overlap",
    "Plan",
    "Tree",
    "Up",
    "farthest",
    "max_mojo",
    "mojo",
    "mojo_plan",
    "mojo_plus",
    "mojo_two_way",
    "mojofm",
    "overlap",
    "tied_plans",
]
