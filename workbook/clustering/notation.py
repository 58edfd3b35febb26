"""The typed notation of decompositions and trees, and how long ones are abridged."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from workbook.clustering.names import Name
from workbook.errors import InputError

BARE = re.compile(r'[^\s,|{}"]+')
TOKEN = re.compile(rf'([|{{}}])|"((?:[^"\\]|\\.)*)"|({BARE.pattern})|"', re.DOTALL)


def tokens(text: str) -> Iterator[tuple[str, str]]:
    """(mark, "") for each of `|`, `{` and `}`, and ("", name) for each name.

    Spaces and commas separate names. Between double quotes, a backslash escapes a double
    quote or another backslash.
    """
    if not isinstance(text, str):
        raise InputError(f"Only text can be parsed, not {type(text).__name__}.")
    for match in TOKEN.finditer(text):
        mark, quoted, bare = match.groups()
        if quoted is not None:
            yield "", re.sub(r'\\(["\\])', r"\1", quoted)
        elif mark or bare:
            yield mark or "", bare or ""
        else:
            raise InputError("A double quote is never closed: add one after the name.")


def quote(name: Name) -> str:
    """A name as it is typed: in double quotes if it would not otherwise be one token."""
    text = str(name)
    return text if BARE.fullmatch(text) else '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def abridge(parts: Iterable[str], limit: int, separator: str = " ") -> str:
    """The first `limit` parts, and an ellipsis if there are more."""
    shown = list(islice(parts, limit + 1))
    return separator.join([*shown[:limit], "…"] if len(shown) > limit else shown)


def examples(names: Sequence[Name]) -> str:
    """A few names for a message."""
    return abridge(map(repr, names), 3, ", ")


def counted(n: int, one: str, many: str = "") -> str:
    return f"{n:,} {one if n == 1 else many or one + 's'}"
