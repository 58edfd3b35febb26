"""The Bunch tool's two formats: clusters as `SS(name) = a, b, c`, and MDG edge lists."""

import re

from workbook.clustering import Graph
from workbook.errors import InputError
from workbook.files.numbers import as_weights, parse_numbers
from workbook.files.rsf import fields
from workbook.files.source import Text

_CLUSTER = re.compile(r"SS\s*+\((.*?)\)\s*+=(.*)|([^=]*+)=(.*)", re.IGNORECASE)
_MEMBER = re.compile(r'\s*+"((?:[^"]|"")*+)"\s*+(?=,|$)|([^,]+)')
_SLIP = re.compile(r'^"|SS\s*+\([^()]*+\)\s*+=')


def memberships(text: Text) -> tuple[list[str], list[str]]:
    """Parallel lists of clusters and their members."""
    clusters: list[str] = []
    members: list[str] = []
    for number, line in text.statements():
        match = _CLUSTER.fullmatch(line)
        name = (match[1] or match[3] or "").strip().strip('"') if match else ""
        if not match or not name:
            raise text.error(f"{line!r:.60} is not a cluster; write `SS(name) = a, b, c`.", number)
        listed = _MEMBER.findall(match[2] or match[4] or "")
        if slip := next(filter(_SLIP.search, (bare.strip() for _, bare in listed)), None):
            cause = f"{slip!r:.60} is not one name; close its quote, or add the missing line break."
            raise text.error(cause, number)
        found = list(filter(None, (q.replace('""', '"') or bare.strip() for q, bare in listed)))
        if not found:
            text.notice(f"skipped the empty cluster {name!r:.60} on line {number}.")
        members += found
        clusters += [name] * len(found)
    return clusters, members


def mdg(text: Text) -> Graph:
    """A module dependency graph: `source target [weight]` on each line."""
    sources, targets, weights, numbers = [], [], [], []
    for number, line in text.statements():
        words = fields(text, number, line)
        if len(words) not in (2, 3):
            cause = f"{line!r:.60} is not `source target [weight]`; quote names with spaces."
            raise text.error(cause, number)
        sources.append(words[0])
        targets.append(words[1])
        weights.append(words[2] if len(words) == 3 else "1")
        numbers.append(number)

    def error(index: int, cause: str) -> InputError:
        return text.error(f"the weight {weights[index]!r:.40} {cause}.", numbers[index])

    if not sources:
        raise text.error("there are no edges.")
    return Graph.from_lists(sources, targets, as_weights(parse_numbers(weights, error), error))
