"""A nested decomposition: clusters hold entities and other clusters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from workbook.clustering.decomposition import Decomposition
from workbook.clustering.names import (
    Ints,
    Name,
    Roster,
    compact,
    fresh_names,
    missing,
    number,
    pick,
)
from workbook.clustering.notation import MAX_DEPTH, TOO_DEEP, counted, parse_paths, quote
from workbook.errors import InputError

ROOT = "(root)"


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nested clusters, at most 200 levels deep. Build one with `parse` or a `from_` method.

    Two trees are equal when they have the same shape and entities, whatever the order and the
    cluster names. Clusters are numbered, with the root as 0: cluster c is called `names[c]`
    and lies `depths[c]` levels down, inside `parents[c]`. Entity i is directly in `homes[i]`.
    """

    roster: Roster
    homes: Ints
    parents: Ints
    depths: Ints
    names: tuple[Name, ...]
    listed_twice: tuple[Name, ...] = ()

    def __post_init__(self) -> None:
        for array in (self.homes, self.parents, self.depths):
            array.flags.writeable = False

    @classmethod
    def parse(cls, text: str) -> "Tree":
        """Read `S{a T{b c}} V{d}`. Odd names go in double quotes."""
        return cls.from_paths(parse_paths(text))

    @classmethod
    def from_paths(cls, paths: Mapping[Name, Sequence[Name]]) -> "Tree":
        """From {entity: (top cluster, ..., innermost cluster)}. An empty path is the root."""
        if not hasattr(paths, "items"):
            raise InputError("Give {entity: (cluster, ...)}; a list of names goes to from_dotted.")
        clusters: dict[tuple[int, Name], int] = {}  # (parent, name): number
        homes = []
        for entity, path in paths.items():
            home = 0
            try:
                if isinstance(path, str):
                    raise TypeError
                for name in path:
                    home = clusters.setdefault((home, name), len(clusters) + 1)
            except TypeError:
                wrong = f"The path of {entity!r} must be a tuple of cluster names, not {path!r}."
                raise InputError(wrong) from None
            homes.append(home)
        parents, names = zip((0, ROOT), *clusters, strict=True)
        if missing(names) is not None:
            raise InputError("A cluster in a path has no name: name it or shorten the path.")
        leaves = Decomposition.from_pairs(list(paths.keys()), homes)
        return cls._build(leaves, np.array(leaves.names), np.array(parents), names)

    @classmethod
    def from_dotted(cls, names: Iterable[str], separator: str = ".") -> "Tree":
        """From names such as `pkg.sub.module`, or from file paths with `separator="/"`.

        A top package that holds everything is the root, not a level. A name that is also the
        package of other names is a direct entity of that package.
        """
        if isinstance(names, str):
            raise InputError("Give a list of dotted names, not one text.")
        parts = {name: tuple(filter(None, str(name).split(separator))) for name in names}
        if any(len(p) > MAX_DEPTH + 2 for p in parts.values()):
            raise InputError(TOO_DEEP)
        folders = {p[:-1] for p in parts.values()}
        packages = {folder[:k] for folder in folders for k in range(len(folder) + 1)}
        paths = {name: p if p in packages else p[:-1] for name, p in parts.items()}
        top = 1 if len({path[:1] for path in paths.values()}) == 1 else 0
        return cls.from_paths({name: path[top:] for name, path in paths.items()})

    @classmethod
    def from_linkage(cls, linkage: Any, entities: Sequence[Name] | None = None) -> "Tree":
        """From a SciPy linkage matrix: each merge is a cluster, and the last is the root."""
        from scipy.cluster.hierarchy import is_valid_linkage  # Slow to import and seldom needed.

        try:
            linkage = np.asarray(linkage, dtype=float)
            is_valid_linkage(linkage, throw=True)
        except (TypeError, ValueError) as error:
            raise InputError(f"This is not a SciPy linkage matrix: {error}") from None
        n = len(linkage) + 1
        merge = {int(part): n + i for i, row in enumerate(linkage[:, :2].tolist()) for part in row}
        if merge.keys() != set(range(2 * n - 2)):
            raise InputError("This is not a SciPy linkage matrix: it must merge each part once.")
        if entities is not None and not len(set(entities)) == len(entities) == n:
            raise InputError(f"This linkage joins {n} entities: give {n} different names.")
        homes = [merge.pop(i) for i in range(n)]
        return cls.from_parents(merge, range(n) if entities is None else entities, homes, 2 * n - 2)

    @classmethod
    def from_parents(
        cls,
        parents: Mapping[Name, Name],
        entities: Sequence[Name],
        clusters: Sequence[Name],
        root: Name = ROOT,
        duplicates: str = "drop",
    ) -> "Tree":
        """From {cluster: its parent} and two parallel lists that give each entity its cluster.

        The cluster named `root` is the root, and any other without a parent lies directly in
        it. `duplicates` is as in `Decomposition.from_pairs`.
        """
        leaves = Decomposition.from_pairs(entities, clusters, duplicates)
        names, codes = number(chain([root], parents, parents.values(), leaves.names))
        inner, outer, homes = np.split(codes[1:], [len(parents), 2 * len(parents)])
        above = np.zeros(len(names), dtype=np.intp)
        above[inner] = outer
        if root in parents:
            raise InputError(f"The root {root!r} cannot be inside {parents[root]!r}.")
        return cls._build(leaves, homes, above, (ROOT, *names[1:]))

    @classmethod
    def from_decomposition(cls, flat: Decomposition) -> "Tree":
        """A tree of one level."""
        k = len(flat.names)
        return cls._build(flat, np.arange(k) + 1, np.zeros(k + 1, np.intp), (ROOT, *flat.names))

    @classmethod
    def _build(
        cls, leaves: Decomposition, homes: Ints, parents: Ints, names: tuple[Name, ...]
    ) -> "Tree":
        depths, above = np.sign(np.arange(len(parents))), parents
        for _ in range(len(parents).bit_length()):  # Each round looks twice as far up.
            depths, above = depths + depths[above], above[above]
        if above.any():
            raise InputError(f"Cluster {names[above.max()]!r} is inside itself: break the cycle.")
        if depths.max() > MAX_DEPTH:
            raise InputError(TOO_DEEP)
        return cls(leaves.roster, homes[leaves.labels], parents, depths, names, leaves.listed_twice)

    @property
    def entities(self) -> Sequence[Name]:
        return self.roster.names

    @property
    def dropped(self) -> tuple[Name, ...]:
        """The twice-listed entities that were left out."""
        return self.compact().dropped

    @property
    def depth(self) -> int:
        """The number of levels: 1 for a flat tree."""
        return max(1, int(self.depths[self.homes].max()))

    @property
    def paths(self) -> dict[Name, tuple[Name, ...]]:
        """{entity: (top cluster, ..., innermost cluster)}."""
        return dict(zip(self.entities, pick(self._cluster_paths, self.homes), strict=True))

    @cached_property
    def _cluster_paths(self) -> list[tuple[Name, ...]]:
        paths: list[tuple[Name, ...]] = [()] * len(self.names)
        parents = self.parents.tolist()
        for cluster in np.argsort(self.depths)[1:].tolist():
            paths[cluster] = (*paths[parents[cluster]], self.names[cluster])
        return paths

    @cached_property
    def unique_names(self) -> tuple[Name, ...]:
        """Each cluster's name, or its path, as in `S/T`, where several have that name."""
        uses = Counter(self.names)
        if len(uses) == len(self.names):
            return self.names
        unique: dict[Name, None] = {}
        for name, path in zip(self.names, self._cluster_paths, strict=True):
            if uses[name] > 1 and path:
                name = "/".join(map(str, path))
            unique[next(fresh_names(unique, name)) if name in unique else name] = None
        return tuple(unique)

    def ancestors(self, k: int) -> Ints:
        """For each entity, the number of the cluster at the end of its path cut to length k."""
        above = np.where(self.depths > k, self.parents, np.arange(len(self.parents)))
        for _ in range(int(self.depths.max()).bit_length()):
            above = above[above]
        return above[self.homes]

    def level(self, k: int) -> Decomposition:
        """The flat decomposition at level k, counted from 1.

        By this workbook's convention an entity's cluster is its path cut to length k. So a
        shallow entity stays with its parent's other direct entities, those directly under the
        root form one cluster, and levels past the last repeat it.
        """
        if not isinstance(k, int | np.integer) or k < 1:
            raise InputError(f"A level is a whole number from 1 up, not {k!r}.")
        used, labels = compact(self.ancestors(k))
        return Decomposition(self.roster, labels, pick(self.unique_names, used), self.listed_twice)

    def compact(self) -> Decomposition:
        """Each entity in the top-level cluster that holds it."""
        return self.level(1)

    def detailed(self) -> Decomposition:
        """Each entity in its innermost cluster."""
        return self.level(self.depth)

    def __len__(self) -> int:
        """The number of entities."""
        return len(self.roster)

    def _shape(self) -> frozenset[Any]:
        depths = zip(self.entities, self.depths[self.homes].tolist(), strict=True)
        return frozenset([*depths, *(self.level(k + 1) for k in range(self.depth))])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._shape() == other._shape()

    def __hash__(self) -> int:
        return hash(self._shape())

    def _pieces(self) -> Iterator[str]:
        """The notation, with each cluster at the place of its first entity."""
        contents: dict[int, list[str | int]] = defaultdict(list)
        parents = self.parents.tolist()
        for entity, cluster in zip(self.entities, self.homes.tolist(), strict=True):
            contents[cluster].append(quote(entity))
            while cluster and len(contents[cluster]) == 1:
                contents[parents[cluster]].append(cluster)
                cluster = parents[cluster]
        stack, gap = contents[0][::-1], ""
        while stack:
            item = stack.pop()
            if isinstance(item, int):
                stack += ["}", *reversed(contents[item])]
                item = quote(self.names[item]) + "{"
            yield item if item == "}" else gap + item
            gap = "" if item.endswith("{") else " "

    def __str__(self) -> str:
        return "".join(self._pieces())

    def __repr__(self) -> str:
        if len(self) <= 40:
            return f"Tree.parse({str(self)!r})"
        size = f"{len(self):,} entities, {counted(self.depth, 'level')} deep"
        return f"Tree of {size}; its top level is a {self.compact()!r}"


def as_tree(value: object) -> Tree:
    if isinstance(value, Decomposition):
        return Tree.from_decomposition(value)
    if not isinstance(value, Tree):
        raise InputError(f"Expected a Tree, not {type(value).__name__}: see Tree.parse.")
    return value
