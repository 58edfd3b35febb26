"""`workbook evaluate`: the report of `workbook.reports.evaluate`, as text or JSON."""

import argparse
import json
from typing import Any

from workbook.classifiers import CELLS, ConfusionMatrix
from workbook.errors import InputError
from workbook.reports import evaluate

_FILE_OPTIONS = ("actual", "estimated", "score", "threshold", "positive")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s FILE --actual COL (--estimated COL... | --score COL --threshold T) [options]\n"
        "       %(prog)s --tp N --fp N --fn N --tn N [options]"
    )
    add = parser.add_argument_group("from a file").add_argument
    add("file", nargs="?", metavar="FILE", help="a CSV, TSV or ARFF table, one item a row")
    add("--actual", metavar="COL", help="the column of actual classes, or of defect counts")
    add("--estimated", metavar="COL", nargs="+", action="extend", help="a column per classifier")
    add("--score", metavar="COL", help="a column of scores, higher for likelier positives")
    add("--threshold", metavar="T", type=float, help="flag the items that score at least T")
    add("--positive", metavar="LABEL", help="the positive label, unless it is 1, yes or the like")
    add = parser.add_argument_group("from counts").add_argument
    kinds = "true positives", "false positives", "false negatives", "true negatives"
    for cell, kind in zip(CELLS, kinds, strict=True):
        add(f"--{cell}", metavar="N", type=int, help=kind)
    parser.add_argument("--cost-fp", metavar="X", type=float, help="the cost of a false positive")
    parser.add_argument("--cost-fn", metavar="Y", type=float, help="the cost of a false negative")
    parser.add_argument("--json", action="store_true", help="print JSON, with null if not finite")


def run(args: argparse.Namespace) -> None:
    counts, options = _given(args, CELLS), _given(args, _FILE_OPTIONS)
    if args.file is None:
        if options or len(counts) < len(CELLS):
            raise InputError("Give a file and then its columns, or all of --tp --fp --fn --tn.")
        data = ConfusionMatrix(**counts)
    elif counts:
        raise InputError("Give a file or the four counts, not both.")
    elif args.actual is None or (args.estimated is None) == (args.score is None):
        raise InputError("A file needs --actual, and either --estimated or --score.")
    elif (args.score is None) != (args.threshold is None):
        raise InputError("--score and --threshold go together: give both or neither.")
    else:
        data = args.file
    report = evaluate(data, **options, c_fp=args.cost_fp, c_fn=args.cost_fn)
    print(json.dumps(report.as_dict(), indent=2, allow_nan=False) if args.json else report)


def _given(args: argparse.Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(args, name)) is not None}
