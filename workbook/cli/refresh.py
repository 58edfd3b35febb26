"""`workbook refresh`: run chapters from the top and save them tidily, with their outputs."""

import argparse
import difflib
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from tqdm import tqdm

from workbook.chapters import chapters
from workbook.errors import InputError

_LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every chapter")
    parser.add_argument(
        "--accept", action="store_true", help="save a notebook even though a result has changed"
    )


def run(args: argparse.Namespace) -> int:
    held_back = 0
    for path in tqdm(args.notebooks or chapters(), unit="notebook", disable=None):
        notebook = _read(path)
        before = _results(notebook)
        _execute(notebook, path)
        after = _results(notebook)
        changes = [
            line
            for cell, old in before.items()
            for line in difflib.unified_diff(old, after.get(cell, []), n=0, lineterm="")
            if not line.startswith(("---", "+++", "@@"))
        ]
        if changes:
            tqdm.write("\n".join([f"{path}: results changed", *changes]))
        if changes and not args.accept:
            held_back += 1
        else:
            nbformat.write(_tidy(notebook), path)
    if held_back:
        print(f"{held_back} not saved. If the changes are meant, add --accept.", file=sys.stderr)
    return 1 if held_back else 0


def _read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError):
        raise InputError(f"{path} is not a notebook.") from None
    return notebook


def _execute(notebook: NotebookNode, path: Path) -> None:
    client = NotebookClient(
        notebook,
        kernel_name=_KERNEL["name"],
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    )
    try:
        client.execute()
    except CellExecutionError as error:
        raise InputError(f"{path} was not saved, because a cell failed.\n{error}") from None


def _results(notebook: NotebookNode) -> dict[int, list[str]]:
    """The lines of text that each cell with outputs shows, by the cell's position."""
    return {
        position: "\n".join(
            output.get("text") or output.get("data", {}).get("text/plain", "")
            for output in cell.outputs
        ).splitlines()
        for position, cell in enumerate(notebook.cells)
        if cell.get("outputs")
    }


def _tidy(notebook: NotebookNode) -> NotebookNode:
    """Drop what differs between machines, and the live widgets, which die with their kernel."""
    notebook.metadata = nbformat.from_dict(
        {
            "kernelspec": _KERNEL,
            "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        }
    )
    for cell in notebook.cells:
        for key in ("collapsed", "execution", "jupyter", "scrolled", "trusted"):
            cell.metadata.pop(key, None)
        if "claims" in cell.metadata.get("tags", ()):
            cell.metadata.jupyter = {"source_hidden": True}
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(_LIVE_WIDGET, None)
    return notebook
