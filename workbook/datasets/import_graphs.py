"""A package's import graph and package tree, which grimp reads from source without running it."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from types import ModuleType

import grimp

from workbook.clustering import Graph, Tree
from workbook.datasets.sources import is_left_out
from workbook.datasets.systems import System
from workbook.errors import InputError


def system_of_package(name: str, leave_out: Sequence[str] = ("*.tests", "*.conftest")) -> System:
    """The system of an installed package, such as "sklearn" or "scipy.sparse".

    Each pattern of `leave_out` drops the modules that it matches and all modules below them.
    """
    name = str(name).strip()
    top = name.partition(".")[0]
    try:
        # Only the top name is looked up: finding `top.sub` would import `top`.
        spec = find_spec(top) if top.isidentifier() else None
    except ValueError:  # a module made at run time, such as __main__
        spec = None
    if spec is None:
        raise InputError(
            f"No package called {name!r} is installed: give the name that you would import, "
            "such as sklearn for scikit-learn."
        )
    return extract_system(name, spec, [leave_out] if isinstance(leave_out, str) else leave_out)


def extract_system(name: str, top: ModuleSpec, leave_out: Sequence[str]) -> System:
    """The system of the package `name`, which is `top` or lies inside it."""
    folders = [Path(folder) for folder in top.submodule_search_locations or ()]
    if not folders:
        raise InputError(f"{top.name} is a single module, so it has no tree: name a package.")
    try:
        with _findable(top):
            imports = grimp.build_graph(top.name, cache_dir=None)
    except (grimp.exceptions.GrimpException, UnicodeError) as error:
        raise InputError(f"The source of {name} cannot be read: {error}") from None

    entities = {
        module: entity
        for module in sorted(imports.modules)
        if (entity := _entity(module, folders))
        and entity.startswith(f"{name}.")
        and not is_left_out(entity, leave_out)
    }
    if not entities:
        raise InputError(f"{name} is not a package with Python source files in it: check the name.")
    edges = sorted(
        (entity, entities[imported])
        for module, entity in entities.items()
        for imported in imports.find_modules_directly_imported_by(module)
        if imported in entities and imported != module
    )
    paths = {entity: _packages_between(name, entity) for entity in sorted(entities.values())}
    return System(name, Graph.from_edges(edges, nodes=paths), Tree.from_paths(paths))


@contextmanager
def _findable(spec: ModuleSpec) -> Iterator[None]:
    """Make grimp find this copy of a package, even when another copy has been imported."""
    placeholder = ModuleType(spec.name)
    placeholder.__spec__ = spec
    imported = sys.modules.get(spec.name)
    if imported is None or imported.__spec__ is not spec:
        sys.modules[spec.name] = placeholder
    try:
        yield
    finally:
        if imported is None:
            del sys.modules[spec.name]
        else:
            sys.modules[spec.name] = imported


def _entity(module: str, folders: Sequence[Path]) -> str | None:
    """The module's name, with `.__init__` for a package. A namespace package has no module."""
    for folder in folders:
        path = folder.joinpath(*module.split(".")[1:])
        if (path / "__init__.py").is_file():
            return f"{module}.__init__"
        if path.with_suffix(".py").is_file():
            return module
    return None


def _packages_between(root: str, entity: str) -> tuple[str, ...]:
    """For `a` and `a.b.c.module`, the clusters `a.b` and `a.b.c`."""
    parts = entity.removeprefix(f"{root}.").split(".")[:-1]
    return tuple(accumulate(parts, "{}.{}".format, initial=root))[1:]
