"""What `mojo`, `ke` and `workbook compare` share: how two decompositions are read."""

import argparse
import sys
from collections.abc import Iterable

from workbook.clustering import DUPLICATES, Overlap, overlap
from workbook.files import NESTED, read_decomposition
from workbook.reports.notes import entity_notes


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--duplicates",
        choices=DUPLICATES,
        default="drop",
        help="drop an entity that is listed in two clusters (the default), or keep it in one",
    )
    parser.add_argument(
        "--nested",
        choices=NESTED,
        help="flatten a nested file to its top level or its innermost clusters, "
        "or take every contained name for an entity",
    )


def read_pair(args: argparse.Namespace, notices: list[str]) -> Overlap:
    """The files `args.a` and `args.b`. What is skipped or left out is appended to `notices`."""
    a, b = (
        read_decomposition(path, duplicates=args.duplicates, nested=args.nested, notices=notices)
        for path in (args.a, args.b)
    )
    both = overlap(a, b)
    notices += entity_notes(both, args.a, args.b)
    return both


def tell(program: str, notices: Iterable[str]) -> None:
    for notice in dict.fromkeys(notices):
        print(f"{program}: {notice}", file=sys.stderr)
