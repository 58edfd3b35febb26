"""Where the shipped data is, what it is measured from, and which modules are left out."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

DATA = Path(__file__).with_name("data")
SOURCES = Path(__file__).with_name("sources.toml")


def is_left_out(module: str, patterns: Iterable[str]) -> bool:
    """Whether a shell-style pattern matches a module's dotted name or a package above it."""
    return any(fnmatchcase(f"{module}.", f"{pattern}.*") for pattern in patterns)
