"""`workbook compare`: the report of `workbook.reports.compare`, as text or JSON."""

import argparse
import json

from workbook.cli.pair import add_reading_options
from workbook.reports import compare


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("a", metavar="A", nargs="+", help="one or more candidates: RSF, Bunch, CSV or TSV files")
    add("b", metavar="B", help="the reference")
    add("--graph", metavar="EDGES", help="dependencies, for EdgeSim, EdgeMoJo and TurboMQ")
    add("--json", action="store_true", help="print JSON, with null for an undefined value")
    add_reading_options(parser)


def run(args: argparse.Namespace) -> None:
    report = compare(args.a, args.b, args.graph, duplicates=args.duplicates, nested=args.nested)
    print(json.dumps(report.as_dict(), indent=2, allow_nan=False) if args.json else report)
